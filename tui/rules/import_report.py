"""What an import did, as data. `views.replies.imports` words it."""

from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from tui.rules.change import Event

Kind = Literal["casters", "places"]


class Format(Enum):
    TABLE = auto()
    GENERATOR = auto()
    TEXT_MAPPER = auto()
    BURGS = auto()


class Why(Enum):
    """Why a row, a line or a sheet was passed over."""

    COMMENT = auto()
    TOTAL = auto()
    HEADER_AGAIN = auto()
    OTHER_KIND = auto()
    OTHER_TABLE = auto()
    NAME_TAKEN = auto()
    FROM_ELSEWHERE = auto()
    REMOVED = auto()
    GONE = auto()  # Renamed or removed, in a save too old to tell which.


class Passed(Struct, frozen=True):
    what: str
    why: Why
    holder: int | None = None  # The entry that stood in the way.


class Difference(Struct, frozen=True):
    """One cell of an entry: `old` is what the campaign had, `new` what the file led to."""

    entry: int
    column: str
    old: str
    new: str


class Renumbered(Struct, frozen=True):
    entry: int
    written: str


class ImportReport(Struct):
    kind: Kind
    format: Format
    scale: str = ""  # The length of 1 in a bare x or y, if the table had any.
    noted: list[str] = []  # Headings of the columns that were kept as notes.
    passed: list[Passed] = []
    added: list[int] = []
    updated: list[int] = []  # Entries that a row found, whether or not it changed them.
    changed: list[Difference] = []
    kept: list[Difference] = []  # Cells left as they were played.
    renumbered: list[Renumbered] = []
    places_made: list[int] = []  # Named in a cell, with no row of their own.
    unskilled: list[int] = []
    unplaced: list[int] = []  # New places with no position and no place around them.


class Imported(Event, frozen=True):
    report: ImportReport
