"""A grid of character cells, on which words can be placed so that none overlaps another."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec import Struct

from tui.listing import Line, Span, Tone
from tui.text import printable

_BLANK: Span = (" ", "frame")  # The tone of the rings, so that a row needs few changes of style.


class Label(Struct, frozen=True):
    x: int
    y: int
    cells: Sequence[Span]

    @property
    def end(self) -> int:
        return self.x + len(self.cells)


def cells_of(text: str, tone: Tone = "") -> list[Span]:
    """One for each cell that the text covers. The second half of a wide character is empty."""
    if text.isascii() and text.isprintable():
        return [(letter, tone) for letter in text]
    cells: list[Span] = []
    for letter in printable(text):
        if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
            if cells:
                cells[-1] = (cells[-1][0] + letter, tone)
        else:
            is_wide = unicodedata.east_asian_width(letter) in "WF"
            cells += [(letter, tone), ("", tone)] if is_wide else [(letter, tone)]
    return cells


def line_of(cells: Iterable[Span]) -> Line:
    runs = groupby(cells, itemgetter(1))
    return tuple(("".join(map(itemgetter(0), run)), tone) for tone, run in runs)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [[_BLANK] * width for _ in range(height)]
        self.labels: list[Label] = []
        self._taken = [bytearray(width) for _ in range(height)]

    def stroke(self, x: int, y: int, cell: Span) -> None:
        """Part of a ring or a road, which gives way to any word."""
        if 0 <= x < self.width and 0 <= y < self.height and not self._taken[y][x]:
            self.rows[y][x] = cell

    def has_room(self, x: int, y: int, length: int) -> bool:
        if x < 0 or x + length > self.width or not 0 <= y < self.height:
            return False
        return self._taken[y].find(1, x, x + length) < 0

    def write(self, label: Label) -> Label:
        """It keeps a blank cell on either side."""
        row, taken = self.rows[label.y], self._taken[label.y]
        for x in (label.x - 1, label.end):
            if 0 <= x < self.width and not taken[x]:
                row[x], taken[x] = _BLANK, 1
        row[label.x : label.end] = label.cells
        taken[label.x : label.end] = b"\1" * len(label.cells)
        self.labels.append(label)
        return label

    def place(self, cells: Sequence[Span], corners: Iterable[tuple[int, int]]) -> Label | None:
        """At the first of these left-hand ends that has room."""
        for x, y in corners:
            if self.has_room(x, y, len(cells)):
                return self.write(Label(x, y, cells))
        return None

    def row_with(self, y: int, labels: Sequence[Label]) -> Line:
        """One row with some labels on top of it. Any that they cross are left out whole."""
        row = list(self.rows[y])
        for old in (label for label in self.labels if label.y == y):
            if any(old.x < new.end and new.x < old.end for new in labels):
                row[old.x : old.end] = [_BLANK] * len(old.cells)
        for label in labels:
            row[label.x : label.end] = label.cells
        return line_of(row)
