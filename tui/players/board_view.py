"""The case board on a terminal, for the players and for the GM. Only cards in view are laid out."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from tui.listing import Line, Span
from tui.players.board import Board, BoardRow, Card
from tui.players.casebook import Subject
from tui.players.sigils import WIDTH
from tui.players.wording import capitalised
from tui.widgets.reader import Reader
from tui.widgets.text import fit, wrapped

_ROWS_AT_ONCE = 6  # A longer card is laid out in parts.
_NARROWEST_COLUMN, _WIDEST_COLUMN, _GAP = 19, 44, 3
_MARGIN = WIDTH + 2
_DIVIDER: Span = (" │ ", "frame")


class BoardView(Reader):
    def __init__(self, title: str, empty: str, id: str | None = None) -> None:
        super().__init__(title, id)
        self._empty: Span = (empty, "quiet")
        self._cards: Sequence[Card] = ()
        self._parts: list[tuple[int, int]] = []  # A card, and the first of its rows.
        self._more: Callable[[int, int], Sequence[Span]] = lambda *_: ()
        self._laid_out: dict[tuple[int, int], Sequence[Line]] = {}
        self.paragraphs = [self._empty]

    def show(self, board: Board, more: Callable[[Subject], Sequence[Span]] | None = None) -> None:
        """`more` gives whatever else is to be said of a subject."""
        groups = board.groups
        self._cards, self._laid_out = board.cards, {}
        self._more = lambda card, row: more(groups[card][row]) if more else ()
        self._parts = [
            (card, row)
            for card, group in enumerate(groups)
            for row in range(0, len(group), _ROWS_AT_ONCE)
        ]
        self.paragraphs = [self._empty] * max(1, len(self._parts))
        self.repaint()

    def footnote(self) -> str:
        return "like pictures are like signatures; two people can share one" if self._parts else ""

    def _lines_of(self, index: int, width: int) -> Sequence[Line]:
        if not self._parts:
            return super()._lines_of(index, width)
        if (index, width) not in self._laid_out:
            self._laid_out[index, width] = self._part(*self._parts[index], width)
        return self._laid_out[index, width]

    def _part(self, number: int, first: int, width: int) -> list[Line]:
        card, room = self._cards[number], max(8, width - _MARGIN)
        total = len(card.rows)
        rows = range(first, min(total, first + _ROWS_AT_ONCE))
        lines: list[Line] = []
        if not first:
            lines += wrapped(card.title + " · the same signature" * (total > 1), room, "title")
        cells = [[*_row(card.rows[row]), *self._more(number, row)] for row in rows]
        lines += _side_by_side(cells, room)
        if rows.stop == total:
            lines += wrapped(" ".join(card.notes), room, "quiet") if card.notes else ()
        sigil = [] if first else card.sigil.lines() if card.sigil else ["", "    ?"]
        beside = zip_longest(sigil, lines)
        lines = [((f"{left or '':{_MARGIN}}", "key"), *(line or ())) for left, line in beside]
        is_last = number == len(self._cards) - 1 and rows.stop == total
        return lines if is_last else [*lines, ()]


def _row(row: BoardRow) -> list[Span]:
    notes: list[Span] = [(note, "") for note in row.notes]
    return [(capitalised(row.name), "pc"), *notes, (f"Met {row.met}.", "quiet")]


def _side_by_side(cells: Sequence[Sequence[Span]], room: int) -> list[Line]:
    across = max(1, min(len(cells), (room + _GAP) // (_NARROWEST_COLUMN + _GAP)))
    width = room if across == 1 else min(_WIDEST_COLUMN, (room + _GAP) // across - _GAP)
    lines: list[Line] = []
    for start in range(0, len(cells), across):
        columns = [
            [line for text, tone in cell for line in wrapped(text, width, tone)]
            for cell in cells[start : start + across]
        ]
        lines += [()] * (start > 0 and across > 1)
        for pieces in zip_longest(*columns, fillvalue=()):
            spans: list[Span] = []
            for piece in pieces:
                text, tone = piece[0] if piece else ("", "")
                spans += [_DIVIDER] * bool(spans)
                spans.append((fit(text, width), tone))
            lines.append(tuple(spans))
    return lines
