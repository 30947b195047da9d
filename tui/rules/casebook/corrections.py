"""What the party may have been told, and a correction has made untrue."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec import Struct

from tui.copying import replace
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Event, happened
from tui.rules.detection.acquaintance import followed
from tui.rules.detection.ranges import range_between
from tui.rules.detection.terrain import Range, records
from tui.rules.durations import date_of
from tui.rules.records import Caster, Item, Pair, Place, Power, Source, Spell, Trace
from tui.rules.sensings import Sensing, Working
from tui.rules.tables import differing_ids, removed_ids
from tui.rules.world import chain, places

_SUCCESSES_KEPT = 500  # Of those that are published.


class Mistake(Struct, frozen=True):
    """A caster's art, or the element of a source or a working, that has been put right."""

    of: int | Working
    element: str | None = None  # The one that was wrong.


class Correction(Event, frozen=True):
    """What a line has put right that a roll may have told. Not a move, or a new spell."""

    of_the_map: bool
    mistakes: Sequence[Mistake]
    dropped: Sequence[Sensing]  # No later success may be called stronger than one of these.


class SearchesOutdated(Event, frozen=True):
    trace: Trace
    reveals: Sequence[int]


def after_correction(before: Campaign, after: Campaign) -> Change:
    """No success may be called stronger or fainter than one that was wrong, or was never told."""
    if not (before.sensings or before.pairs):
        return Change(after)
    dropped, mistakes = list(_dropped(before, after)), list(_mistakes(before, after))
    if not ((of_the_map := _is_map_edited(before, after)) or mistakes or dropped):
        return Change(after)
    outdated = [*(_at_other_ranges(before, after) if of_the_map else ()), *_untold(after, dropped)]
    after = after.put(*(replace(pair, signal=None) for pair in outdated if pair.signal))
    return happened(after, Correction(of_the_map, mistakes, dropped))


def long_published(campaign: Campaign) -> Iterator[Sensing]:
    """The oldest, which would only swell the save."""
    kept = 0
    for sensing in reversed(campaign.sensings.values()):
        if not (reveal := campaign.reveals.get(sensing.id)) or reveal.published:
            if kept >= _SUCCESSES_KEPT:
                yield sensing
            kept += len(sensing.successes) or 1


def _dropped(before: Campaign, after: Campaign) -> Iterator[Sensing]:
    """Those whose passage has gone, or is now in the GM's words. Not those that were only old."""
    for key in removed_ids(before.sensings, after.sensings):
        if not ((reveal := after.reveals.get(key)) and reveal.slots):
            yield before.sensings[key]


def _untold(campaign: Campaign, dropped: Sequence[Sensing]) -> Iterator[Pair]:
    """The pairs whose last success was in one of these, and those tracked through them."""
    for sensing in dropped:
        later = (each for each in campaign.sensings.values() if each.id > sensing.id)
        again = (each for each in later if each.observer == sensing.observer)
        targets = {success.target for success in sensing.successes}
        targets -= {success.target for each in again for success in each.successes}
        for key in ((sensing.observer, target) for target in targets):
            yield from filter(None, (campaign.pair(*key), followed(campaign).get(key)))


def _mistakes(before: Campaign, after: Campaign) -> Iterator[Mistake]:
    for was, now in ((before.entries, after.entries), (before.spells, after.spells)):
        for key in differing_ids(was, now):
            match was.get(key), now.get(key):
                case Caster() as old, Caster() as new if old.art != new.art:
                    yield Mistake(key)
                case Item() as item, Item() as edited:
                    for power, mended in zip(item.powers, edited.powers, strict=False):
                        if _has_another_element(power, mended):
                            yield Mistake((power.name, None), power.element)
                case Source() as source, Source() as other if _has_another_element(source, other):
                    yield Mistake(key, source.element)
                # Once time has passed, it is a new casting.
                case Spell() as spell, Spell() as recast if spell.cast_at == recast.cast_at:
                    if _has_another_element(spell, recast):
                        yield Mistake((spell.name, spell.caster), spell.element)


def _has_another_element(old: Source | Spell | Power, new: Source | Spell | Power) -> bool:
    return (old.name, old.rank) == (new.name, new.rank) and old.element != new.element


def _at_other_ranges(before: Campaign, after: Campaign) -> Iterator[Pair]:
    @cache
    def site(entry: int) -> int:
        """All who stand in one place with no distances of their own have the same ranges."""
        nodes = chain(before, entry)
        return next(node for node in nodes if node in records(before) or node in places(before))

    @cache
    def has_changed(*ends: int) -> bool:
        sides = (side for side in (before, after) if all(end in side.entries for end in ends))
        ranges = [range_between(side, *ends) for side in sides]
        return len(ranges) < 2 or ranges_differ(*ranges)

    sensed = (pair for pair in after.pairs.values() if pair.signal and pair.id in before.pairs)
    return (pair for pair in sensed if has_changed(site(pair.observer), site(pair.target)))


def ranges_differ(was: Range | None, now: Range | None) -> bool:
    return (was and (was.length, was.bearing)) != (now and (now.length, now.bearing))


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
