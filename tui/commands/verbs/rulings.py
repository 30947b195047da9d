"""Changing rulings, with the theme tables and the GM's own masks among them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Any

from tui.commands.declare import Game, Key, Topic, verb
from tui.commands.names import clean_name
from tui.commands.signature import Given, Param, Value
from tui.commands.values import TEXT, PlusOrMinus, first_given, whole
from tui.errors import BadValue, Refusal
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.rulings import rulings, set_mask, set_ruling, set_theme
from tui.rulings import RULINGS, Ruling, Rulings, ruling_named
from tui.views.reply import Page, Reply
from tui.views.rulings import described


def _values(campaign: Campaign, given: Given) -> Iterable[str]:
    ruling = first_given(given, Ruling)
    return (*(ruling.choices if ruling else ()), "default")


@cache
def _as_options() -> Sequence[Param]:
    value = Value("VALUE", TEXT.read)
    return [Param("option", name, name, value, ruling.help) for name, ruling in RULINGS.items()]


def _plain_word(text: str, _: Campaign) -> str:
    if "," in text:
        raise BadValue(f"'{text}' cannot hold a comma.")
    return clean_name(text)


OneRuling = Annotated[Ruling[Any], Value("NAME", lambda t, _: ruling_named(t), lambda *_: RULINGS)]
RulingValue = Annotated[str, Value("VALUE", TEXT.read, _values, rest=True)]
PlainWord = Annotated[str, Value("WORD", _plain_word)]
Theme = Annotated[int, whole(1, 10)]


@verb(
    Topic.CAMPAIGN,
    example="rule dice legend",
    keys=[Key("O", "rule", "rulings")],
    more=lambda _, given: () if first_given(given, Ruling) else _as_options(),
)
def rule(
    game: Game, name: OneRuling | None = None, value: RulingValue | None = None, **several: str
) -> Change | Reply:
    """List the rulings, or show or change one. `default` puts it back."""
    campaign = game.campaign
    if value is not None:
        if not name:
            raise Refusal("NAME is missing: rule NAME VALUE")
        several[name.name] = value
    if several:
        change = Change(campaign)
        for ruling, text in several.items():
            change = change.then(set_ruling(change.campaign, RULINGS[ruling], text))
        return change
    if name:
        facts = {"name": name.name, "value": rulings(campaign).text(name.name)}
        return Reply(described(campaign, name), facts)
    lines = (described(campaign, ruling) for ruling in RULINGS.values())
    return Reply("\n".join(lines), page=Page.RULINGS)


@verb(Topic.LEDGER, example="theme 3 quality=rough colour=rust")
def theme(
    game: Game,
    n: Theme,
    *,
    quality: PlainWord | None = None,
    mood: PlainWord | None = None,
    colour: PlainWord | None = None,
    pattern: PlainWord | None = None,
    letter: PlainWord | None = None,
) -> Change:
    """Show or change the words for one theme.

    quality: Its quality.
    mood: Its mood.
    colour: Its colour.
    pattern: Its pattern.
    letter: Its letter.
    """
    words = {
        Rulings.quality: quality,
        Rulings.mood: mood,
        Rulings.colour: colour,
        Rulings.pattern: pattern,
        Rulings.letter: letter,
    }
    return set_theme(game.campaign, n, words)


@verb(Topic.SPELLS, example="mask Shadow -30")
def mask(game: Game, spell: PlainWord, penalty: PlusOrMinus, *, per_rank: bool = False) -> Change:
    """Make another spell a mask, with its penalty. 0 makes it an ordinary spell again.

    per_rank: The penalty is for each rank.
    """
    return set_mask(game.campaign, spell, penalty, per_rank)
