"""Replies about journeys."""

from collections.abc import Sequence

from tui.map_units import length_of
from tui.rules.campaign import Campaign
from tui.rules.records import Group, Place, Thing
from tui.rules.travel import journeys, travellers, waysides
from tui.rules.world import party, present_at
from tui.text import listed, quoted
from tui.views.measures import moment, time_words, yards_words
from tui.views.replies.spells import ran_out_words
from tui.views.reply import Reply, explains, tells
from tui.views.whereabouts import at_words, range_length, short_of


def names_of(things: Sequence[Thing]) -> str:
    return listed((thing.name for thing in things), most=4)


def rough_time(campaign: Campaign, seconds: int) -> str:
    """Seconds matter only on a short walk."""
    return time_words(campaign, seconds if seconds < 300 else (seconds + 30) // 60 * 60)


@tells
def _travelled(event: journeys.Travelled, campaign: Campaign) -> Reply:
    going, goal = {traveller.id for traveller in event.travellers}, event.goal
    is_party = len(going) > 2 and going == {pc.id for pc in party(campaign)}
    who, alone = (
        "The party" if is_party else names_of(event.travellers),
        is_party or len(going) == 1,
    )
    yards = event.yards if event.yards < 1000 else round(event.yards, -1)
    way = f"{yards_words(campaign, yards)} {event.bearing}".rstrip()
    name = "a spot on the road" if isinstance(goal, Place) and goal.wayside else goal.name
    if event.arrived:
        where = f"{'at' if isinstance(goal, Place) else 'beside'} {name}"
        outcome = f"{'arrives' if alone else 'arrive'} {where}"
        outcome += f", {at_words(campaign, goal.at)}" if isinstance(goal, Thing) and goal.at else ""
    else:
        left = range_length(campaign, length_of(event.left))
        outcome = f"{'is' if alone else 'are'} {left} from {name}"
    text = f"{who} {outcome}, after {way}"
    text += f" in {rough_time(campaign, event.seconds)}." if event.seconds else "."
    if event.orders.meanwhile:
        text += " The clock stands."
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


def _passed(event: journeys.Travelled, campaign: Campaign) -> str:
    each = listed(
        f"{names_of(passed.things)} ({range_length(campaign, length_of(passed.yards))})"
        for passed in event.passed
    )
    if not each:
        return ""
    if event.orders.length or event.arrived:
        return f"Passed nearer on the way, with no stop to roll: {each}."
    return f"This is as close as the way comes to {each}."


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
