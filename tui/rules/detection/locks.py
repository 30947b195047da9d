"""What a fumble locks, and what lifts the lock."""

from collections.abc import Sequence

from tui.copying import replace
from tui.rules.campaign import Campaign, derived
from tui.rules.change import Change, Event, happened
from tui.rules.detection.magic import Magic, auras
from tui.rules.indexes import Selection, aspect, selected
from tui.rules.records import Caster, Pair, Thing
from tui.rules.world import is_magician

_NO_LOCKS: frozenset[int] = frozenset()
_arts = aspect("entries", lambda entry: (isinstance(entry, Caster) and entry.art) or None)


class LockLifted(Event, frozen=True):
    pair: Pair


def lock_for(observer: Caster, target: Thing, counted: Sequence[Magic]) -> tuple[int, int]:
    """Who a fumble locks the observer out of, and the rank that the lock stores."""
    if not counted:
        return target.id, 0
    loudest = counted[0]
    if is_magician(target) or loudest.caster is None or loudest.caster == observer.id:
        return target.id, loudest.rank
    return loudest.caster, loudest.rank


locked_pairs: Selection[Pair] = selected("pairs", lambda pair: pair.lock is not None)


def lift(campaign: Campaign, pairs: Sequence[Pair]) -> Change:
    lifted = [replace(pair, lock=None, lock_with=None) for pair in pairs]
    return happened(campaign.put(*lifted), *map(LockLifted, lifted))


def locks_of(campaign: Campaign, observer: Caster) -> frozenset[int]:
    """The entries that an observer is locked out of."""
    return locks_in_force(campaign).get(observer.id, _NO_LOCKS)


@derived(auras, locked_pairs, _arts)
def outgrown_locks(campaign: Campaign) -> list[Pair]:
    """A lock on what is no caster lifts when it grows louder, or with its spell's caster."""
    locks = _locks_by_observer(campaign)

    def is_outgrown(pair: Pair) -> bool:
        if pair.lock_with and pair.lock_with not in locks[pair.observer]:
            return True
        if is_magician(target := campaign.get(pair.target, Thing)):
            return False
        heard = unhidden(auras(campaign).active(target), locks[pair.observer])
        return bool(heard) and heard[0].rank > (pair.lock or 0)

    return list(filter(is_outgrown, locked_pairs(campaign)))


@derived(locked_pairs)
def _locks_by_observer(campaign: Campaign) -> dict[int, frozenset[int]]:
    targets: dict[int, list[int]] = {}
    for pair in locked_pairs(campaign):
        targets.setdefault(pair.observer, []).append(pair.target)
    return {observer: frozenset(locked) for observer, locked in targets.items()}


@derived(outgrown_locks)
def locks_in_force(campaign: Campaign) -> dict[int, frozenset[int]]:
    locks = dict(_locks_by_observer(campaign))
    for pair in outgrown_locks(campaign):
        locks[pair.observer] -= {pair.target}
    return locks


def locks_broken_by(campaign: Campaign, caster: Caster, rank: int) -> list[Pair]:
    return [
        pair
        for pair in locked_pairs(campaign)
        if pair.target == caster.id and rank > (pair.lock or 0)
    ]


def unhidden(active: Sequence[Magic], locked: frozenset[int]) -> Sequence[Magic]:
    """Active magic, less the works of those whom the observer is locked out of."""
    return tuple(m for m in active if m.caster not in locked and m.maker not in locked)
