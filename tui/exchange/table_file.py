"""Reading a GM's list from a text file, as the rows of a table that `generate` rolls on."""

import csv
import io
import re
from pathlib import Path

from tui import limits
from tui.errors import Refusal
from tui.exchange.files import decoded, file_bytes
from tui.tables.rows import SHAPES, TableName, checked, lines_typed
from tui.text import clipped, fold

# A list's bullet, or the number or range of faces before a row of a printed table.
_MARKER = re.compile(r"^(?:[-*•]\s|\d+(?:[-–]\d+)?(?:[.):]\s|\s*[\t|,]))\s*")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def read_rows(path: Path, table: TableName) -> tuple[str, ...]:
    try:
        lines = [_bare(line) for line in _lines(path)]
        limits.within(len(lines), limits.IMPORT_LINES, "lines in an import")
        written = [index for index, line in enumerate(lines) if line]
        if len(written) > 1 and _is_heading(lines[written[0]], table):
            lines[written.pop(0)] = ""
        if SHAPES[table].cells[0] == "name":
            if len(written) == 1 and "|" not in lines[written[0]]:
                return checked(table, lines_typed(table, lines[written[0]]))
            _refuse_commas(lines)
        return checked(table, lines)
    except Refusal as fault:
        raise Refusal(f"Nothing was read from {path.name}. {fault}") from None


def _lines(path: Path) -> list[str]:
    """A spreadsheet's rows come with `|` between their cells."""
    text = decoded(file_bytes(path)).lstrip("\ufeff")
    if not (delimiter := _DELIMITERS.get(path.suffix.lower())):
        return text.splitlines()
    try:
        return list(map("|".join, csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)))
    except csv.Error as error:
        raise Refusal(f"It cannot be read as a spreadsheet's text: {error}.") from None


def _bare(line: str) -> str:
    """A row without its comment mark, bullet, number, trailing commas or a spreadsheet's quotes."""
    if (line := line.strip()).startswith("#"):
        return ""
    cells = re.split(r"[\t|]", _MARKER.sub("", line).rstrip(",;"))
    quoted = ((cell, _QUOTED.fullmatch(cell.strip())) for cell in cells)
    return "|".join(match[1].replace('""', '"') if match else cell for cell, match in quoted)


def _is_heading(line: str, table: TableName) -> bool:
    titles = {table, table[:-1], *SHAPES[table].cells}
    return any(fold(title) in titles for title in re.split("[|,]", line)[:2])


def _refuse_commas(lines: list[str]) -> None:
    """`Ada, Bors` could be two names, one name, or a name and something else."""
    for number, line in enumerate(lines, 1):
        if re.search("[,;]", name := line.partition("|")[0]):
            raise Refusal(
                f"Row {number:,}: '{clipped(name)}' could be one name or several. "
                "Put each row on its own line, with | or a tab between its cells."
            )
