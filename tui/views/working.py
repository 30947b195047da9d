"""A chance or a roll, explained to the GM."""

from tui.rules.campaign import Campaign
from tui.rules.detection.chance import LockedOut, Modifier, NoChance, Odds, UnknownRange
from tui.rules.detection.checks import Check
from tui.rules.detection.due import Due
from tui.rules.detection.magic import masks_in_play
from tui.rules.detection.roll import Outcome
from tui.rules.detection.terrain import Range
from tui.rules.records import Distance, Entry, Pair, Place
from tui.rules.world import is_magician
from tui.text import quoted
from tui.views.measures import length_words
from tui.views.reply import Facts, explained, explains
from tui.views.whereabouts import range_length, short_name

_NO_RANGE: Facts = {"yards": None, "bearing": None}


def percent(chance: int | None) -> str:
    return "·" if chance is None else f"{chance}%"


def arrow(observer: Entry, target: Entry) -> str:
    return f"{observer.name} → {target.name}"


def trail(pair: Pair) -> str:
    return " → ".join(map(percent, pair.trail))


def working(
    campaign: Campaign, observer: Entry, target: Entry, odds: Odds, with_range: bool = True
) -> str:
    if odds.reason:
        return f"{arrow(observer, target)}: no chance. {explained(odds.reason, campaign)}"
    skill, *modifiers = odds.modifiers
    terms = "".join(f" {each.value:+} {modifier_label(campaign, each)}" for each in modifiers)
    reach = f" ({range_words(campaign, odds.range)})" if with_range and odds.range else ""
    return f"{arrow(observer, target)} {odds.chance}% = {skill.value} skill{terms}{reach}"


def modifier_label(campaign: Campaign, modifier: Modifier) -> str:
    match modifier.kind:
        case "skill" | "known" | "obstructed" | "runes" | "mastery":
            return modifier.kind
        case "near":
            return f"within {length_words(campaign, modifier.of)}"
        case "far":
            return f"at {range_length(campaign, modifier.of)}"
        case "magic" | "mask":
            return modifier.of
        case "other-art":
            return "not a sorcerer"
        case "bare-presence":
            return "bare presence"
        case "gm":
            return "GM's modifier"


def range_words(campaign: Campaign, reach: Range) -> str:
    """The length, and what gave it."""
    length = range_length(campaign, reach.length)
    match reach.origin:
        case Distance(start=start, end=end):
            return f"{length}, {short_name(campaign, start)} to {short_name(campaign, end)}"
        case "map" | "road":
            return f"{length} {reach.bearing}".rstrip()
        case Place(wayside=True):
            return f"{length}, on the road"
        case Place(name=name):
            return f"{length}, {name}"
        case Entry(name=name):
            return f"{length}, with {name}"
    return length


@explains
def _no_chance(objection: NoChance, _: Campaign) -> str:
    name = objection.entry.name
    match objection.why:
        case "no-art":
            return f"{name} has no magic art to sense with."
        case "away":
            return f"{name} is away."
        case "own-target":
            return f"{name} cannot be their own target."
        case "material":
            return f"{name} is only a material: read it instead."
        case "no-magic":
            return f"{name} has no active magic to sense."
        case "other-art":
            return f"{name} has no active magic for another art to sense."


@explains
def _locked_out(objection: LockedOut, campaign: Campaign) -> str:
    observer, locked = objection.observer, campaign.entries[objection.holder]
    rank = campaign.pair(observer.id, locked.id).lock
    until = "attempts a spell" if is_magician(locked) else "has active magic"
    masks = " Masks do not count." if masks_in_play(campaign) else ""
    works = "" if locked.id == objection.target.id else "'s works"
    return (
        f"{observer.name} fumbled, and is locked out of {locked.name}{works} "
        f"until {locked.name} {until} above rank {rank}.{masks}"
    )


@explains
def _unknown_range(objection: UnknownRange, campaign: Campaign) -> str:
    ends = " ".join(quoted(campaign.name(place)) for place in objection.ends)
    return f"The range is unknown. Give it: distance {ends} LENGTH"


def verdict(outcome: Outcome) -> str:
    if not outcome.succeeded:
        return outcome.result
    return f"{outcome.result} by {outcome.margin}"


def result(campaign: Campaign, check: Check) -> str:
    text = f"Rolled {check.outcome.roll}: {verdict(check.outcome)}."
    if check.locked_out_of:
        text += f" {check.observer.name} is locked out of {campaign.name(check.locked_out_of)}."
    return text


def why_due(due: Due) -> str:
    if due.cause:
        return f"potent {due.cause.rank} {due.cause.name}"
    return {"first": "first look", "rose": "chance rose", "nearer": "much nearer"}[due.reason]


def odds_facts(campaign: Campaign, odds: Odds) -> Facts:
    modifiers = [
        {"label": modifier_label(campaign, each), "value": each.value} for each in odds.modifiers
    ]
    return {"chance": odds.chance, "modifiers": modifiers, **range_facts(odds.range)}


def range_facts(reach: Range | None) -> Facts:
    return {"yards": reach.yards, "bearing": reach.bearing or None} if reach else _NO_RANGE


def check_facts(check: Check) -> Facts:
    outcome = check.outcome
    return {
        "observer": check.observer.name,
        "target": check.target.name,
        "chance": outcome.chance,
        "roll": outcome.roll,
        "result": outcome.result,
        "margin": outcome.margin,
        "details": list(outcome.details),
        "trend": check.trend,
    }
