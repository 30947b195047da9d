"""A chance or a roll, explained to the GM."""

from typing import Any

from tui.rules.campaign import Campaign
from tui.rules.detection.chance import Odds
from tui.rules.detection.checks import Check
from tui.rules.detection.due import Due
from tui.rules.detection.roll import Outcome
from tui.rules.records import Entry


def percent(chance: int | None) -> str:
    return "·" if chance is None else f"{chance}%"


def arrow(observer: Entry, target: Entry) -> str:
    return f"{observer.name} → {target.name}"


def working(observer: Entry, target: Entry, odds: Odds, with_range: bool = True) -> str:
    if not odds.range:
        return f"{arrow(observer, target)}: no chance. {odds.reason}"
    (label, skill), *modifiers = odds.modifiers
    terms = "".join(f" {value:+} {label}" for label, value in modifiers)
    reach = f" ({odds.range.length}, {odds.range.origin})" if with_range else ""
    return f"{arrow(observer, target)} {odds.chance}% = {skill} {label}{terms}{reach}"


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
    return "first look" if due.reason == "first" else "chance rose"


def odds_facts(odds: Odds) -> dict[str, Any]:
    modifiers = [{"label": label, "value": value} for label, value in odds.modifiers]
    return {"chance": odds.chance, "modifiers": modifiers}


def check_facts(check: Check) -> dict[str, Any]:
    outcome = check.outcome
    return {
        "observer": check.observer.name,
        "target": check.target.name,
        "chance": outcome.chance,
        "roll": outcome.roll,
        "result": outcome.result,
        "margin": outcome.margin,
        "details": list(outcome.details),
    }
