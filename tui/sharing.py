"""Starting and stopping the players' page. It is served by a process of its own, so that no phone
can slow a key, and that process ends when its pipe from the app closes, however the app ends."""

import errno
import secrets
import shlex
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from tui.commands.requests import Share
from tui.copying import replace
from tui.errors import Refusal, cause
from tui.players.web import addresses
from tui.store.link import Link, read_link, write_link

FIRST_PORTS = range(8437, 8457)  # A campaign takes the first that is free, and keeps it.
_HANDOVER_SECONDS = 1.0


class PortInUse(Refusal):
    pass


def open_port(hosts: Sequence[str], port: int | None, link: Link) -> list[socket.socket]:
    """With no port, the link's own: another would leave every phone with a dead link."""
    ports = [port] if port is not None else [link.port] if link.port else FIRST_PORTS
    for each in ports:
        try:
            return addresses.listening(hosts, each)
        except (OSError, OverflowError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                why = cause(error).partition(" (while")[0] if isinstance(error, OSError) else error
                raise Refusal(f"Cannot listen on {hosts[0]}, port {each}: {why}.") from None
    raise PortInUse(f"Port {ports[0]} is in use, perhaps by `spellspoor serve`.")


def new_link(save: Path) -> Link:
    """Any server of this campaign, in any process, then drops the pages that hold the old one."""
    return write_link(save, replace(read_link(save), token=""))


def stop_every_app(save: Path) -> str:
    """That includes a login whose link has dropped."""
    if (link := read_link(save)).sharer:
        write_link(save, replace(link, sharer=""))
    return "The players' page is off, unless `spellspoor serve` is running."


def without_screen(save: Path, request: Share) -> str:
    if request.action == "stop":
        return stop_every_app(save)
    if request.action == "new":
        link = new_link(save)
        return f"The old link no longer works. The new one ends in {link.at('')}"
    raise Refusal(
        "`share` lasts as long as the app's screen. Without one, run: "
        f"spellspoor serve {shlex.quote(str(save))}"
    )


class Sharing:
    """One app's sharing of one campaign."""

    def __init__(self, save: Path) -> None:
        self.save = save
        self.address = ""  # On the local network; empty while it listens on loopback alone.
        self._server: subprocess.Popen[bytes] | None = None

    @property
    def is_on(self) -> bool:
        return self._server is not None and self._server.poll() is None

    def url(self, asked: Share) -> str:
        """That of the GM's tunnel or proxy, if there is one."""
        return read_link(self.save).url if asked.url is None else asked.url

    @property
    def link(self) -> str:
        link = read_link(self.save)
        direct = addresses.origin(self.address or addresses.LOOPBACK, link.port)
        return link.at(direct if self.address else link.url or direct)

    def start(self, asked: Share, address: str = "") -> None:
        """On loopback, and on that address too if one is given."""
        self.stop()
        link = write_link(self.save, replace(read_link(self.save), sharer=secrets.token_hex(8)))
        hosts = [*filter(None, [address]), addresses.LOOPBACK]
        sockets = _take_port(hosts, asked.port, link)
        try:
            port = sockets[0].getsockname()[1]
            write_link(self.save, replace(link, port=port, url=self.url(asked)))
            self._server = _server_process(self.save, link.sharer, sockets)
        finally:
            for each in sockets:
                each.close()
        self.address = address

    def stop(self) -> None:
        if self._server:
            with self._server:
                self._server.kill()
            self._server = None


def _take_port(hosts: Sequence[str], port: int | None, link: Link) -> list[socket.socket]:
    """An older login may still hold it, and needs a moment to let go."""
    deadline = time.monotonic() + _HANDOVER_SECONDS
    while True:
        try:
            return open_port(hosts, port, link)
        except PortInUse as refusal:
            if time.monotonic() >= deadline:
                raise Refusal(f"{refusal} For another, type: share port=N") from None
            time.sleep(0.02)


def _server_process(
    save: Path, sharer: str, sockets: Sequence[socket.socket]
) -> "subprocess.Popen[bytes]":
    descriptors = [each.fileno() for each in sockets]
    try:
        return subprocess.Popen(
            [sys.executable, "-m", "tui.serving", save, sharer, *map(str, descriptors)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=descriptors,
            cwd=Path(__file__).parents[1],  # So that no file in the GM's own folder is imported.
            start_new_session=True,
        )
    except OSError as error:
        raise Refusal(f"The players' page cannot be started: {cause(error)}.") from None
