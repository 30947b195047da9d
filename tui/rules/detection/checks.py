"""What a roll or a skip leaves behind: who senses whom, and who is locked out."""

from msgspec import Struct
from msgspec.structs import replace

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


def looked(campaign: Campaign, observer: Caster, target: Thing, chance: int) -> Pair:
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
        pair = looked(campaign, check.observer, check.target, check.outcome.chance - modifier)
        pairs.append(replace(pair, sensed=pair.tick) if check.outcome.succeeded else pair)
    campaign = campaign.put(*pairs)
    fumbled: list[Pair] = []
    for check in checks:
        if check.locked_out_of:
            locked, rank = lock_for(check.observer, check.target, check.odds.magic)
            fumbled.append(replace(campaign.pair(check.observer.id, check.target.id), sensed=0))
            fumbled.append(replace(campaign.pair(check.observer.id, locked), sensed=0, lock=rank))
    return campaign.put(*fumbled)


def rolled(campaign: Campaign, dues: list[Due], dice: Dice) -> tuple[Campaign, list[Check]]:
    """Roll each due check in turn. One fumble can change or cancel that observer's later ones."""
    checks: list[Check] = []
    fumbles: dict[int, list[Check]] = {}
    since_fumble: dict[int, Campaign] = {}
    for due in dues:
        observer, odds = due.observer, due.odds
        if observer.id in since_fumble:
            odds = senses(since_fumble[observer.id]).odds(observer, due.target)
        if (odds.chance or 0) > 0:
            checks += judged(campaign, observer, [(due.target, odds)], dice.roll(100))
            if checks[-1].locked_out_of:
                fumbles.setdefault(observer.id, []).append(checks[-1])
                since_fumble[observer.id] = recorded(campaign, fumbles[observer.id])
    return recorded(campaign, checks), checks
