"""Rolling and skipping checks, and what they leave: who senses whom, and a fumble's lock."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from tui import units
from tui.copying import replace
from tui.rules.campaign import Campaign, derived
from tui.rules.change import Change, Disallowed, Event, Inapplicable, Objection, happened, ticked
from tui.rules.detection import chance
from tui.rules.detection.acquaintance import followed
from tui.rules.detection.chance import Odds, cannot_sense
from tui.rules.detection.due import Due, DueChecks, now_senses, shared_places
from tui.rules.detection.locks import lock_for
from tui.rules.detection.magic import Magic, auras
from tui.rules.detection.queue import due_queue
from tui.rules.detection.roll import Outcome, judge
from tui.rules.detection.senses import senses
from tui.rules.dice import Dice
from tui.rules.records import Caster, Item, Pair, Place, Signal, Thing
from tui.rules.rulings import rulings
from tui.rules.sensings import Trend
from tui.rules.world import all_of, every, loads
from tui.rulings import Rulings

_OBSERVERS_OWN = ("skill", "known", "other-art", "gm")  # These say nothing of the target.


class Check(Struct, frozen=True, gc=False):
    observer: Caster
    target: Thing
    odds: Odds
    outcome: Outcome
    sensed_before: bool = False
    trend: Trend | None = None  # Of a tracked target, since the last success.
    locked_out_of: int | None = None


class Checked(Event, frozen=True):
    check: Check
    asked: bool  # Rather than prompted, so it costs an action and always gets an answer.


class Scanned(Event, frozen=True):
    observer: Caster
    roll: int
    checks: Sequence[Check]


class AskedInVain(Event, frozen=True):
    """A player asked for a check that had no chance. They must not be able to tell."""

    observer: Caster
    reason: Objection


class OwnDueRolled(Event, frozen=True):
    """One roll against all that was due for one observer."""

    observer: Caster
    roll: int
    checks: Sequence[Check]


class DueRolled(Event, frozen=True):
    checks: Sequence[Check]
    any_due: bool


class Skipped(Event, frozen=True):
    pairs: Sequence[tuple[Caster, Thing, Odds]]
    potent: Sequence[Due] = ()  # Those among them that were due for potent magic.


class NothingDue(Inapplicable, frozen=True):
    observer: Caster


class NotAsked(Inapplicable, frozen=True):
    """A player character's check has no chance, and the line does not say that they asked."""

    reason: Objection


def check(
    campaign: Campaign, dice: Dice, observer: Caster, target: Thing, modifier: int, asked: bool
) -> Change:
    if reason := cannot_sense(observer):
        raise Disallowed(reason)
    odds = senses(campaign).odds(observer, target)
    if odds.reason and observer.pc and asked:
        return happened(campaign, AskedInVain(observer, odds.reason))
    if odds.reason:
        raise Disallowed(NotAsked(odds.reason) if observer.pc else odds.reason)
    asked = asked or not DueChecks(campaign).is_due(observer, target)
    checks = _judged(campaign, observer, [(target, odds.modified(modifier))], dice.roll(100))
    return happened(_recorded(campaign, checks, modifier), Checked(checks[0], asked))


def scan(campaign: Campaign, dice: Dice, observer: Caster, modifier: int) -> Change:
    """One roll against everything that has a chance."""
    if reason := cannot_sense(observer):
        raise Disallowed(reason)
    now, roll = senses(campaign), dice.roll(100)
    found = now.sweep(observer, now.targets, alone=True)
    every_one = ((target, (own + rest).modified(modifier)) for target, own, rest, _ in found)
    targets = [(target, odds) for target, odds in every_one if (odds.chance or 0) > 0]
    checks = _judged(campaign, observer, targets, roll)
    return happened(_recorded(campaign, checks, modifier), Scanned(observer, roll, checks))


def check_due(campaign: Campaign, dice: Dice, observer: Caster, modifier: int) -> Change:
    """One roll against all of the observer's due targets."""
    if reason := cannot_sense(observer):
        raise Disallowed(reason)
    if not (dues := due_queue(campaign).checks(observer)):
        raise Disallowed(NothingDue(observer))
    targets, roll = [(due.target, due.odds.modified(modifier)) for due in dues], dice.roll(100)
    checks = _judged(campaign, observer, targets, roll)
    return happened(_recorded(campaign, checks, modifier), OwnDueRolled(observer, roll, checks))


