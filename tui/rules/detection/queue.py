"""All that is due, gathered into rolls, and the checks that a change took away unrolled.

A queue is made from the last one by looking again at only the pairs that were touched.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from operator import itemgetter
from typing import get_args

from msgspec import Struct

from tui import limits
from tui.rules.campaign import Campaign
from tui.rules.change import Disallowed, Event, Objection
from tui.rules.detection.due import Due, DueChecks, RangeWanted, Reason, loud_entries, party_side
from tui.rules.detection.senses import senses
from tui.rules.detection.touched import Touched, everything, touched
from tui.rules.records import Caster, Thing
from tui.rules.world import chain

_REASONS: tuple[Reason, ...] = get_args(Reason)


class TooManyPairs(Objection, frozen=True):
    pass


class ChecksLost(Event, frozen=True):
    checks: Sequence[Due]


class Urgency(Struct, frozen=True, order=True, gc=False):
    """The least is the most urgent. Companions sensing each other worry the GM least."""

    companions: bool
    reason: int
    age: int  # Of the potent magic, as its tick negated, so that the newest comes first.


# Shared, as ranks that hold the very same one are far quicker to compare.
_PLAIN_URGENCY = {reason: Urgency(False, index, 0) for index, reason in enumerate(_REASONS)}


class Roll(Struct, frozen=True):
    """One player character's due checks or, with no observer, those of all the NPCs."""

    observer: Caster | None
    checks: int
    best_chance: int
    most_urgent: Due


# The least is the most urgent, and then the best chance, which is negated. The target's id is last.
_Rank = tuple[Urgency, int, int]


class _Watch(Struct, frozen=True):
    """What waits for one observer, by target."""

    due: Mapping[int, _Rank]
    ranges: Mapping[int, tuple[int, int]]
    most_urgent: _Rank | None
    best_chance: int


_NOTHING = _Watch({}, {}, None, 0)


class DueQueue:
    def __init__(self, campaign: Campaign, earlier: "DueQueue | None" = None) -> None:
        self.campaign, self._rule = campaign, DueChecks(campaign)
        _require_few_enough(campaign)
        self._watches: dict[int, _Watch] = dict(earlier._watches) if earlier else {}
        self._look_again(touched(earlier.campaign, campaign) if earlier else everything(campaign))

    @cached_property
    def rolls(self) -> list[Roll]:
        """The most urgent first. Among equals, the players come before the NPCs."""
        by_roller: dict[Caster | None, list[tuple[_Rank, int]]] = {}
        for observer in self._observers():
            if top := self._watches[observer.id].most_urgent:
                tops = by_roller.setdefault(observer if observer.pc else None, [])
                tops.append((top, observer.id))
        rolls = []
        for roller, tops in sorted(by_roller.items(), key=lambda each: min(each[1])[0][0]):
            watches = [self._watches[observer_id] for _, observer_id in tops]
            checks, best = sum(len(w.due) for w in watches), max(w.best_chance for w in watches)
            (_, _, target_id), observer_id = min(tops)
            rolls.append(Roll(roller, checks, best, self.due(observer_id, target_id)))
        return rolls

    @cached_property
    def unknown_ranges(self) -> list[tuple[int, int]]:
        """Pairs of places, with the party at the first, that want a distance."""
        wanted = {ends for watch in self._watches.values() for ends in watch.ranges.values()}
        return sorted(ends for ends in wanted if ends[::-1] not in wanted or ends[0] < ends[1])

    def checks(self, observer: Caster | None = None) -> list[Due]:
        """One observer's due checks, or everyone's. The most urgent come first."""
        observers = [observer] if observer else self._observers()
        return sorted(self._checks_of(observers), key=partial(_urgency, party_side(self.campaign)))

    def pairs_of(self, roll: Roll) -> Iterator[tuple[int, int]]:
        """The ids of each observer and target in a roll, those with the most urgent check first."""
        ids = [roll.observer.id] if roll.observer else [o.id for o in self._observers() if not o.pc]
        watches = [(observer, watch) for observer in ids if (watch := self._watches[observer]).due]
        for observer, watch in sorted(watches, key=lambda each: each[1].most_urgent or ()):
            yield from ((observer, target) for _, _, target in sorted(watch.due.values()))

    def due(self, observer_id: int, target_id: int) -> Due:
        observer = self.campaign.get(observer_id, Caster)
        return next(self._rule.among(observer, [self.campaign.get(target_id, Thing)]))

    def _observers(self) -> list[Caster]:
        """Those for whom anything waits, with the player characters first."""
        found = (self.campaign.get(observer, Caster) for observer in sorted(self._watches))
        return sorted(found, key=lambda observer: not observer.pc)

    def _checks_of(self, observers: Iterable[Caster]) -> Iterator[Due]:
        targets = senses(self.campaign).targets
        order = {target.id: index for index, target in enumerate(targets)}
        for observer in observers:
            indexes = sorted(map(order.__getitem__, self._watches.get(observer.id, _NOTHING).due))
            yield from self._rule.among(observer, map(targets.__getitem__, indexes))

    def _look_again(self, changed: Touched) -> None:
        campaign = self.campaign
        again = {o.id: (o, ts) for o, ts in changed.watches(campaign, senses(campaign).targets)}
        for observer in self._watches.keys() | again.keys():
            old = self._watches.get(observer) if observer not in changed.observers else None
            singles = changed.pairs.get(observer)
            stale = changed.targets | singles if singles else changed.targets
            found = self._rule.sweep(*again[observer]) if observer in again else ()
            watch = _revised(campaign, old or _NOTHING, stale, found)
            if watch.due or watch.ranges:
                self._watches[observer] = watch
            else:
                self._watches.pop(observer, None)


