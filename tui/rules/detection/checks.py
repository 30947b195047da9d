"""Rolling and skipping checks, and what they leave: who senses whom, and a fumble's lock."""

from collections.abc import Sequence

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Inapplicable, Objection, happened, ticked
from tui.rules.detection.chance import Odds, cannot_sense
from tui.rules.detection.due import Due, DueChecks, by_urgency
from tui.rules.detection.locks import lock_for
from tui.rules.detection.roll import Outcome, judge
from tui.rules.detection.senses import senses
from tui.rules.dice import Dice
from tui.rules.records import Caster, Pair, Thing
from tui.rules.rulings import rulings


class Check(Struct, frozen=True):
    observer: Caster
    target: Thing
    odds: Odds
    outcome: Outcome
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


class DueRolled(Event, frozen=True):
    checks: Sequence[Check]
    any_due: bool


class Skipped(Event, frozen=True):
    pairs: Sequence[tuple[Caster, Thing, Odds]]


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
    found = ((target, now.odds(observer, target).modified(modifier)) for target in now.targets)
    targets = [
        (t, odds) for t, odds in found if (odds.chance or 0) > 0 and now.stands_alone(observer, t)
    ]
    checks = _judged(campaign, observer, targets, roll)
    return happened(_recorded(campaign, checks, modifier), Scanned(observer, roll, checks))


def roll_due(campaign: Campaign, dice: Dice, players_too: bool) -> Change:
    """Roll each due check in turn. One fumble can change or cancel that observer's later ones."""
    dues = sorted(DueChecks(campaign), key=by_urgency)
    checks: list[Check] = []
    since_fumble: dict[int, Campaign] = {}
    for due in (due for due in dues if players_too or not due.observer.pc):
        observer, odds = due.observer, due.odds
        if observer.id in since_fumble:
            odds = senses(since_fumble[observer.id]).odds(observer, due.target)
        if (odds.chance or 0) > 0:
            checks += _judged(campaign, observer, [(due.target, odds)], dice.roll(100))
            if checks[-1].locked_out_of:
                so_far = since_fumble.get(observer.id, campaign)
                since_fumble[observer.id] = _locked_by_fumble(so_far, checks[-1])
    after = _recorded(campaign, checks) if checks else campaign
    return happened(after, DueRolled(checks, any_due=bool(dues)))


def skip(campaign: Campaign, observer: Caster, target: Thing) -> Change:
    odds = senses(campaign).odds(observer, target)
    if odds.reason:
        raise Disallowed(odds.reason)
    return _skipped(campaign, [(observer, target, odds)])


def skip_due(campaign: Campaign, observer: Caster | None) -> Change:
    """All of one observer's due checks or, with None, everyone's."""
    dues: list[Due] = [due for due in DueChecks(campaign) if observer in (None, due.observer)]
    return _skipped(campaign, [(due.observer, due.target, due.odds) for due in dues])


def _skipped(campaign: Campaign, pairs: list[tuple[Caster, Thing, Odds]]) -> Change:
    if pairs:
        campaign = ticked(campaign)
    attempts = (_after_attempt(campaign, o, t, odds.chance or 0) for o, t, odds in pairs)
    return happened(campaign.put(*attempts), Skipped(pairs))


def _after_attempt(campaign: Campaign, observer: Caster, target: Thing, chance: int) -> Pair:
    """The pair after a roll or skip at `chance`, which leaves out the GM's own modifier."""
    return replace(campaign.pair(observer.id, target.id), tick=campaign.now.tick, chance=chance)


def _judged(
    campaign: Campaign, observer: Caster, targets: list[tuple[Thing, Odds]], roll: int
) -> list[Check]:
    """One roll against each target. A fumble locks only the best chance that it fumbled."""
    ruled = rulings(campaign)
    checks = [Check(observer, t, odds, judge(ruled, odds.chance or 0, roll)) for t, odds in targets]
    if fumbles := [check for check in checks if check.outcome.result == "fumble"]:
        worst = max(fumbles, key=lambda check: check.outcome.chance)
        locked = lock_for(observer, worst.target, worst.odds.magic)[0]
        checks[checks.index(worst)] = replace(worst, locked_out_of=locked)
    return checks


def _recorded(campaign: Campaign, checks: list[Check], modifier: int = 0) -> Campaign:
    campaign, pairs = ticked(campaign), []
    for check in checks:
        pair = _after_attempt(
            campaign, check.observer, check.target, check.outcome.chance - modifier
        )
        pairs.append(replace(pair, sensed=pair.tick) if check.outcome.succeeded else pair)
    campaign = campaign.put(*pairs)
    for check in checks:
        if check.locked_out_of:
            campaign = _locked_by_fumble(campaign, check)
    return campaign


def _locked_by_fumble(campaign: Campaign, check: Check) -> Campaign:
    observer, target = check.observer, check.target
    holder, rank = lock_for(observer, target, check.odds.magic)
    campaign = campaign.put(replace(campaign.pair(observer.id, holder), sensed=0, lock=rank))
    pair = replace(campaign.pair(observer.id, target.id), sensed=0)
    if holder != target.id and (left := senses(campaign).odds(observer, target)).modifiers:
        # The lock is on a spell's caster, but what was fumbled has other magic to give it away.
        pair = replace(pair, lock=left.magic[0].rank if left.magic else 0, lock_with=holder)
    return campaign.put(pair)
