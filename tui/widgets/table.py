"""A listing with a cursor and a filter, drawn as lines. Every pane and list is one of these."""

from collections.abc import Hashable, Sequence
from typing import Any

from tui.listing import Column, Listing
from tui.terminal import displayable
from tui.text import fold
from tui.widgets.text import Line, fit, rule, wrapped

_EMPTY = Listing("", (), (), lambda key: key)


class Table:
    def __init__(self, listing: Listing = _EMPTY) -> None:
        self.selected: Any = None
        self.query = ""
        self.keys: Sequence[Hashable] = ()
        self._index = self._top = 0
        self._page = 1
        self._words: dict[Hashable, str] = {}
        self.show(listing)

    def show(self, listing: Listing) -> None:
        self.listing, self._words = listing, {}
        self.filter(self.query)

    def filter(self, query: str) -> None:
        self.query, self.keys = query, self.listing.keys
        for term in fold(query).split():
            self.keys = [key for key in self.keys if term in self._words_of(key)]
        if not self.select(self.selected):
            self._go(self._index)

    def select(self, key: Hashable) -> bool:
        """The selection follows its entry, which keeps its place on the screen if it can."""
        try:
            index = self.keys.index(key)
        except ValueError:
            return False
        if key == self.selected and self._top:
            self._top += index - self._index
        self._go(index)
        return True

    def move(self, key: str) -> bool:
        page, everything = self._page, len(self.keys)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        steps |= {"home": -everything, "end": everything}
        if key in steps:
            self._go(self._index + steps[key])
        return key in steps

    def detail(self) -> list[str]:
        return self.listing.detail(self.selected) if self.keys else []

    def fields(self) -> dict[str, str]:
        return self.listing.fields(self.selected) if self.keys else {}

    def lines(
        self, width: int, height: int, focused: bool = True, label: str = "", edge: bool = False
    ) -> list[Line]:
        """With `edge`, a line down the left parts it from its neighbour."""
        inner = width - edge
        columns, widths = _laid_out(self.listing.columns, inner)
        body: list[Line] = []
        if not self.keys:
            empty = f"Nothing matches '{self.query}'." if self.query else self.listing.empty
            body += wrapped(empty, inner)
        elif any(column.title for column in self.listing.columns):
            titles = [column.title for column in self.listing.columns]
            body.append(((" " + self._cells(titles, columns, widths), "quiet"),))
        for key in self._scrolled(max(1, height - 1 - len(body))):
            row, chosen = self.listing.row(key), key == self.selected
            whole = len(row.cells) < len(self.listing.columns)
            text = (
                fit(row.cells[0], inner - 2) if whole else self._cells(row.cells, columns, widths)
            )
            mark = ">" if chosen else "+" if row.tone == "marked" else " "
            body.append(((mark + text, "cursor" if chosen and focused else row.tone),))
        title = f"{label}{self.listing.title}" + (f" /{self.query}" if self.query else "")
        place = f"{self._index + 1}/{len(self.keys)}" if len(self.keys) > self._page else ""
        title = f"[{title}]" if focused and label else title
        top = rule(title, width, "focus" if focused else "title", place, "┬" if edge else "─")
        if edge:
            body += [()] * (height - 1 - len(body))
            body = [((displayable("│"), "frame"), *line) for line in body]
        return [top, *body]

    def _go(self, index: int) -> None:
        self._index = max(0, min(index, len(self.keys) - 1))
        self.selected = self.keys[self._index] if self.keys else None

    def _scrolled(self, page: int) -> Sequence[Hashable]:
        """It jumps by half pages, which sends fewer bytes than a line at a time."""
        self._page = page
        if not self._top <= self._index < self._top + page:
            self._top = self._index - page // 2
        self._top = max(0, min(self._top, len(self.keys) - page))
        return self.keys[self._top : self._top + page]

    def _cells(self, cells: Sequence[str], shown: list[int], widths: list[int]) -> str:
        columns = self.listing.columns
        sized = zip(shown, widths, strict=True)
        return " ".join(fit(cells[i], width, columns[i].right) for i, width in sized)

    def _words_of(self, key: Hashable) -> str:
        if key not in self._words:
            words = self.listing.words
            self._words[key] = (
                words(key) if words else " ".join(self.listing.row(key).cells)
            ).casefold()
        return self._words[key]


def _laid_out(columns: Sequence[Column], width: int) -> tuple[list[int], list[int]]:
    """Which columns there is room for, and how wide each is."""
    shown = [index for index, column in enumerate(columns) if width >= column.needs]
    spare = width - 1 - sum(columns[index].width + 1 for index in shown)
    shares = sum(columns[index].grow for index in shown)
    widths = []
    for column in (columns[index] for index in shown):
        extra = spare * column.grow // shares if column.grow else 0
        spare, shares = spare - extra, shares - column.grow
        widths.append(max(1, column.width + extra))
    return shown, widths
