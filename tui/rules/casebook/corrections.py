"""What the party may have been told, and a correction has made untrue."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from tui.copying import replace
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import waiting
from tui.rules.change import Event
from tui.rules.detection.due import now_senses
from tui.rules.detection.senses import senses
from tui.rules.detection.terrain import Range
from tui.rules.durations import date_of
from tui.rules.records import Caster, Entry, Item, Pair, Place, Power, Source, Spell, Thing, Trace
from tui.rules.tables import differing_ids
from tui.rules.world import places

Correction = Literal["map", "nature"]  # The second is of an art or an element.


class Corrected(Struct, frozen=True):
    observer: Caster
    target: Thing
    was: Range
    now: Range
    is_sensed: bool  # In this scene. Who was sensed in an earlier one is not kept.


class RangesCorrected(Event, frozen=True):
    ranges: Sequence[Corrected]


class SearchesOutdated(Event, frozen=True):
    trace: Trace
    reveals: Sequence[int]


def correction_between(before: Campaign, after: Campaign) -> Correction | None:
    """What a line has put right that a roll may have told. Not a move, or a new spell."""
    if before is after or not before.reveals:
        return None
    if _is_map_edited(before, after):
        return "map"
    for was, now in ((before.entries, after.entries), (before.spells, after.spells)):
        versions = ((was.get(key), now.get(key)) for key in differing_ids(was, now))
        if any(old and new and _is_nature_edited(old, new) for old, new in versions):
            return "nature"
    return None


def _is_nature_edited(old: Entry | Spell, new: Entry | Spell) -> bool:
    match old, new:
        case Caster() as was, Caster() as now:
            return was.art != now.art
        case Item() as item, Item() as edited:
            return any(map(_has_another_element, item.powers, edited.powers))
        case (Source() | Spell()) as magic, (Source() | Spell()) as recast:
            return _has_another_element(magic, recast)
    return False


def _has_another_element(old: Source | Spell | Power, new: Source | Spell | Power) -> bool:
    return (old.name, old.rank) == (new.name, new.rank) and old.element != new.element


def corrected_ranges(before: Campaign, after: Campaign) -> Iterator[Corrected]:
    if not (before.pairs or before.reveals) or not _is_map_edited(before, after):
        return
    has_backlog = any(
        each.slots and each.scene < before.now.scene_number for each in waiting(before)
    )
    was, now = senses(before), senses(after)
    for observer in (pc for pc in now.observers if pc.pc and pc.id in before.entries):
        earlier = before.get(observer.id, Caster)
        old = {target.id: odds.range for target, _, odds, _ in was.sweep(earlier, was.targets)}
        for target, _, odds, pair in now.sweep(observer, now.targets):
            then, reach = old.get(target.id), odds.range
            if then and reach and (then.length, then.bearing) != (reach.length, reach.bearing):
                is_sensed = bool(pair and now_senses(before, pair))
                if is_sensed or has_backlog or (pair and pair.signal):
                    yield Corrected(observer, target, then, reach, is_sensed)


def signals_outdated(campaign: Campaign, ranges: Sequence[Corrected]) -> list[Pair]:
    """A success must not be called stronger or fainter than one that was at a wrong range."""
    pairs = (campaign.pair(each.observer.id, each.target.id) for each in ranges)
    return [replace(pair, signal=None) for pair in pairs if pair.signal]


def _is_map_edited(before: Campaign, after: Campaign) -> bool:
    """A new place or spot on the road, and a distance between people, are no corrections."""
    for key in differing_ids(before.entries, after.entries):
        old, new = before.entries.get(key), after.entries.get(key)
        if not (isinstance(old, Place) and isinstance(new, Place)):
            continue
        if not new.wayside or (new.road and new.road != old.road):
            return True
    lines = (after.distances.get(key) for key in differing_ids(before.distances, after.distances))
    return any(line and {line.start, line.end} <= places(before).keys() for line in lines)


def outdated_searches(before: Campaign, after: Campaign) -> Iterator[SearchesOutdated]:
    """The published ones. Those that wait are worked out again."""
    for trace, searches in searches_gone_wrong(before, after):
        if ids := [reveal.id for reveal in searches if reveal.published]:
            yield SearchesOutdated(trace, ids)


def searches_gone_wrong(before: Campaign, after: Campaign) -> Iterator[tuple[Trace, list[Reveal]]]:
    """A trace does not move. If it is put elsewhere, a search has found or missed it wrongly."""
    for key in differing_ids(before.entries, after.entries) if before.reveals else ():
        old, new = before.entries.get(key), after.entries.get(key)
        if isinstance(old, Trace) and isinstance(new, Trace) and _is_put_elsewhere(after, old, new):
            searches = (r for r in after.reveals.values() if r.study == "search" and r.place)
            since = (r for r in searches if (r.date or 0) >= date_of(after, new.left))
            yield new, [r for r in since if r.place and r.place.entry in (old.at, new.at)]


def _is_put_elsewhere(after: Campaign, old: Trace, new: Trace) -> bool:
    """And not taken over with its spot by a camp, or left by a place that is removed."""
    was_at = after.entries.get(old.at or 0)
    return old.at != new.at and isinstance(was_at, Place) and not was_at.wayside
