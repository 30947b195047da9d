"""Where things are: places, moves and distances."""

from typing import TypeVar, cast

from msgspec import UNSET, Struct

from tui import units
from tui.copying import replace
from tui.map_units import YARD, opposite
from tui.rules.campaign import FIRST_PLACE, Campaign, next_id
from tui.rules.change import Change, Disallowed, Event, Inapplicable, happened
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.detection.terrain import differing, records
from tui.rules.entries import Maybe, given, linked, store, stored
from tui.rules.positions import heading, is_two_way, step_of
from tui.rules.records import Distance, Entry, Item, Place, Region, Thing
from tui.rules.world import (
    chain,
    contents,
    default_place,
    every,
    listable,
    party,
    place_of,
    places,
)

Movable = TypeVar("Movable", bound=Thing)


class Moved(Event, frozen=True):
    thing: Thing
    place: Place


class SentAway(Event, frozen=True):
    thing: Thing


class Handed(Event, frozen=True):
    item: Item
    bearer: Thing


class DistanceSet(Event, frozen=True):
    distance: Distance
    both_ways: bool


class DistanceWithin(Event, frozen=True):
    """A distance between an entry and what holds it, which no range will ever use."""

    inner: Entry
    outer: Entry


class OffTheMap(Event, frozen=True):
    """A distance that the map disagrees with by more than a tenth. It holds all the same."""

    distance: Distance
    yards: int  # The map's range,
    bearing: str  # and its bearing.
    off_by: int  # Yards, between where the record and the map put the far end.


class StillSurveyed(Event, frozen=True):
    """A place has been given a position, and the distance that first placed it outranks that."""

    line: Distance


class SameEnds(Inapplicable, frozen=True):
    end: Entry


class PlaceEdit(Struct, frozen=True, kw_only=True):
    parent: Maybe[Place | None] = UNSET
    span: Maybe[str | None] = UNSET
    obstructed: Maybe[bool] = UNSET
    busy: Maybe[bool] = UNSET
    region: Maybe[Region | None] = UNSET
    x: Maybe[str | None] = UNSET
    y: Maybe[str | None] = UNSET
    hex: Maybe[tuple[int, int] | None] = UNSET


def edit_place(campaign: Campaign, place: Place, edit: PlaceEdit) -> Change:
    change = store(campaign, edited_place(place, edit))
    line = surveyed_from(campaign, place) if edit.x or edit.y or edit.hex else None
    return change.noting(StillSurveyed(line)) if line else change


def survey(
    campaign: Campaign,
    place: Place,
    edit: PlaceEdit,
    start: Place | None,
    length: str,
    bearing: str,
) -> Change:
    """Store a place with a survey line to it."""
    if not start:
        start = _measured_from(campaign, edited_place(place, edit))
        first = every(campaign, Place)[0]
        is_wanted = first.id in (start.id, place.id, linked(edit.parent, None))
        if not is_wanted and is_unused(campaign, first):  # Or the party would start off the map.
            campaign = campaign.drop(first)
    change = edit_place(campaign, place, edit)
    # As on the map, the walls of either end are in the way. A correction keeps what the line had.
    old = records(campaign).get(start.id, {}).get(place.id)
    walled = old.obstructed if old else start.obstructed or place.obstructed
    obstructed = given(edit.obstructed, walled)
    line = set_distance(
        change.campaign, start, place, length, obstructed=obstructed, bearing=bearing
    )
    return change.then(line)


def _measured_from(campaign: Campaign, place: Place) -> Place:
    """Where a distance starts that was given with one end."""
    if first := surveyed_from(campaign, place):
        return campaign.get(first.start, Place)
    if place.parent:
        return campaign.get(place.parent, Place)
    start = on_the_map(campaign, default_place(campaign))
    if party(campaign) or not is_unused(campaign, start):
        return start
    # A GM who has begun with a place of their own means that one, and not the empty `here`.
    made = [other for other in listable(campaign, Place) if other.id not in (start.id, place.id)]
    return on_the_map(campaign, made[0].id) if made else start


def surveyed_from(campaign: Campaign, place: Place) -> Distance | None:
    """The oldest survey line that was drawn to a place, and not from it."""
    index = records(campaign)
    pairs = ((index[start].get(place.id), back) for start, back in index.get(place.id, {}).items())
    lines = [
        line
        for line, back in pairs
        if line and line.id < back.id and line.start in places(campaign) and step_of(line)
    ]
    return min(lines, key=lambda line: line.first or line.id, default=None)


def is_unused(campaign: Campaign, place: Place) -> bool:
    """Whether it is the place that the campaign began with, untouched, on no map and empty."""
    return place == FIRST_PLACE and not (
        place.id in records(campaign) or place.id in contents(campaign)
    )


def on_the_map(campaign: Campaign, place: int | None) -> Place:
    """What stands for a place on a map: the nearest with a position, or else the outermost."""
    nodes = chain(campaign, place)
    mapped = (node for node in nodes if terrain(campaign).position(node))
    return campaign.get(next(mapped, nodes[-1]), Place)


def edited_place(place: Place, edit: PlaceEdit) -> Place:
    """A wayside that the GM has edited is theirs to keep, like any other place."""
    return replace(
        _positioned(place, edit),
        wayside=False,
        parent=linked(edit.parent, place.parent),
        span=given(edit.span, place.span),
        obstructed=given(edit.obstructed, place.obstructed),
        busy=given(edit.busy, place.busy),
        region=linked(edit.region, place.region),
    )


