"""Cells of a table: what each column may be called, and how people fill it in."""

import re

from tui import limits
from tui.errors import Refusal
from tui.text import clipped, fold, printable

_NOTES = "notes|note|comments|comment|remarks|description"
# Where a table has two headings for one column, the earlier here wins and the other is a note.
HEADINGS = {
    "name": "name|names|character name|full name|npc name|pc name|caster name|character|caster"
    "|sorcerer|who|npc|characters|casters|sorcerers|npcs|person|creature",
    "skill": "skill|sorcery|invocation|sorcery skill|magic skill|skill percent|%|percent|pct",
    "runes": "runes|rune|runes known|runes mastered|mastered runes|rune count",
    "art": "art|magic art|tradition|discipline",
    "level": "level|lvl|lv|caster level",
    "signature": "signature|sig|lineage",
    "place": "place|location|where|at",
    "pc": "pc|is pc|pc npc|player character|player",
    "notes": _NOTES,
    "away": "away",
    "master": "master",
    "strength": "signature strength",
    "back": "generations back",
    "called": "called",
    "spells": "spells|known spells|spells known",
}
PLACE_HEADINGS = {
    "name": "name|names|place name|location name|site name|place|location|site|settlement|burg"
    "|town|city|landmark|label|places|locations|sites",
    "hex": "hex|hex number|hex no|hex id|hex ref|hex coordinates",
    "x": "x|east|easting|x coordinate|x coord|x position|x pos",
    "y": "y|north|northing|y coordinate|y coord|y position|y pos",
    "inside": "in|inside|within|parent|part of",
    "span": "span",
    "obstructed": "obstructed",
    "notes": _NOTES,
}

_BLANKS = frozenset(("", "-", "--", "–", "—", "?", "n/a", "na", "null", "nan", "#n/a"))
_YES = "yes|y|true|t|1|1.0|1,0|x|[x]|pc|✓|✔|✅|☑|ja|oui|sí|si|wahr|vrai"
_NO = "no|n|false|f|0|0.0|0,0|[ ]|npc|✗|❌|☐|nein|non|falsch|faux"
_ANSWERS = dict.fromkeys(_YES.split("|"), True) | dict.fromkeys(_NO.split("|"), False)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# What a spreadsheet would run as a formula, or turn into a truth value, a number, a date or a time.
_NOT_LEFT_ALONE = re.compile(
    rf"[-=+@#'\t\r].*|true|false|(?=.*[0-9])(?:[0-9\s.,:/()%$€£+-]|{_MONTH}|[ap]m?|[etz])++",
    re.IGNORECASE | re.DOTALL,
)


def heading(cell: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"[(\[].*?[)\]]", "", fold(cell[:200])))
    return " ".join(words) or ("%" if "%" in cell else "")


def tidy(cell: str) -> str:
    if cell.isascii() and cell.isprintable():
        return cell.strip()
    cell = re.sub(r"\r\n?", "\n", cell).replace("\xa0", " ")
    return printable(cell.strip().strip("\ufeff\u200b").strip())


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def guarded(text: str) -> str:
    """Text that a spreadsheet would change, or that import would take for blank, is marked."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _needs_guard(cell[1:]) else cell


def _needs_guard(text: str) -> bool:
    return bool(text) and (is_blank(text) or bool(_NOT_LEFT_ALONE.fullmatch(text)))


def name(cell: str) -> str:
    text = " ".join(cell.split())
    if not fold(text):
        raise Refusal("the name is missing.")
    limits.within(len(text), limits.NAME_LENGTH, "characters in a name")
    return text


def name_list(cell: str) -> tuple[str, ...]:
    between = ";" if ";" in cell else r"[,|\n]"
    return tuple(name(part) for part in re.split(between, cell) if fold(part))


def is_yes_or_no(cell: str) -> bool:
    return fold(cell) in _ANSWERS


def yes_or_no(cell: str) -> bool:
    if not is_yes_or_no(cell):
        raise Refusal(f"'{clipped(cell)}' is not yes or no.")
    return _ANSWERS[fold(cell)]
