"""Reading a table of casters."""

import re
from functools import lru_cache

from tui import limits
from tui.errors import Refusal
from tui.exchange import cells
from tui.exchange.arrivals import Arrival, CasterArrival
from tui.exchange.numbers import Numbers
from tui.exchange.table import Row, Table
from tui.rules.arts import art_named, is_slip_for_sorcery
from tui.text import clipped, fold

_COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_UNDECIDED = ("tbd", "tba", "unknown", "todo")
_NO_PLAYER = ("gm", "dm", "referee", "keeper", "nobody")
_DATE = re.compile(
    r"(19|20)\d\d-[01]\d-[0-3]\d([ T].*)?|[0-3]\d-[0-3]\d-(19|20)\d\d"
    r"|\d{1,4}([/.])\d\d?\4\d{1,4}( .*)?"
    r"|(\d\d?\.?[- ]?)?(jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])"
    r"\w*([-., ]+\d+)*",
    re.IGNORECASE,
)


def read_casters(table: Table) -> list[Arrival]:
    rows = table.rows(limits.CASTERS)
    numbers = table.numbers(rows, "skill", "runes", "level", "signature", "strength", "back")
    in_hundredths = table.grid.from_workbook and _are_fractions([r.cell("skill") for r in rows])
    return [_caster(row, numbers, in_hundredths) for row in rows]


def _are_fractions(skills: list[str]) -> bool:
    """A workbook stores a cell that shows 64% as 0.64."""
    stored = [float(cell) for cell in skills if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", cell)]
    return any(number % 1 for number in stored) and max(stored) <= limits.PERCENT / 100


def _caster(row: Row, numbers: Numbers, in_hundredths: bool) -> CasterArrival:
    def whole(column: str, least: int, most: int = limits.PERCENT) -> int | None:
        return row.read(column, lambda cell: numbers.whole(cell, least, most))

    def skill(cell: str) -> int:
        if in_hundredths and re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", cell):
            return round(float(cell) * 100)
        return numbers.whole(cell, 0, limits.PERCENT)

    pc = row.cell("pc")
    names_player = (
        pc and not cells.is_yes_or_no(pc) and cells.heading(row.table.title("pc")) == "player"
    )
    return CasterArrival(
        row.where,
        row.name(),
        notes=row.notes(also="pc" if names_player else ""),
        skill=row.read("skill", skill),
        runes=row.read("runes", lambda cell: _runes(cell, numbers)),
        art=row.read("art", _art),
        level=whole("level", 1),
        signature=row.read("signature", lambda cell: _signature(cell, numbers)),
        place=row.read("place", cells.name),
        pc=fold(pc) not in _NO_PLAYER if names_player else row.read("pc", cells.yes_or_no),
        away=row.read("away", cells.yes_or_no),
        master=row.read("master", cells.name),
        strength=whole("strength", 0, limits.NUMBER),
        back=whole("back", 0),
        called=row.read("called", str),
        spells=row.read("spells", cells.name_list),
    )


def _runes(cell: str, numbers: Numbers) -> int | None:
    cell = re.sub(r"\([^()]*\)", "", cell).strip() or cell.strip("()")  # Remarks are not runes.
    if fold(cell) in _UNDECIDED:
        return None
    if re.match(r"(no|not|none)\b", fold(cell)):
        return 0
    if fold(cell) in _COUNTS:
        return _COUNTS.index(fold(cell))
    if any(character.isdigit() for character in cell):
        return numbers.whole(cell, 0, limits.PERCENT)
    if cells.is_yes_or_no(cell):
        if cells.yes_or_no(cell):
            raise Refusal(f"'{cell}' does not say how many runes.")
        return 0
    names = cells.name_list(re.sub(r"/|&|\+| and ", ",", cell))
    count = len(names if len(names) > 1 else cell.split())
    limits.within(count, limits.PERCENT, "runes")
    return count


@lru_cache(maxsize=64)
def _art(cell: str) -> str:
    if is_slip_for_sorcery(cells.name(cell)):
        raise Refusal(f"'{clipped(cell)}' looks like a slip for sorcery.")
    return art_named(cell)


def _signature(cell: str, numbers: Numbers) -> tuple[int, ...]:
    if cell.isdigit():
        return (numbers.whole(cell, 1, limits.NUMBER),)
    if _DATE.fullmatch(cell):
        raise Refusal(
            f"'{clipped(cell)}' looks like a lineage that a spreadsheet has made into a date. "
            "Write it as 39 > 5 > 9."
        )
    pieces = [piece.strip() for piece in re.split(r"(?<![eE])[-–—>]", cell)]
    if not all(pieces):
        raise Refusal(f"'{clipped(cell)}' is not a signature, such as 39 or 39 > 5 > 9.")
    limits.within(len(pieces), limits.GENERATIONS, "generations")
    return tuple(numbers.whole(piece, 1, limits.NUMBER) for piece in pieces)
