"""Where things are, in words: ranges, positions and spots on the road."""

from tui import map_units, units
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import band
from tui.rules.detection.ranges import range_between
from tui.rules.detection.senses import on_stage
from tui.rules.records import Place
from tui.rules.rulings import rulings
from tui.views.measures import length_words, yards_words


def range_length(campaign: Campaign, length: str) -> str:
    """A range to be read. Thousands of yards are rounded, but never into another band."""
    size, ruled = units.microns(length), rulings(campaign)
    if not length.endswith(" yd") or size < units.microns("1000 yd"):
        return length_words(campaign, length)
    rounded = yards_words(campaign, map_units.nearest_yard(size))
    shown, true = band(ruled, units.microns(rounded)), band(ruled, size)
    return rounded if shown == true else f"{'under' if shown > true else 'over'} {rounded}"


def bearing_words(stored: str) -> str:
    """A typed bearing."""
    is_degrees = map_units.told_bearing(stored) != stored
    return f"{stored} degrees ({map_units.told_bearing(stored)})" if is_degrees else stored


def short_of(campaign: Campaign, place: Place) -> str:
    """For a place on a road: `4 mi short of the tower`."""
    assert place.road
    goal = campaign.get(place.road.toward, Place)
    side = "from" if goal.wayside else "short of"
    while goal.wayside and goal.road:  # Such a spot has no name, so go by where its road leads.
        goal = campaign.get(goal.road.toward, Place)
    left = range_between(campaign, place.id, goal.id)
    if not left:
        return f"on the way to {goal.name}"
    return f"{yards_words(campaign, left.yards)} {side} {goal.name}"


def place_words(campaign: Campaign, place_id: int | None) -> str:
    """A place's name or, for a spot on the road, where that is."""
    place = campaign.entries.get(place_id or 0)
    if isinstance(place, Place) and place.wayside and place.road:
        return short_of(campaign, place)
    return campaign.name(place_id)


def short_name(campaign: Campaign, entry_id: int) -> str:
    """An entry's name. A spot on the road goes by someone who stands there."""
    place = campaign.entries.get(entry_id)
    if not (isinstance(place, Place) and place.wayside):
        return campaign.name(entry_id)
    there = (c.name for c in on_stage(campaign) if c.at == entry_id)
    return next(there, "") or place_words(campaign, entry_id)


def at_words(campaign: Campaign, place_id: int) -> str:
    """`at the inn`, or `4 mi short of the tower`."""
    place = campaign.get(place_id, Place)
    return short_of(campaign, place) if place.wayside and place.road else f"at {place.name}"


def position_words(campaign: Campaign, place: Place) -> str:
    """What the GM said of a place's own position, if anything."""
    if place.hex:
        return f"hex {map_units.written_hex(place.hex)}"
    if place.x and place.y:
        return f"x {length_words(campaign, place.x)}, y {length_words(campaign, place.y)}"
    return short_of(campaign, place) if place.road else ""
