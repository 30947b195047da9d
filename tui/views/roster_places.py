"""The roster's groups: each place with someone in it, nearest the party first."""

from collections.abc import Callable, Hashable
from functools import cache

from tui import units
from tui.listing import Row, Span
from tui.rules.campaign import Campaign, derived
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.detection.senses import sensible_things
from tui.rules.detection.terrain import Range
from tui.rules.world import default_place, party, present_at, unless_changed
from tui.views.whereabouts import place_words, range_length

AWAY = ("place", 0)


@derived("entries")
@unless_changed
def _party_stands(campaign: Campaign) -> object:
    return [(pc.id, pc.at, pc.away) for pc in party(campaign)]


@derived(terrain, _party_stands, "now.journey")
def _ranges(campaign: Campaign) -> tuple[int, Callable[[int], Range | None]]:
    """Where the party is, and the range from it to any place."""
    here = default_place(campaign)
    start = next((pc.id for pc in party(campaign) if pc.at == here and not pc.away), here)
    return here, cache(lambda place: range_between(campaign, start, place))


@derived(sensible_things, _ranges)
def by_place(campaign: Campaign) -> dict[Hashable, list[int]]:
    """Player characters come first in each."""
    places: dict[int, list[int]] = {}
    pcs = {pc.id for pc in party(campaign)}
    for thing in (*party(campaign), *(t for t in sensible_things(campaign) if t.id not in pcs)):
        place = None if thing.away else thing.at or present_at(campaign, thing)
        places.setdefault(place or 0, []).append(thing.id)
    here, range_to = _ranges(campaign)

    def nearness(place: int) -> tuple[bool, bool, bool, int]:
        reach = range_to(place) if place else None
        return place != here, not place, not reach, units.microns(reach.length) if reach else 0

    return {("place", place): places[place] for place in sorted(places, key=nearness)}


def heading(campaign: Campaign, group: Hashable, size: int) -> Row:
    assert isinstance(group, tuple)
    if group == AWAY:
        return Row(across=((" away", "title"), (f" · {size}", "quiet")))
    (here, range_to), place = _ranges(campaign), group[1]
    how_far: Span = (" · range unknown", "loud")
    if place == here:
        how_far = (" · here", "quiet")
    elif reach := range_to(place):
        length = "within " * (not reach.measured) + range_length(campaign, reach.length)
        how_far = (f" · {length} {reach.bearing}".rstrip(), "quiet")
    return Row(across=((f" {place_words(campaign, place)}", "title"), how_far))
