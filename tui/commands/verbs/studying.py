"""Studying signatures: comparing, answering a tie, identifying, reading and searching."""

from __future__ import annotations

from typing import Annotated

from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.editing import only_one
from tui.commands.names import EachActor, EachItem, OneCasterOrTrace, OnePlace, named
from tui.commands.values import Level, SpellName
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.casebook import resolving, studying
from tui.rules.change import Change
from tui.rules.ledger import comparing
from tui.rules.records import Caster, Group, Item, Signed, Source, Trace
from tui.rules.world import by_name
from tui.text import fold
from tui.views.replies.ties import compared
from tui.views.reply import Reply

_SIGNED = named("caster, trace or source", Caster, Trace, Source, Group)
_STUDIED = named("caster, trace, source or item", Caster, Trace, Source, Item, Group)


def _subject(text: str, campaign: Campaign) -> object:
    """A mark, as in `crown:42`, is sensed by reading its item."""
    item, _, mark = text.rpartition(":")
    is_mark = mark.isdigit() and isinstance(by_name(campaign).get(fold(item)), Item)
    return _STUDIED.read(
        item if is_mark and fold(text) not in by_name(campaign) else text, campaign
    )


EachSigned = Annotated[Signed, _SIGNED]
EachOtherSigned = Annotated[Signed, replace(_SIGNED, apart=True)]
EachSubject = Annotated[Signed | Item, replace(_STUDIED, read=_subject, apart=True, several=True)]


@verb(
    Topic.LEDGER,
    example="compare murder Rake",
    keys=[Key("=", "compare {signed} |", "compare", "Ledger")],
    effect=Effect.ASKS,
)
def compare(game: Game, a: EachSigned, b: EachOtherSigned) -> Reply:
    """How alike two signatures are, where their lineages part, and who taught whom."""
    return compared(game.campaign, comparing.compare(game.campaign, a, b))


@verb(
    Topic.LEDGER,
    example="resolve murder Rake chance",
    keys=[
        Key("enter", "resolve {tie} |", "answer", "Checks"),
        Key("r", "resolve {tied} |", "answer tie", "Ledger"),
        Key("r", "resolve {tie} chance", "roll 1d6", "Checks"),
        Key("s", "resolve {tie} masters", "not the same", "Checks"),
    ],
    rolls=True,
)
def resolve(
    game: Game,
    a: OneCasterOrTrace,
    b: OneCasterOrTrace | resolving.Answer,
    answer: resolving.Answer | None = None,
    *,
    anyway: bool = False,
) -> Change:
    """Answer a tie: one person (same), a 1d6 to decide (chance), or two people (masters). With
    one name, answer for all that it ties with.

    anyway: Overrule a hint that the players have, or a generated mystery's notes.
    """
    if isinstance(b, str) and not answer:
        return resolving.resolve(game.campaign, game.dice, a, None, b, anyway)
    if isinstance(b, str) or not answer:
        raise Refusal("Give one answer, after the names: same, chance or masters.")
    return resolving.resolve(game.campaign, game.dice, a, b, answer, anyway)


@verb(
    Topic.LEDGER,
    example="identify Koli murder",
    keys=[
        Key("i", "identify {pc} {signed}|", "identify", "Roster Ledger"),
        Key("enter", "identify {again}", "observe again", "Checks"),
    ],
    rolls=True,
)
def identify(
    game: Game, observer: EachActor, name: EachSubject, *, ability: SpellName = ""
) -> Change:
    """What an observer can tell of a signature. It needs no roll. An item is read.

    ability: Hint at the master for this spell.
    """
    if isinstance(name, Item):
        return studying.read(game.campaign, game.dice, name, observer)
    return studying.identify(game.campaign, game.dice, observer, name, ability)


@verb(
    Topic.LEDGER,
    example="read artifact by=Koli",
    keys=[Key("i", "read {item} by={pc}|", "read", "Roster Ledger")],
    rolls=True,
)
def read(
    game: Game, item: EachItem, *, by: EachActor | None = None, level: Level | None = None
) -> Change:
    """Which marks a reader senses in an item and its parts, and the traces of spells cast on it.

    by: The reader.
    level: A reader's level. With neither, every mark.
    """
    only_one({"by=": by, "level=": level})
    if by:
        return studying.read(game.campaign, game.dice, item, by)
    return studying.read_at_level(game.campaign, game.dice, item, level)


@verb(
    Topic.LEDGER,
    example="search Koli docks",
    keys=[Key("I", "search {pc} |", "search", "Roster Ledger")],
    rolls=True,
)
def search(game: Game, observer: EachActor, place: OnePlace | None = None) -> Change:
    """Identify every trace at a place but the party's own. It defaults to where the observer is."""
    return studying.search(game.campaign, game.dice, observer, place)
