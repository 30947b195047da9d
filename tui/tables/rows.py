"""What each table's rows hold, and reading them from text. A row's cells are parted by `|`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from tui import limits, units
from tui.errors import BadValue, Refusal
from tui.text import clipped, did_you_mean, fold, listed, printable

TableName = Literal[
    "names", "name-starts", "name-ends", "arts", "spells", "other-spells", "looks", "wants",
    "schools", "bonds", "feuds",
    "cities", "troubles", "wards", "inns", "place-words", "sites", "rumours",
    "magic-words", "sources", "omens", "relics", "powers", "claims",
    "crimes", "trades", "patrons", "motives", "secrets", "slips", "deadlines",
]  # fmt: skip
Cell = Literal["name", "note", "element", "lasts", "cover", "spell"]
ANY_ENTRY = ("caster", "school", "place", "source", "relic")  # Blanks that every note may have.
_BLANK = re.compile(r"\{([^{}]*)\}")


class Row(Struct, frozen=True):
    name: str = ""
    note: str = ""
    element: str = ""
    lasts: str = ""
    cover: str = ""  # `obstructed`, `clear` or nothing.
    spell: str = ""

    @property
    def blanks(self) -> list[str]:
        return [fold(blank) for blank in _BLANK.findall(self.note)]

    def filled(self, names: Mapping[str, str]) -> str:
        """The note, with a name in each blank."""
        return _BLANK.sub(lambda blank: names[fold(blank[1])], self.note)


class Shape(Struct, frozen=True):
    cells: tuple[Cell, ...]  # All but the first may be left out.
    own_blanks: tuple[str, ...] = ()


_WORDS, _NOTES, _DESCRIBED = Shape(("name",)), Shape(("note",)), Shape(("name", "note"))
_SPELLS, _OF_VICTIM = Shape(("name", "element", "lasts")), Shape(("note",), ("victim",))
SHAPES: dict[TableName, Shape] = {
    "names": _WORDS,
    "name-starts": _WORDS,
    "name-ends": _WORDS,
    "arts": _WORDS,
    "spells": _SPELLS,
    "other-spells": _SPELLS,
    "looks": _NOTES,
    "wants": _NOTES,
    "schools": _DESCRIBED,
    "bonds": Shape(("note",), ("master",)),
    "feuds": Shape(("note",), ("rival",)),
    "cities": _DESCRIBED,
    "troubles": _NOTES,
    "wards": _DESCRIBED,
    "inns": _DESCRIBED,
    "place-words": _WORDS,
    "sites": Shape(("name", "note", "cover")),
    "rumours": _NOTES,
    "magic-words": _WORDS,
    "sources": Shape(("name", "note", "element")),
    "omens": _NOTES,
    "relics": _DESCRIBED,
    "powers": Shape(("name", "element")),
    "claims": _NOTES,
    "crimes": Shape(("name", "note", "spell"), ("victim",)),
    "trades": _OF_VICTIM,
    "patrons": _OF_VICTIM,
    "motives": Shape(("note",), ("victim", "suspect")),
    "secrets": Shape(("note",), ("victim", "suspect")),
    "slips": Shape(("note",), ("victim", "culprit")),
    "deadlines": _OF_VICTIM,
}


def table_named(text: str) -> TableName:
    for name in SHAPES:
        if fold(text).replace("_", "-").replace("rumor", "rumour") in (name, name[:-1]):
            return name
    hint = did_you_mean(text, SHAPES) or " `table` lists them."
    raise Refusal(f"There is no table '{clipped(text)}'.{hint}")


@cache
def _bundled(table: TableName) -> list[str]:
    return Path(__file__).with_name(f"{table}.txt").read_text(encoding="utf-8").splitlines()


def purpose(table: TableName) -> str:
    """The comment that heads its file."""
    return _bundled(table)[0].removeprefix("# ")


def default_lines(table: TableName) -> Sequence[str]:
    return _bundled(table)[1:]


def row_of(table: TableName, line: str) -> Row:
    """For a line that has been checked."""
    return Row(**dict(zip(SHAPES[table].cells, map(str.strip, line.split("|")), strict=False)))


def lines_typed(table: TableName, text: str) -> list[str]:
    """Rows on one line are parted by semicolons. Commas serve too where there are only names."""
    only_names = SHAPES[table].cells[0] == "name" and "|" not in text
    return re.split("[,;]" if only_names else ";", text)


def checked(table: TableName, lines: Iterable[str]) -> tuple[str, ...]:
    """The rows as they are stored. Empty lines are passed over, but counted."""
    rows = []
    for number, line in enumerate(lines, 1):
        if cells := _cells(line):
            try:
                rows.append(_checked_row(SHAPES[table], cells))
            except Refusal as fault:
                raise Refusal(f"Row {number:,}: {fault}") from None
            limits.within(len(rows), limits.TABLE_ROWS, "rows in a table")
    if not rows:
        raise Refusal("A table needs at least one row.")
    return tuple(rows)


def _cells(line: str) -> list[str]:
    cells = [" ".join(printable(cell).split()) for cell in line.split("|")]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _checked_row(shape: Shape, cells: list[str]) -> str:
    if len(cells) > len(shape.cells):
        raise Refusal(f"It has {len(cells)} cells, and this table takes: {' | '.join(shape.cells)}")
    if not fold(cells[0]):
        raise Refusal(f"Its {shape.cells[0]} is missing.")
    pairs = zip(shape.cells, cells, strict=False)
    return " | ".join(text and _checked_cell(shape, cell, text) for cell, text in pairs)


def _checked_cell(shape: Shape, cell: Cell, text: str) -> str:
    match cell:
        case "note":
            limits.within(len(text), limits.TABLE_NOTE_LENGTH, "characters in a table's note")
            allowed = shape.own_blanks + ANY_ENTRY
            for blank in Row(note=text).blanks:
                if blank not in allowed:
                    choices = listed((f"{{{each}}}" for each in allowed), "or")
                    raise BadValue(f"'{{{clipped(blank)}}}' is not {choices}.")
        case "lasts":
            return units.read_duration(text).typed
        case "cover":
            if fold(text) not in ("obstructed", "clear"):
                raise BadValue(f"'{clipped(text)}' is not obstructed or clear.")
            return fold(text)
        case _:
            limits.within(len(text), limits.TABLE_NAME_LENGTH, "characters in a table's name")
    return text
