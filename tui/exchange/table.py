"""Reading a roster from CSV, TSV or rows pasted from a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tui import limits
from tui.errors import Refusal
from tui.exchange import cells
from tui.exchange.arrivals import Arrival
from tui.exchange.report import Report

_TITLE_ROWS = 30  # How far down the header may be.
_SUMS = ("total", "totals", "grand total", "subtotal")
_SYNONYMS = {column: names.split("|") for column, names in cells.HEADINGS.items()}


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
        yield [cells.from_text(cell) for cell in row] if any(row) else []


def _columns(row: list[str]) -> dict[str, int]:
    headings = [cells.heading(cell) for cell in row]
    found = {}
    for column, names in _SYNONYMS.items():
        if best := next((name for name in names if name in headings), None):
            found[column] = headings.index(best)
    return found


def find_header(text: str) -> tuple[str, int] | None:
    """The delimiter and the row that, between them, show the most known columns."""
    candidates = []
    for order, delimiter in enumerate(",;\t|"):
        with suppress(csv.Error):
            for index, row in enumerate(islice(_rows(text, delimiter), _TITLE_ROWS)):
                if "name" in (columns := _columns(row[:200])):
                    candidates.append((-len(columns), -len(row), index, order, delimiter))
    return (min(candidates)[4], min(candidates)[2]) if candidates else None


def read_table(text: str) -> tuple[list[Arrival], Report]:
    """The characters, and a report of the rows and columns that are not theirs."""
    if not (found := find_header(text)):
        raise Refusal(f"No header row with a name column is in the first {_TITLE_ROWS} rows.")
    limits.within(text.count("\n"), limits.IMPORT_LINES, "lines in an import")
    delimiter, header_index = found
    arrivals, passed, number = [], [], header_index + 1
    rows = islice(_rows(text, delimiter, strict=True), header_index, None)
    try:
        header = next(rows)
        columns = _checked_columns(header, number)
        for number, row in enumerate(rows, header_index + 2):
            if not any(row):
                continue
            if kind := _not_a_character(row, header, columns["name"]):
                passed.append(f"row {number}: {kind}")
            else:
                arrivals.append(_arrival(f"Row {number}", row, header, columns))
                limits.within(len(arrivals), limits.CASTERS, "casters")
    except csv.Error as error:
        raise Refusal(
            f"Row {number + 1} has a broken quote or an outsize cell ({error})."
        ) from None
    others = [
        title for index, title in enumerate(header) if title and index not in columns.values()
    ]
    return arrivals, Report(passed=passed, noted=others)


def _not_a_character(row: list[str], header: list[str], name_column: int) -> str:
    filled = [cell for cell in row if cell]
    if row == header:
        return "the header again"
    if len(filled) == 1 and re.match(r"#(?![0-9])|```", row[0]):
        return "a comment"
    labelled = cells.heading(filled[0]) in _SUMS and filled[0] in row[: name_column + 1]
    return "a total" if labelled and not any(cell[0].isalpha() for cell in filled[1:]) else ""


def _checked_columns(header: list[str], number: int) -> dict[str, int]:
    columns = _columns(header)
    headings = [cells.heading(cell) for cell in header]
    for column, index in columns.items():
        if column != "notes" and sum(cell == header[index] for cell in header) > 1:
            raise Refusal(f"Row {number} has two columns called {headings[index]}.")
    return columns


def _arrival(where: str, row: list[str], header: list[str], columns: dict[str, int]) -> Arrival:
    if any(row[len(header) :]):
        raise Refusal(f"{where} has more cells than the header. Is a comma missing its quotes?")
    row = row + [""] * (len(header) - len(row))
    if (
        "pc" in columns
        and cells.heading(header[columns["pc"]]) == "player"
        and not cells.is_yes_or_no(row[columns["pc"]])
    ):
        columns = {column: index for column, index in columns.items() if column != "pc"}  # A name.
    given = {column: row[index] for column, index in columns.items()}
    if not given["name"]:
        raise Refusal(f"{where}, column {header[columns['name']]}: the name is missing.")
    arrival = Arrival(given["name"], where, {})
    notes = [given.get("notes", "")]
    given = {column: cell for column, cell in given.items() if not cells.is_blank(cell)}
    for column in filter(cells.READERS.__contains__, given):
        field, read = cells.READERS[column]
        try:
            arrival.fields[field] = read(given[column])
        except Refusal as fault:
            raise Refusal(f"{where}, column {header[columns[column]]}: {fault}") from None
    for index, (title, cell) in enumerate(zip(header, row, strict=False)):
        if cell and index not in columns.values():
            notes.append(f"{title}: {cell}" if title else cell)
    if any(notes):
        arrival.fields["notes"] = "; ".join(filter(None, notes))
    arrival.place, arrival.master = given.get("place", ""), given.get("master", "")
    arrival.spells = cells.name_list(given.get("spells", ""))
    return arrival
