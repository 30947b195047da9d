"""The pairs whose checks may differ between two campaigns, so that the rest need no second look.

It may name too many, and never too few. A test holds that over random games.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign, difference
from tui.rules.detection.due import DueChecks
from tui.rules.detection.locks import locks_in_force
from tui.rules.detection.magic import auras
from tui.rules.detection.ranges import terrain
from tui.rules.detection.relevance import ON_AURAS, ON_NO_CHECK
from tui.rules.detection.senses import senses
from tui.rules.indexes import Selection, selected
from tui.rules.records import ID_SPAN, Caster, Entry, Pair, Place, Thing
from tui.rules.rulings import rulings
from tui.rules.tables import differing_ids
from tui.rules.world import chain, loads, party, places

K = TypeVar("K")


class Touched(Struct, frozen=True):
    observers: set[int]  # With all of their targets,
    targets: set[int]  # with all of their observers,
    pairs: dict[int, set[int]]  # and an observer with some targets.

    def watches(
        self, campaign: Campaign, targets: Sequence[Thing]
    ) -> Iterator[tuple[Caster, Sequence[Thing]]]:
        """Each observer, with those of `targets` that they watch and that are touched."""
        rule = DueChecks(campaign)
        for_pcs, for_npcs = rule.watched(targets)
        all_by_pc = {True: for_pcs, False: for_npcs}
        touched_by_pc = {pc: [t for t in all_by_pc[pc] if t.id in self.targets] for pc in all_by_pc}
        ids_by_pc = {pc: {t.id: t for t in all_by_pc[pc]} for pc in all_by_pc if self.pairs}
        for observer in senses(campaign).observers:
            watched: Sequence[Thing] = touched_by_pc[observer.pc]
            if observer.id in self.observers:
                watched = all_by_pc[observer.pc]
            elif singles := self.pairs.get(observer.id):
                by_id = ids_by_pc[observer.pc]
                watched = [*watched, *(by_id[t] for t in singles - self.targets if t in by_id)]
            if watched:
                yield observer, watched


def everything(*campaigns: Campaign) -> Touched:
    ids = {thing.id for campaign in campaigns for thing in senses(campaign).roster}
    return Touched(ids, ids, {})


def touched(old: Campaign, new: Campaign) -> Touched:
    ruled = _differing(rulings(old).changed, rulings(new).changed)
    if ruled - ON_NO_CHECK - ON_AURAS or bool(party(old)) != bool(party(new)):
        return everything(old, new)
    changes = difference(old, replace(old, entries=new.entries, distances=new.distances))
    edited = {key: (old.entries.get(key), now) for key, now in changes.get("entries", {}).items()}
    moved = {key for key, (was, now) in edited.items() if _matters(was, now, Thing)}
    edited_places = {key for key, (was, now) in edited.items() if _matters(was, now, Place)}
    if edited_places or "distances" in changes:
        moved |= _with_other_ranges(old, new, edited_places, list(changes.get("distances", ())))
    targets = moved | auras(old).differences(auras(new))
    observers = moved | _differing(locks_in_force(old), locks_in_force(new))
    pair_ids = _tuned_meanwhile(old, new)
    if old.now.scene_tick == new.now.scene_tick:
        pair_ids += differing_ids(old.pairs, new.pairs)
    else:
        # Most who rolled in a scene rolled for all that they watch.
        observers |= {key // ID_SPAN for table in (old.pairs, new.pairs) for key in table}
        targets |= auras(new).with_magic_since(min(old.now.scene_tick, new.now.scene_tick))
    # What is carried goes where its bearer goes, and is sensed only when the bearer is not.
    targets |= {item.id for c in (old, new) for t in targets for item in loads(c).get(t, ())}
    pairs: dict[int, set[int]] = defaultdict(set)
    for key in pair_ids:
        pairs[key // ID_SPAN].add(key % ID_SPAN)
    return Touched(observers, targets, pairs)


def _differing(old: Mapping[K, object], new: Mapping[K, object]) -> set[K]:
    return set() if old is new else {k for k in old.keys() | new.keys() if old.get(k) != new.get(k)}


def _matters(was: Entry | None, now: Entry | None, kind: type[Entry]) -> bool:
    """Whether an entry of that kind has changed in more than what it is called."""
    if not (was and now):
        return isinstance(was or now, kind)
    relabelled = replace(was, name=now.name, notes=now.notes, called=now.called)
    return (isinstance(was, kind) or isinstance(now, kind)) and relabelled != now


def _with_other_ranges(
    old: Campaign, new: Campaign, edited_places: set[int], distance_ids: list[int]
) -> set[int]:
    """Enough things that every pair whose range has changed has one of them at an end."""
    records = [c.distances[key] for c in (old, new) for key in distance_ids if key in c.distances]
    chains = {thing.id: chain(new, thing.id) for thing in senses(new).targets}
    held = set[int]().union(*chains.values())
    joins = ({record.start, record.end} for record in records)
    shifted = {end for ends in joins if ends <= held for end in ends}
    was, now, all_places = terrain(old), terrain(new), places(new)
    in_use = [all_places[node] for node in held if node in all_places]
    shifted |= {place.id for place in in_use if was.position(place.id) != now.position(place.id)}
    # A spot on a road hangs on the places at its ends, and on what joins them.
    altered = edited_places | {place.id for place in in_use if place.road}
    found: set[int] = set()
    alike: dict[frozenset[int], set[int]] = defaultdict(set)
    for thing, nodes in chains.items():
        if altered.isdisjoint(nodes):
            alike[frozenset(shifted.intersection(nodes))].add(thing)
        else:
            found.add(thing)
    # Those who were shifted together keep their ranges to each other, so one lot can be left out.
    return found.union(*sorted(alike.values(), key=len)[:-1])


_met_in_busy_places: Selection[Pair] = selected("pairs", lambda pair: pair.met)


def _tuned_meanwhile(old: Campaign, new: Campaign) -> list[int]:
    """The pairs for which a busy place's day ends between the two clocks."""
    if old.now.clock == new.now.clock:
        return []
    start, end = sorted(c.now.clock - rulings(new).tune_after for c in (old, new))
    return [p.id for p in _met_in_busy_places(new) for _, at in p.met if start < at <= end]
