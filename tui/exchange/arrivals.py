"""What every import format is read into. A field is None where the file says nothing."""

from collections.abc import Container
from typing import Self

from msgspec import Struct, structs

from tui.rules.import_report import ImportReport

_NOT_CELLS = ("where", "fingerprint")


class Arrival(Struct, frozen=True):
    where: str  # Its row, for messages.
    name: str
    notes: str | None = None
    fingerprint: str = ""  # Of a generated creature, whose name does not tell it from another.

    def cells(self) -> dict[str, str]:
        """Each value in one spelling, so that `64` and `64%` are the same cell."""
        return {
            column: value if isinstance(value, str) else _written(column, value)
            for column, value in structs.asdict(self).items()
            if value is not None and column not in _NOT_CELLS
        }

    def without(self, columns: Container[str]) -> Self:
        emptied = (c for c in self.__struct_fields__ if c in columns and c != "name")
        return structs.replace(self, **dict.fromkeys(emptied))


class CasterArrival(Arrival, frozen=True):
    skill: int | None = None
    runes: int | None = None
    art: str | None = None
    level: int | None = None
    signature: tuple[int, ...] | None = None
    place: str | None = None
    pc: bool | None = None
    away: bool | None = None
    master: str | None = None
    strength: int | None = None
    back: int | None = None
    called: str | None = None
    spells: tuple[str, ...] | None = None


class PlaceArrival(Arrival, frozen=True):
    hex: tuple[int, int] | None = None
    x: str | None = None
    y: str | None = None
    inside: str | None = None
    span: str | None = None
    obstructed: bool | None = None


class Reading(Struct, frozen=True):
    """A file's rows, and a report that so far tells only how they were read."""

    arrivals: list[Arrival]
    report: ImportReport


def hex_label(position: tuple[int, ...]) -> str:
    if all(0 <= number <= 99 for number in position):
        return "".join(f"{number:02}" for number in position)
    return ".".join(f"{number:02}" for number in position)


def _written(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, tuple):
        return str(value)
    if column == "hex":
        return hex_label(value)
    if column == "signature":
        return "-".join(map(str, value))
    return " ".join(f"{name};" for name in value)
