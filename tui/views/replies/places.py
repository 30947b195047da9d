"""Replies about moves, distances and positions."""

from tui.rules import places
from tui.rules.campaign import Campaign
from tui.rules.records import Place
from tui.views.entries import distance_summary
from tui.views.measures import yards_words
from tui.views.reply import explains, tells


@tells
def _moved(event: places.Moved, _: Campaign) -> str:
    return f"{event.thing.name} is at {event.place.name}."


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
