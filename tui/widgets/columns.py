"""Laying a row's cells out in columns."""

from collections.abc import Sequence
from functools import lru_cache

from tui.listing import Cell, Chance, Column, Line, Span, Tone, chance_tone, shortened
from tui.widgets.text import fit

Widths = tuple[tuple[int, int], ...]  # For each column that there is room for: its index and width.

_CHANCE_TEXT = len("100%!")
_SHORTEST_BAR = 4


@lru_cache(maxsize=64)
def column_widths(columns: tuple[Column, ...], width: int) -> Widths:
    widths = {i: column.width for i, column in enumerate(columns) if width >= column.needs}
    spare = width + 1 - sum(size + 1 for size in widths.values())
    # Those nearest their limit go first, so that the others get what they leave.
    growing = sorted((i for i in widths if columns[i].grow), key=lambda i: columns[i].most)
    shares = sum(columns[i].grow for i in growing)
    per_share = spare // (shares or 1)
    for index in growing:
        column = columns[index]
        fair = spare if index == growing[-1] else per_share * column.grow
        extra = min(fair, column.most - column.width)
        spare, shares = spare - extra, shares - column.grow
        per_share = spare // (shares or 1) if extra < fair else per_share
        widths[index] = max(1, column.width + extra)
    return tuple(widths.items())


def headings(columns: Sequence[Column], widths: Widths) -> str:
    return " ".join(fit(columns[i].title, width, columns[i].right) for i, width in widths)


def cell_spans(cell: Cell, column: Column, width: int, tone: Tone, names: Sequence[str]) -> Line:
    if isinstance(cell, Chance):
        return (_chance(cell.percent, cell.text, width),)
    text, tone = (cell, tone) if isinstance(cell, str) else cell
    return (
        (fit(shortened(text, width, names) if column.names else text, width, column.right), tone),
    )


@lru_cache(maxsize=1024)
def _chance(percent: int, text: str, width: int) -> Span:
    length = width - _CHANCE_TEXT - (width > 2 * _CHANCE_TEXT)
    if length >= _SHORTEST_BAR:
        halves = max(percent > 0, round(min(percent, 100) * length / 50))
        bar = ("━" * (halves // 2) + "╸" * (halves % 2)).ljust(length, "·")
        text = f"{bar[: width - len(text) - 1]} {text.rjust(width - length - 1)}"
    return fit(text, width, right=True), chance_tone(percent)
