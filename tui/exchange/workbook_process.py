"""A program that reads a workbook from its input, and writes its visible sheets as JSON.

A workbook of a few hundred bytes can ask the library for all the memory there is, which ends
the process with no exception to catch. So it runs apart from the app, and imports nothing of it.
"""

import io
import json
import resource
import sys
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _answer(most_cells: int, most_characters: int) -> dict[str, object]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        most_cells -= sheet.height * sheet.width
        if most_cells < 0:
            return {"fault": "size"}
        rows = [list(map(_text, row)) for row in sheet.to_python(preserve_errors=True)]
        most_characters -= sum(len(cell) for row in rows for cell in row)
        if most_characters < 0:
            return {"fault": "size"}
        first_row = sheet.start[0] + 1 if sheet.start else 1
        sheets.append({"name": about.name, "first_row": first_row, "rows": rows})
    return {"sheets": sheets}


def main() -> None:
    most_cells, most_characters, most_memory = map(int, sys.argv[1:])
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # macOS sets no such limit, and only the time is bounded.
        resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    try:
        answer = _answer(most_cells, most_characters)
    except PasswordError:
        answer = {"fault": "password"}
    except MemoryError:
        answer = {"fault": "size"}
    except CalamineError as error:  # Its own limit on cells has no class of its own.
        answer = {"fault": "size" if "limit exceeded" in str(error) else "damaged"}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
