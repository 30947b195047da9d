"""Reading a table of places, and the burgs table of Azgaar's Fantasy Map Generator."""

import re
from fractions import Fraction

from tui import limits, units
from tui.errors import Refusal
from tui.exchange import cells
from tui.exchange.arrivals import Arrival, PlaceArrival
from tui.exchange.numbers import Numbers
from tui.exchange.table import Row, Table
from tui.rules.import_report import Format, ImportReport
from tui.text import clipped, fold

BARE_SCALE = "1 mi"

_MEASURE = re.compile(r"(.*?[0-9)]) ?([^\W\d_][^\d]*)?")
_OTHER_UNITS = ("px", "pixel", "pixels", "league", "leagues", "hexes", "squares", "cm", "mm")
_BURG_FACTS = ("state", "province", "culture", "religion", "group", "population")
_BURG_FEATURES = ("capital", "port", "citadel", "walls", "plaza", "temple", "shanty town")


def read_places(table: Table, scale: str | None, report: ImportReport) -> list[Arrival]:
    """`scale` is the length of 1 in an x or y that has no unit."""
    columns = table.header.columns
    if ("x" in columns) != ("y" in columns) and "hex" not in columns:
        given, missing = ("x", "y") if "x" in columns else ("y", "x")
        raise Refusal(f"It has a column for {given}, but none for {missing}.")
    rows = table.rows(limits.ENTRIES)
    numbers = table.numbers(rows, "x", "y", "span")
    if is_burgs(table):
        return _burgs(table, rows, numbers, scale, report)
    lengths = _Lengths(table, rows, numbers, scale)
    places: list[Arrival] = [_place(row, lengths) for row in rows]
    report.scale = lengths.scale_used or report.scale
    return places


def is_burgs(table: Table) -> bool:
    return all(map(table.has, ("burg", "state", "population")))


class _Lengths:
    """A length's unit is in its cell, or else in its heading, or else it is the table's scale."""

    def __init__(self, table: Table, rows: list[Row], numbers: Numbers, scale: str | None) -> None:
        self._table, self._numbers, self._scale = table, numbers, scale
        self.scale_used = ""
        written = (_MEASURE.fullmatch(fold(row.cell(axis))) for row in rows for axis in "xy")
        self._units_seen = {_unit(match[2]) for match in written if match and match[2]}
        if not scale:  # `x (km), y` gives the unit once for both.
            self._units_seen |= {self._heading_unit(a) for a in "xy" if a in table.header.columns}
        self._units_seen -= {None, "mi"}

    def read(self, cell: str, column: str) -> str:
        match = _MEASURE.fullmatch(fold(cell))
        if not match or (match[2] and not _unit(match[2])):
            raise Refusal(f"'{clipped(cell)}' is not a length, such as 3mi (yd, ft, m, km or mi).")
        amount = self._numbers.any(match[1])
        if column == "span" and amount < 0:
            raise Refusal(f"'{cell}' is less than nothing.")
        if unit := _unit(match[2] or "") or self._heading_unit(column):
            return _length(amount, f"1 {unit}")
        if column == "span":
            raise Refusal(f"'{cell}' needs a unit, in the cell or in a heading such as span (yd).")
        in_doubt = self._units_seen or {*self._heading_words(column)} & {*_OTHER_UNITS}
        if amount and in_doubt and not self._scale:
            raise Refusal(
                f"'{cell}' does not seem to be in miles. Give it a unit, or say how long "
                "1 is by adding scale=1km or the like to the line."
            )
        if amount:
            self.scale_used = self._scale or BARE_SCALE
        return _length(amount, self._scale or BARE_SCALE)

    def _heading_words(self, column: str) -> list[str]:
        return re.findall(r"[^\W_]+", fold(self._table.title(column)))

    def _heading_unit(self, column: str) -> str | None:
        return next(filter(None, map(_unit, self._heading_words(column))), None)


def _unit(word: str) -> str | None:
    try:
        return units.length(f"1 {word}").split()[1]
    except Refusal:
        return None


