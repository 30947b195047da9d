"""Replies about journeys."""

from collections.abc import Sequence

from tui.map_units import length_of
from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import range_between
from tui.rules.records import Group, Place, Thing
from tui.rules.rulings import rulings
from tui.rules.travel import journeys, meetings, travellers, under_way, waysides
from tui.rules.travel.stops import Passed
from tui.rules.world import chain, party, present_at, road_of_a_hunt
from tui.text import listed, quoted
from tui.views.measures import moment, pace_words, time_words, yards_words
from tui.views.replies.spells import ran_out_words
from tui.views.reply import Reply, explains, tells
from tui.views.whereabouts import at_words, place_words, range_length, short_of


def names_of(things: Sequence[Thing]) -> str:
    return listed((thing.name for thing in things), most=4)


def rough_time(campaign: Campaign, seconds: int) -> str:
    """Seconds matter only on a short walk."""
    return time_words(campaign, seconds if seconds < 300 else (seconds + 30) // 60 * 60)


def _subject(campaign: Campaign, things: Sequence[Thing], the: str = "The") -> tuple[str, bool]:
    """What to call some travellers, and whether that is singular."""
    going = {thing.id for thing in things}
    if len(going) > 2 and going == {pc.id for pc in party(campaign)}:
        return f"{the} party", True
    return names_of(things), len(going) == 1


def _goal_words(campaign: Campaign, goal: travellers.Goal) -> str:
    is_spot = isinstance(goal, Place) and goal.wayside and goal.id in campaign.entries
    return f"the spot {place_words(campaign, goal.id)}" if is_spot else goal.name


@tells
def _travelled(event: journeys.Travelled, campaign: Campaign) -> Reply:
    (who, alone), goal = _subject(campaign, event.travellers), event.goal
    yards = event.yards if event.yards < 1000 else round(event.yards, -1)
    way = f"{yards_words(campaign, yards)} {event.bearing}".rstrip()
    name = _goal_words(campaign, goal)
    if event.arrived:
        where = f"{'at' if isinstance(goal, Place) else 'beside'} {name}"
        outcome = f"{'arrives' if alone else 'arrive'} {where}"
        outcome += f", {at_words(campaign, goal.at)}" if isinstance(goal, Thing) and goal.at else ""
    else:
        left = range_length(campaign, length_of(event.left))
        outcome = f"{'is' if alone else 'are'} {left} from {name}"
    text = f"{who} {outcome}, after {way}"
    text += f" in {rough_time(campaign, event.seconds)}." if event.seconds else "."
    if event.yards <= 1 and not (event.arrived or event.orders.length or event.orders.meanwhile):
        text = f"{who} {'steps' if alone else 'step'} to {left} from {name}, "
        text += "where the chances change."
    if event.orders.meanwhile:
        text += " The clock stands."
        if not event.arrived:
            text += f"\n{_keep_going(campaign, event.who, event.pace)}"
    else:
        text += f" It is {moment(campaign, campaign.now.clock)}."
    lines = [text + ran_out_words(campaign, event.ran_out), _passed(event, campaign)]
    facts = {
        "arrived": event.arrived,
        "left": event.left,
        "clock": campaign.now.clock,
        "passed": [thing.name for passed in event.passed for thing in passed.things],
    }
    return Reply("\n".join(filter(None, lines)), facts)


@tells
def _set_out(event: journeys.SetOut, campaign: Campaign) -> Reply:
    who, alone = _subject(campaign, event.travellers)
    goal, left = _goal_words(campaign, event.goal), range_length(campaign, length_of(event.left))
    text = f"{who} {'sets' if alone else 'set'} out for {goal}, {left} away. The clock stands.\n"
    facts = {"arrived": False, "left": event.left, "clock": campaign.now.clock, "passed": []}
    return Reply(text + _keep_going(campaign, event.who, event.pace), facts)


def _keep_going(campaign: Campaign, who: Thing | Group, pace: str | None) -> str:
    speed = pace_words(campaign, pace or rulings(campaign).pace)
    return (
        f"Whenever it runs, they keep going at {speed}. "
        f"To stop them: travel {quoted(who.name)} halt"
    )


def _each_passed(campaign: Campaign, passed: Sequence[Passed]) -> str:
    return listed(
        f"{names_of(each.things)} ({range_length(campaign, length_of(each.yards))})"
        for each in passed
    )


def _passed(event: journeys.Travelled, campaign: Campaign) -> str:
    each = _each_passed(campaign, event.passed)
    if not each:
        return ""
    if event.orders.length or event.orders.meanwhile or event.arrived:
        return f"Passed nearer on the way, with no stop to roll: {each}."
    return f"This is as close as the way comes to {each}."


@tells
def _went_on(event: under_way.WentOn, campaign: Campaign) -> str:
    (who, alone), goal = _subject(campaign, event.travellers, "the"), event.goal
    lead, name = event.travellers[0].id, _goal_words(campaign, goal)
    if event.arrived_at is not None:
        text = f"Meanwhile {who} reached {name}, at {moment(campaign, event.arrived_at)}."
    else:
        text = f"Meanwhile {who} {'has' if alone else 'have'} gone on"
        if left := range_between(campaign, lead, goal.id):
            text += f" to {range_length(campaign, left.length)} from {name}"
        if event.others and (gap := range_between(campaign, event.others[0].id, lead)):
            others, _ = _subject(campaign, event.others, "the")
            side = f"{gap.bearing} of" if gap.bearing else "from"
            theirs = range_between(campaign, event.others[0].id, goal.id)
            is_in_line = left and theirs and abs(abs(theirs.yards - left.yards) - gap.yards) <= 1
            if left and theirs and is_in_line and _go_toward(campaign, event.others[0], goal):
                side = "ahead of" if left.yards < theirs.yards else "behind"
            they_stand = campaign.get(event.others[0].id, Thing).at
            if side == "behind" and gap.bearing and road_of_a_hunt(campaign, they_stand):
                side = f"{gap.bearing} of"  # They may be coming head on.
            if goal.id != event.others[0].id:
                text += f", {range_length(campaign, gap.length)} {side} {others}"
        text += "."
    if event.passed_at is not None:
        when = f"{'from' if event.passed[1:] else 'at'} {moment(campaign, event.passed_at)}"
        text += f" They passed {_each_passed(campaign, event.passed)} {when}, with no stop to roll."
    return text


def _go_toward(campaign: Campaign, traveller: Thing, goal: travellers.Goal) -> bool:
    """Whether they are making for that goal, or for someone on the road, or have got there."""
    spot = campaign.get(campaign.get(traveller.id, Thing).at, Place)
    toward = campaign.get(spot.road.toward, Place) if spot.wayside and spot.road else spot
    return toward.wayside or toward.id in chain(campaign, goal.id)


@tells
def _met(event: meetings.Met, campaign: Campaign) -> str:
    who, _ = _subject(campaign, event.travellers)
    whom, _ = _subject(campaign, event.others, "the")
    is_now = campaign.now.clock - event.clock <= 1
    when = "here" if is_now else f"at {moment(campaign, event.clock)}, with no stop to roll"
    if event.yards:
        gap = range_length(campaign, length_of(event.yards))
        return f"{who} came within {gap} of {whom} {when}."
    verb = ("caught up with" if is_now else "overtook") if event.same_way else "met"
    return f"{who} {verb} {whom} {when}."


@tells
def _halted(event: under_way.Halted, campaign: Campaign) -> str:
    name, at = event.who.name, travellers.members_of(campaign, event.who)[0].at
    return f"Halted: {name}, {at_words(campaign, at or 0)}. To go on: travel {quoted(name)}"


@tells
def _left_out(event: under_way.LeftOut, _: Campaign) -> str:
    first = quoted(event.travellers[0].name)
    return (
        f"Halted, as no longer in that group: {names_of(event.travellers)}. "
        f"To go on: travel {first} meanwhile"
    )


@tells
def _going_on(event: under_way.GoingOn, _: Campaign) -> str:
    return f"Still under way: {names_of(event.travellers)}. To stop them all: travel halt"


@tells
def _called_off(event: journeys.CalledOff, campaign: Campaign) -> str:
    goal = campaign.entries.get(event.goal)
    return f"No longer going to {goal.name if goal else 'that spot'}: {names_of(event.travellers)}."


@tells
def _trail_lost(event: under_way.TrailLost, _: Campaign) -> str:
    ends = f"{quoted(event.travellers[0].name)} {quoted(event.quarry.name)}"
    who, quarry = names_of(event.travellers), event.quarry.name
    return f"{who} will halt unless they sense {quarry} again: check {ends}"


@tells
def _lost_the_way(event: under_way.LostTheWay, _: Campaign) -> str:
    return f"Halted, no longer knowing the way to go: {names_of(event.travellers)}."


@explains
def _not_under_way(objection: journeys.NotUnderWay, _: Campaign) -> str:
    return f"{objection.who.name} is standing still. Only those sent off `meanwhile` keep going."


@tells
def _moved_in(event: waysides.MovedIn, _: Campaign) -> str:
    return f"Moved in: {listed(thing.name for thing in event.things)}." if event.things else ""


@tells
def _left_set(event: waysides.LeftSet, campaign: Campaign) -> str:
    return f"The travellers are {short_of(campaign, campaign.get(event.wayside, Place))}."


@explains
def _not_new(objection: waysides.NotNew, _: Campaign) -> str:
    name = objection.place.name
    return f"`here` is for a new place. To say where {name} is: set {quoted(name)} 3mi north"


@explains
def _no_journey(objection: journeys.NoJourney, _: Campaign) -> str:
    if not objection.who:
        return "There is no journey to go on with. Start one: travel party PLACE"
    return f"Say where to: travel {quoted(objection.who.name)} PLACE"


@explains
def _only_others_going(objection: journeys.OnlyOthersGoing, _: Campaign) -> str:
    name = objection.who.name
    return (
        "There is no journey to go on with. Start one: travel party PLACE. "
        f"To move {name} on: next, wait, or travel {quoted(name)}"
    )


@explains
def _goes_nowhere(objection: journeys.GoesNowhere, _: Campaign) -> str:
    return "The length of a leg must be more than zero."


@explains
def _nobody(objection: travellers.NobodyToTravel, _: Campaign) -> str:
    if isinstance(objection.who, Group):
        return f"Nobody in {objection.who.name} is on stage to travel."
    return f"{objection.who.name} is away. `move` brings them on stage."


@explains
def _carried(objection: travellers.Carried, _: Campaign) -> str:
    return f"{objection.item.name} goes where {objection.bearer.name} does, who is not travelling."


@explains
def _scattered(objection: travellers.Scattered, campaign: Campaign) -> str:
    one, other = objection.one, objection.other
    first, second = (f"{t.name} is {at_words(campaign, t.at or 0)}" for t in (one, other))
    return (
        f"A group travels as one, but {first} and {second}. "
        f"To bring them together: travel {quoted(other.name)} {quoted(one.name)}"
    )


@explains
def _already_there(objection: travellers.AlreadyThere, _: Campaign) -> str:
    where = "at" if isinstance(objection.goal, Place) else "with"
    return f"{objection.who.name} is {where} {objection.goal.name} already."


@explains
def _not_sensed(objection: travellers.NotSensed, campaign: Campaign) -> str:
    who, target = objection.who.name, objection.target
    if not (place := present_at(campaign, target)):
        return f"{target.name} is away."
    return (
        f"{who} cannot make for {target.name} without sensing them in this scene. "
        f"Roll for it, or name the place: travel {quoted(who)} {quoted(campaign.name(place))}"
    )


@tells
def _banded(event: travellers.Banded, campaign: Campaign) -> str:
    members = [campaign.get(key, Thing) for key in event.group.members]
    return f"{names_of(members)} are now the group {event.group.name}."
