"""What the server has to show: the last readable state of the save, and the token for it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from hmac import compare_digest
from pathlib import Path

from tui.players.reading import read_published
from tui.players.web.page import Pages, Position
from tui.save_reading import Stamp, stamp


class Feed:
    def __init__(self, save: Path, read_token: Callable[[], str]) -> None:
        self._save, self._read_token = save, read_token
        self._stamp: Stamp | None = None
        self._pages: Pages | None = None
        self._token = ""
        self.changed = asyncio.Event()  # Set at the next change, and then replaced.

    def admits(self, token: str) -> bool:
        return bool(self._token) and compare_digest(ascii(token), ascii(self._token))

    def content(self, position: Position) -> str:
        """Empty if the save has never been readable."""
        return self._pages.content(position) if self._pages else ""

    def refresh(self) -> None:
        # The token is read last, so that nothing published after a new link goes to the old one.
        before = self._pages, self._token
        if (now := stamp(self._save)) != self._stamp:
            self._stamp = now
            self._read_save()
        self._token = self._read_token()
        if (self._pages, self._token) != before:
            self.changed.set()
            self.changed = asyncio.Event()

    def _read_save(self) -> None:
        published = read_published(self._save)
        if published is None or (self._pages and published == self._pages.published):
            return
        # A hand edit can leave a save that reads, but whose clues cannot be put into words.
        with suppress(Exception):
            pages = Pages(published)
            pages.content(Position())
            self._pages = pages
