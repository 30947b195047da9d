"""The players' link. It is kept beside the save, so that no copy of a campaign carries it."""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from tui.copying import replace
from tui.errors import Refusal, cause
from tui.store.atomic import write_atomically
from tui.store.folder import side_folder

_FILE = "link.json"
_TOKEN_BYTES = 16


class Link(msgspec.Struct, frozen=True):
    token: str = ""  # Empty until one is made. No page is served without it.
    port: int = 0  # The last that was used; 0 if none has been.
    url: str = ""  # Where a tunnel or proxy puts the page, if the GM has said.
    sharer: str = ""  # Which login's `share` is to serve it. An older one then stops.

    def at(self, origin: str) -> str:
        return f"{origin}/{self.token}"


def read_link(save: Path) -> Link:
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        return msgspec.json.decode((side_folder(save, make=False) / _FILE).read_bytes(), type=Link)
    return Link()


def write_link(save: Path, link: Link) -> Link:
    """One that has no token is given a new one."""
    link = replace(link, token=link.token or secrets.token_urlsafe(_TOKEN_BYTES))
    try:
        if link != read_link(save):
            write_atomically(side_folder(save) / _FILE, msgspec.json.encode(link))
    except OSError as error:
        raise Refusal(f"The players' link cannot be kept: {cause(error)}.") from None
    return link
