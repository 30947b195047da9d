"""How far the next leg goes, and where it leaves the travellers and all who are under way."""

from collections.abc import Sequence

from msgspec import UNSET, Struct

from tui.copying import replace
from tui.map_units import nearest_yard
from tui.rules.campaign import Campaign
from tui.rules.change import Change, happened
from tui.rules.detection.ranges import range_between
from tui.rules.entries import Maybe
from tui.rules.records import Place, Thing
from tui.rules.travel import matching
from tui.rules.travel.course import Course, course_of
from tui.rules.travel.legs import at_stop, seconds_to, walked
from tui.rules.travel.meetings import (
    Catch,
    Met,
    aimed,
    catches_of,
    meeting,
    meetings,
    passings,
    quarry_of,
    seconds_to_close,
)
from tui.rules.travel.pursuits import all_gone_on
from tui.rules.travel.stops import Stop, next_edge, next_stop, stop_after
from tui.rules.travel.travellers import are_foes
from tui.rules.travel.under_way import Motion, WentOn, gone_on, ids_of, motions, with_journey


class Orders(Struct, frozen=True, kw_only=True):
    """How a leg is to be travelled."""

    length: str | None = None  # Without one, as far as the next stop.
    pace: str | None = None
    obstructed: Maybe[bool] = UNSET
    meanwhile: bool = False  # The clock stands, and from then on they go whenever it runs.
    marks_items: bool = True  # A rehearsal that asks only about chances can spare that work.


class Leg(Struct, frozen=True):
    stop: Stop
    seconds: int
    yards: int
    bearing: str
    others: Sequence[Motion] = ()  # Those who were under way as it began.


def next_leg(
    campaign: Campaign, own: Motion, orders: Orders, length: int | None, edge: int
) -> tuple[Change, Leg]:
    """The travellers, and all who are under way, at the end of the leg. The clock is not moved."""
    course, start = own.course, campaign.now.clock
    if orders.meanwhile:
        assert length
        return _leg_meanwhile(campaign, own, orders, length)
    others = motions(campaign, but=course.travellers)
    quarry = quarry_of(campaign, own, others)
    catches = [] if quarry or not course.route else list(catches_of(campaign, others, [own]))
    reached: list[Met] = []
    if quarry:
        seconds = max(1, seconds_to_close(campaign, own, quarry, 0 if length else edge))
        if not length and seconds > quarry.seconds_left:
            length = _way_to_a_stop(campaign, own, quarry, others)
        seconds = min(seconds, max(1, round(length / own.speed))) if length else seconds
    else:
        stop, reached = _stop(campaign, own, others, length, edge, catches)
        seconds = seconds_to(course, stop.gone, own.speed)
    catches = [(when, hunt) for when, hunt in catches if when <= seconds]
    others = [motion for motion in others if all(motion is not hunt for _, hunt in catches)]

    # Those who follow the travellers go last, to where those have got to.
    last = [m for m in others if quarry_of(campaign, m, [own]) and m is not quarry]
    later = [each for m in (own, *last, *(h for _, h in catches)) for each in m.course.travellers]
    end = start + seconds if others else start
    change = all_gone_on(campaign, start, end, later, course.travellers)
    if quarry:
        course = aimed(change.campaign, own)
        # Whole seconds may fall a step short of the edge, which would cost another stop.
        way = max(round(own.speed * seconds), 0 if length else course.left - edge)
        stop = stop_after(change.campaign, course, way, ids_of(others))
    change = change.then(Change(_moved(change.campaign, course, stop, own, orders, seconds)))
    for when, hunt in catches:
        change = change.then(_caught_up(change.campaign, hunt, own, when, stop))
    change = change.then(gone_on(change.campaign, last, start, seconds, course.travellers))
    met = [] if quarry else _meetings_with(campaign, own, others, seconds)
    yards = nearest_yard(stop.gone - course.road.gone)
    leg = Leg(stop, seconds, yards, course.bearing, others)
    return Change(change.campaign, (*met, *reached, *change.events)), leg


