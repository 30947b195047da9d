"""One view of a map, drawn: markers and names, who is where, roads, rings and a scale bar."""

import cmath
from collections.abc import Sequence
from itertools import count
from math import floor, log10, pi

from msgspec import Struct

from tui import units
from tui.listing import Line, Span, Tone, shortened
from tui.map_units import YARD
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import NEAR, band_modifier
from tui.rules.records import Caster, Place, Thing
from tui.rules.rulings import rulings
from tui.rules.world import is_pc, places
from tui.views.map.canvas import Canvas, Label, cells_of, line_of
from tui.views.map.frame import TALLNESS, Cell, Frame
from tui.views.map.sites import Points, occupants, sensing, site_of, ways_ahead
from tui.views.pictures import band_edge

PARTY, OTHERS, EMPTY = "◆", "●", "○"
SENSES, SENSED = "!", "→"  # After one who senses the viewer; before one whom the viewer senses.
_CELLS_A_MARKER = 30  # With fewer than this to each place in view, neighbours are gathered.
# The cells around a marker in which any other place is gathered into it.
_BESIDE = [(x, 0) for x in range(-2, 3)]
_WIDELY = [(x, y) for x in range(-5, 6) for y in (-1, 0, 1)]
_SMALLEST_RING = 3  # Columns of radius.


class Marker(Struct):
    """The places that share one spot of the picture."""

    cell: Cell
    sites: list[int]
    things: list[Thing]
    name: Label | None = None


