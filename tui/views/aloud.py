"""Lines to read to the table. They hold only what the observer has earned."""

from collections.abc import Sequence

from tui.rules.campaign import Campaign
from tui.rules.detection.checks import Check
from tui.rules.ledger.identify import MasterHint
from tui.rules.ledger.signatures import Likeness, theme_words
from tui.rules.records import NO_ART, SORCERY, Caster, CasterOrTrace, Item, Source, Trace
from tui.rules.rulings import rulings
from tui.rulings import Detail
from tui.text import listed

_BLANKS: dict[Detail, str] = {
    "direction": "It lies [direction?].",
    "element": "It has the feel of [element?].",
}
_ALIKE: dict[Likeness, str] = {
    "same": "the same hand as",
    "close": "much like",
    "apart": "a little like",
    "far": "nothing like",
}
_BY: dict[Likeness, str] = {"close": "a little ", "apart": "somewhat ", "far": "far ", "same": ""}


def nothing_sensed(observer: Caster) -> str:
    """The one line for a failure, a fumble and an empty scan, so none can be told from another."""
    return f"{observer.name} senses nothing new."


def sensing(campaign: Campaign, check: Check, blanks: bool) -> str:
    """With `blanks`, a detail that only the GM knows is marked; without, it is left out."""
    lines = [f"{check.observer.name} senses a magical presence."]
    for detail in check.outcome.details:
        lines.append(_detail(campaign, check, detail) or (_BLANKS[detail] if blanks else ""))
    return " ".join(filter(None, lines))


def has_blanks(campaign: Campaign, check: Check) -> bool:
    return not all(_detail(campaign, check, detail) for detail in check.outcome.details)


def _detail(campaign: Campaign, check: Check, detail: Detail) -> str:
    reach, magic, target = check.odds.range, check.odds.magic, check.target
    assert reach
    match detail:
        case "direction":
            return reach.bearing and f"It lies {reach.bearing} of here."
        case "distance":
            if reach.measured:
                return f"It is about {reach.length} away."
            return f"It is within about {reach.length}."
        case "type":
            return f"It is {_type(campaign, check)}."
        case "element":
            element = next((working.element for working in magic if working.element), "")
            return element and f"It has the feel of {element}."
        case "identity":
            name = target.called or target.name
            if magic and not isinstance(target, Source):
                return f"You know it for {name}, with {magic[0].name} at work."
            return f"You know it for {name}."
    return f"Its power is {_potency(campaign, check)}."


def _type(campaign: Campaign, check: Check) -> str:
    target, magic = check.target, check.odds.magic
    if isinstance(target, Source):
        return "a source of power"
    if isinstance(target, Item):
        return "an enchanted object"
    if isinstance(target, Caster) and target.art == SORCERY:
        return "a sorcerer"
    art = campaign.get(magic[0].caster, Caster).art if magic[0].caster else NO_ART
    return "an enchantment" if art == NO_ART else f"a working of {art}"


def _potency(campaign: Campaign, check: Check) -> str:
    ruled, target = rulings(campaign), check.target
    rank = check.odds.magic[0].rank if check.odds.magic else 0
    if not rank and isinstance(target, Caster):
        return "a master's, at rest" if target.skill >= ruled.mastery_at else "at rest"
    if rank <= ruled.quiet_rank:
        return "slight" if rank else "at rest"
    return "strong" if rank <= 2 * ruled.quiet_rank else "immense"


def feel(campaign: Campaign, signature: int, with_number: bool = False) -> str:
    """A signature's theme in words. The number is added only if the GM shows numbers."""
    words = theme_words(campaign, signature)
    text = f"{words['quality']} and {words['mood']}, in {words['colour']} {words['pattern']}"
    shown = with_number and rulings(campaign).numbers == "shown"
    return f"{text} ({signature})" if shown else text


def likenesses(others: Sequence[tuple[CasterOrTrace, str, Likeness]]) -> str:
    """`others` holds each hand met before, the name to use for it, and its likeness."""
    groups: dict[str, list[str]] = {}
    for hand, name, alike in others:
        at = "at " if alike == "same" and isinstance(hand, Trace) else ""
        groups.setdefault(_ALIKE[alike], []).append(at + name)
    said = [f"{alike} {listed(names, most=4)}" for alike, names in groups.items()]
    return f"It is {'; '.join(said)}." if said else ""


def master(hint: MasterHint) -> str:
    if hint.direction == "same":
        return "The master's hand is just like it."
    return f"The master's hand is {_BY[hint.by]}{hint.direction}."
