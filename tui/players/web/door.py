"""The cap on connections. Those that have shown no token give way, and never keep players out."""

import asyncio

from aiohttp import web

from tui import limits

SECONDS_TO_SHOW_TOKEN = 10.0


class Door:
    """A protocol factory, which stands before aiohttp's own."""

    def __init__(self, server: web.Server) -> None:
        self._server = server
        self._open: list[web.RequestHandler] = []  # The oldest first.
        self._strangers: dict[web.RequestHandler, asyncio.TimerHandle] = {}

    def __call__(self) -> asyncio.Protocol:
        connection, loop = self._server(), asyncio.get_running_loop()
        self._strangers[connection] = loop.call_later(SECONDS_TO_SHOW_TOKEN, self._drop, connection)
        # It is given its transport on the loop's next turn, and can be dropped only after that.
        loop.call_soon(loop.call_soon, self._count, connection)
        return connection

    def admit(self, connection: web.RequestHandler) -> None:
        if timer := self._strangers.pop(connection, None):
            timer.cancel()

    def _count(self, newcomer: web.RequestHandler) -> None:
        self._open = [each for each in (*self._open, newcomer) if each.transport]
        if len(self._open) > limits.PAGE_CONNECTIONS:
            strangers = (each for each in self._open if each in self._strangers)
            self._open.remove(dropped := next(strangers, newcomer))
            self._drop(dropped)

    def _drop(self, connection: web.RequestHandler) -> None:
        self.admit(connection)
        if connection.transport:
            connection.transport.abort()
