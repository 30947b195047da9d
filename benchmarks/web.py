"""Time a reveal on its way to 20 open pages."""

import asyncio
import random
import sys
import time
from subprocess import PIPE

import aiohttp

from tui.session import Session

PAGES = 20


async def arrival(page: aiohttp.ClientWebSocketResponse, shown: str) -> str:
    """The next content that a page is sent."""
    while (content := await page.receive_str(timeout=30)) in ("", shown):
        pass
    return content


async def time_reveals(session: Session, casters: list[str], runs: int) -> dict[str, list[float]]:
    """From before the GM's line is run until the last page has been sent its result."""
    command = ["-m", "tui", "serve", session.save.path, "--port", "0"]
    server = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=PIPE)
    times: dict[str, list[float]] = {"reveal": [], "undo": []}
    try:
        link = (await server.stdout.readline()).decode().strip()
        async with aiohttp.ClientSession() as http:
            pages = [await http.ws_connect(link) for _ in range(PAGES)]
            (shown,) = set(await asyncio.gather(*(arrival(page, "") for page in pages)))
            for run in range(runs):
                session.run(f"identify {casters[0]} well{run % 5}")
                for line, taken in times.items():
                    await asyncio.sleep(random.uniform(0.3, 0.4))
                    start = time.perf_counter()
                    session.run(line)
                    (shown,) = set(await asyncio.gather(*(arrival(page, shown) for page in pages)))
                    taken.append((time.perf_counter() - start) * 1000)
                session.run("redo")
                (shown,) = set(await asyncio.gather(*(arrival(page, shown) for page in pages)))
    finally:
        server.terminate()
        await server.wait()
    return times
