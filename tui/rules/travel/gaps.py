"""Typed distances between people, in the first yards of a journey.

The map knows nothing of where in a place anyone stands. So until two people are its span apart,
a distance that the GM typed says more than the map does, and it follows each step.
"""

from tui import units
from tui.map_units import YARD, length_of, nearest_yard, opposite
from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.detection.terrain import records
from tui.rules.places import set_distance
from tui.rules.records import Place, Thing
from tui.rules.travel.course import Course
from tui.rules.world import chain, last_real_place, places


def with_gaps_kept(before: Campaign, after: Campaign, course: Course, gone: int) -> Campaign:
    """`after` has the travellers that far along their course, and their distances dropped."""
    for traveller in course.travellers:
        for record in records(before).get(traveller.id, {}).values():
            other = before.entries[record.end]
            if record.oneway or not isinstance(other, Thing) or not other.at:
                continue
            if other in course.travellers or other.at == after.get(traveller.id, Thing).at:
                continue
            step = _step_away(before, after, course, gone, traveller, other)
            if step is None:
                continue
            span = terrain(before).span_microns(last_real_place(places(before), other.at))
            reach = range_between(after, traveller.id, other.id)
            if not reach or (reach.measured and units.microns(reach.length) >= span):
                continue
            length = length_of(nearest_yard(min(span, abs(units.microns(record.length) + step))))
            bearing = record.bearing or (opposite(course.bearing) if step > 0 else "")
            after = set_distance(
                after, traveller, other, length, obstructed=record.obstructed, bearing=bearing
            ).campaign
    return after


def _step_away(
    before: Campaign, after: Campaign, course: Course, gone: int, traveller: Thing, other: Thing
) -> int | None:
    """How much further apart the leg takes the two. None where the road will say that itself."""
    way, is_sought = gone - course.road.gone, other.at == course.road.toward
    if not before.get(other.at, Place).wayside:
        is_left_behind = other.at == last_real_place(places(before), traveller.at or 0)
        return (-way if is_sought else way) if is_left_behind else None
    if is_sought:
        return None
    was, now = (
        terrain(each).step_on_map(chain(each, traveller.id), chain(each, other.id))
        for each in (before, after)
    )
    return None if was is None or now is None else round((abs(now) - abs(was)) * YARD)
