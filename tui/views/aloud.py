"""Lines to read to the table. They hold only what the observer has earned."""

from collections.abc import Sequence

from tui.rules.campaign import Campaign
from tui.rules.ledger.identify import MasterHint
from tui.rules.ledger.signatures import Likeness, theme_words
from tui.rules.records import CasterOrTrace, Trace
from tui.rules.rulings import rulings
from tui.text import listed

_ALIKE: dict[Likeness, str] = {
    "same": "the same hand as",
    "close": "much like",
    "apart": "a little like",
    "far": "nothing like",
}
_BY: dict[Likeness, str] = {"close": "a little ", "apart": "somewhat ", "far": "far ", "same": ""}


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
