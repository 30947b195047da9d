"""Those who were sent off `meanwhile`, and go on by themselves whenever the clock runs."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, happened
from tui.rules.records import Group, Journey, Place, Thing
from tui.rules.travel.course import Course, course_of
from tui.rules.travel.legs import at_stop, seconds_to, speed_of, walked
from tui.rules.travel.stops import Passed, Stop, passed_by, reached
from tui.rules.travel.travellers import Goal, can_make_for
from tui.rules.world import is_away, is_pc, member_ids, party_group


class Motion(Struct, frozen=True):
    """A journey as it is being made."""

    journey: Journey
    course: Course
    speed: Fraction

    @property
    def lead(self) -> int:
        return self.course.travellers[0].id

    @property
    def seconds_left(self) -> int:
        return seconds_to(self.course, self.course.length, self.speed)

    def gone_after(self, seconds: float) -> int:
        return min(self.course.length, self.course.road.gone + round(self.speed * seconds))


class WentOn(Event, frozen=True):
    travellers: Sequence[Thing]
    goal: Goal
    arrived_at: int | None  # The time on the clock.
    passed: Sequence[Passed]
    others: Sequence[Thing]  # Those whose own journey ran the clock.
    passed_at: int | None = None  # When they were closest to the first of those passed.


class Halted(Event, frozen=True):
    who: Thing | Group


class LeftOut(Event, frozen=True):
    """They were under way with a group that they are no longer in."""

    travellers: Sequence[Thing]


class GoingOn(Event, frozen=True):
    """They are still under way as a scene opens, and would walk on through its rounds."""

    travellers: Sequence[Thing]


class LostTheWay(Event, frozen=True):
    """The goal is gone, is no longer sensed, or has no known range."""

    travellers: Sequence[Thing]


class TrailLost(Event, frozen=True):
    """They will halt when the clock runs, unless they sense their quarry again first."""

    travellers: Sequence[Thing]
    quarry: Thing


def journey_of(campaign: Campaign, who: Thing | Group) -> Journey | None:
    return next((each for each in campaign.now.journeys if each.who == (who.id or None)), None)


def whose(campaign: Campaign, journey: Journey) -> Thing | Group | None:
    who = campaign.entries.get(journey.who) if journey.who else party_group(campaign)
    return who if isinstance(who, Thing | Group) else None


def players_on(campaign: Campaign, journey: Journey) -> list[Thing]:
    """The player characters whose journey it is."""
    who = whose(campaign, journey)
    ids = member_ids([who]) if who else ()
    return [member for each in ids if is_pc(member := campaign.get(each, Thing))]


def with_journey(campaign: Campaign, who: int | None, journey: Journey | None) -> Campaign:
    """With their journey changed, or over."""
    now = campaign.now
    if now.journey and now.journey.who == who:
        return campaign.put(replace(now, journey=journey))
    others = (journey if each.who == who else each for each in now.other_journeys)
    return campaign.put(replace(now, other_journeys=tuple(filter(None, others))))


def still_going(campaign: Campaign, journey: Journey) -> list[Thing]:
    """Whoever has since been moved, or sent away, has left the journey."""
    who = whose(campaign, journey) if journey.under_way_at else None
    ids = member_ids([who]) if who else ()
    members = (campaign.get(each, Thing) for each in ids)
    return [m for m in members if m.at == journey.under_way_at and not is_away(campaign, m)]


def halted(campaign: Campaign, journey: Journey) -> Change:
    who = whose(campaign, journey)
    assert who  # Or nobody would be under way on it.
    after = with_journey(campaign, journey.who, replace(journey, under_way_at=None))
    return happened(after, Halted(who))


def motions(campaign: Campaign, but: Collection[Thing] = ()) -> list[Motion]:
    """Those who follow someone are last, so that they make for where that one has got to."""
    found, taken = [], {thing.id for thing in but}
    for journey in reversed(campaign.now.journeys):
        going = [thing for thing in still_going(campaign, journey) if thing.id not in taken]
        if going and (course := _course(campaign, going, journey)):
            found.append(Motion(journey, course, speed_of(campaign, journey.pace)))
            taken.update(thing.id for thing in going)
    return sorted(found, key=lambda motion: isinstance(motion.course.goal, Thing))


def _course(campaign: Campaign, going: Sequence[Thing], journey: Journey) -> Course | None:
    goal = campaign.entries.get(journey.to)
    if not isinstance(goal, Place | Thing) or not can_make_for(campaign, going, goal):
        return None
    try:
        return course_of(campaign, going, goal)
    except Disallowed:
        return None


def gone_on(
    campaign: Campaign,
    moving: Sequence[Motion],
    start: int,
    seconds: int,
    others: Sequence[Thing] = (),
) -> Change:
    """Each of `moving` that many seconds further, from the time `start`."""
    change = Change(campaign)
    for motion in moving if seconds else ():
        before, journey = change.campaign, motion.journey
        going = [before.get(thing.id, Thing) for thing in motion.course.travellers]
        if not (course := _course(before, going, journey)):
            continue
        motion = replace(motion, course=course)
        stop = _stop_after(motion, seconds)
        going_too = {*ids_of(moving), *(thing.id for thing in others)}
        stop = replace(stop, passed=passed_by(before, course, stop.gone, going_too))
        end = start + min(seconds, motion.seconds_left)
        after = walked(before, course, stop, motion.speed, start, end)
        kept = replace(journey, under_way_at=after.get(going[0].id, Thing).at)
        after = with_journey(after, journey.who, None if stop.arrived else kept)
        passings = (start + seconds_to(course, each.gone, motion.speed) for each in stop.passed)
        arrived_at, passed_at = end if stop.arrived else None, next(passings, None)
        went = WentOn(going, course.goal, arrived_at, stop.passed, others, passed_at)
        change = change.then(happened(after, went))
    return change


def foreseen(campaign: Campaign, motion: Motion, seconds: int) -> Campaign:
    """With them where they will be. Whom they pass, and what marks their items, is left out."""
    return at_stop(campaign, motion.course, _stop_after(motion, seconds)) if seconds else campaign


def _stop_after(motion: Motion, seconds: int) -> Stop:
    """They arrive at a place when the whole way has been walked, however wide the place is."""
    course = motion.course
    if not course.route:
        return reached(course, round(motion.speed * seconds))
    arrived = seconds >= motion.seconds_left
    return Stop(course.length if arrived else motion.gone_after(seconds), arrived, ())


def ids_of(moving: Sequence[Motion]) -> set[int]:
    return {thing.id for motion in moving for thing in motion.course.travellers}


def strays_halted(campaign: Campaign) -> Change:
    """No journey is left under way that has nobody on it, or no way to go."""
    change = Change(campaign)
    for journey, going in _strays(campaign):
        after = with_journey(change.campaign, journey.who, replace(journey, under_way_at=None))
        change = change.then(happened(after, *([LostTheWay(going)] if going else [])))
    return change


def left_out(before: Campaign, after: Campaign) -> Iterator[LeftOut]:
    for journey in (each for each in before.now.journeys if each in after.now.journeys):
        going = {thing.id for thing in still_going(after, journey)}
        were_going = (after.entries.get(thing.id) for thing in still_going(before, journey))
        there = (t for t in were_going if isinstance(t, Thing) and t.at == journey.under_way_at)
        if stopped := [thing for thing in there if thing.id not in going and not thing.away]:
            yield LeftOut(stopped)


def who_goes_on(campaign: Campaign) -> list[GoingOn]:
    going = [thing for motion in motions(campaign) for thing in motion.course.travellers]
    return [GoingOn(going)] if going else []


def trails_lost(campaign: Campaign) -> Iterator[TrailLost]:
    for journey, going in _strays(campaign):
        if going and isinstance(quarry := campaign.entries.get(journey.to), Thing):
            yield TrailLost(going, quarry)


def _strays(campaign: Campaign) -> Iterator[tuple[Journey, list[Thing]]]:
    for journey in (each for each in campaign.now.journeys if each.under_way_at):
        going = still_going(campaign, journey)
        if not going or not _course(campaign, going, journey):
            yield journey, going
