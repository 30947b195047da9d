"""Finding room on the map for new places, and putting them there as the GM's map is written."""

import cmath
from itertools import count, product
from math import degrees, sqrt, tau

from tui import units
from tui.map_units import YARD
from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import terrain
from tui.rules.places import PlaceEdit, edited_place, set_distance
from tui.rules.positions import GRID, Position, grid_point
from tui.rules.records import Place
from tui.rules.rulings import rulings
from tui.rules.sandbox.draft import Draft
from tui.rules.world import chain, default_place, every, party

MILE = 1760  # Points are in yards.
_NEARBY_PLACES = 15


def home(campaign: Campaign) -> Place:
    """The place that new ones lie around: the party's or, with no party, the first on a map."""
    land, place = terrain(campaign), campaign.get(default_place(campaign), Place)
    if not party(campaign):
        place = next((each for each in every(campaign, Place) if land.position(each.id)), place)
    while place.wayside and place.road:
        place = campaign.get(place.road.start, Place)
    outermost_first = chain(campaign, place.id)[::-1]
    return campaign.get(next(filter(land.position, outermost_first), outermost_first[0]), Place)


def neighbourhood(campaign: Campaign) -> list[Place]:
    """The places nearest to home, of those whose range from it is known."""
    land, centre = terrain(campaign), home(campaign)
    origin, ranges = land.position(centre.id), []
    for place in every(campaign, Place):
        nodes = chain(campaign, place.id)
        if centre.id in nodes:
            ranges.append((0.0, place.id))
        elif origin and not place.wayside and (found := land.located(nodes, origin.map)):
            ranges.append((abs(found.point - origin.point), place.id))
    return [campaign.get(place, Place) for _, place in sorted(ranges)[:_NEARBY_PLACES]]


class Surveyor:
    """It places around one centre: by hex or by x and y as that is, or else by survey lines."""

    def __init__(self, draft: Draft, centre: Place) -> None:
        self._draft, self._centre = draft, centre
        land, ruled = terrain(draft.campaign), rulings(draft.campaign)
        self._origin = land.position(centre.id) or Position(centre.id, 0)
        positions = (land.position(place.id) for place in every(draft.campaign, Place))
        self._occupied = [p.point for p in positions if p and p.map == self._origin.map]
        self._hex_length, self._unit = ruled.hex, "km" if ruled.units == "metric" else "mi"
        self._heading = draft.random.uniform(0, tau)

    def settle(self, place: Place, nearest: float, farthest: float, room: float) -> Place:
        """Store a place that many yards from the centre, with `room` yards to any other.

        Each turns some two fifths of a circle from the last, which spreads any number evenly.
        """
        random, in_hexes = self._draft.random, bool(self._centre.hex) and not place.parent
        for tries in count():
            self._heading += tau * random.uniform(0.33, 0.43)
            yards = random.uniform(nearest, farthest) * 1.1 ** (tries // 3)
            point = self._origin.point + cmath.rect(yards, self._heading)
            if in_hexes:
                place, point = self._in_nearest_hex(place, point)
            if all(abs(point - other) >= room for other in self._occupied):
                break
        self._occupied.append(point)
        decimals = 2 if room < MILE else 1
        if self._origin.map == GRID and not in_hexes:
            x, y = (self._length(yards, decimals) for yards in (point.real, point.imag))
            place = edited_place(place, PlaceEdit(x=x, y=y))
        self._draft.keep([place])
        if self._origin.map != GRID:
            self._survey(place, point - self._origin.point, decimals)
        return place

    def _survey(self, place: Place, step: complex, decimals: int) -> None:
        self._draft.campaign = set_distance(
            self._draft.campaign,
            self._centre,
            place,
            self._length(abs(step), decimals),
            obstructed=self._centre.obstructed or place.obstructed,
            bearing=str(round(90 - degrees(cmath.phase(step))) % 360),
        ).campaign

    def _length(self, yards: float, decimals: int) -> str:
        amount = f"{yards * YARD / units.microns(f'1 {self._unit}'):z.{decimals}f}"
        return f"{amount.rstrip('0').rstrip('.')} {self._unit}"

    def _in_nearest_hex(self, place: Place, point: complex) -> tuple[Place, complex]:
        across = units.microns(self._hex_length) / YARD
        column, row = round(point.real / across * 2 / sqrt(3)), round(-point.imag / across)
        around = product(range(column, column + 3), range(row, row + 3))
        placed = (edited_place(place, PlaceEdit(hex=hex)) for hex in around)
        centres = ((each, grid_point(each, self._hex_length) or 0j) for each in placed)
        return min(centres, key=lambda centre: abs(centre[1] - point))
