"""The range from one entry to another, on a terrain that is kept until its places change."""

from tui.rules.campaign import Campaign, derived, following, next_id
from tui.rules.detection.relevance import ON_TERRAIN
from tui.rules.detection.terrain import Range, Terrain, by_ends, differing, records
from tui.rules.positions import Maps, survey_lines
from tui.rules.records import Distance, Place
from tui.rules.rulings import ruled_by, rulings
from tui.rules.tables import differing_ids
from tui.rules.world import chain, places, unless_changed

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


@derived(places, "distances")
@unless_changed
def _lasting_places(campaign: Campaign) -> dict[int, Place]:
    """All but the waysides that no other kind of place can depend on."""
    known, index = places(campaign), records(campaign)
    if not any(place.wayside for place in known.values()):
        return known
    parents = {place.parent for place in known.values()}
    on_roads = (place for place in known.values() if place.road or place.wayside)
    needed = (p.id for p in on_roads if not p.wayside or p.id in index or p.id in parents)
    newest = max(needed, default=0)  # A road runs between older places.
    return {key: place for key, place in known.items() if not place.wayside or key <= newest}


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
