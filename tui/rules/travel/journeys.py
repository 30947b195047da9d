"""A leg of a journey: the travellers move and the clock runs, in one step."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import UNSET, Struct

from tui import units
from tui.copying import replace
from tui.map_units import length_of, microns_a_second, nearest_yard
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection
from tui.rules.clock import after_a_long_time, pass_time
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.entries import Maybe, blank, stored
from tui.rules.ledger.exposure import contacts_updated
from tui.rules.places import PlaceEdit, on_the_map, set_distance, survey
from tui.rules.records import Group, Item, Journey, Place, Source, Spell, Thing
from tui.rules.rulings import rulings
from tui.rules.travel.course import BESIDE, Course, course_of, passing
from tui.rules.travel.stops import Passed, Stop, next_stop, stop_after
from tui.rules.travel.travellers import Goal, members_of, travellers
from tui.rules.travel.waysides import moved_to, on_the_road
from tui.rules.world import bearers, by_name, every, loads, party_group, present_at
from tui.text import numbered


class Orders(Struct, frozen=True, kw_only=True):
    """How a leg is to be travelled."""

    length: str | None = None  # Without one, as far as the next stop.
    pace: str | None = None
    obstructed: Maybe[bool] = UNSET
    meanwhile: bool = False  # The clock stands.


class Travelled(Event, frozen=True):
    travellers: Sequence[Thing]
    goal: Goal
    yards: int
    bearing: str
    seconds: int  # That it took, whether or not the clock ran.
    orders: Orders
    arrived: bool
    left: int  # The range to the goal in yards, or 0.
    passed: Sequence[Passed]
    ran_out: Sequence[Spell]


class NoJourney(Objection, frozen=True):
    who: Thing | Group | None


class GoesNowhere(Objection, frozen=True):
    pass


def travel(
    campaign: Campaign, who: Thing | Group | None, goal: Goal | None, orders: Orders
) -> Change:
    """What is not given is taken from the last journey, or from the road that they are on."""
    who = who or _last_travellers(campaign)
    last = campaign.now.journey
    theirs = last if last and last.who == (who.id or None) else None
    goal = goal or _unfinished(campaign, who, theirs)
    pace = orders.pace or (theirs.pace if theirs else None)
    if orders.length and not units.microns(orders.length):
        raise Disallowed(GoesNowhere())

    course = course_of(campaign, travellers(campaign, who, goal), goal, orders.obstructed)
    if orders.length:
        stop = stop_after(campaign, course, units.microns(orders.length))
    else:
        stop = next_stop(campaign, course)
    speed = microns_a_second(pace or rulings(campaign).pace, rulings(campaign).round)
    seconds = _seconds_to(course, stop.gone, speed)
    change, ran_out = pass_time(campaign, 0 if orders.meanwhile else seconds)
    after = change.campaign
    if not orders.meanwhile:
        after = after.put(*_marked_on_the_way(campaign, course, stop.gone, speed))
    after = _at_stop(after, course, stop)
    after = after.put(*contacts_updated(after, after.now.clock))
    journey = None if stop.arrived else Journey(who.id or None, goal.id, pace)
    change = Change(after.put(replace(after.now, journey=journey)), change.events)

    reach = None if stop.arrived else range_between(after, course.travellers[0].id, goal.id)
    travelled = Travelled(
        course.travellers, goal, nearest_yard(stop.gone - course.road.gone), course.bearing,
        seconds, orders, stop.arrived, reach.yards if reach else 0, stop.passed, ran_out,
    )  # fmt: skip
    return after_a_long_time(campaign, change).headed_by(travelled)


def strike_out(campaign: Campaign, who: Thing | Group, bearing: str, orders: Orders) -> Change:
    """Go by the compass alone. Where that ends becomes a place, so that the map holds it."""
    start = on_the_map(campaign, members_of(campaign, who)[0].at)
    length = orders.length or rulings(campaign).first_mile
    if not units.microns(length):
        raise Disallowed(GoesNowhere())
    end = blank(campaign, Place, numbered(f"the way {bearing}", by_name(campaign)))
    surveyed = survey(campaign, end, PlaceEdit(span=BESIDE), start, length, bearing).campaign
    return travel(surveyed, who, surveyed.get(end.id, Place), replace(orders, length=length))


def _last_travellers(campaign: Campaign) -> Thing | Group:
    if journey := campaign.now.journey:
        who = campaign.entries.get(journey.who) if journey.who else party_group(campaign)
        if isinstance(who, Thing | Group):
            return who
    raise Disallowed(NoJourney(None))


def _unfinished(campaign: Campaign, who: Thing | Group, journey: Journey | None) -> Goal:
    road = campaign.get(members_of(campaign, who)[0].at, Place).road
    goal = campaign.entries.get(journey.to if journey else road.toward if road else 0)
    if not isinstance(goal, Place | Thing):
        raise Disallowed(NoJourney(who))
    return goal


def _seconds_to(course: Course, gone: float, speed: Fraction) -> int:
    """Each point's time is rounded, not each leg's, so that legs add up to the whole."""
    return round(Fraction(gone) / speed) - round(course.road.gone / speed)


def _at_stop(campaign: Campaign, course: Course, stop: Stop) -> Campaign:
    if stop.arrived:
        place = campaign.get(course.road.toward, Place)
        campaign = moved_to(campaign, course.travellers, place)
        is_wide = terrain(campaign).span_microns(place.id) > units.microns(BESIDE)
        return _apart(campaign, course, BESIDE, False) if is_wide else campaign
    if course.route:
        return on_the_road(campaign, course, stop.gone)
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


def _marked_on_the_way(campaign: Campaign, course: Course, end: int, speed: Fraction) -> list[Item]:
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
        clock = campaign.now.clock + _seconds_to(course, begins, speed)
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
