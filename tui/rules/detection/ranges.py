"""The range from one entry to another, on a terrain that is kept until its places change."""

from tui.rules.campaign import Campaign, derived, following, next_id
from tui.rules.detection.relevance import ON_TERRAIN
from tui.rules.detection.terrain import Range, Terrain, by_ends, differing, records
from tui.rules.indexes import Selection, selected
from tui.rules.positions import Maps, survey_lines
from tui.rules.records import Distance, Place
from tui.rules.rulings import ruled_by, rulings
from tui.rules.tables import differing_ids
from tui.rules.world import chain, contents, on_roads, places, unless_changed

_terrain_rulings = ruled_by(*ON_TERRAIN)


def range_between(campaign: Campaign, start: int, end: int) -> Range | None:
    """None means unknown, which is never the same as zero."""
    ours, theirs, shared = differing(chain(campaign, start), chain(campaign, end))
    if ours and theirs and (found := terrain(campaign).joining(ours, theirs)):
        return found
    holder = campaign.entries[shared] if shared else None
    if isinstance(holder, Place):
        return Range(holder.span or rulings(campaign).span, holder.obstructed, holder)
    return Range("0 yd", False, holder) if holder else None


_real_places: Selection[Place] = selected(
    "entries", lambda entry: isinstance(entry, Place) and not entry.wayside
)


@derived(_real_places, on_roads, "distances")
@unless_changed
def _lasting_waysides(campaign: Campaign) -> list[Place]:
    """Those that another kind of place can depend on."""

    def is_needed(place: Place) -> bool:
        inside = contents(campaign).get(place.id, ())
        has_parts = any(isinstance(each, Place) for each in inside)
        return not place.wayside or place.id in records(campaign) or has_parts

    # A road runs between older places.
    newest = next((place.id for place in reversed(on_roads(campaign)) if is_needed(place)), 0)
    return [place for place in on_roads(campaign) if place.wayside and place.id <= newest]


@derived(derived(_real_places)(unless_changed(_real_places)), _lasting_waysides)
def _lasting_places(campaign: Campaign) -> dict[int, Place]:
    lasting = {place.id for place in _lasting_waysides(campaign)}
    return {key: p for key, p in places(campaign).items() if not p.wayside or key in lasting}


@derived(_lasting_places, records, _terrain_rulings)
@following
def lasting_terrain(campaign: Campaign, last: tuple[Campaign, Terrain] | None) -> Terrain:
    """It outlasts a leg of a journey, which then need not survey the whole map again."""
    return Terrain(campaign, _lasting_places(campaign), last and _survey_extended(*last, campaign))


def _survey_extended(old: Campaign, ground: Terrain, new: Campaign) -> Maps | None:
    """The old maps with any new survey lines, or None if more than that may have moved them."""
    if _terrain_rulings(old) != _terrain_rulings(new) or ground.has_lines_from_camps:
        return None
    was, now = places(old), places(new)
    for key in differing_ids(old.entries, new.entries):
        before, after = was.get(key), now.get(key)
        if _on_grid(before) != _on_grid(after):
            return None
        is_same_sort = bool(before) == bool(after) and bool(before and before.road) == bool(
            after and after.road
        )
        if key in records(old) and not is_same_sort:
            return None
    added = {}
    for key in differing_ids(old.distances, new.distances):
        if (gone := old.distances.get(key)) and gone.start in was and gone.end in was:
            return None
        if (line := new.distances.get(key)) and line.start in now and line.end in now:
            if not _is_simply_added(old, line) or now[line.start].road or now[line.end].road:
                return None
            added[key] = line
    maps = ground.surveyed.copy()
    for start, end, step in survey_lines(now, by_ends(added)):
        maps.join(start, end, step)
    return maps


def _on_grid(place: Place | None) -> object:
    return (place.x, place.y, place.hex) if place and (place.x or place.y or place.hex) else None


def _is_simply_added(old: Campaign, line: Distance) -> bool:
    """Whether it is the newest, and the first between its ends."""
    ways = (line.start, line.end), (line.end, line.start)
    is_first = not any(end in records(old).get(start, ()) for start, end in ways)
    return is_first and not line.first and line.id >= next_id(old.distances)


@derived(places, lasting_terrain)
def terrain(campaign: Campaign) -> Terrain:
    """It is the same object for as long as no place, distance or ruling on them changes."""
    return Terrain(campaign, places(campaign), lasting_terrain(campaign).surveyed)