def _positioned(place: Place, edit: PlaceEdit) -> Place:
    """A place has one position. Of x and y, one that was never given is 0."""
    if edit.hex:
        return replace(place, hex=edit.hex, x=None, y=None, road=None)
    if edit.x or edit.y:
        x, y = given(edit.x, place.x) or "0 mi", given(edit.y, place.y) or "0 mi"
        return replace(place, x=x, y=y, hex=None, road=None)
    if edit.x is None or edit.y is None:
        place = replace(place, x=None, y=None)
    return replace(place, hex=given(edit.hex, place.hex))


def placed(thing: Movable, place: Maybe[Place], away: Maybe[bool] = UNSET) -> Movable:
    """Giving a thing a place takes it from its bearer, and ends `away` unless that is given."""
    if place is UNSET:
        return replace(thing, away=given(away, thing.away))
    thing = replace(thing, at=place.id, away=given(away, False))
    return cast(Movable, _put_down(thing)) if isinstance(thing, Item) else thing


def _put_down(item: Item) -> Item:
    return replace(item, holder=None, part=False)


def held(item: Item, bearer: Thing, as_part: bool = False, away: Maybe[bool] = UNSET) -> Item:
    return replace(item, at=None, holder=bearer.id, part=as_part, away=given(away, False))


def distances_copied(campaign: Campaign, bearer: Thing, item: Item) -> list[Distance]:
    """What is put down is as far from everyone as its bearer was said to be."""
    theirs = (d for d in campaign.distances.values() if bearer.id in (d.start, d.end))
    return [
        replace(d, id=key, start=item.id)
        if d.start == bearer.id
        else replace(d, id=key, end=item.id)
        for key, d in enumerate(theirs, next_id(campaign.distances))
    ]


def standing_place(campaign: Campaign, where: Place | Thing) -> Place:
    """A place, or that of whoever was named instead of one."""
    return where if isinstance(where, Place) else campaign.get(place_of(campaign, where), Place)


def move(campaign: Campaign, thing: Thing, place: Place) -> Change:
    return happened(stored(campaign, [placed(thing, place)], [thing.id]), Moved(thing, place))


def give(campaign: Campaign, item: Item, bearer: Thing) -> Change:
    return happened(stored(campaign, [held(item, bearer)], [item.id]), Handed(item, bearer))


def send_away(campaign: Campaign, thing: Thing) -> Change:
    return happened(campaign.put(replace(thing, away=True)), SentAway(thing))


def set_distance(
    campaign: Campaign,
    start: Entry,
    end: Entry,
    length: str,
    *,
    obstructed: Maybe[bool] = UNSET,
    both_ways: bool = True,
    bearing: str = "",
) -> Change:
    """Unless told, it is as obstructed as the range was, and keeps the bearing that it had."""
    if start.id == end.id:
        raise Disallowed(SameEnds(start))
    was, index = range_between(campaign, start.id, end.id), records(campaign)
    ways = [(start.id, end.id, bearing), (end.id, start.id, opposite(bearing))][: 1 + both_ways]
    replaced = {a: old for a, b, _ in ways if (old := index.get(a, {}).get(b))}
    bearings = {a: way if bearing else _old_bearing(replaced, a, b) for a, b, way in ways}
    surveyed = (d for d in replaced.values() if step_of(d) is not None and is_two_way(d, index))
    first = min((old.first or old.id for old in surveyed), default=0) if both_ways else 0
    hidden = given(obstructed, bool(was and was.obstructed))
    new = [
        Distance(record_id, a, b, length, hidden, bearings[a], not both_ways, first)
        for record_id, (a, b, _) in enumerate(ways, next_id(campaign.distances))
    ]
    after = campaign.drop(*replaced.values()).put(*new)
    within = (
        DistanceWithin(inner, outer)
        for inner, outer in ((start, end), (end, start))
        if outer.id in chain(campaign, inner.id) and not _draws_the_map(campaign, new[0])
    )
    return happened(after, DistanceSet(new[0], both_ways), *within, *_disagreement(after, new[0]))


def _draws_the_map(campaign: Campaign, record: Distance) -> bool:
    between_places = {record.start, record.end} <= places(campaign).keys()
    return between_places and not record.oneway and step_of(record) is not None


def _old_bearing(replaced: dict[int, Distance], start: int, end: int) -> str:
    there, back = (replaced[node].bearing if node in replaced else "" for node in (start, end))
    return there or opposite(back)


def _disagreement(campaign: Campaign, record: Distance) -> list[OffTheMap]:
    ours, theirs, _ = differing(chain(campaign, record.start), chain(campaign, record.end))
    if (mapped := terrain(campaign).step_on_map(ours, theirs)) is None:
        return []
    if (step := step_of(record)) is None:
        off_by = abs(units.microns(record.length) / YARD - abs(mapped))
    else:
        # A compass point is only good to a sixteenth of a turn, so it may be that far out.
        agrees = heading(step) == heading(mapped)
        off_by = abs(abs(step) - abs(mapped)) if agrees else abs(step - mapped)
    if off_by <= max(abs(mapped) / 10, 0.5):
        return []
    return [OffTheMap(record, round(abs(mapped)), heading(mapped), round(off_by))]
