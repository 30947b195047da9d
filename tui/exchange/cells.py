"""Cells of a roster table: what each column may be called, and how people fill it in."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from tui import limits, units
from tui.errors import Refusal
from tui.rules.arts import art_named, is_slip_for_sorcery
from tui.text import clipped, fold, printable
from tui.units import read_lineage

# Where a table has two headings for one column, the earlier here wins and the other is a note.
HEADINGS = {
    "name": "name|names|character name|full name|npc name|character|caster|sorcerer|who",
    "skill": "skill|sorcery|invocation|sorcery skill|magic skill|skill percent|%|percent|pct",
    "runes": "runes|rune|runes known|runes mastered|mastered runes|rune count",
    "art": "art|magic art|tradition|discipline",
    "level": "level|lvl|lv|caster level",
    "signature": "signature|sig|lineage",
    "place": "place|location|where|at",
    "pc": "pc|is pc|pc npc|player character|player",
    "notes": "notes|note|comments|comment|remarks|description",
    "away": "away",
    "master": "master",
    "strength": "signature strength",
    "back": "generations back",
    "called": "called",
    "spells": "spells|known spells|spells known",
}
_FORMULA_START = tuple("=+-@#'\t\r")
_BLANKS = ("", "-", "–", "—", "?", "n/a", "na", "null", "#n/a")
_YES = (
    "yes",
    "y",
    "true",
    "t",
    "1",
    "1.0",
    "1,0",
    "x",
    "pc",
    "✓",
    "✔",
    "ja",
    "oui",
    "sí",
    "si",
    "wahr",
    "vrai",
)
_NO = ("no", "n", "false", "f", "0", "0.0", "0,0", "npc", "nein", "non", "falsch", "faux")
_COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def heading(cell: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"[(\[].*?[)\]]", "", fold(cell)))
    return " ".join(words) or ("%" if "%" in cell else "")


def as_text(value: str) -> str:
    """A cell that a spreadsheet would run is written behind an apostrophe."""
    return f"'{value}" if value.startswith(_FORMULA_START) else value


def from_text(cell: str) -> str:
    cell = (
        printable(re.sub(r"\r\n?", "\n", cell).replace("\xa0", " ")).strip().strip("\ufeff\u200b")
    )
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_START) else cell


def is_blank(cell: str) -> bool:
    return fold(cell) in _BLANKS


def name_list(cell: str) -> tuple[str, ...]:
    between = ";" if ";" in cell else r"[,|\n]"
    return tuple(name for part in re.split(between, cell) if (name := " ".join(part.split())))


def _plain_number(cell: str) -> str:
    """Without what a cell's format can add: a text marker, or an exponent."""
    if re.fullmatch(r"[0-9][.,][0-9]{1,15}[eE][-+]?[0-9]{1,2}", cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return cell.removeprefix("'")


def _whole(least: int, most: int = limits.PERCENT) -> Callable[[str], int]:
    return lambda cell: units.whole(_plain_number(cell), least, most)


def _runes(cell: str) -> int:
    if fold(cell) in _COUNTS:
        return _COUNTS.index(fold(cell))
    if any(character.isdigit() for character in cell):
        return _whole(0)(cell)
    names = name_list(re.sub(r"/|&|\+| and ", ",", cell))
    return len(names if len(names) > 1 else cell.split())


def _art(cell: str) -> str:
    if is_slip_for_sorcery(cell):
        raise Refusal(f"'{clipped(cell)}' looks like a slip for sorcery.")
    limits.within(len(cell), limits.NAME_LENGTH, "characters in a name")
    return art_named(cell)


def _signature(cell: str) -> tuple[int, ...]:
    if re.fullmatch(r"(19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]", cell):
        raise Refusal(f"'{cell}' looks like a lineage that a spreadsheet has made into a date.")
    return read_lineage(_plain_number(cell))


def is_yes_or_no(cell: str) -> bool:
    return fold(cell) in _YES + _NO


def _yes_or_no(cell: str) -> bool:
    if not is_yes_or_no(cell):
        raise Refusal(f"'{clipped(cell)}' is not yes or no.")
    return fold(cell) in _YES


# column -> the caster's field, and how to read it
READERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "skill": ("skill", _whole(0)),
    "runes": ("runes", _runes),
    "art": ("art", _art),
    "level": ("level", _whole(1)),
    "signature": ("lineage", _signature),
    "pc": ("pc", _yes_or_no),
    "away": ("away", _yes_or_no),
    "strength": ("strength", _whole(0, limits.NUMBER)),
    "back": ("back", _whole(0)),
    "called": ("called", str),
}
