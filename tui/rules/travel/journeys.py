"""Starting, continuing and halting a journey. A leg moves the travellers and runs the clock."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET

from tui import units
from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.clock import after_a_long_time, pass_time
from tui.rules.detection.ranges import range_between
from tui.rules.entries import blank
from tui.rules.places import PlaceEdit, on_the_map, survey
from tui.rules.records import Group, Journey, Place, Spell, Thing
from tui.rules.rulings import rulings
from tui.rules.travel import matching, under_way
from tui.rules.travel.course import BESIDE, Course, course_of
from tui.rules.travel.legs import speed_of, walked
from tui.rules.travel.next_leg import Orders, next_leg
from tui.rules.travel.pursuits import caught
from tui.rules.travel.stops import Passed, Stop, next_edge
from tui.rules.travel.travellers import Goal, as_a_band, members_of, travellers
from tui.rules.travel.under_way import Motion, WentOn
from tui.rules.world import by_name, member_ids, road_of_a_hunt
from tui.text import numbered

DASH = 60  # Seconds. A longer leg is no part of a fight, so rounds are counted afresh.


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
    who: Thing | Group
    pace: str | None


class SetOut(Event, frozen=True):
    """They have covered no ground yet, and will go as the clock runs."""

    travellers: Sequence[Thing]
    goal: Goal
    left: int  # The range to the goal in yards.
    who: Thing | Group
    pace: str | None


class CalledOff(Event, frozen=True):
    """They were under way on a journey of their own, and have been taken along on this one."""

    travellers: Sequence[Thing]
    goal: int


class NoJourney(Objection, frozen=True):
    who: Thing | Group | None


class OnlyOthersGoing(Objection, frozen=True):
    """`travel` alone has no journey, though someone is under way."""

    who: Thing | Group


class NotUnderWay(Objection, frozen=True):
    who: Thing | Group


class GoesNowhere(Objection, frozen=True):
    pass


def travel(
    campaign: Campaign, who: Thing | Group | None, goal: Goal | None, orders: Orders
) -> Change:
    """What is not given is taken from the last journey, or from the road that they are on."""
    who = who or _next_to_go(campaign)
    theirs = under_way.journey_of(campaign, who)
    sets_out = goal is not None
    goal = goal or _unfinished(campaign, who, theirs or _hunt_of_their_group(campaign, who))
    pace = orders.pace or _pace_so_far(campaign, who, goal, theirs)
    if orders.length and not units.microns(orders.length):
        raise Disallowed(GoesNowhere())

    course = course_of(campaign, travellers(campaign, who, goal), goal, orders.obstructed)
    called_off = list(_called_off(campaign, course, theirs))
    own = Motion(Journey(who.id or None, goal.id, pace), course, speed_of(campaign, pace))
    length = units.microns(orders.length) if orders.length else None
    if orders.meanwhile and not (length := length or matching.length_to_match(campaign, own)):
        return _set_out(campaign, who, own, orders).noting(*called_off)
    change, leg = next_leg(campaign, own, orders, length, next_edge(campaign, course, sets_out))
    after, lead = change.campaign, course.travellers[0].id
    was_under_way = theirs and theirs.to == goal.id and under_way.still_going(campaign, theirs)
    journey = own.journey
    if orders.meanwhile or was_under_way:
        journey = replace(journey, under_way_at=after.get(lead, Thing).at)
    change = Change(_remembered(after, journey, leg.stop.arrived, orders), change.events)

    ran_out: list[Spell] = []
    if orders.meanwhile:
        used = matching.with_leg_used(change.campaign, own, is_matched=not orders.length)
        change = change.then(Change(used))
    else:
        later, ran_out = pass_time(change.campaign, leg.seconds)
        went_on = (each for went in change.events_of(WentOn) for each in went.travellers)
        moved = (each.id for each in (*course.travellers, *went_on))
        change = change.then(later).then(under_way.strays_halted(later.campaign))
        noted = matching.with_leg(change.campaign, leg.seconds, moved, [own, *leg.others])
        change = change.then(Change(noted))
        if leg.seconds > DASH:
            now = change.campaign.now
            change = change.put(replace(now, rounds_from=now.clock))
    if leg.stop.arrived:
        change = change.then(caught(change.campaign, course.travellers, goal))
    reach = None if leg.stop.arrived else range_between(after, lead, goal.id)
    travelled = Travelled(
        course.travellers, after.get(goal.id, type(goal)), leg.yards, leg.bearing, leg.seconds,
        orders, leg.stop.arrived, reach.yards if reach else 0, leg.stop.passed, ran_out, who, pace,
    )  # fmt: skip
    change = after_a_long_time(campaign, change) if orders.marks_items else change
    return change.headed_by(travelled).noting(*called_off)


def _called_off(campaign: Campaign, course: Course, theirs: Journey | None) -> Iterator[CalledOff]:
    for journey in campaign.now.journeys:
        if journey != theirs and journey.to != course.goal.id and journey.to in campaign.entries:
            going = under_way.still_going(campaign, journey)
            if taken := [thing for thing in going if thing in course.travellers]:
                yield CalledOff(taken, journey.to)


def _set_out(campaign: Campaign, who: Thing | Group, own: Motion, orders: Orders) -> Change:
    course, clock = own.course, campaign.now.clock
    # A journey is under way from one spot, and it is the road that holds an obstruction.
    if len({each.at for each in course.travellers}) > 1 or orders.obstructed is not UNSET:
        start = Stop(course.road.gone, False, ())
        campaign = walked(campaign, course, start, own.speed, clock, clock)
    lead = campaign.get(course.travellers[0].id, Thing)
    after = _remembered(campaign, replace(own.journey, under_way_at=lead.at), False, orders)
    reach = range_between(after, lead.id, course.goal.id)
    left = reach.yards if reach else 0
    return happened(after, SetOut(course.travellers, course.goal, left, who, own.journey.pace))


def _pace_so_far(
    campaign: Campaign, who: Thing | Group, goal: Goal, theirs: Journey | None
) -> str | None:
    """That of their own journey, or else of one to the same goal that they were part of."""
    if theirs:
        return theirs.pace
    shared = _journeys_of_their_groups(campaign, who)
    return next((journey.pace for journey in shared if journey.to == goal.id), None)


def _journeys_of_their_groups(campaign: Campaign, who: Thing | Group) -> Iterator[Journey]:
    members = {member.id for member in members_of(campaign, who)}
    for journey in reversed(campaign.now.journeys):
        whole = under_way.whose(campaign, journey)
        if isinstance(whole, Group) and members <= set(whole.members):
            yield journey


def _hunt_of_their_group(campaign: Campaign, who: Thing | Group) -> Journey | None:
    """If they are on its road, which leads only to where the quarry was."""
    if not road_of_a_hunt(campaign, members_of(campaign, who)[0].at):
        return None
    shared = _journeys_of_their_groups(campaign, who)
    return next((each for each in shared if isinstance(campaign.entries.get(each.to), Thing)), None)


def _remembered(campaign: Campaign, journey: Journey, arrived: bool, orders: Orders) -> Campaign:
    """`travel` alone goes on with this journey, unless it is an NPC's or beside another's."""
    campaign = under_way.with_journey(campaign, journey.who, None)
    now, kept = campaign.now, () if arrived else (journey,)
    others = tuple(each for each in campaign.now.journeys if _is_open(campaign, each))
    is_beside = now.journey and now.journey in others and not now.journey.under_way_at
    if orders.meanwhile and (is_beside or not under_way.players_on(campaign, journey)):
        rest = (each for each in others if each != now.journey)
        return campaign.put(replace(now, other_journeys=(*rest, *kept)))
    return campaign.put(replace(now, journey=None if arrived else journey, other_journeys=others))


def _is_open(campaign: Campaign, journey: Journey) -> bool:
    """Whether some traveller is still on a road."""
    who = under_way.whose(campaign, journey)
    ids = member_ids([who]) if who else ()
    stands = (campaign.get(each, Thing).at for each in ids)
    on_a_road = any(at and campaign.get(at, Place).road for at in stands)
    return on_a_road or bool(under_way.still_going(campaign, journey))


def halt(campaign: Campaign, who: Thing | Group | None) -> Change:
    """They, or all who are under way, stay where they are. Journeys and paces are kept."""
    members, change = members_of(campaign, who) if who else None, Change(campaign)
    for journey in campaign.now.journeys:
        going = under_way.still_going(campaign, journey)
        rest = [thing for thing in going if members is not None and thing not in members]
        if who and 0 < len(rest) < len(going):
            change = change.then(_left_behind(change.campaign, journey, who, rest))
        elif going and not rest:
            change = change.then(under_way.halted(change.campaign, journey))
    if not change.events:
        raise Disallowed(NotUnderWay(who or _last_travellers(campaign)))
    return change


def _left_behind(
    campaign: Campaign, journey: Journey, who: Thing | Group, rest: Sequence[Thing]
) -> Change:
    """The rest go on, on a journey of their own."""
    stopped = under_way.halted(campaign, journey).campaign
    several = Group(0, "", members=member_ids(rest))
    banded, goers = as_a_band(stopped, several if rest[1:] else rest[0])
    theirs = replace(journey, who=goers.id or None)
    after = under_way.with_journey(banded.campaign, theirs.who, None)
    after = after.put(replace(after.now, other_journeys=(*after.now.other_journeys, theirs)))
    return happened(after, under_way.Halted(who), *banded.events)


def strike_out(campaign: Campaign, who: Thing | Group, bearing: str, orders: Orders) -> Change:
    """Go by the compass alone. Where that ends becomes a place, so that the map holds it."""
    start = on_the_map(campaign, members_of(campaign, who)[0].at)
    length = orders.length or rulings(campaign).first_mile
    if not units.microns(length):
        raise Disallowed(GoesNowhere())
    if orders.meanwhile:  # Any length is only their head start.
        length = max(length, rulings(campaign).first_mile, key=units.microns)
    else:
        orders = replace(orders, length=length)
    end = blank(campaign, Place, numbered(f"the way {bearing}", by_name(campaign)))
    surveyed = survey(campaign, end, PlaceEdit(span=BESIDE), start, length, bearing).campaign
    return travel(surveyed, who, surveyed.get(end.id, Place), orders)


def _next_to_go(campaign: Campaign) -> Thing | Group:
    """Whom `travel` alone moves. Once they arrive, one more key must not set others going."""
    if (journey := campaign.now.journey) and (who := under_way.whose(campaign, journey)):
        return who
    raise Disallowed(OnlyOthersGoing(_last_travellers(campaign)))


def _last_travellers(campaign: Campaign) -> Thing | Group:
    going = [each for each in campaign.now.other_journeys if under_way.still_going(campaign, each)]
    for journey in filter(None, (campaign.now.journey, *reversed(going))):
        if who := under_way.whose(campaign, journey):
            return who
    raise Disallowed(NoJourney(None))


def _unfinished(campaign: Campaign, who: Thing | Group, journey: Journey | None) -> Goal:
    road = campaign.get(members_of(campaign, who)[0].at, Place).road
    goal = campaign.entries.get(journey.to if journey else road.toward if road else 0)
    if not isinstance(goal, Place | Thing):
        raise Disallowed(NoJourney(who))
    return goal
