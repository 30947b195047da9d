"""The spots on a road where travellers stand: making them, naming them and clearing them away."""

from collections.abc import Iterator, Sequence
from math import atan2, degrees

from msgspec import UNSET

from tui import units
from tui.copying import replace
from tui.rules.campaign import FIRST_PLACE, Campaign
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.detection.terrain import differing, records
from tui.rules.entries import EntryStored, Maybe, given, stored, trace_name, unused_ids
from tui.rules.places import PlaceEdit, edit_place, edited_place, placed, set_distance
from tui.rules.positions import step_of
from tui.rules.records import Caster, Entry, Item, Place, Source, Thing, Trace
from tui.rules.travel.course import BESIDE, Course
from tui.rules.world import (
    by_name,
    chain,
    contents,
    default_place,
    every,
    is_pc,
    on_roads,
    places,
    present_at,
)
from tui.text import fold, numbered

_NAME = "roadside"


class MovedIn(Event, frozen=True):
    things: Sequence[Thing]


class LeftSet(Event, frozen=True):
    """A distance to the destination has said where on the road the travellers are."""

    wayside: int


class NotNew(Objection, frozen=True):
    place: Place


def moved_to(campaign: Campaign, things: Sequence[Thing], place: Place) -> Campaign:
    new = [place] if place.id not in campaign.entries else []
    moved = [placed(campaign.get(thing.id, Thing), place) for thing in things]
    return stored(campaign, [*new, *moved], [thing.id for thing in things])


def on_the_road(campaign: Campaign, course: Course, gone: int) -> Campaign:
    """The travellers, that far along their course. They join any who have stopped just there."""
    road = replace(course.road, gone=gone)
    # A spot with distances of its own might put them back again, and they would never arrive.
    plain = (spot for spot in _waysides(campaign) if spot.id not in records(campaign))
    if shared := next((spot for spot in plain if spot.road == road), None):
        return moved_to(campaign, course.travellers, shared)
    spot = Place(next(unused_ids(campaign)), _NAME, parent=course.within, span=BESIDE)
    spot = replace(spot, road=road, wayside=True)
    after = moved_to(campaign, course.travellers, spot)
    vacated = _unused(after)
    taken = dict(by_name(campaign))
    for place in vacated:
        taken.pop(fold(place.name), None)
    return _without(after, vacated).put(replace(spot, name=numbered(_NAME, taken)))


def make_camp(campaign: Campaign, camp: Place, edit: PlaceEdit, here: Place | None) -> Change:
    """A new place, by default where the party stands. On the road it takes over the spot."""
    if camp.id in campaign.entries:
        raise Disallowed(NotNew(camp))
    here = here or campaign.get(_where_the_party_stands(campaign), Place)
    if every(campaign, Place) == [FIRST_PLACE] and here.id not in records(campaign):
        return _in_place_of_the_first(campaign, camp, edit)
    things = [thing for thing in _things(campaign) if thing.at == here.id and not thing.away]
    if here.wayside and here.road:
        camp = replace(camp, parent=here.parent, road=here.road)
        traces = [trace for trace in every(campaign, Trace) if trace.at == here.id]
    else:
        camp, things, traces = replace(camp, parent=here.id), list(filter(is_pc, things)), []
    after = moved_to(campaign, things, edited_place(camp, edit))
    for trace in traces:
        after = after.put(replace(_renamed(after, trace, here, camp), at=camp.id))
    return happened(after, EntryStored(camp.id, None), MovedIn(things))


def _in_place_of_the_first(campaign: Campaign, place: Place, edit: PlaceEdit) -> Change:
    """The GM is naming where the campaign starts, and has no use for a `here` around it."""
    change = edit_place(campaign, place, edit)
    if change.campaign.get(place.id, Place).parent:
        return change
    after = change.campaign
    standing: list[Thing | Trace] = [*_things(campaign), *every(campaign, Trace)]
    for entry in standing:
        named = _renamed(after, entry, FIRST_PLACE, place) if isinstance(entry, Trace) else entry
        after = after.put(replace(named, at=entry.at and place.id))
    return Change(after.drop(FIRST_PLACE), change.events)


def _renamed(campaign: Campaign, trace: Trace, old: Place, new: Place) -> Trace:
    """A casting's trace that was named for one place is named for the place that takes over."""
    is_named_for_it = trace.cast and f"@{old.name}" in trace.name
    return replace(trace, name=trace_name(campaign, trace.by, new.id)) if is_named_for_it else trace