def roll_due(campaign: Campaign, dice: Dice, players_too: bool) -> Change:
    """Roll each due check in turn. One fumble can change or cancel that observer's later ones."""
    dues, fumbles, ruled = due_queue(campaign).checks(), _Fumbles(campaign), rulings(campaign)
    checks = []
    for due in dues if players_too else (due for due in dues if not due.observer.pc):
        if ((odds := fumbles.odds_now(due)).chance or 0) > 0:
            check = _check(campaign, ruled, due.observer, due.target, odds, dice.roll(100))
            if check.outcome.result == "fumble":
                fumbles.note(check := _locking(check))
            checks.append(check)
    after = _recorded(campaign, checks) if checks else campaign
    return happened(after, DueRolled(checks, any_due=bool(dues)))


def skip(campaign: Campaign, observer: Caster, target: Thing) -> Change:
    odds = senses(campaign).odds(observer, target)
    if odds.reason:
        raise Disallowed(odds.reason)
    return _skipped(campaign, Skipped([(observer, target, odds)]))


def skip_due(campaign: Campaign, observer: Caster | None, npcs_only: bool = False) -> Change:
    """All of one observer's due checks or, with None, everyone's."""
    dues = [d for d in due_queue(campaign).checks(observer) if not (npcs_only and d.observer.pc)]
    pairs = [(due.observer, due.target, due.odds) for due in dues]
    return _skipped(campaign, Skipped(pairs, [due for due in dues if due.cause]))


def _skipped(campaign: Campaign, event: Skipped) -> Change:
    if event.pairs:
        campaign = ticked(campaign)
    return happened(campaign.put(*_after_attempts(campaign, event.pairs)), event)


def _judged(
    campaign: Campaign, observer: Caster, targets: list[tuple[Thing, Odds]], roll: int
) -> list[Check]:
    """One roll against each target. A fumble locks only the best chance that it fumbled."""
    ruled = rulings(campaign)
    checks = [_check(campaign, ruled, observer, target, odds, roll) for target, odds in targets]
    if fumbles := [check for check in checks if check.outcome.result == "fumble"]:
        worst = max(fumbles, key=lambda check: check.outcome.chance)
        checks[checks.index(worst)] = _locking(worst)
    return checks


def _check(
    campaign: Campaign, ruled: Rulings, observer: Caster, target: Thing, odds: Odds, roll: int
) -> Check:
    outcome, pair = judge(ruled, odds.chance or 0, roll), campaign.pair(observer.id, target.id)
    tracked = followed(campaign).get((observer.id, target.id)) if outcome.succeeded else None
    trend = None
    if tracked and pair.trail:
        trend = _trend(pair.signal, _signal(odds))
    elif tracked:  # It is what the target carries that is being followed.
        trend = _trend(tracked.signal, _own_signal(campaign, tracked))
    return Check(observer, target, odds, outcome, now_senses(campaign, pair), trend)


def _locking(fumble: Check) -> Check:
    locked, _ = lock_for(fumble.observer, fumble.target, fumble.odds.magic)
    return replace(fumble, locked_out_of=locked)


def _signal(odds: Odds) -> Signal:
    assert odds.range
    strength = sum([each.value for each in odds.modifiers if each.kind not in _OBSERVERS_OWN])
    return Signal(strength, odds.range.length)


def _own_signal(campaign: Campaign, tracked: Pair) -> Signal | None:
    """A carried item's, without its bearer's runes and spells."""
    ends = campaign.get(tracked.observer, Caster), campaign.get(tracked.target, Thing)
    return None if (odds := senses(campaign).odds(*ends)).reason else _signal(odds)


def _trend(earlier: Signal | None, later: Signal | None) -> Trend | None:
    """Where the modifiers are as they were, nearer is stronger."""
    if not (earlier and later):
        return None
    then, now = ((s.strength, -units.microns(s.length)) for s in (earlier, later))
    return "stronger" if now > then else "fainter" if now < then else "steady"


def _recorded(campaign: Campaign, checks: list[Check], modifier: int = 0) -> Campaign:
    campaign, pairs = ticked(campaign), []
    attempts = ((check.observer, check.target, check.odds) for check in checks)
    for check, pair in zip(checks, _after_attempts(campaign, attempts, modifier), strict=True):
        if check.outcome.succeeded:
            signal = _signal(check.odds) if check.observer.pc else None
            pair = replace(pair, sensed=pair.tick, signal=signal)
        pairs.append(pair)
    campaign = campaign.put(*pairs)
    campaign = campaign.put(*_trails_through_bearers(campaign, pairs))
    fumbles = _Fumbles(campaign)
    return campaign.put(
        *[p for check in checks if check.locked_out_of for p in fumbles.note(check)]
    )