def _leg_meanwhile(
    campaign: Campaign, own: Motion, orders: Orders, length: int
) -> tuple[Change, Leg]:
    """A head start takes no time. A matched leg takes the time that has just passed."""
    course, now = own.course, campaign.now
    began = now.clock if orders.length else matching.began(campaign)
    others = [] if orders.length else list(matching.motions_in_leg(campaign))
    stop = stop_after(campaign, course, length, ids_of(others))
    seconds = seconds_to(course, stop.gone, own.speed)
    after = walked(campaign, course, stop, own.speed, began, min(now.clock, began + seconds))
    met = _meetings_with(campaign.put(replace(now, clock=began)), own, others, seconds)
    leg = Leg(stop, seconds, nearest_yard(stop.gone - course.road.gone), course.bearing)
    return happened(after, *met), leg


def _meetings_with(
    campaign: Campaign, own: Motion, others: Sequence[Motion], seconds: int
) -> list[Met]:
    """The travellers' own, soonest first."""
    met = (each for other in others for each in meetings(campaign, [own, other], seconds))
    return sorted(met, key=lambda each: each.seconds)


def _moved(
    campaign: Campaign, course: Course, stop: Stop, own: Motion, orders: Orders, seconds: int
) -> Campaign:
    if not orders.marks_items:
        return at_stop(campaign, course, stop)
    now = campaign.now.clock
    return walked(campaign, course, stop, own.speed, now, now + seconds)


def _caught_up(campaign: Campaign, hunt: Motion, own: Motion, seconds: int, stop: Stop) -> Change:
    """The hunters stay at the point of the leg where they reached the travellers."""
    hunters, gone = hunt.course.travellers, own.gone_after(seconds)
    is_at_the_end = seconds >= seconds_to(own.course, stop.gone, own.speed)
    course = replace(own.course, travellers=hunters)
    after = at_stop(campaign, course, stop if is_at_the_end else Stop(gone, False, ()))
    reached = WentOn(hunters, hunt.course.goal, campaign.now.clock + seconds, (), ())
    return happened(with_journey(after, hunt.journey.who, None), reached)


def _way_to_a_stop(
    campaign: Campaign, hunt: Motion, quarry: Motion, others: Sequence[Motion]
) -> int | None:
    """Hunters too slow to close on the road stop as they would on the way to the quarry's goal."""
    going, goal = hunt.course.travellers, quarry.course.goal
    if not (isinstance(goal, Place) and range_between(campaign, hunt.lead, goal.id)):
        return None
    course = course_of(campaign, going, goal)
    stop = next_stop(campaign, course, next_edge(campaign, course, True), ids_of(others))
    return None if stop.arrived else stop.gone - course.road.gone


def _is_hostile(hunt: Motion) -> bool:
    goal = hunt.course.goal
    return isinstance(goal, Thing) and are_foes(hunt.course.travellers, [goal])


def _stop(
    campaign: Campaign,
    own: Motion,
    others: Sequence[Motion],
    length: int | None,
    edge: int,
    catches: Sequence[Catch],
) -> tuple[Stop, list[Met]]:
    """With no length, a leg also ends at a catch, closest to others who are on the move, or when
    the rest of the party meets someone. With it come any who stand where others have then got to.
    """
    course, moving = own.course, ids_of(others)
    if length:
        return stop_after(campaign, course, length, moving), []
    stop = next_stop(campaign, course, edge, moving)
    seconds = seconds_to(course, stop.gone, own.speed)
    passing = (other for other in others if not quarry_of(campaign, other, [own]))
    met = filter(None, (meeting(campaign, own, other, seconds) for other in passing))
    times = [*(each.seconds for each in met), *(when for when, _ in catches)]
    passed = list(passings(campaign, others, seconds, course.travellers))
    elsewhere = (*meetings(campaign, others, seconds), *passed)
    times += (each.seconds for each in elsewhere if are_foes(each.travellers, each.others))
    times += (when for when, _ in catches_of(campaign, list(filter(_is_hostile, others)), others))
    if soonest := min((when for when in times if 0 < when < seconds), default=0):
        gone = own.gone_after(soonest)
        stop = Stop(gone, False, [each for each in stop.passed if each.gone <= gone])
    return stop, [each for each in passed if each.seconds == soonest]
