"""What an observer can tell of a signature."""

from tui.rules.campaign import Campaign
from tui.rules.detection.ranges import range_between
from tui.rules.ledger.lineage import signature
from tui.rules.ledger.signatures import level, likeness
from tui.rules.records import Caster, CasterOrTrace, Trace
from tui.rules.rulings import rulings
from tui.rules.world import chain
from tui.units import microns


def level_gap(campaign: Campaign, observer: Caster, target: CasterOrTrace) -> int:
    own = level(campaign, observer) or 1
    return (level(campaign, target) or own) - own


def revealed(campaign: Campaign, gap: int) -> list[str]:
    ruled = rulings(campaign)
    found = ["magic"]
    for part, widest in (
        ("theme", ruled.gap_theme),
        ("signature", ruled.gap_signature),
        ("master", ruled.gap_master),
    ):
        if gap > widest:
            break
        found.append(part)
    return found


def occasion(campaign: Campaign, observer: Caster, target: CasterOrTrace) -> str | None:
    """Which of the article's three occasions allows the identification."""
    if isinstance(target, Trace) and observer.id in target.witnesses:
        return "present at the casting"
    if observer.away:
        return None
    if isinstance(target, Trace):
        there = target.at in chain(campaign, observer.at)
        return "a detection at the place" if there else None
    reach = None if target.away else range_between(campaign, observer.id, target.id)
    if reach and (
        microns(reach.length) <= microns(rulings(campaign).near_range)
        or (observer.at == target.at and not reach.measured)
    ):
        return "close to the caster"
    return None


def master_hint(campaign: Campaign, own: int, master: int) -> dict[str, str]:
    direction = "same" if master == own else "higher" if master > own else "lower"
    return {"direction": direction, "by": likeness(campaign, own, master)}


def remembered(
    campaign: Campaign, observer: Caster, number: int
) -> list[tuple[CasterOrTrace, str]]:
    """Each signature that the observer has had revealed, with its likeness, most alike first."""
    met = []
    for pair in campaign.pairs.values():
        if pair.identified and pair.observer == observer.id:
            hand = campaign.entries[pair.target]
            if isinstance(hand, CasterOrTrace) and (other := signature(campaign, hand)):
                met.append((abs(other - number), hand.id, hand, likeness(campaign, number, other)))
    return [(hand, alike) for _, _, hand, alike in sorted(met, key=lambda row: row[:2])]