def _trails_through_bearers(campaign: Campaign, rolled: Sequence[Pair]) -> Iterator[Pair]:
    """A tracked item keeps the last signal, as its next bearer may be someone else."""
    for pair in rolled if (trails := followed(campaign)) else ():
        tracked = trails.get((pair.observer, pair.target))
        if tracked and tracked.target != pair.target and pair.sensed == campaign.now.tick:
            yield replace(tracked, signal=_own_signal(campaign, tracked))


def _after_attempts(
    campaign: Campaign, attempts: Iterable[tuple[Caster, Thing, Odds]], modifier: int = 0
) -> Iterator[Pair]:
    """Each pair after its roll or skip. The GM's own `modifier` is not remembered."""
    tick, may_meet = campaign.now.tick, _any_place_is_busy(campaign)
    for observer, target, odds in attempts:
        pair = campaign.pair(observer.id, target.id)
        yield replace(
            pair,
            tick=tick,
            chance=(odds.chance or 0) - modifier,
            length=odds.range.length if observer.pc and odds.range else "",
            met=_meetings(campaign, pair) if may_meet else pair.met,
        )


def _meetings(campaign: Campaign, pair: Pair) -> tuple[tuple[int, int], ...]:
    """With a first one, now, in each busy place that holds both."""
    met = dict(pair.met)
    for place in shared_places(campaign, pair):
        if place.busy:
            met.setdefault(place.id, campaign.now.clock)
    return tuple(met.items())


@derived(all_of(Place))
def _any_place_is_busy(campaign: Campaign) -> bool:
    return any(place.busy for place in every(campaign, Place))


def after_fumble(
    campaign: Campaign, observer: Caster, target: Thing, magic: Sequence[Magic]
) -> list[Pair]:
    """The pairs that a fumble changes. `magic` is what counted for the chance."""
    holder, rank = lock_for(observer, target, magic)
    locked = replace(campaign.pair(observer.id, holder), sensed=0, lock=rank)
    # The lock is on one entry, but what was fumbled may still be there to give itself away.
    others = (*[target] * (holder != target.id), *_bearing(campaign, target, magic))
    if not others:
        return [locked]
    pairs, after = [locked], campaign.put(locked)
    for thing in others:
        pair = replace(campaign.pair(observer.id, thing.id), sensed=0)
        if (left := chance.odds(after, observer, thing)).modifiers:
            pair = replace(pair, lock=left.magic[0].rank if left.magic else 0, lock_with=holder)
        pairs.append(pair)
    return pairs


def _bearing(campaign: Campaign, target: Thing, magic: Sequence[Magic]) -> list[Item]:
    """The items that the target carries, and that have the loudest of that magic."""
    carried = loads(campaign).get(target.id, ()) if magic else ()
    return [item for item in carried if magic[0] in auras(campaign).active(item)]


class _Fumbles:
    """The fumbles of one command, so far.

    Each fumbler has a campaign with only their own pairs, as the whole table is slow to copy.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._pairs_by_observer: dict[int, dict[int, Pair]] = {}
        self._own_campaigns: dict[int, Campaign] = {}
        self._hidden: dict[int, set[int]] = {}

    def note(self, check: Check) -> list[Pair]:
        """Gives the pairs that a check which locks has changed."""
        own = self._own_campaign(check.observer)
        pairs = after_fumble(own, check.observer, check.target, check.odds.magic)
        self._own_campaigns[check.observer.id] = own.put(*pairs)
        hidden = auras(self._campaign).hidden_by(pair.target for pair in pairs)
        self._hidden.setdefault(check.observer.id, set()).update(hidden)
        return pairs

    def odds_now(self, due: Due) -> Odds:
        if due.target.id not in self._hidden.get(due.observer.id, ()):
            return due.odds
        return chance.odds(self._own_campaign(due.observer), due.observer, due.target)

    def _own_campaign(self, observer: Caster) -> Campaign:
        if not self._own_campaigns:
            for key, pair in self._campaign.pairs.items():
                self._pairs_by_observer.setdefault(pair.observer, {})[key] = pair
        pairs = self._pairs_by_observer.get(observer.id, {})
        return self._own_campaigns.get(observer.id) or replace(self._campaign, pairs=pairs)
