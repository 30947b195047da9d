"""What the party may have been told, and a correction has made untrue."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec import Struct

from tui.copying import replace
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Event
from tui.rules.detection.acquaintance import followed
from tui.rules.detection.due import now_senses
from tui.rules.detection.senses import senses
from tui.rules.detection.terrain import Range
from tui.rules.durations import date_of
from tui.rules.records import Caster, Item, Place, Power, Source, Spell, Thing, Trace
from tui.rules.tables import differing_ids, removed_ids
from tui.rules.world import chain, places


class Mistake(Struct, frozen=True):
    """An art or an element that has been put right."""

    about: set[int]  # All on whom it could be sensed.
    caster: Caster | None = None  # As they were, if it was their art.
    element: str | None = None  # Otherwise, the one that was wrong.


class Correction(Struct, frozen=True):
    """What a line has put right that a roll may have told. Not a move, or a new spell."""

    of_the_map: bool
    mistakes: Sequence[Mistake]
    dropped: Sequence[Reveal]  # Passages, which no later one may be called stronger than.


class Corrected(Struct, frozen=True):
    observer: Caster
    target: Thing
    was: Range
    now: Range
    is_sensed: bool  # In this scene. Who was sensed in an earlier one is not kept.


class CorrectionMade(Event, frozen=True):
    correction: Correction
    ranges: Sequence[Corrected]


class SearchesOutdated(Event, frozen=True):
    trace: Trace
    reveals: Sequence[int]


def correction_between(before: Campaign, after: Campaign) -> Correction | None:
    if before is after or not (before.reveals or before.pairs):
        return None
    gone = (before.reveals[key] for key in removed_ids(before.reveals, after.reveals))
    dropped = [each for each in gone if each.successes or (each.published and each.slots)]
    of_the_map, mistakes = _is_map_edited(before, after), list(_mistakes(before, after))
    return Correction(of_the_map, mistakes, dropped) if of_the_map or mistakes or dropped else None


def after_correction(before: Campaign, after: Campaign, correction: Correction) -> Change:
    """No success may be called stronger or fainter than one that was wrong, or was never told."""
    ranges = list(_corrected_ranges(before, after)) if correction.of_the_map else []
    outdated = [after.pair(each.observer.id, each.target.id) for each in ranges]
    for pair in followed(after).values() if correction.dropped else ():
        targets = [key for key in chain(after, pair.target) if key not in places(after)]
        ends = product(correction.dropped, targets)
        told = (key for passage, key in ends if may_tell_of(passage, pair.observer, key))
        outdated += [after.pair(pair.observer, key) for each in told for key in (each, pair.target)]
    change = Change(after.put(*(replace(pair, signal=None) for pair in outdated if pair.signal)))
    return change.noting(CorrectionMade(correction, ranges))


def may_tell_of(passage: Reveal, observer: int, target: int) -> bool:
    """One that is published keeps only its words, and so may tell of any target."""
    if passage.published:
        return any(slot.entry == observer for slot in passage.slots)
    return passage.sensed_by == observer and any(s.target == target for s in passage.successes)


def _mistakes(before: Campaign, after: Campaign) -> Iterator[Mistake]:
    for was, now in ((before.entries, after.entries), (before.spells, after.spells)):
        for key in differing_ids(was, now):
            match was.get(key), now.get(key):
                case Caster() as old, Caster() as new if old.art != new.art:
                    subjects = (s.on for s in before.spells.values() if s.caster == key)
                    yield Mistake({key}.union(*(chain(before, on) for on in subjects)), old)
                case Item() as item, Item() as edited:
                    for power, mended in zip(item.powers, edited.powers, strict=False):
                        if _has_another_element(power, mended):
                            yield Mistake({*chain(before, key)}, element=power.element)
                case Source() as source, Source() as other if _has_another_element(source, other):
                    yield Mistake({key}, element=source.element)
                case Spell() as spell, Spell() as recast if _has_another_element(spell, recast):
                    yield Mistake({spell.caster, *chain(before, spell.on)}, element=spell.element)


def _has_another_element(old: Source | Spell | Power, new: Source | Spell | Power) -> bool:
    return (old.name, old.rank) == (new.name, new.rank) and old.element != new.element


def _corrected_ranges(before: Campaign, after: Campaign) -> Iterator[Corrected]:
    was, now = senses(before), senses(after)
    for observer in (pc for pc in now.observers if pc.pc and pc.id in before.entries):
        earlier = before.get(observer.id, Caster)
        old = {target.id: odds.range for target, _, odds, _ in was.sweep(earlier, was.targets)}
        for target, _, odds, pair in now.sweep(observer, now.targets):
            then, reach = old.get(target.id), odds.range
            if then and reach and (then.length, then.bearing) != (reach.length, reach.bearing):
                is_sensed = bool(pair and now_senses(before, pair))
                if is_sensed or (pair and pair.signal):
                    yield Corrected(observer, target, then, reach, is_sensed)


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
