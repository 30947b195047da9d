"""Reading the labelled hexes of a Text Mapper map. Its `include` lines are never followed."""

import re

from tui import limits
from tui.errors import Refusal
from tui.exchange import cells
from tui.exchange.arrivals import Arrival, PlaceArrival, Reading
from tui.rules.import_report import Format, ImportReport

# Column, row and an optional level: two digits each, or two and more with dots between.
_HEX = re.compile(
    r"(?:(-?\d\d)(-?\d\d)(\d\d)?|(-?\d{2,4})\.(-?\d{2,4})(?:\.(\d{2,4}))?)[ \t]+(.*)", re.ASCII
)
# A quoted text, with any tag before it, and any font size and SVG transforms after it.
_TEXT = re.compile(r"""(?:\b([a-z]+)=)?["“]([^"“”]+)["”]\s*+\d*+((?:\s*+[a-z]++\([^()]+\))*)""")


def _lines(text: str) -> list[str]:
    return [line.strip() for line in re.split(r"\r\n?|\n", text.replace("&#45;", "-"))]


def is_hex_map(text: str) -> bool:
    return any(map(_HEX.fullmatch, _lines(text)))


def read_hex_map(text: str) -> Reading:
    places: list[Arrival] = []
    for number, line in enumerate(_lines(text), 1):
        if match := _HEX.fullmatch(line):
            try:
                places += filter(None, [_place(f"Line {number}", match)])
            except Refusal as fault:
                raise Refusal(f"Line {number}: {fault}") from None
            limits.within(len(places), limits.ENTRIES, "places")
    if not places:
        raise Refusal(
            'It looks like a Text Mapper map, but no hex has a label, as in 0304 hill "Old Tower".'
        )
    return Reading(places, ImportReport("places", Format.TEXT_MAPPER))


def _place(where: str, line: re.Match[str]) -> PlaceArrival | None:
    column, row, level = line.group(1, 2, 3) if line[1] else line.group(4, 5, 6)
    limits.within(len(line[7]), limits.LINE_LENGTH, "characters in a line")
    texts, terrain = list(_TEXT.finditer(line[7])), _TEXT.sub("", line[7])
    if re.search('["“”]', terrain.replace('""', "")):
        raise Refusal("a label's quotes are not closed.")
    # Text that is turned or shifted is lettering across the map, and names no hex.
    labels = [t for t in reversed(texts) if t[1] == "name"]
    labels += [t for t in texts if not t[1] and not t[3]]
    if not labels or not labels[0][2].strip():
        return None
    notes = [
        " ".join(terrain.replace('""', "").split()),
        *(f"{t[1]}: {t[2]}" if t[1] else t[2] for t in texts if t is not labels[0]),
        f"level {int(level)}" if int(level or 0) else "",
    ]
    return PlaceArrival(
        where,
        cells.name(cells.tidy(labels[0][2])),
        notes=cells.tidy("; ".join(filter(None, notes))) or None,
        hex=(int(column), int(row)),
    )
