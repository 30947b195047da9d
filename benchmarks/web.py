"""Time a reveal on its way to 20 open pages: python -m benchmarks.web"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from subprocess import PIPE

import aiohttp

from benchmarks import campaigns
from tui.session import Session

PAGES, TARGET_MS = 20, 300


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


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.web", description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="else fresh")
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--size", choices=campaigns.SCALES, help="only this campaign")
    options = parser.parse_args()
    print(f"Seed {options.seed}, {PAGES} pages, target {TARGET_MS} ms.\n")
    print("| Campaign | Reveals | MB | Line | Median ms | Worst ms |\n" + "|---" * 6 + "|")
    for size in [options.size] if options.size else campaigns.SCALES:
        with tempfile.TemporaryDirectory() as folder:
            save = Path(folder, f"{size}.json")
            casters = campaigns.build(save, size, options.seed)
            session = Session(save, options.seed)
            about = f"{size} | {len(session.campaign.reveals):,} | {save.stat().st_size / 1e6:.1f}"
            for line, times in asyncio.run(time_reveals(session, casters, options.runs)).items():
                print(
                    f"| {about} | `{line}` | {median(times):.0f} | {max(times):.0f} |", flush=True
                )


if __name__ == "__main__":
    main()
