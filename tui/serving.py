"""The process that serves the players' page: `spellspoor serve`, or the child of `share`."""

import asyncio
import gc
import os
import select
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from tui import terminal
from tui.copying import replace
from tui.errors import Refusal
from tui.players.web import addresses
from tui.players.web.urls import read_url
from tui.sharing import PortInUse, open_port
from tui.store.link import read_link, write_link

_CHECK_SECONDS = 0.25
_WHITE_ON_BLACK, _REVERSED, _UPRIGHT, _PLAIN = "\x1b[97;40m", "\x1b[7m", "\x1b[27m", "\x1b[0m"


def serve_alone(save: Path, address: str | None, port: int | None, url: str | None) -> int:
    link, address, url = read_link(save), address or addresses.LOOPBACK, url and read_url(url)
    try:
        sockets = open_port([address], port, link)
    except PortInUse as refusal:
        raise Refusal(f"{refusal} For another, add: --port N") from None
    bound = sockets[0].getsockname()[1]
    link = write_link(save, link if port == 0 else replace(link, port=bound))
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))  # It writes nothing from here on.
    _announce(link.at(url or addresses.origin(address, bound)))
    _serve(save, sockets)
    return 0


def _announce(link: str) -> None:
    print(link, flush=True)
    if sys.stdout.isatty() and not terminal.ASCII_ONLY:
        from tui.players.web.qr import qr_lines

        width, height = os.get_terminal_size()
        for line in qr_lines(link, width, height - 3):
            cells = (f"{_REVERSED if tone else _UPRIGHT}{text}" for text, tone in line)
            print(_WHITE_ON_BLACK, *cells, _PLAIN, sep="")
        print("Ctrl+C stops it.", flush=True)


def _serve(save: Path, sockets: Sequence[socket.socket]) -> None:
    from tui.players.web.server import serve

    gc.freeze()
    gc.enable()
    asyncio.run(serve(save, sockets, lambda: read_link(save).token))


def _end_with_the_app(save: Path, sharer: str) -> None:
    """Or once another login takes over. The app never writes to the pipe, which closes with it."""
    while read_link(save).sharer == sharer and not select.select([0], [], [], _CHECK_SECONDS)[0]:
        pass
    os._exit(0)


def _serve_for_app(save: Path, sharer: str, descriptors: Sequence[str]) -> None:
    threading.Thread(target=_end_with_the_app, args=(save, sharer), daemon=True).start()
    os.nice(5)  # On a host with one core, the GM's keys come first.
    sockets = [socket.socket(fileno=int(each)) for each in descriptors]
    try:
        _serve(save, sockets)
    except Exception as error:
        from tui.store.error_log import logged

        logged(save, "serving the players' page", error)


if __name__ == "__main__":
    _serve_for_app(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