def _where_the_party_stands(campaign: Campaign) -> int:
    """With no player character on stage, it is whoever last stopped on a road."""
    present = [caster for caster in every(campaign, Caster) if not caster.away]
    if any(map(is_pc, present)):
        return default_place(campaign)
    stopped = (c.at for c in present if c.at and places(campaign)[c.at].wayside)
    return max(stopped, default=default_place(campaign))


def give_distance(
    campaign: Campaign,
    start: Entry,
    end: Entry,
    length: str,
    *,
    obstructed: Maybe[bool] = UNSET,
    both_ways: bool = True,
    bearing: str = "",
) -> Change:
    """As `set_distance`, but from a traveller to the destination it sets what is left."""
    for traveller, goal in ((start, end), (end, start)) if both_ways and not bearing else ():
        spot = _wayside_on_the_way(campaign, traveller, goal)
        if spot and spot.road and (route := terrain(campaign).route_of(spot.id)):
            gone, hidden = route.length - units.microns(length), spot.road.obstructed
            road = replace(spot.road, gone=gone, obstructed=given(obstructed, hidden))
            ends = {traveller.id, goal.id}
            own = (d for d in campaign.distances.values() if {d.start, d.end} == ends)
            return happened(campaign.drop(*own).put(replace(spot, road=road)), LeftSet(spot.id))
    return set_distance(
        campaign, start, end, length, obstructed=obstructed, both_ways=both_ways, bearing=bearing
    )


def _wayside_on_the_way(campaign: Campaign, traveller: Entry, goal: Entry) -> Place | None:
    """Where the traveller stands, if that is on the road to the goal."""
    spot = places(campaign).get(traveller.at or 0) if isinstance(traveller, Thing) else None
    if not spot or not spot.wayside or not spot.road:
        return None
    if isinstance(goal, Thing):
        followed = any(journey.to == goal.id for journey in campaign.now.journeys)
        return spot if followed and present_at(campaign, goal) == spot.road.toward else None
    inward, _, _ = differing(chain(campaign, spot.road.toward), chain(campaign, spot.id))
    return spot if goal.id in inward else None


def tidied(before: Campaign, after: Campaign) -> Campaign:
    """With no road to a place that is gone, and no wayside that nothing uses."""
    if after.entries is before.entries:
        return after
    if places(before) is not places(after) and places(before).keys() - places(after).keys():
        after = _with_roads_mended(before, after)
    return _without(after, _unused(after))


def _with_roads_mended(before: Campaign, after: Campaign) -> Campaign:
    """A place on a road that has lost an end stays where it was, measured from the other end."""
    roads = ((place, place.road) for place in every(after, Place) if place.road)
    left = ((place, [end for end in road.ends if end in after.entries]) for place, road in roads)
    broken = [(place, ends) for place, ends in left if len(ends) < 2]
    # All at once, since no range can be worked out while any road leads nowhere.
    after = after.put(*(replace(place, road=None) for place, _ in broken))
    for place, ends in broken:
        if ends and (reach := range_between(before, ends[0], place.id)):
            step = terrain(before).step_on_map(chain(before, ends[0]), [place.id])
            bearing = f"{degrees(atan2(step.real, step.imag)) % 360:.3f}" if step else reach.bearing
            after = set_distance(
                after, after.entries[ends[0]], place, reach.length,
                obstructed=reach.obstructed, bearing=bearing,
            ).campaign  # fmt: skip
    return after


def _things(campaign: Campaign) -> list[Thing]:
    return [*every(campaign, Caster), *every(campaign, Source), *every(campaign, Item)]


def _waysides(campaign: Campaign) -> Iterator[Place]:
    return (place for place in on_roads(campaign) if place.wayside)


def _unused(campaign: Campaign) -> list[Place]:
    unused, used = [], set[int]()
    # A road runs between older places, so going from the newest clears a whole chain at once.
    for place in reversed(on_roads(campaign)):
        is_free = place.wayside and place.id not in used and place.id not in contents(campaign)
        if is_free and not _locates_another(campaign, place):
            unused.append(place)
        elif place.road:
            used.update(place.road.ends)
    return unused


def _locates_another(campaign: Campaign, wayside: Place) -> bool:
    lines = records(campaign).get(wayside.id, {}).values() if wayside.road else ()
    return any(line.end in places(campaign) and step_of(line) is not None for line in lines)


def _without(campaign: Campaign, waysides: Sequence[Place]) -> Campaign:
    ids = {place.id for place in waysides if place.id in records(campaign)}
    distances = [d for d in campaign.distances.values() if {d.start, d.end} & ids] if ids else []
    return campaign.drop(*waysides, *distances)
