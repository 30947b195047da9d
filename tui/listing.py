"""The shape of every pane and list: keys at once, and each row only when it is looked at."""

from bisect import bisect_left
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from sys import maxunicode
from typing import Any, Literal, get_args

from msgspec import Struct

# A tone names a style in the stylesheet. It adds to what the text says, and never replaces it.
Tone = Literal[
    "",
    "frame",
    "quiet",
    "title",
    "accent",
    "key",
    "pc",
    "low",
    "middling",
    "high",
    "loud",
    "aloud",
    "error",
    "cursor",
    "reversed",
]
TONES: tuple[Tone, ...] = get_args(Tone)
GROUNDED: frozenset[Tone] = frozenset(("cursor", "reversed"))  # Only these show on a blank.

_MOST_RIVALS = 40
_ROOMY = 10  # From this width, a cut name can spare cells to be clearer.

Span = tuple[str, Tone]
Line = tuple[Span, ...]


class Chance(Struct, frozen=True):
    """A cell that is drawn as a bar too, if its column has the room."""

    percent: int
    text: str


Cell = str | Span | Chance


class Column(Struct, frozen=True):
    title: str
    width: int  # At least.
    grow: int = 0  # Its share of any room to spare,
    most: int = 1000  # up to this width.
    right: bool = False
    needs: int = 0  # It is left out of a pane narrower than this.
    names: bool = False  # A cell that must be cut keeps what tells it from the listing's `names`.


class Row(Struct, frozen=True):
    cells: Sequence[Cell] = ()
    tone: Tone = ""
    across: Line = ()  # In the place of cells, one line across all the columns.
    mark: str = ""  # One character for the margin.


class Listing(Struct, frozen=True):
    title: str
    columns: Sequence[Column]  # If the first has no title, the others' go in the border.
    keys: Sequence[Hashable]
    row: Callable[[Any], Row]
    detail: Callable[[Any], list[str]] = lambda _: []
    fields: Callable[[Any], dict[str, str]] = lambda _: {}  # What keys may fill into a line.
    words: Callable[[Any], str] | None = None  # What a filter looks in, if not the cells.
    empty: str = ""
    groups: Mapping[Hashable, Sequence[Hashable]] = {}  # The keys that open into further rows,
    folded: Container[Hashable] = ()  # and which of them start shut.
    names: Sequence[str] = ()  # Sorted.
    legend: str = ""  # What its marks mean, for the bottom border.
    holding: Callable[[str], Iterable[Hashable]] | None = None  # A quicker way to a word's rows.


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.text if isinstance(cell, Chance) else cell[0]


def row_text(row: Row) -> str:
    return " ".join(map(text_of, row.across or row.cells))


def chance_tone(percent: int) -> Tone:
    return "high" if percent > 66 else "middling" if percent > 33 else "low"


def shortened(name: str, width: int, names: Sequence[str] = ()) -> str:
    """A name cut so as to keep any last number, and what tells it from the sorted `names`."""
    if len(name) <= width:
        return name
    index, stem = bisect_left(names, name), name[: max(1, width - 4)]
    first = max(index - _MOST_RIVALS, bisect_left(names, stem))
    last = min(index + _MOST_RIVALS, bisect_left(names, stem + chr(maxunicode)))
    return _cut(name, width, tuple(names[first:last]))


@lru_cache(maxsize=1024)
def _cut(name: str, width: int, alike: tuple[str, ...]) -> str:
    rivals = (other for other in alike if not other.startswith(name))
    starts = {_telling_part(name, rival) for rival in rivals}
    if (last := name.rpartition(" ")[2]).isdigit():
        starts.add(name.rfind(" ") + 1)
        if len(starts) == 1 and width >= _ROOMY and len(last) < width // 2:
            return f"{name[: width - len(last) - 2].rstrip()}… {last}"
    elif all(start + 2 < width for start in starts):
        who, _, where = name.partition("@")
        if where and width >= _ROOMY and len(who) > (room := width - len("@Dock")):
            # A casting's trace keeps some of its place.
            others = tuple(other.partition("@")[0] for other in alike)
            return f"{_cut(who, room, others)}@{where if len(where) <= 4 else where[:3] + '…'}"
        return name[: width - 1].rstrip() + "…"
    parts = [name[start:].partition(" ")[0] for start in sorted(starts)]
    numbers = [len(part) for part in parts if part.isdigit()]
    room = width - max(3, width // 3) - sum(numbers) - len(parts)
    each = max(1, room // max(1, len(parts) - len(numbers)))
    tail = "".join(f"…{part if part.isdigit() else part[:each]}" for part in parts)
    return name[: max(1, width - len(tail))].rstrip() + tail


def _telling_part(name: str, rival: str) -> int:
    """Where to pick a name up again: at the start of the word that differs, if that is near."""
    shared = next(
        (i for i, letter in enumerate(name) if not rival.startswith(letter, i)), len(name)
    )
    shared = min(shared + name.startswith(" ", shared), len(name) - 1)
    word = name.rfind(" ", 0, shared + 1) + 1
    return word if shared - word < 2 or name[word:shared].isdigit() else shared
