"""What a roll or a skip leaves behind: who senses whom, and who is locked out."""

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import Odds, senses
from tui.rules.detection.due import Due
from tui.rules.detection.locks import lock_for
from tui.rules.detection.roll import Outcome, judge
from tui.rules.dice import Dice
from tui.rules.records import Caster, Pair, Thing
from tui.rules.rulings import rulings


class Check(Struct, frozen=True):
    observer: Caster
    target: Thing
    odds: Odds
    outcome: Outcome
    locked_out_of: int | None = None


def after_attempt(campaign: Campaign, observer: Caster, target: Thing, chance: int) -> Pair:
    """The pair after a roll or skip at `chance`, which leaves out the GM's own modifier."""
    return replace(campaign.pair(observer.id, target.id), tick=campaign.now.tick, chance=chance)


def judged(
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


def recorded(campaign: Campaign, checks: list[Check], modifier: int = 0) -> Campaign:
    pairs = []
    for check in checks:
        pair = after_attempt(
            campaign, check.observer, check.target, check.outcome.chance - modifier
        )
        pairs.append(replace(pair, sensed=pair.tick) if check.outcome.succeeded else pair)
    campaign = campaign.put(*pairs)
    for check in checks:
        if check.locked_out_of:
            campaign = _locked(campaign, check)
    return campaign


def _locked(campaign: Campaign, check: Check) -> Campaign:
    observer, target = check.observer, check.target
    holder, rank = lock_for(observer, target, check.odds.magic)
    campaign = campaign.put(replace(campaign.pair(observer.id, holder), sensed=0, lock=rank))
    pair = replace(campaign.pair(observer.id, target.id), sensed=0)
    if holder != target.id and (left := senses(campaign).odds(observer, target)).modifiers:
        # The lock is on a spell's caster, but what was fumbled has other magic to give it away.
        pair = replace(pair, lock=left.magic[0].rank if left.magic else 0, lock_with=holder)
    return campaign.put(pair)


def rolled(campaign: Campaign, dues: list[Due], dice: Dice) -> tuple[Campaign, list[Check]]:
    """Roll each due check in turn. One fumble can change or cancel that observer's later ones."""
    checks: list[Check] = []
    since_fumble: dict[int, Campaign] = {}
    for due in dues:
        observer, odds = due.observer, due.odds
        if observer.id in since_fumble:
            odds = senses(since_fumble[observer.id]).odds(observer, due.target)
        if (odds.chance or 0) > 0:
            checks += judged(campaign, observer, [(due.target, odds)], dice.roll(100))
            if checks[-1].locked_out_of:
                since_fumble[observer.id] = _locked(
                    since_fumble.get(observer.id, campaign), checks[-1]
                )
    return recorded(campaign, checks), checks
