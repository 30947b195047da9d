"""The part of a map that is in view, and how its points fall on a grid of character cells."""

from collections.abc import Collection
from heapq import nsmallest
from math import floor, sqrt

from msgspec import Struct

from tui.copying import replace
from tui.views.map.sites import Points

Cell = tuple[int, int]  # Column and row.

TALLNESS = 2  # A cell is about twice as tall as it is wide.
_FINEST, _COARSEST = 1.0, 1e9  # Yards to a column.
_NARROWEST = 150  # Yards across, when a view is fitted.
_FEWEST_FITTED, _MOST_FITTED = 4, 30  # Places in the first view of a map.
_OUTLYING = 3  # A place this many times as far off as the last is left out of that view.


class Frame(Struct, frozen=True):
    centre: complex
    scale: float  # Yards to a column.
    width: int
    height: int

    def cell(self, point: complex) -> Cell:
        offset = (point - self.centre) / self.scale
        return floor(self.width / 2 + offset.real), floor(self.height / 2 - offset.imag / TALLNESS)

    def cells_in_view(self, points: Points) -> dict[int, Cell]:
        """The outer columns are left for the brackets around a selected place."""
        corner = self.centre + complex(-self.width, self.height * TALLNESS) * self.scale / 2
        last, height, across, down = self.width - 1, self.height, self.scale, self.scale * TALLNESS
        left, top = corner.real, corner.imag
        return {
            site: (int(x), int(y))
            for site, point in points.items()
            if 1 <= (x := (point.real - left) / across) < last
            and 0 <= (y := (top - point.imag) / down) < height
        }

    def cells_on_circle(self, centre: complex, radius: float) -> list[Cell]:
        """One for each column where the circle is flat, and for each row where it is steep."""
        offset, size = (centre - self.centre) / self.scale, radius / self.scale
        middle, level = self.width / 2 + offset.real, self.height / 2 - offset.imag / TALLNESS
        flat = size * TALLNESS / sqrt(1 + TALLNESS**2)  # Columns from the middle.
        cells = set()
        for x in range(self.width):
            if abs(across := x + 0.5 - middle) <= flat:
                up = sqrt(size**2 - across**2) / TALLNESS
                cells |= {(x, floor(level - up)), (x, floor(level + up))}
        for y in range(self.height):
            up = abs(y + 0.5 - level) * TALLNESS
            if up <= size and (across := sqrt(size**2 - up**2)) > flat:
                cells |= {(floor(middle - across), y), (floor(middle + across), y)}
        return sorted((x, y) for x, y in cells if 0 <= x < self.width and 0 <= y < self.height)

    def panned(self, east: int, north: int) -> "Frame":
        """By a quarter of the view, in whole cells so that the picture keeps its shape."""
        step = complex(east * (self.width // 4), north * max(1, self.height // 4) * TALLNESS)
        return replace(self, centre=self.centre + step * self.scale)

    def zoomed(self, factor: float, about: complex) -> "Frame":
        scale = min(max(self.scale / factor, _FINEST), _COARSEST)
        return replace(self, centre=about + (self.centre - about) * scale / self.scale, scale=scale)


def fitted(points: Collection[complex], width: int, height: int) -> Frame:
    """With room around the edge for labels."""
    across, up = [p.real for p in points], [p.imag for p in points]
    west, east, south, north = min(across), max(across), min(up), max(up)
    centre = complex(west + east, south + north) / 2
    columns, rows = max(4, width * 3 // 4), max(2, height - 2 - height // 10)
    scale = max(
        (east - west) / columns,
        (north - south) / (rows * TALLNESS),
        _NARROWEST / columns if len(points) > 1 else 100,
    )
    return Frame(centre, scale, width, height)


def surroundings(points: Points, about: int) -> list[complex]:
    """The points to show at first: those nearest one place, but for any that are far beyond."""
    here = points[about]
    near = nsmallest(_MOST_FITTED, points.values(), key=lambda point: abs(point - here))
    for index in range(_FEWEST_FITTED, len(near)):
        if abs(near[index] - here) > _OUTLYING * abs(near[index - 1] - here) > 0:
            return near[:index]
    return near