_latest: list[DueQueue] = []


def due_queue(campaign: Campaign) -> DueQueue:
    """Raises Disallowed if there are too many pairs to prompt for."""
    if not _latest or _latest[0].campaign is not campaign:
        _latest[:] = [DueQueue(campaign, *_latest)]
    return _latest[0]


def _require_few_enough(campaign: Campaign) -> None:
    now = senses(campaign)
    if len(now.observers) * len(now.targets) > limits.PAIRS:
        for_pcs, for_npcs = DueChecks(campaign).watched(now.targets)
        if sum(len(for_pcs if each.pc else for_npcs) for each in now.observers) > limits.PAIRS:
            raise Disallowed(TooManyPairs())


def urgency_of(campaign: Campaign, due: Due) -> Urgency:
    return _urgency(party_side(campaign), due)


def _urgency(on_party_side: Container[int], due: Due) -> Urgency:
    companions = due.observer.pc and due.target.id in on_party_side
    if not (companions or due.cause):
        return _PLAIN_URGENCY[due.reason]
    return Urgency(companions, _REASONS.index(due.reason), -due.cause.tick if due.cause else 0)


def _revised(
    campaign: Campaign, old: _Watch, stale: set[int], found: Iterable[Due | RangeWanted]
) -> _Watch:
    """`found` takes the place of all that `old` has for the `stale` targets."""
    due, ranges, ours = {}, {}, party_side(campaign)
    for each in found:
        if isinstance(each, Due):
            due[each.target.id] = _urgency(ours, each), -each.chance, each.target.id
        else:
            ranges[each.target.id] = each.ends
    if old is not _NOTHING:
        was_due = {target: old.due[target] for target in old.due.keys() & stale}
        if due == was_due and ranges == {t: old.ranges[t] for t in old.ranges.keys() & stale}:
            return old
        due |= {target: kept for target, kept in old.due.items() if target not in stale}
        ranges |= {target: kept for target, kept in old.ranges.items() if target not in stale}
    best_chance = -min(map(itemgetter(1), due.values()), default=0)
    return _Watch(due, ranges, min(due.values(), default=None), best_chance)


def lost_checks(before: Campaign, after: Campaign) -> list[Due]:
    """The checks that were due for potent magic, or for a spell that has gone, and are no more."""
    ended = [spell for key, spell in before.spells.items() if key not in after.spells]
    bereft = {node for spell in ended for node in (spell.caster, *chain(before, spell.on))}
    if not (at_risk := loud_entries(before) | bereft):
        return []
    try:
        _require_few_enough(before)
    except Disallowed:
        return []  # Nothing was due.
    was, now = DueChecks(before), DueChecks(after)
    targets = [t for t in senses(before).targets if t.id in at_risk]
    lost = []
    for observer, watched in touched(before, after).watches(before, targets) if targets else ():
        for due in was.among(observer, watched):
            if after.pair(observer.id, due.target.id).tick > before.now.tick:
                continue  # It was rolled or skipped.
            if (due.cause or due.target.id in bereft) and not _still_due(after, now, due):
                lost.append(due)
    return lost


def _still_due(campaign: Campaign, rule: DueChecks, due: Due) -> bool:
    """A potent check must still be for magic as strong."""
    observer, target = (campaign.entries.get(end.id) for end in (due.observer, due.target))
    if not (isinstance(observer, Caster) and isinstance(target, Thing)):
        return False
    if due.cause and not rule.is_loud(target):
        return False
    later = rule.due(observer, target)
    if later and due.cause:
        return bool(later.cause and later.cause.rank >= due.cause.rank)
    return bool(later)