class Picture:
    def __init__(
        self, campaign: Campaign, points: Points, frame: Frame, viewer: Caster | None
    ) -> None:
        self.campaign, self.points, self.frame, self.viewer = campaign, points, frame, viewer
        self._canvas = Canvas(frame.width, frame.height)
        self._ways = ways_ahead(campaign, points)
        self._sensed, self._sensers = sensing(campaign)(viewer.id if viewer else 0)
        self._marker_of: dict[int, Marker] = {}
        self.markers = self._gathered()
        self._draw()
        self._lines = [line_of(row) for row in self._canvas.rows]

    def lines(self, selected: int | None = None) -> list[Line]:
        """The selected place is in brackets, and is named even where there was no room."""
        if not (marker := self._marker_of.get(selected or 0)):
            return self._lines
        (x, y), lines = marker.cell, list(self._lines)
        on_top = [Label(x - 1, y, cells_of(f"[{self._symbol(marker)[0]}]", "cursor"))]
        if name := marker.name or self._forced_name(marker, selected or 0):
            on_top.append(Label(name.x, name.y, [(text, "cursor") for text, _ in name.cells]))
        for row in {label.y for label in on_top}:
            lines[row] = self._canvas.row_with(row, [each for each in on_top if each.y == row])
        return lines

    def marker_of(self, site: int | None) -> Marker | None:
        return self._marker_of.get(site or 0)

    def _gathered(self) -> list[Marker]:
        """The most important first: the party, where they are going, then where anyone is."""
        present, goals = occupants(self.campaign), set(self._ways.values())
        cells = self.frame.cells_in_view(self.points)
        leading = sorted(
            cells.keys() & {*present, *goals},
            key=lambda s: (not any(map(is_pc, present.get(s, ())[:1])), s not in goals, s),
        )
        is_dense = len(cells) * _CELLS_A_MARKER > self.frame.width * self.frame.height
        reach = _WIDELY if is_dense else _BESIDE
        markers, claimed = [], dict[Cell, Marker]()
        for site in dict.fromkeys((*leading, *cells)):
            cell = cells[site]
            if not (marker := claimed.get(cell) or self._just_over_the_row(site, cell, claimed)):
                markers.append(marker := Marker(cell, [], []))
                for x, y in reach:
                    claimed.setdefault((cell[0] + x, cell[1] + y), marker)
            marker.sites.append(site)
            self._marker_of[site] = marker
        for site in leading:
            self._marker_of[site].things += present.get(site, ())
        return markers

    def _just_over_the_row(
        self, site: int, cell: Cell, claimed: dict[Cell, Marker]
    ) -> Marker | None:
        """Two places that are close may fall on either side of the line between two rows."""
        for marker in filter(None, (claimed.get((cell[0], cell[1] + y)) for y in (-1, 1))):
            if abs(self.points[marker.sites[0]] - self.points[site]) < self.frame.scale:
                return marker
        return None

    def _draw(self) -> None:
        for marker in self.markers:
            self._canvas.write(Label(*marker.cell, [self._symbol(marker)]))
        self._draw_scale()
        occupied = [marker for marker in self.markers if marker.things]
        for marker in self.markers:
            self._draw_name(marker)
            if marker.things and is_pc(marker.things[0]):
                self._draw_people(occupied.pop(occupied.index(marker)))
        for marker in occupied:
            self._draw_people(marker)
        self._draw_rings()
        for site, goal in self._ways.items():
            self._draw_road(self.points[site], self.points[goal])

    def _symbol(self, marker: Marker) -> Span:
        if marker.things:
            return (PARTY, "pc") if any(map(is_pc, marker.things)) else (OTHERS, "accent")
        crowd = len(marker.sites)
        return (EMPTY if crowd == 1 else str(crowd) if crowd < 10 else "#"), "quiet"

    def _named(self, marker: Marker) -> list[Place]:
        every_place = map(places(self.campaign).__getitem__, marker.sites)
        return [place for place in every_place if not place.wayside]

    def _draw_name(self, marker: Marker) -> None:
        if not (named := self._named(marker)):
            return
        more = cells_of(f" +{len(named) - 1}", "quiet") if len(named) > 1 else []
        for most in (24, 10):
            name = cells_of(shortened(named[0].name, most), "title" if marker.things else "")
            marker.name = self._canvas.place(name + more, _around(marker.cell, len(name + more)))
            if marker.name or len(name) <= 10:
                return

    def _forced_name(self, marker: Marker, site: int) -> Label | None:
        place, (x, y), width = places(self.campaign)[site], marker.cell, self.frame.width
        if place.wayside:
            return None
        name = cells_of(shortened(place.name, max(2, min(24, width // 4 - 1))))
        if x + 3 + len(name) <= width:
            return Label(x + 2, y, name + cells_of(" "))
        return Label(max(0, x - 2 - len(name)), y, cells_of(" ") + name)

    def _draw_people(self, marker: Marker) -> None:
        """Under the place's name if there is room, with as many of them named as will fit."""
        things = sorted(marker.things, key=self._prominence)
        for named, most in ((4, 14), (3, 12), (2, 12), (1, 12), (1, 7), (0, 0)):
            cells = self._people(things, named, most)
            corners = _around(marker.cell, len(cells))
            if name := marker.name:
                is_left = name.end <= marker.cell[0]
                start = name.end - len(cells) if is_left else name.x
                beyond = (name.x - 1 - len(cells) if is_left else name.end + 1, name.y)
                below = name.y + (1 if name.y >= marker.cell[1] else -1)
                corners = [(start, below), beyond, *corners]
            if (len(cells) <= self.frame.width // 4 or named <= 1) and self._canvas.place(
                cells, corners
            ):
                return

    def _people(self, things: Sequence[Thing], named: int, most: int) -> list[Span]:
        cells: list[Span] = []
        for thing in things[:named]:
            tone: Tone = "pc" if is_pc(thing) else "quiet"
            cells += cells_of(", ", "quiet") if cells else []
            cells += self._marked(cells_of(shortened(thing.name, most), tone), [thing])
        if rest := things[named:]:
            number = cells_of(f"+{len(rest)}" if cells else f"({len(rest)})", "quiet")
            cells += cells_of(" " if cells else "", "quiet") + self._marked(number, rest)
        return cells

    def _marked(self, cells: list[Span], things: Sequence[Thing]) -> list[Span]:
        ids = [thing.id for thing in things]
        sensed, senses = not self._sensed.isdisjoint(ids), not self._sensers.isdisjoint(ids)
        return cells_of(SENSED * sensed, "pc") + cells + cells_of(SENSES * senses, "error")

    def _prominence(self, thing: Thing) -> tuple[bool, ...]:
        marks = thing.id not in self._sensers, thing.id not in self._sensed
        return thing is not self.viewer, not is_pc(thing), *marks

    def _draw_road(self, start: complex, end: complex) -> None:
        way, frame = end - start, self.frame
        if not way:
            return
        # Only the stretch that could be in view is walked, however far the view is zoomed in.
        nearest = ((frame.centre - start) / way).real * abs(way) / frame.scale
        radius, length = frame.width + frame.height, abs(way) / frame.scale
        stroke = "─╱│╲"[round(cmath.phase(way) / (pi / 4)) % 4]
        stride = 1 if stroke == "─" else TALLNESS * abs(way) / abs(way.imag)
        first = max(1, round((nearest - radius) / stride))
        for step in range(first, round(min(length, nearest + radius) / stride)):
            self._canvas.stroke(*frame.cell(start + way * step * stride / length), (stroke, "pc"))

    def _draw_rings(self) -> None:
        site = site_of(self.campaign, self.viewer.id) if self.viewer else None
        if not site or site not in self.points:
            return
        ruled, frame, centre = rulings(self.campaign), self.frame, self.points[site]
        apart, view = abs(frame.centre - centre), frame.scale * (frame.width / 2 + frame.height)
        for steps in (steps for steps in count(NEAR) if steps):
            edge = ruled.near_range if steps == NEAR else ruled.first_mile
            radius = (units.microns(edge) << max(0, steps - 1)) / YARD
            if radius > apart + view and steps != NEAR:
                return
            if max(_SMALLEST_RING * frame.scale, apart - view) <= radius <= apart + view:
                words = f"{band_edge(self.campaign, steps)} {band_modifier(ruled, steps):+}"
                self._draw_ring(centre, radius, cells_of(words, "low"))

    def _draw_ring(self, centre: complex, radius: float, words: list[Span]) -> None:
        cells = self.frame.cells_on_circle(centre, radius)
        for x, y in cells:
            self._canvas.stroke(x, y, ("·", "frame"))
        # Its words go as near as they can to due south of the centre, or else to due north.
        x_of_centre, y_of_centre = self.frame.cell(centre)
        cells.sort(key=lambda cell: (cell[1] < y_of_centre, abs(cell[0] - x_of_centre)))
        self._canvas.place(words, ((x - len(words) // 2, y) for x, y in cells))

    def _draw_scale(self) -> None:
        frame, metric = self.frame, rulings(self.campaign).units == "metric"
        room = frame.scale * YARD * max(4, frame.width // 5)
        small, large = ("m", "km") if metric else ("yd", "mi")
        unit = large if room >= units.microns(f"1 {large}") else small
        size = units.microns(f"1 {unit}")
        power = 10 ** max(0, floor(log10(room / size)))
        amount = power * max((n for n in (2, 5) if n * power * size <= room), default=1)
        columns = round(amount * size / YARD / frame.scale)
        bar = cells_of(f"├{'─' * (columns - 1)}┤ {amount:,} {unit}  N↑", "quiet")
        ends = (1, frame.width - len(bar) - 1)
        self._canvas.place(bar, [(x, y) for y in (frame.height - 1, 0) for x in ends])


def _around(cell: Cell, length: int) -> list[Cell]:
    """Where a label may start: right of its marker, left of it, then above or below."""
    x, y = cell
    middle = x - length // 2
    sides = [(x + 2, y), (x - 1 - length, y), (middle, y - 1), (middle, y + 1)]
    return [*sides, (x, y - 1), (x, y + 1), (x + 1 - length, y - 1), (x + 1 - length, y + 1)]
