"""The shape of every pane and list: keys at once, and each row only when it is looked at."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from msgspec import Struct


class Column(Struct, frozen=True):
    title: str
    width: int  # At least.
    grow: int = 0  # Its share of any room to spare.
    right: bool = False
    needs: int = 0  # It is left out of a pane narrower than this.


class Row(Struct, frozen=True):
    cells: Sequence[str]
    tone: str = ""  # A style's name: it adds to what the text says, and never replaces it.


class Listing(Struct, frozen=True):
    title: str
    columns: Sequence[Column]
    keys: Sequence[Hashable]
    row: Callable[[Any], Row]
    detail: Callable[[Any], list[str]] = lambda _: []
    fields: Callable[[Any], dict[str, str]] = lambda _: {}  # What keys may fill into a line.
    words: Callable[[Any], str] | None = None  # What a filter looks in, if not the cells.
    empty: str = ""
