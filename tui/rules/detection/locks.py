"""What a fumble locks, and what lifts the lock."""

from collections.abc import Sequence

from tui.copying import replace
from tui.rules.campaign import Campaign, derived
from tui.rules.change import Change, Event, happened
from tui.rules.detection.magic import Magic, auras
from tui.rules.records import Caster, Pair, Thing
from tui.rules.world import is_magician

_NO_LOCKS: frozenset[int] = frozenset()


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


@derived("pairs")
def locked_pairs(campaign: Campaign) -> list[Pair]:
    return [pair for pair in campaign.pairs.values() if pair.lock is not None]


def lift(campaign: Campaign, pairs: Sequence[Pair]) -> Change:
    lifted = [replace(pair, lock=None, lock_with=None) for pair in pairs]
    return happened(campaign.put(*lifted), *map(LockLifted, lifted))


def locks_of(campaign: Campaign, observer: Caster) -> frozenset[int]:
    """The entries that an observer is locked out of."""
    return _locks_in_force(campaign).get(observer.id, _NO_LOCKS)


@derived(auras, "pairs")
def _locks_in_force(campaign: Campaign) -> dict[int, frozenset[int]]:
    locks: dict[int, frozenset[int]] = {}
    for pair in locked_pairs(campaign):
        if not is_outgrown(campaign, pair):
            locks[pair.observer] = locks.get(pair.observer, _NO_LOCKS) | {pair.target}
    return locks


def locks_broken_by(campaign: Campaign, caster: Caster, rank: int) -> list[Pair]:
    return [
        pair
        for pair in locked_pairs(campaign)
        if pair.target == caster.id and rank > (pair.lock or 0)
    ]


def is_outgrown(campaign: Campaign, pair: Pair) -> bool:
    """A lock on what is no caster lifts when it grows louder, or with its spell's caster."""
    target = campaign.get(pair.target, Thing)
    if pair.lock_with and campaign.pair(pair.observer, pair.lock_with).lock is None:
        return True
    if is_magician(target):
        return False
    locked = {other.target for other in locked_pairs(campaign) if other.observer == pair.observer}
    heard = unhidden(auras(campaign).active(target), locked)
    return bool(heard) and heard[0].rank > (pair.lock or 0)


def unhidden(active: Sequence[Magic], locked: set[int] | frozenset[int]) -> list[Magic]:
    """Active magic, less the works of those whom the observer is locked out of."""
    return [magic for magic in active if magic.caster not in locked and magic.maker not in locked]
