"""A table in a grid of cells: finding its header, telling its kind, and going through its rows."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from tui import limits
from tui.errors import Refusal
from tui.exchange import cells, grids
from tui.exchange.grids import Grid
from tui.exchange.numbers import Numbers
from tui.rules.import_report import Kind, Passed, Why

T = TypeVar("T")

TITLE_ROWS = 30  # How far down the header may be.
_SUMS = re.compile(r"(?:grand |sub[- ]?)?totals?(?: \(.*)?|sum|average", re.IGNORECASE)
_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|##+)")
_RULE = re.compile(r"(?=.*(?:--|==))[-=:+|_ ]++")
_UNITS = "mi|miles|km|m|yd|yards|ft|feet|px"
_UNIT_AFTER = re.compile(rf"^(x|y|east|north|span) (?:in )?(?:{_UNITS})$")
_HEADINGS: dict[Kind, dict[str, str]] = {"casters": cells.HEADINGS, "places": cells.PLACE_HEADINGS}
_SYNONYMS = {
    kind: {column: names.split("|") for column, names in headings.items()}
    for kind, headings in _HEADINGS.items()
}


class Header(Struct, frozen=True):
    kind: Kind
    index: int  # Among the grid's rows.
    titles: list[str]
    columns: dict[str, int]

    @property
    def is_sure(self) -> bool:
        """A name alone could head any list."""
        return "skill" in self.columns or _has_position(self.columns)

    def strength(self) -> tuple[int, int, int, int]:
        """Of two rows that could be the header, the stronger is."""
        name = _heading(self.titles[self.columns["name"]])
        rank = _SYNONYMS[self.kind]["name"].index(name)
        return len(self.columns), sum(map(bool, self.titles)), -rank, -self.index


def _heading(title: str) -> str:
    return _UNIT_AFTER.sub(r"\1", cells.heading(title))


def _is_empty(filled: list[str]) -> bool:
    return all(cells.is_blank(cell) or _RULE.fullmatch(cell) for cell in filled)


def _has_position(columns: dict[str, int]) -> bool:
    return "hex" in columns or ("x" in columns and "y" in columns)


def _columns(headings: list[str], kind: Kind) -> dict[str, int]:
    found = {}
    for column, names in _SYNONYMS[kind].items():
        if best := next((name for name in names if name in headings), None):
            found[column] = headings.index(best)
    return found


def _as_header(row: list[str], index: int, kind: Kind | None) -> Header | None:
    headings = [_heading(cell) for cell in row[: limits.IMPORT_COLUMNS]]
    casters, places = _columns(headings, "casters"), _columns(headings, "places")
    if kind is None:
        # NPC, location, hex is a list of people, each with the place where they are found.
        of_people = casters.get("name", len(row)) < places.get("name", len(row))
        are_places = _has_position(places) and "skill" not in casters and not of_people
        kind = "places" if are_places else "casters"
    columns = places if kind == "places" else casters
    return Header(kind, index, row, columns) if "name" in columns else None


def _header_of(grid: Grid, kind: Kind | None) -> Header | None:
    top = []
    with suppress(Refusal):  # The rows before a broken one still count.
        for row in islice(grid.rows(), TITLE_ROWS):
            top.append(row)
    headers = (_as_header(row, index, kind) for index, row in enumerate(top))
    return max(filter(None, headers), key=Header.strength, default=None)


def find_header(text: str, kind: Kind | None = None) -> tuple[str, Header] | None:
    """The delimiter and the row that, between them, show the most known columns."""
    found = []
    for delimiter in grids.DELIMITERS:
        if header := _header_of(grids.delimited(text[:100_000], delimiter), kind):
            found.append((delimiter, header))
    return max(found, key=lambda pair: pair[1].strength(), default=None)


class Table:
    """The rows under a header. `passed` gathers those that stand for no entry."""

    def __init__(self, grid: Grid, header: Header) -> None:
        self.grid, self.header = grid, header
        self.passed: list[Passed] = []
        known = set(header.columns.values())
        self.other_columns = [index for index in range(len(header.titles)) if index not in known]

    @classmethod
    def find(cls, grid: Grid, kind: Kind | None) -> "Table | None":
        header = _header_of(grid, kind)
        return cls(grid, header) if header else None

    def title(self, column: str) -> str:
        return self.header.titles[self.header.columns[column]]

    def other_titles(self) -> list[str]:
        return [title for index in self.other_columns if (title := self.header.titles[index])]

    def has(self, heading: str) -> bool:
        return any(_heading(title) == heading for title in self.header.titles)

    def rows(self, most: int) -> list["Row"]:
        self._check_header()
        found: list[Row] = []
        numbered = enumerate(self.grid.rows(), self.grid.first_row)
        for number, row in islice(numbered, self.header.index + 1, None):
            filled = [cell for cell in row if cell]
            if _is_empty(filled) or (not found and self._takes_units_from(row)):
                continue
            if why := self._why_not_an_entry(row, filled):
                self.passed.append(Passed(self._where(number).replace("Row", "row", 1), why))
            else:
                found.append(self._row(number, row))
                limits.within(len(found), most, self.header.kind)
        return found

    def numbers(self, rows: list["Row"], *columns: str) -> Numbers:
        given = {row.given.get(column, "") for column in columns for row in rows}
        return Numbers.of(given, self.grid.decimal_mark)

    def _where(self, number: int) -> str:
        in_sheet = self.grid.from_workbook and self.grid.title
        return f"Row {number} of {self.grid.title}" if in_sheet else f"Row {number}"

    def _check_header(self) -> None:
        limits.within(len(self.header.titles), limits.IMPORT_COLUMNS, "columns in a table")
        titles = [title.casefold() for title in self.header.titles]
        for column, index in self.header.columns.items():
            if column != "notes" and titles.count(titles[index]) > 1:
                where = self._where(self.grid.first_row + self.header.index)
                raise Refusal(f"{where} has two columns called {titles[index]}.")

    def _takes_units_from(self, row: list[str]) -> bool:
        """A row under the header with no name, and only units, is part of the header."""
        units = {i: cell.strip("()[]") for i, cell in enumerate(row) if not cells.is_blank(cell)}
        titles, columns = self.header.titles, self.header.columns
        if columns["name"] in units or max(units) >= len(titles):
            return False
        if not all(re.fullmatch(f"%|{_UNITS}", unit, re.IGNORECASE) for unit in units.values()):
            return False
        for index, unit in units.items():
            titles[index] += f" ({unit})"
        return True

    def _why_not_an_entry(self, row: list[str], filled: list[str]) -> Why | None:
        if row == self.header.titles:
            return Why.HEADER_AGAIN
        first = row[0]
        if first.startswith(("# ", "```")) or (len(filled) == 1 and re.match("#(?![0-9])", first)):
            return Why.COMMENT
        if not _SUMS.fullmatch(filled[0].strip(" :*()[]")):
            return None
        labelled = filled[0] in row[: self.header.columns["name"] + 1]
        only_figures = not any(cell[0].isalpha() for cell in filled[1:])
        return Why.TOTAL if labelled and only_figures else None

    def _row(self, number: int, row: list[str]) -> "Row":
        where, width = self._where(number), len(self.header.titles)
        if any(row[width:]):
            raise Refusal(f"{where} has more cells than the header. Is a comma missing its quotes?")
        if (
            "\n" in "".join(row)
            and not self.grid.from_workbook
            and any(map(self._hides_a_row, row))
        ):
            raise Refusal(f"{where} has a broken quote, which would swallow the row after it.")
        row = row + [""] * (width - len(row))
        columns = self.header.columns.items()
        return Row(self, where, row, {c: row[i] for c, i in columns if not cells.is_blank(row[i])})

    def _hides_a_row(self, cell: str) -> bool:
        """A cell that opens a quote, and a later one that ends in inches, read as one cell."""
        columns = self.header.columns
        figure = columns.get("skill", columns.get("hex", columns.get("x")))
        if "\n" not in cell or figure is None:
            return False
        lines = (re.split(r"[,;|]", line) for line in cell.split("\n")[1:])
        width = len(self.header.titles)
        return any(
            len(parts) == width and re.fullmatch(r" *-?[0-9.]+%? *", parts[figure])
            for parts in lines
        )


class Row(Struct):
    table: Table
    where: str
    cells: list[str]
    given: dict[str, str]  # The known columns' cells that are not blank.

    def cell(self, column: str) -> str:
        return self.given.get(column, "")

    def read(self, column: str, reader: Callable[[str], T]) -> T | None:
        cell = self.given.get(column)
        return self._checked(column, cell, reader) if cell else None

    def name(self) -> str:
        return self._checked("name", self.cells[self.table.header.columns["name"]], cells.name)

    def notes(self, also: str = "") -> str | None:
        """The notes cell, then each cell of an unknown column, or of column `also`."""
        header = self.table.header
        others = self.table.other_columns
        parts = [cells.unguarded(self.cell("notes"))]
        for index in sorted([*others, header.columns[also]]) if also else others:
            if not cells.is_blank(cell := self.cells[index]):
                title = header.titles[index]
                parts.append(f"{title}: {cell}" if title else cell)
        return "; ".join(filter(None, parts)) or None

    def refusal(self, column: str, fault: object) -> Refusal:
        return Refusal(f"{self.where}, column {self.table.title(column)}: {fault}")

    def _checked(self, column: str, cell: str, reader: Callable[[str], T]) -> T:
        try:
            if cell[:1] == "#" and _ERROR.fullmatch(cell):
                raise Refusal(f"the spreadsheet shows the error {cell} there.")
            return reader(cells.unguarded(cell))
        except Refusal as fault:
            raise self.refusal(column, fault) from None
