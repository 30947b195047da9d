"""The sheets of an Excel or OpenDocument workbook, as grids."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import msgspec

from tui import limits
from tui.errors import Refusal
from tui.exchange import cells
from tui.exchange.grids import Grid

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # A zip file, and Excel's older container.
_MEMORY = 512 * 2**20
_SECONDS = 10
_FAULTS = {
    "size": f"Past the limit of {limits.WORKBOOK_CELLS:,} cells, or {limits.IMPORT_BYTES >> 20} MB "
    "of text, in a workbook. Empty cells between used ones count. Save the one sheet as CSV.",
    "password": "It is locked with a password. Save a copy without one.",
    "damaged": "It is not a workbook that can be read, or it is damaged. "
    "From the spreadsheet, save it as CSV, .xlsx or .ods.",
}


class _Sheet(msgspec.Struct):
    name: str
    first_row: int
    rows: list[list[str]]

    def tidy_rows(self) -> Iterator[list[str]]:
        return ([cells.tidy(cell) for cell in row] for row in self.rows)


class _Answer(msgspec.Struct):
    sheets: list[_Sheet] = []
    fault: Literal["size", "password", "damaged"] | None = None


def is_workbook(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def read_sheets(data: bytes) -> list[Grid]:
    program = Path(__file__).with_name("workbook_process.py")
    bounds = map(str, (limits.WORKBOOK_CELLS, limits.IMPORT_BYTES, _MEMORY))
    try:
        # -P keeps this package's modules from hiding the standard library's.
        done = subprocess.run(
            [sys.executable, "-P", program, *bounds],
            input=data,
            capture_output=True,
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"It took over {_SECONDS} seconds to open. Save it as CSV.") from None
    if done.returncode:  # The library aborts on a signal when it is refused memory.
        raise Refusal(_FAULTS["size" if done.returncode < 0 else "damaged"])
    answer = msgspec.json.decode(done.stdout, type=_Answer)
    if answer.fault:
        raise Refusal(_FAULTS[answer.fault])
    return [
        Grid(
            sheet.tidy_rows,
            sheet.first_row,
            f"sheet {cells.tidy(sheet.name)}" if len(answer.sheets) > 1 else "",
            from_workbook=True,
        )
        for sheet in answer.sheets
    ]
