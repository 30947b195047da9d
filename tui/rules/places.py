"""Where things are: places, moves and distances."""

from typing import TypeVar, cast

from msgspec import UNSET, Struct

from tui.copying import replace
from tui.rules.campaign import Campaign, next_id
from tui.rules.change import Change, Disallowed, Event, Inapplicable, happened
from tui.rules.detection.ranges import opposite, range_between
from tui.rules.entries import Maybe, given, linked, store, stored
from tui.rules.records import Distance, Entry, Item, Place, Region, Thing
from tui.rules.world import chain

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


class SameEnds(Inapplicable, frozen=True):
    end: Entry


class PlaceEdit(Struct, frozen=True, kw_only=True):
    parent: Maybe[Place | None] = UNSET
    span: Maybe[str | None] = UNSET
    obstructed: Maybe[bool] = UNSET
    region: Maybe[Region | None] = UNSET


def edit_place(campaign: Campaign, place: Place, edit: PlaceEdit) -> Change:
    return store(campaign, edited_place(place, edit))


def edited_place(place: Place, edit: PlaceEdit) -> Place:
    return replace(
        place,
        parent=linked(edit.parent, place.parent),
        span=given(edit.span, place.span),
        obstructed=given(edit.obstructed, place.obstructed),
        region=linked(edit.region, place.region),
    )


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
    """Unless told, it is as obstructed as the range from `start` to `end` was."""
    if start.id == end.id:
        raise Disallowed(SameEnds(start))
    was = range_between(campaign, start.id, end.id)
    hidden, first = given(obstructed, bool(was and was.obstructed)), next_id(campaign.distances)
    records = [Distance(first, start.id, end.id, length, hidden, bearing)]
    if both_ways:
        records.append(Distance(first + 1, end.id, start.id, length, hidden, opposite(bearing)))
    ends = {(record.start, record.end) for record in records}
    replaced = (old for old in campaign.distances.values() if (old.start, old.end) in ends)
    within = (
        DistanceWithin(inner, outer)
        for inner, outer in ((start, end), (end, start))
        if outer.id in chain(campaign, inner.id)
    )
    after = campaign.drop(*replaced).put(*records)
    return happened(after, DistanceSet(records[0], both_ways), *within)
