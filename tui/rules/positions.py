"""Where places lie: their coordinates and hexes, and the survey lines that join them into maps.

A point is a complex number of yards, east in its real part and north in its imaginary part.
"""

import cmath
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import atan2, degrees, radians, sqrt

from msgspec import Struct

from tui import map_units, units
from tui.map_units import YARD
from tui.rules.records import Distance, Place

GRID = 0  # The map of all the places that have coordinates or a hex.
Records = Mapping[int, Mapping[int, Distance]]  # By their start, then by their end.


class Position(Struct, frozen=True, gc=False):
    map: int  # Two points can be compared only if this is the same.
    point: complex


class Maps:
    """Places joined into maps, one pair at a time."""

    def __init__(self) -> None:
        self.positions: dict[int, Position] = {}
        self._members: dict[int, list[int]] = {}

    def copy(self) -> "Maps":
        twin = Maps()
        twin.positions = dict(self.positions)
        twin._members = {map: list(members) for map, members in self._members.items()}
        return twin

    def put(self, place: int, position: Position) -> None:
        self.positions[place] = position
        self._members.setdefault(position.map, []).append(place)

    def join(self, start: int, end: int, step: complex) -> None:
        """Put `end` at `step` from `start`, with all of its map. On one map, nothing moves."""
        if start not in self.positions:
            self.put(start, Position(start, 0))
        here, there = self.positions[start], self.positions.get(end)
        if there is None:
            self.put(end, Position(here.map, here.point + step))
        elif there.map != here.map:
            shift = here.point + step - there.point
            if self._weight(here.map) >= self._weight(there.map):
                self._merge(there.map, here.map, shift)
            else:
                self._merge(here.map, there.map, -shift)

    def _weight(self, map: int) -> tuple[bool, int]:
        """The smaller map is the one to move, but the grid keeps its coordinates."""
        return map == GRID, len(self._members[map])

    def _merge(self, moved: int, kept: int, shift: complex) -> None:
        for place in self._members.pop(moved):
            self.put(place, Position(kept, self.positions[place].point + shift))


def grid_point(place: Place, hex_length: str) -> complex | None:
    """Hexes are flat-topped. Rows run south, and even columns lie half a hex further south."""
    if place.hex:
        column, row = place.hex
        south = row - 1 + (0 if column % 2 else 0.5)
        return complex((column - 1) * sqrt(3) / 2, -south) * units.microns(hex_length) / YARD
    if place.x is None and place.y is None:
        return None
    east, north = (map_units.signed_microns(length or "0 mi") for length in (place.x, place.y))
    return complex(east, north) / YARD


def step_of(record: Distance) -> complex | None:
    """From a record's start to its end, if its bearing is one that a map can show."""
    return _step(record.length, record.bearing)


@lru_cache(maxsize=1 << 14)
def _step(length: str, bearing: str) -> complex | None:
    if (angle := map_units.degrees(bearing)) is None:
        return None
    return cmath.rect(units.microns(length) / YARD, radians(90 - angle))


def heading(step: complex) -> str:
    """The nearest compass point. A step of under half a yard goes nowhere."""
    return map_units.compass_point(degrees(atan2(step.real, step.imag))) if abs(step) >= 0.5 else ""


def is_two_way(record: Distance, records: Records) -> bool:
    """Format 1 did not mark one-way records, so there the way back must have the same length."""
    back = records[record.end].get(record.start)
    return bool(not record.oneway and back and (back.oneway or back.length == record.length))


def survey_lines(
    places: Mapping[int, Place], records: Records
) -> Iterator[tuple[int, int, complex]]:
    """The start, end and step of each, oldest first."""
    lines = [
        (record.first or record.id, record.id, start, end, record)
        for start, ends in records.items()
        if start in places
        for end, record in ends.items()
        if record.bearing and end in places
    ]
    seen = set()
    for _, _, start, end, record in sorted(lines):
        if (end, start) in seen or not is_two_way(record, records):
            continue
        if (step := _step(record.length, record.bearing)) is not None:
            seen.add((start, end))
            yield start, end, step