def _length(amount: Fraction, scale: str) -> str:
    size, unit = scale.split()
    total = round(amount * Fraction(size), 9)
    limits.within(int(abs(total)), limits.NUMBER, f"{unit} in a length")
    return f"{'-' if total < 0 else ''}{units.decimal(abs(total))} {unit}"


def _place(row: Row, lengths: _Lengths) -> PlaceArrival:
    name = row.name()
    position = row.read("hex", _hex)
    x = y = None
    if {"x", "y"} <= row.table.header.columns.keys():
        x = row.read("x", lambda cell: lengths.read(cell, "x"))
        y = row.read("y", lambda cell: lengths.read(cell, "y"))
    if (x is None) != (y is None):
        raise row.refusal("x" if x is None else "y", "a position needs both x and y.")
    if position and x:
        raise row.refusal("hex", "a place has a hex, or x and y, but not both.")
    return PlaceArrival(
        row.where,
        name,
        notes=row.notes(),
        hex=position,
        x=x,
        y=y,
        inside=row.read("inside", cells.name),
        span=row.read("span", lambda cell: lengths.read(cell, "span")),
        obstructed=row.read("obstructed", cells.yes_or_no),
    )


def _hex(cell: str) -> tuple[int, int]:
    text = fold(cell).lstrip("'#").strip("()")
    if re.fullmatch(r"[1-9][.,][0-9]+e\+?0?[23]", text):
        text = f"{float(text.replace(',', '.')):g}"
    if re.fullmatch(r"[1-9][., ][1-9][0-9]{2}", text):
        raise Refusal(f"'{cell}' could be hex {text[0]}{text[2:]} or 0{text[0]}.{text[2:]}.")
    # A spreadsheet takes 0304 for the number 304, and may add decimals or a thousands mark.
    if match := re.fullmatch(r"([0-9]{3,4}|[1-9][., '][0-9]{3})(?:[.,]0+)?", text):
        return divmod(int(re.sub(r"\D", "", match[1])), 100)
    if re.fullmatch(r"[0-9]{6}", text):
        return divmod(int(text), 1000)
    if re.fullmatch(r"[0-9]+\.[0-9]", text):
        raise Refusal(f"'{cell}' may have lost a zero in a spreadsheet. Write hexes as 0304.")
    if match := re.fullmatch(r"(-?[0-9]{1,4})(?:[-./:]|[,;] ?| )(-?[0-9]{1,4})", text):
        return int(match[1]), int(match[2])
    raise Refusal(f"'{clipped(cell)}' is not a hex, such as 0304 for column 3, row 4.")


def _burgs(
    table: Table, rows: list[Row], numbers: Numbers, scale: str | None, report: ImportReport
) -> list[Arrival]:
    """X and Y are pixels from the top left corner, and the file does not hold the map's scale."""
    if "x" not in table.header.columns:
        raise Refusal(
            "This burgs table has no X and Y. Open the map in today's Fantasy Map Generator, "
            "and export its burgs again."
        )
    # The generator's defaults: 3 to a pixel, in miles with heights in feet and else in kilometres.
    titles = [fold(title) for title in table.header.titles]
    pixel = scale or ("3 km" if "elevation (m)" in titles else "3 mi")
    report.format, report.scale = Format.BURGS, pixel

    def burg(row: Row) -> PlaceArrival:
        given = dict(zip(titles, row.cells, strict=False))
        facts = [f"{fact.title()}: {given[fact]}" for fact in _BURG_FACTS if given.get(fact)]
        features = ", ".join(feature for feature in _BURG_FEATURES if given.get(feature))
        x = row.read("x", lambda cell: _length(numbers.any(cell), pixel))
        y = row.read("y", lambda cell: _length(-numbers.any(cell), pixel))
        if x is None or y is None:
            raise row.refusal("x" if x is None else "y", "a position needs both x and y.")
        notes = "; ".join(filter(None, [*facts, features, row.cell("notes")]))
        return PlaceArrival(row.where, row.name(), notes=notes or None, x=x, y=y)

    return [burg(row) for row in rows]
