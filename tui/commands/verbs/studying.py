"""Studying signatures: comparing two, answering a tie, identifying one, and reading an item."""

from __future__ import annotations

from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.editing import only_one
from tui.commands.names import EachCaster, EachItem, OneCasterOrTrace, OneSigned
from tui.commands.values import Level, SpellName
from tui.rules.change import Change
from tui.rules.ledger import identify as identifying
from tui.rules.ledger import resolving
from tui.views.replies.ledger import compared
from tui.views.reply import Reply


@verb(
    Topic.LEDGER,
    example="compare murder Rake",
    keys=[Key("=", "compare {signed} |", "compare", "Ledger")],
    effect=Effect.ASKS,
)
def compare(game: Game, a: OneSigned, b: OneSigned) -> Reply:
    """How alike two signatures are, and where their lineages part."""
    return compared(game.campaign, resolving.compare(game.campaign, a, b))


@verb(
    Topic.LEDGER,
    example="resolve murder Rake chance",
    keys=[
        Key("enter", "resolve {one} {other} |", "answer", "Checks"),
        Key("r", "resolve {one} {other} chance", "roll 1d6", "Checks"),
    ],
    rolls=True,
)
def resolve(
    game: Game, a: OneCasterOrTrace, b: OneCasterOrTrace, answer: resolving.Answer
) -> Change:
    """Answer a tie: one person (same), a 1d6 to decide (chance), or two people (masters)."""
    return resolving.resolve(game.campaign, game.dice, a, b, answer)


@verb(
    Topic.LEDGER,
    example="identify Koli murder",
    keys=[Key("i", "identify {pc} {hand}|", "identify", "Roster Ledger")],
    rolls=True,
)
def identify(
    game: Game, observer: EachCaster, name: OneCasterOrTrace, *, ability: SpellName = ""
) -> Change:
    """What an observer can tell of a caster's or a trace's signature. It needs no roll.

    ability: Hint at the master for this spell.
    """
    return identifying.identify(game.campaign, game.dice, observer, name, ability)


@verb(
    Topic.LEDGER,
    example="read artifact by=Koli",
    keys=[Key("i", "read {item} by={pc}|", "read", "Roster Ledger")],
)
def read(
    game: Game, item: EachItem, *, by: EachCaster | None = None, level: Level | None = None
) -> Change:
    """Which marks a reader senses in an item and in each of its parts.

    by: The reader.
    level: A reader's level. With neither, every mark.
    """
    only_one({"by=": by, "level=": level})
    return identifying.read(game.campaign, item, by, level)
