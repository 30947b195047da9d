"""The way that lies ahead of some travellers, and how near it passes to other places.

Lengths are in microns. A point on the way is named by how far it is `gone` from the road's start.
"""

from collections.abc import Sequence
from math import hypot, sqrt

from msgspec import UNSET, Struct

from tui import units
from tui.copying import replace
from tui.map_units import YARD
from tui.rules.campaign import Campaign
from tui.rules.change import Disallowed
from tui.rules.detection.chance import UnknownRange
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.detection.terrain import Range, differing
from tui.rules.entries import Maybe, given
from tui.rules.records import Distance, Place, Road, Thing
from tui.rules.routes import Route
from tui.rules.travel.travellers import Goal
from tui.rules.world import chain, present_at, road_of_a_hunt

BESIDE = "10 yd"  # How far apart travellers walk.


class Course(Struct, frozen=True):
    travellers: Sequence[Thing]
    goal: Goal
    road: Road  # Its `gone` is where they are now.
    route: Route | None  # None if they are in the goal's own place already.
    within: int | None  # The place that holds both ends.
    arrival: int  # They arrive once no more than this would be left.
    bearing: str

    @property
    def length(self) -> int:
        return self.route.length if self.route else 0

    @property
    def left(self) -> int:
        return self.length - self.road.gone


class Passing(Struct, frozen=True):
    """How a course passes a place."""

    gone: float  # Where it is closest,
    aside: float  # and how far off the place is then.
    span: int  # No range to the place is less than this.
    scale: float = 1  # A typed distance may be longer or shorter than the map's.

    def range_at(self, gone: float) -> int:
        yards = round(hypot((gone - self.gone) * self.scale, self.aside) / YARD)
        return max(self.span, yards * YARD)

    def crossings(self, reach: int) -> tuple[float, ...]:
        """Where the range comes within `reach`, and where it leaves it."""
        radius = (reach // YARD + 0.5) * YARD  # Ranges are rounded to the yard.
        if radius <= self.aside:
            return ()
        half = sqrt(radius**2 - self.aside**2) / self.scale
        return self.gone - half, self.gone + half


def course_of(
    campaign: Campaign, travellers: Sequence[Thing], goal: Goal, obstructed: Maybe[bool] = UNSET
) -> Course:
    lead, reach = _lead(campaign, travellers, goal)
    here = campaign.get(lead.at, Place)
    there = goal.id if isinstance(goal, Place) else present_at(campaign, goal) or 0
    left, ground = units.microns(reach.length), terrain(campaign)
    # A hunt's road is laid anew at each step, and what was in the way of the last still is.
    hunted = road_of_a_hunt(campaign, here.id)
    was_hidden = hunted.obstructed if hunted and isinstance(goal, Thing) else reach.obstructed
    road = Road(here.id, there, 0, reach.length, given(obstructed, was_hidden))
    if there in chain(campaign, here.id):
        left = 0 if isinstance(goal, Place) else left
        arrival = units.microns(BESIDE) if reach.measured else left
        return Course(
            travellers, goal, replace(road, gone=-left), None, there, arrival, reach.bearing
        )
    going_on = here.road and here.road.toward == there
    if here.road and going_on:
        road = replace(here.road, obstructed=road.obstructed)
    route = ground.route(road)
    if not reach.measured and _leads_from(campaign, there, here):
        left = min(left, route.length)  # A quarry's head start says more than the place's span.
    if not going_on or isinstance(reach.origin, Distance):
        road = replace(road, gone=route.length - left)
    _, inward, within = differing(chain(campaign, road.start), chain(campaign, there))
    entered = inward[: inward.index(route.ahead[0]) + 1] if route.ahead[0] in inward else [there]
    arrival = max(units.microns(BESIDE), *map(ground.span_microns, entered))
    road = replace(road, gone=min(road.gone, route.length))
    return Course(travellers, goal, road, route, within, arrival, reach.bearing)


def _leads_from(campaign: Campaign, spot: int, start: Place) -> bool:
    """Whether it is a spot on a road that began there."""
    place = campaign.get(spot, Place)
    return bool(place.wayside and place.road and place.road.start == start.id)


def _lead(campaign: Campaign, travellers: Sequence[Thing], goal: Goal) -> tuple[Thing, Range]:
    """A group goes from the one whose own distance was typed last, or else from the hindmost."""

    def precedence(ranged: tuple[Thing, Range]) -> tuple[int, int]:
        record = ranged[1].origin
        is_own = isinstance(record, Distance) and record.start == ranged[0].id
        return record.id if isinstance(record, Distance) and is_own else 0, ranged[1].yards

    ranged = [(t, reach) for t in travellers if (reach := range_between(campaign, t.id, goal.id))]
    if not ranged:
        ends = _outermost(campaign, travellers[0]), _outermost(campaign, goal)
        raise Disallowed(UnknownRange(ends))
    return max(ranged, key=precedence)


def _outermost(campaign: Campaign, entry: Goal) -> int:
    """A spot on a road may be only foreseen, so the place at its end stands for it."""
    place = campaign.get(chain(campaign, entry.id)[-1], Place)
    return (
        _outermost(campaign, campaign.get(place.road.toward, Place))
        if place.wayside and place.road
        else place.id
    )


def passing(campaign: Campaign, course: Course, place: int) -> Passing | None:
    """None if the range to the place is unknown on the way, or stays the same."""
    route, ground = course.route, terrain(campaign)
    if not route:
        return None
    for node in differing(chain(campaign, place), chain(campaign, course.within))[0]:
        span, position = (
            max(units.microns(BESIDE), ground.span_microns(node)),
            ground.position(node),
        )
        if (offset := ground.offset(route.line, node)) is not None:
            return Passing(route.gone_at(offset), 0, span)
        if position and route.positions and position.map == route.positions[0].map:
            start, end = (each.point for each in route.positions)
            if start == end or not route.length:
                return None
            # Divided by the way, a point's real part is its share along it, and the rest is aside.
            seen, way = (position.point - start) / (end - start), abs(end - start) * YARD
            return Passing(seen.real * route.length, abs(seen.imag) * way, span, way / route.length)
    return None
