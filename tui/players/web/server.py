"""The server. It has one path, the token, which gives the page, or over a WebSocket its changes."""

import asyncio
import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from tui import limits
from tui.players.web.door import Door
from tui.players.web.feed import Feed
from tui.players.web.page import LIVE_POLICY, Position, live_page

POLL_SECONDS = 0.05
BEAT_SECONDS = 10.0  # The page's script gives up on a link that is silent for much longer.
SLOW_SECONDS = 30.0  # A page that takes nothing for this long is dropped, and will come back.
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": LIVE_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "web",  # In place of the versions of Python and aiohttp.
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


async def serve(
    save: Path, sockets: Sequence[socket.socket], read_token: Callable[[], str]
) -> None:
    """Serve on sockets that are listening already, until it is cancelled."""
    feed = Feed(save, read_token)
    door = Site(feed).door
    loop = asyncio.get_running_loop()
    listeners = [await loop.create_server(door, sock=each) for each in sockets]
    try:
        while True:
            feed.refresh()
            await asyncio.sleep(POLL_SECONDS)
    finally:
        for listener in listeners:
            listener.close()


class Site:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        # A log of bad requests would hold their paths, and so perhaps the token.
        no_log = logging.Logger(__name__, logging.CRITICAL)
        self.door = Door(
            web.Server(
                self._answer,
                handler_cancellation=True,
                logger=no_log,
                access_log=None,
                auto_decompress=False,
                lingering_time=0,
                max_line_size=limits.PAGE_REQUEST_LINE,
                max_field_size=limits.PAGE_REQUEST_LINE,
                max_headers=limits.PAGE_REQUEST_HEADERS,
            )
        )

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        self._feed.refresh()
        token = request.path.removeprefix("/").removesuffix("/")
        if not self._feed.admits(token):
            return _response(404, "Not found.\n")
        if request.method not in ("GET", "HEAD") or request.body_exists:
            refusal = _response(405, "This page can only be read.\n")
            refusal.headers["Allow"] = "GET, HEAD"
            return refusal
        self.door.admit(request.protocol)
        position = Position(_part(request, "story"), _part(request, "board"))
        live = web.WebSocketResponse(compress=False, max_msg_size=limits.PAGE_REQUEST_LINE)
        try:
            if live.can_prepare(request):
                await self._keep_live(request, live, token, position)
                return live
            page = _response(200, live_page(self._feed.content(position)), "text/html")
            page.enable_compression()
            async with asyncio.timeout(SLOW_SECONDS):
                await page.prepare(request)
                await page.write_eof()
            return page
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
            return web.Response()

    async def _keep_live(
        self, request: web.BaseRequest, live: web.WebSocketResponse, token: str, position: Position
    ) -> None:
        """A page has nothing to say, so any message from it ends its connection."""
        live.headers.update(_HEADERS)
        await live.prepare(request)
        work = (live.receive(), _beat(live), self._send_changes(live, token, position))
        tasks = [asyncio.create_task(each) for each in work]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()

    async def _send_changes(
        self, live: web.WebSocketResponse, token: str, position: Position
    ) -> None:
        """Only what would look different is sent, and a slow page skips to the newest."""
        sent = None
        while self._feed.admits(token):
            changed, content = self._feed.changed, self._feed.content(position)
            if content != sent:
                await _send(live, sent := content)
            await changed.wait()


async def _beat(live: web.WebSocketResponse) -> None:
    """It keeps its own time, so that it tells nothing of what the GM is doing."""
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        await _send(live, "")


async def _send(live: web.WebSocketResponse, text: str) -> None:
    async with asyncio.timeout(SLOW_SECONDS):
        await live.send_str(text)


def _part(request: web.BaseRequest, name: str) -> int:
    with suppress(ValueError):
        return max(1, int(request.query.get(name, "1")))
    return 1


def _response(status: int, text: str, kind: str = "text/plain") -> web.Response:
    """Its connection is closed after it, so that only live pages hold one."""
    response = web.Response(status=status, text=text, content_type=kind, headers=_HEADERS)
    response.force_close()
    return response
