"""The straight ways that travellers follow, and where on them they have got to."""

from msgspec import Struct

from tui.map_units import opposite
from tui.rules.positions import Position


class Line(Struct, frozen=True):
    """A straight line between two places. All that is on it has a range, with or without a map.

    Each end is a place, then those around it that do not hold the other end.
    """

    first: tuple[int, ...]
    last: tuple[int, ...]
    length: int  # In microns, as are all lengths here.
    bearing: str  # From the first end to the last.

    def bearing_of(self, gap: int) -> str:
        return self.bearing if gap > 0 else opposite(self.bearing) if gap else ""


class Route(Struct, frozen=True):
    """The stretch of a line from a journey's start to its destination."""

    line: Line
    start: int  # How far each is from the line's first end.
    end: int
    behind: tuple[int, ...]  # The places at its start,
    ahead: tuple[int, ...]  # and at its destination.
    positions: tuple[Position, Position] | None  # Of its two ends, if they are on one map.

    @property
    def length(self) -> int:
        return abs(self.end - self.start)

    def offset(self, gone: int) -> int:
        """How far along the line a traveller is. A corrected map may have shortened the route."""
        gone = min(gone, self.length)
        return self.start + (gone if self.end >= self.start else -gone)

    def gone_at(self, offset: int) -> int:
        return offset - self.start if self.end >= self.start else self.start - offset

    def position(self, gone: int) -> Position | None:
        if not self.positions:
            return None
        start, end = self.positions
        share = min(gone, self.length) / (self.length or 1)
        return Position(start.map, start.point + (end.point - start.point) * share)


def line_between(
    behind: tuple[int, ...], ahead: tuple[int, ...], length: int, bearing: str
) -> tuple[Line, int, int]:
    """A line, and the offsets of the two ends. It is the same line whichever way it is walked."""
    if behind <= ahead:
        return Line(behind, ahead, length, bearing), 0, length
    return Line(ahead, behind, length, opposite(bearing)), length, 0
