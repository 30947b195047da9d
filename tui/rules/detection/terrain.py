"""The places, distances, maps and roads of one campaign, and the ranges that they give."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

from tui import map_units, units
from tui.map_units import YARD, length_of, nearest_yard
from tui.rules.campaign import Campaign, derived
from tui.rules.indexes import Index
from tui.rules.positions import GRID, Maps, Position, Records, grid_point, heading, survey_lines
from tui.rules.records import Distance, Entry, Place, Road
from tui.rules.routes import Line, Route, line_between
from tui.rules.rulings import rulings
from tui.rules.tables import differing_ids
from tui.rules.world import last_real_place, on_roads, unless_changed

Chain = Sequence[int]


class Range(Struct, frozen=True):
    length: str
    obstructed: bool
    # The record that gave it, the map, a road, or else the place or bearer whose span it is.
    origin: Distance | Literal["map", "road"] | Entry | None = None
    bearing: str = ""  # A compass point, a word such as `up`, or nothing.
    ends: tuple[int, int] | None = None  # What the record, map or road joins, one from each chain.

    @property
    def measured(self) -> bool:
        """A span is only a rough figure."""
        return isinstance(self.origin, Distance | str)

    @property
    def yards(self) -> int:
        return nearest_yard(units.microns(self.length))


def differing(ours: list[int], theirs: list[int]) -> tuple[list[int], list[int], int | None]:
    """Two chains less what they share, and the innermost entry that holds both."""
    shared = None
    while ours and theirs and ours[-1] == theirs[-1]:
        shared = ours.pop()
        theirs.pop()
    return ours, theirs, shared


def by_ends(distances: Mapping[int, Distance]) -> Records:
    index: dict[int, dict[int, Distance]] = {}
    for record in distances.values():
        index.setdefault(record.start, {})[record.end] = record
        index.setdefault(record.end, {})
    return index


def _with_newer(
    known: Records, old: Mapping[int, Distance], new: Mapping[int, Distance]
) -> Records:
    ids = differing_ids(old, new)
    if ids and ids[0] <= max(old, default=0):
        return by_ends(new)
    added = by_ends({key: new[key] for key in ids})
    return {**known, **{start: {**known.get(start, {}), **ends} for start, ends in added.items()}}


_records = Index("distances", by_ends, _with_newer)


@derived("distances")
@unless_changed
def records(campaign: Campaign) -> Records:
    """Distance records by their first node, then by their second."""
    return _records(campaign)


class _Join(Struct, frozen=True, order=True, gc=False):
    """Two places, one from each chain, that a map or a road joins."""

    steps: int
    start: int
    end: int
    microns: float
    bearing: str


class Terrain:
    """All that ranges come from: the places, the records, and the maps and roads that they make.

    A place on a road is positioned when it is first asked for, since old ones seldom are.
    """

    def __init__(
        self, campaign: Campaign, known: Mapping[int, Place], surveyed: Maps | None = None
    ) -> None:
        self._places, self._records = known, records(campaign)
        self._default_span = rulings(campaign).span
        self._on_roads = {p.id for p in on_roads(campaign) if p.road and p.id in known}
        self._maps = surveyed.copy() if surveyed else Maps()
        self._routes: dict[int, Route | None] = {}
        self.has_lines_from_camps = False
        if not surveyed:
            self._survey(rulings(campaign).hex)
        self.surveyed = surveyed or self._maps.copy()  # Without what is positioned later.

    def span(self, place: int) -> str:
        return self._places[place].span or self._default_span

    def span_microns(self, place: int) -> int:
        return units.microns(self.span(place))

    def position(self, node: int) -> Position | None:
        """Where a place itself is, whatever holds it."""
        if node in self._on_roads:
            self.route_of(node)
        return self._maps.positions.get(node)

    def located(self, nodes: Chain, on_map: int | None = None) -> Position | None:
        """The position of the first place in a chain that has one."""
        found = (self.position(node) for node in nodes)
        return next((each for each in found if each and on_map in (None, each.map)), None)

    def joining(self, ours: Chain, theirs: Chain) -> Range | None:
        """The range by whatever joins two chains in the fewest steps up them."""
        recorded = self._recorded(ours, theirs)
        worked_out = self._worked_out(ours, theirs)
        if worked_out and (not recorded or worked_out[0] < recorded[0][0]):
            return worked_out[1]
        if not recorded:
            return None
        best = recorded[0][1]
        if best.bearing or not worked_out:
            typed = next((record.bearing for _, record in recorded if record.bearing), "")
            bearing = map_units.told_bearing(typed)
        else:
            bearing = worked_out[1].bearing
        return Range(best.length, best.obstructed, best, bearing, (best.start, best.end))

    def step_on_map(self, ours: Chain, theirs: Chain) -> complex | None:
        """From one chain to the other by the map alone."""
        if not (join := self._on_one_map(ours, theirs)):
            return None
        here, there = self._positions(join)
        return there.point - here.point

    def route_of(self, node: int) -> Route | None:
        """The route that a place lies on, if it is on a road."""
        if node not in self._on_roads:
            return None
        waiting = [node]
        while waiting:  # A road may start from a spot on another, and so on for any number.
            place = self._places[waiting[-1]]
            if not place.road or place.id in self._routes:
                waiting.pop()
            elif ends := [end for end in place.road.ends if self._is_unrouted(end)]:
                waiting += ends
            else:
                self._put_on_road(waiting.pop(), place.road)
        return self._routes.get(node)

    def route(self, road: Road) -> Route:
        ours, theirs, shared = differing(*map(self._chain, road.ends))
        found = self.joining(ours, theirs)
        if found and found.ends:
            ours, theirs = ours[ours.index(found.ends[0]) :], theirs[theirs.index(found.ends[1]) :]
        elif shared:
            ours, theirs = ours[-1:] or [shared], theirs[-1:] or [shared]
        behind, ahead = tuple(ours), tuple(theirs)
        stretch = self._on_one_line(*found.ends) if found and found.ends else None
        if not stretch or (found and isinstance(found.origin, Distance)):
            length = found.length if found else self.span(shared) if shared else road.length
            bearing = found.bearing if found else ""
            stretch = line_between(behind, ahead, units.microns(length), bearing)
        mapped = self._on_one_map(behind, ahead)
        return Route(*stretch, behind, ahead, self._positions(mapped) if mapped else None)

    def offset(self, line: Line, place: int) -> int | None:
        """How far along a line a place is, if it is on it."""
        if place in line.first or place in line.last:
            return 0 if place in line.first else line.length
        route = self.route_of(place)
        road = route and self._places[place].road
        return route.offset(road.gone) if route and road and route.line == line else None

    def _survey(self, hex_length: str) -> None:
        for place in self._places.values():
            if (point := grid_point(place, hex_length)) is not None:
                self._maps.put(place.id, Position(GRID, point))
        camps = []
        for start, end, step in survey_lines(self._places, self._records):
            if start in self._on_roads or end in self._on_roads:
                self.has_lines_from_camps = True
                camps += [node for node in (start, end) if self.route_of(node)]
            self._maps.join(start, end, step)
        # Later lines may have put a camp's road on a map, and will have moved the routes' ends.
        self._routes.clear()
        for camp in sorted(camps):
            self.route_of(camp)
        self._routes.clear()

    def _is_unrouted(self, place: int) -> bool:
        return place in self._on_roads and place not in self._routes

    def _put_on_road(self, place: int, road: Road) -> None:
        self._routes[place] = None  # In case it has since been made to hold an end of its road.
        route = self._routes[place] = self.route(road)
        if position := route.position(road.gone):
            anchor = next(n for n in route.behind if self.located([n], position.map))
            self._maps.join(anchor, place, position.point - self._maps.positions[anchor].point)

    def _chain(self, place: int | None) -> list[int]:
        nodes = []
        while place:
            nodes.append(place)
            place = self._places[place].parent
        return nodes

    def _recorded(self, ours: Chain, theirs: Chain) -> list[tuple[int, Distance]]:
        """The records that join two chains, with their steps: fewest first, then newest."""
        joins = [
            (up + down, record)
            for up, node in enumerate(ours)
            if node in self._records
            for down, other in enumerate(theirs)
            if (record := self._records[node].get(other))
        ]
        return sorted(joins, key=lambda join: (join[0], -join[1].id))

    def _on_one_map(self, ours: Chain, theirs: Chain) -> _Join | None:
        best = None
        for up, node in enumerate(ours):
            for down, other in enumerate(theirs) if (here := self.position(node)) else ():
                there = self.position(other)
                if here and there and there.map == here.map:
                    if not best or up + down < best.steps:
                        step = there.point - here.point
                        best = _Join(up + down, node, other, abs(step) * YARD, heading(step))
                    break
        return best

    def _positions(self, join: _Join) -> tuple[Position, Position]:
        return self._maps.positions[join.start], self._maps.positions[join.end]

    def _on_one_line(self, node: int, other: int) -> tuple[Line, int, int] | None:
        """The line that either is travelling, if both are on it, and how far along it each is."""
        for route in filter(None, map(self._routes.get, sorted((node, other), reverse=True))):
            start, end = self.offset(route.line, node), self.offset(route.line, other)
            if start is not None and end is not None:
                return route.line, start, end
        return None

    def _on_one_road(self, ours: Chain, theirs: Chain) -> _Join | None:
        if not [n for n in (*ours, *theirs) if n in self._on_roads and self.route_of(n)]:
            return None
        joins = []
        for (up, node), (down, other) in product(enumerate(ours), enumerate(theirs)):
            if stretch := self._on_one_line(node, other):
                line, gap = stretch[0], stretch[2] - stretch[1]
                joins.append(_Join(up + down, node, other, abs(gap), line.bearing_of(gap)))
        return min(joins, default=None)

    def _worked_out(self, ours: Chain, theirs: Chain) -> tuple[int, Range] | None:
        """The range by a road or the map, and its steps. Among equals, the road."""
        mapped, by_road = self._on_one_map(ours, theirs), self._on_one_road(ours, theirs)
        join = mapped if mapped and (not by_road or mapped.steps < by_road.steps) else by_road
        if not join:
            return None
        ends, bearing = (join.start, join.end), (mapped or join).bearing
        obstructed = self._kept_obstruction(*ends)
        if obstructed is None:
            left = (self._places.get(node) for node in (*ours, *theirs))
            obstructed = any(place and place.obstructed for place in left)
        near, far = (
            self._left_behind(join.start, ours, join.end),
            self._left_behind(join.end, theirs, join.start),
        )
        yards, wider = nearest_yard(join.microns), max(near, far, key=self.span_microns)
        if yards * YARD < self.span_microns(wider):
            found = Range(self.span(wider), obstructed, self._places[wider], bearing, ends)
        else:
            origin: Literal["map", "road"] = "map" if join is mapped else "road"
            found = Range(length_of(yards), obstructed, origin, bearing, ends)
        return join.steps, found

    def _left_behind(self, place: int, its_chain: Chain, other: int) -> int:
        """Those who set out from an inn are near that inn, however wide the town around it."""
        start = last_real_place(self._places, other)
        is_inside = start in its_chain[: its_chain.index(place)]
        return min(start, place, key=self.span_microns) if is_inside else place

    def _kept_obstruction(self, start: int, end: int) -> bool | None:
        """Between travellers and their destination, it is what they had when they set out."""
        for place, other in ((start, end), (end, start)):
            route, road = self._routes.get(place), self._places[place].road
            if route and road and other in route.ahead:
                return road.obstructed
        return None
