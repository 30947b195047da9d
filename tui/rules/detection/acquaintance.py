"""How an observer stands to a target: known, tuned out, locked out or tracked."""

from tui.copying import replace
from tui.rules.campaign import Campaign, derived
from tui.rules.change import Change, Disallowed, Event, Inapplicable, happened
from tui.rules.detection.chance import NoChance
from tui.rules.detection.due import DueChecks
from tui.rules.detection.locks import lift
from tui.rules.detection.senses import senses
from tui.rules.indexes import Selection, selected
from tui.rules.records import Caster, Pair, Thing
from tui.rules.world import bearers, loads

_TRAIL_LENGTH = 12


class KnownSet(Event, frozen=True):
    observer: Caster
    target: Thing
    known: bool
    both_ways: bool


class Tuned(Event, frozen=True):
    observer: Caster
    target: Thing
    out: bool
    still_due: bool


class TrackingSet(Event, frozen=True):
    observer: Caster
    target: Thing
    tracking: bool


class CannotKnowBack(Inapplicable, frozen=True):
    target: Thing


class NotLockedOut(Inapplicable, frozen=True):
    observer: Caster
    target: Thing


def set_known(
    campaign: Campaign, observer: Caster, target: Thing, known: bool, both_ways: bool
) -> Change:
    pairs = [_pair(campaign, observer, target)]
    if both_ways:
        if not isinstance(target, Caster):
            raise Disallowed(CannotKnowBack(target))
        pairs.append(_pair(campaign, target, observer))
    after = _with_pairs(campaign, *(replace(pair, known=known) for pair in pairs))
    return happened(after, KnownSet(observer, target, known, both_ways))


def tune(campaign: Campaign, observer: Caster, target: Thing, out: bool) -> Change:
    """Tuning in also gives the two a fresh day in any busy place."""
    pair = _pair(campaign, observer, target)
    after = _with_pairs(campaign, replace(pair, tuned_out=out, met=pair.met if out else ()))
    still_due = out and DueChecks(after).is_due(observer, target)
    return happened(after, Tuned(observer, target, out, still_due))


def unlock(campaign: Campaign, observer: Caster, target: Thing) -> Change:
    """Lift the lock on the target, or on the caster whose works it is hidden among."""
    pair = campaign.pair(observer.id, target.id)
    if pair.lock is None:
        if not (holder := senses(campaign).odds(observer, target).locked):
            raise Disallowed(NotLockedOut(observer, target))
        pair = campaign.pair(observer.id, holder)
    return lift(campaign, [pair])


def track(campaign: Campaign, observer: Caster, target: Thing, tracking: bool) -> Change:
    pair = _pair(campaign, observer, target)
    trail = pair.trail or (senses(campaign).odds(observer, target).chance,)
    after = _with_pairs(campaign, replace(pair, trail=trail if tracking else ()))
    return happened(after, TrackingSet(observer, target, tracking))


tracked_pairs: Selection[Pair] = selected("pairs", lambda pair: pair.trail)


@derived(tracked_pairs, loads)
def followed(campaign: Campaign) -> dict[tuple[int, int], Pair]:
    """The tracked pairs, by the observer and the target or a bearer, through whom it is sensed."""
    return {
        (pair.observer, thing.id): pair
        for pair in tracked_pairs(campaign)
        for target in [campaign.get(pair.target, Thing)]
        for thing in (target, *bearers(campaign, target))
    }


def trails_extended(campaign: Campaign) -> list[Pair]:
    """The tracked pairs whose chance has changed, each with the new chance on its trail."""
    extended = []
    for pair in tracked_pairs(campaign):
        ends = campaign.get(pair.observer, Caster), campaign.get(pair.target, Thing)
        if (chance := senses(campaign).odds(*ends).chance) != pair.trail[-1]:
            extended.append(replace(pair, trail=(*pair.trail, chance)[-_TRAIL_LENGTH:]))
    return extended


def _pair(campaign: Campaign, observer: Caster, target: Thing) -> Pair:
    if observer.id == target.id:
        raise Disallowed(NoChance("own-target", observer))
    return campaign.pair(observer.id, target.id)


def _with_pairs(campaign: Campaign, *pairs: Pair) -> Campaign:
    """A pair that is as it was is not stored, since most were never stored at all."""
    return campaign.put(*(p for p in pairs if p != campaign.pair(p.observer, p.target)))
