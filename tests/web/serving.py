"""A campaign's page, served on loopback: in this process, or by `spellspoor serve`."""

import asyncio
import socket
import subprocess
from contextlib import asynccontextmanager, contextmanager

import aiohttp
from bs4 import BeautifulSoup

from tests.support.process import COMMAND
from tui.players.web.server import serve
from tui.store.link import Link, read_link, write_link

MURDER = (
    "add Koli 90 pc sig=58-1",
    'trace murder sig=39-5 called="the murder"',
    "identify Koli murder",
    "reveal",
    "scene The traitor's house",
    'add Vell 60 sig=39-5 called="the priest"',
    "identify Koli Vell",
    "reveal",
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_listening(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def words(html, selector="main"):
    return [
        " ".join(each.text.split()) for each in BeautifulSoup(html, "html.parser").select(selector)
    ]


class Served:
    def __init__(self, port, token, http):
        self.port, self.token, self.http = port, token, http
        self.origin = f"http://127.0.0.1:{port}"
        self.link = f"{self.origin}/{token}"

    async def page(self, query=""):
        async with self.http.get(self.link + query) as response:
            assert response.status == 200
            return await response.text()

    async def raw(self, request):
        """Every byte of the answer."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(request.encode() if isinstance(request, str) else request)
        try:
            return await asyncio.wait_for(reader.read(), 20)
        finally:
            writer.close()

    async def answer(self, path, method="GET", headers=""):
        """Every byte but the date."""
        data = await self.raw(f"{method} {path} HTTP/1.1\r\nHost: h\r\n{headers}\r\n")
        lines = data.decode().split("\r\n")
        return "\r\n".join(line for line in lines if not line.startswith("Date: "))

    async def live(self, query=""):
        """A live page's connection, and the first thing that it is sent."""
        connection = await self.http.ws_connect(self.link + query)
        return connection, await connection.receive_str(timeout=20)


async def news(connection):
    """The next message that is not a beat."""
    async with asyncio.timeout(20):
        while not (text := await connection.receive_str()):
            pass
    return text


@asynccontextmanager
async def served(save, send_buffer=None):
    link, listener = write_link(save, Link()), socket.create_server(("127.0.0.1", 0))
    if send_buffer:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, send_buffer)
    server = asyncio.create_task(serve(save, [listener], lambda: read_link(save).token))
    try:
        async with aiohttp.ClientSession() as http:
            yield Served(listener.getsockname()[1], link.token, http)
    finally:
        server.cancel()


@contextmanager
def serving(*arguments):
    """Gives the first line that `spellspoor serve` prints."""
    command = [*COMMAND, "serve", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()
