"""Every stated limit. The manual's table is made from `STATED`."""

from tui.errors import Refusal

CASTERS = 2_000
ENTRIES = 50_000
NESTING = 50
SAVE_BYTES = 64 * 2**20
IMPORT_BYTES = 16 * 2**20
IMPORT_LINES = 100_000
IMPORT_LINE_LENGTH = 100_000
IMPORT_COLUMNS = 500
WORKBOOK_CELLS = 1_000_000
DIE_FACES = 1_000_000
DICE = 1_000
MONTHS = 100
COPIES = 100
SANDBOXES = 10
SEEDS = 999_999
TABLE_ROWS = 5_000
TABLE_NAME_LENGTH = 40
TABLE_NOTE_LENGTH = 500
NUMBER = 1_000_000_000
PERCENT = 1_000
GENERATIONS = 200
NAME_LENGTH = 100
LINE_LENGTH = 10_000
YEARS = 100_000_000
PAIRS = 100_000
LISTED = 200
GROUP_RUNS = 5_000
UNDO_STEPS = 250
UNDO_BYTES = SAVE_BYTES // 2
PAGE_CONNECTIONS = 200
PAGE_REQUEST_LINE = 8_000
PAGE_REQUEST_HEADERS = 64

STATED = {
    "Casters on the roster": f"{CASTERS:,}",
    "Entries of all kinds": f"{ENTRIES:,}",
    "Depth of places, bearers, parts or linked masters": f"{NESTING}",
    "A save": f"{SAVE_BYTES >> 20} MB",
    "A file to import": f"{IMPORT_BYTES >> 20} MB; a table, {IMPORT_LINES:,} lines",
    "A line of such a table": f"{IMPORT_COLUMNS} columns, {IMPORT_LINE_LENGTH:,} characters",
    "Cells in a workbook, with the empty ones between": f"{WORKBOOK_CELLS:,}",
    "Faces on a die": f"{DIE_FACES:,}",
    "Dice in one roll": f"{DICE:,}",
    "Months in a calendar": f"{MONTHS}",
    "Entries made by one `count=`": f"{COPIES}",
    "The N of `generate`": f"{COPIES}; of sandboxes, {SANDBOXES}",
    "Rows in a table that it rolls on": f"{TABLE_ROWS:,}",
    "A cell of such a row": f"{TABLE_NAME_LENGTH} characters; a note, {TABLE_NOTE_LENGTH}",
    "A signature, strength or offset": f"{NUMBER:,}",
    "A skill, rank, level, rune count or modifier": f"{PERCENT:,}",
    "Generations in a typed lineage": f"{GENERATIONS}",
    "A name": f"{NAME_LENGTH} characters",
    "A line": f"{LINE_LENGTH:,} characters",
    "The game clock": f"{YEARS:,} years",
    "Pairs that the prompts watch": f"{PAIRS:,}",
    "Checks that a reply's text lists, and dice that a log line keeps": f"{LISTED}",
    "Members or pairs that groups stand for in one line": f"{GROUP_RUNS:,}",
    "Connections to the players' page": f"{PAGE_CONNECTIONS}",
    "A request for it": f"{PAGE_REQUEST_HEADERS} lines of {PAGE_REQUEST_LINE:,} bytes, and no body",
    "Undo": f"{UNDO_STEPS} steps, or fewer if they pass {UNDO_BYTES >> 20} MB",
}


def within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal(f"Past the limit of {limit:,} {what}.")
