"""Replies about moves, distances and positions."""

from tui.rules import places
from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import range_between
from tui.rules.records import Entry, Place
from tui.text import quoted
from tui.views.entries import distance_summary
from tui.views.measures import yards_words
from tui.views.reply import Reply, explains, tells
from tui.views.whereabouts import at_words, range_length


def how_far(campaign: Campaign, start: Entry, end: Entry) -> Reply:
    if not (found := range_between(campaign, start.id, end.id)):
        line = f"distance {quoted(start.name)} {quoted(end.name)} 7mi"
        return Reply(f"Nothing says how far {end.name} is from {start.name}. To say: {line}")
    way = f"{range_length(campaign, found.length)} {found.bearing}".rstrip()
    seen = "obstructed" if found.obstructed else "clear"
    facts = {"yards": found.yards, "bearing": found.bearing or None}
    return Reply(f"{start.name} to {end.name}: {way}, {seen}.", facts)


@tells
def _moved(event: places.Moved, campaign: Campaign) -> str:
    return f"{event.thing.name} is {at_words(campaign, event.place.id)}."


@tells
def _sent_away(event: places.SentAway, _: Campaign) -> str:
    return f"{event.thing.name} is away."


@tells
def _handed(event: places.Handed, _: Campaign) -> str:
    return f"{event.bearer.name} has {event.item.name}."


@tells
def _distance_set(event: places.DistanceSet, campaign: Campaign) -> str:
    way = "both ways" if event.both_ways else "one way"
    return f"{distance_summary(campaign, event.distance)}, {way}."


@tells
def _distance_within(event: places.DistanceWithin, _: Campaign) -> str:
    inside = "inside" if isinstance(event.outer, Place) else "with"
    return (
        f"{event.inner.name} is {inside} {event.outer.name}, so this has no effect. "
        "Within a place, its span= gives the range."
    )


@explains
def _same_ends(objection: places.SameEnds, _: Campaign) -> str:
    return f"A distance needs two different ends, not {objection.end.name} twice."


@tells
def _off_the_map(event: places.OffTheMap, campaign: Campaign) -> str:
    mapped = f"{yards_words(campaign, event.yards)} {event.bearing}".rstrip()
    return (
        f"That is {yards_words(campaign, event.off_by)} off the map, which has {mapped}. "
        "It holds for this pair, and moves nothing."
    )


@tells
def _still_surveyed(event: places.StillSurveyed, campaign: Campaign) -> str:
    start, end = campaign.name(event.line.start), campaign.name(event.line.end)
    return (
        f"It is still {event.line.length} from {start}, as that distance outranks the map. "
        f"To correct it: distance {quoted(start)} {quoted(end)} LENGTH"
    )
