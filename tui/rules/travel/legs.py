"""Taking travellers along a course to a stop, and what marks their items on the way."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from tui import units
from tui.copying import replace
from tui.map_units import length_of, microns_a_second, nearest_yard
from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import terrain
from tui.rules.entries import stored
from tui.rules.ledger.exposure import contacts_updated
from tui.rules.places import set_distance
from tui.rules.records import Item, Place, Source, Thing
from tui.rules.rulings import rulings
from tui.rules.travel.course import BESIDE, Course, passing
from tui.rules.travel.gaps import with_gaps_kept
from tui.rules.travel.stops import Stop
from tui.rules.travel.waysides import moved_to, on_the_road
from tui.rules.world import bearers, every, loads, present_at


def speed_of(campaign: Campaign, pace: str | None) -> Fraction:
    """In microns a second."""
    return microns_a_second(pace or rulings(campaign).pace, rulings(campaign).round)


def walked(
    campaign: Campaign, course: Course, stop: Stop, speed: Fraction, start: int, end: int
) -> Campaign:
    """As `at_stop`, with the marks that items took between two times. The clock is not moved."""
    if end > start:
        campaign = campaign.put(*_marked_on_the_way(campaign, course, stop.gone, speed, start))
    campaign = at_stop(campaign, course, stop)
    return campaign.put(*contacts_updated(campaign, end))


def seconds_to(course: Course, gone: float, speed: Fraction) -> int:
    """Each point's time is rounded, not each leg's, so that legs add up to the whole."""
    return round(Fraction(gone) / speed) - round(course.road.gone / speed)


def at_stop(campaign: Campaign, course: Course, stop: Stop) -> Campaign:
    if stop.arrived:
        place = campaign.get(course.road.toward, Place)
        after = with_gaps_kept(
            campaign, moved_to(campaign, course.travellers, place), course, stop.gone
        )
        is_wide = terrain(after).span_microns(place.id) > units.microns(BESIDE)
        return _apart(after, course, BESIDE, False) if is_wide else after
    if course.route:
        return with_gaps_kept(campaign, on_the_road(campaign, course, stop.gone), course, stop.gone)
    campaign = stored(campaign, [], [traveller.id for traveller in course.travellers])
    left = length_of(nearest_yard(course.length - stop.gone))
    return _apart(campaign, course, left, course.road.obstructed, course.bearing)


def _apart(
    campaign: Campaign, course: Course, length: str, obstructed: bool, bearing: str = ""
) -> Campaign:
    """Within one place, only a distance can say how near they are to a thing that they follow."""
    if isinstance(course.goal, Place):
        return campaign
    quarry = [course.goal, *bearers(campaign, course.goal)][-1]
    for traveller in course.travellers:
        campaign = set_distance(
            campaign, traveller, quarry, length, obstructed=obstructed, bearing=bearing
        ).campaign
    return campaign


def _marked_on_the_way(
    campaign: Campaign, course: Course, end: int, speed: Fraction, set_out: int
) -> list[Item]:
    """The items whose contacts with sources opened or closed, each at the time when it did."""
    moving = [*course.travellers]
    moving += (item for each in course.travellers for item in loads(campaign).get(each.id, ()))
    can_mark = any(isinstance(thing, Item | Source) for thing in moving)
    if not course.route or not can_mark or not every(campaign, Source):
        return []
    start, marked = course.road.gone, dict[int, Item]()
    crossings = (gone for gone in _crossings(campaign, course, moving) if start < gone < end)
    for begins, ends in pairwise(sorted({start, *crossings, end})):
        part_way = on_the_road(campaign.put(*marked.values()), course, int(begins + ends) // 2)
        clock = set_out + seconds_to(course, begins, speed)
        for item in contacts_updated(part_way, clock):
            marked[item.id] = replace(campaign.get(item.id, Item), marks=item.marks)
    return list(marked.values())


def _crossings(campaign: Campaign, course: Course, moving: Sequence[Thing]) -> Iterator[float]:
    """Each point of the course at which an item enters or leaves the reach of a source."""
    going = {thing.id for thing in moving}
    for source in (source for source in every(campaign, Source) if source.reach):
        standing = every(campaign, Item) if source.id in going else [source]
        for place in {present_at(campaign, thing) for thing in standing if thing.id not in going}:
            if place and source.reach and (way := passing(campaign, course, place)):
                yield from way.crossings(units.microns(source.reach))
