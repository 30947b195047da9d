"""Where signatures come from: the size die, regions, traces, masters and chases."""

from __future__ import annotations

from typing import Annotated

from msgspec import UNSET

from tui.commands.declare import Game, Key, Topic, verb
from tui.commands.editing import maker, only_one
from tui.commands.names import CASTER, OneCaster, OneCasterOrTrace, OnePlace
from tui.commands.signature import Flag, Spelt, Value, or_words
from tui.commands.values import LINEAGE, Amount, Die, GenerationsBack, Level, SpellName
from tui.rules.campaign import Campaign
from tui.rules.casters import TraceEdit, edit_trace, teach
from tui.rules.change import Change
from tui.rules.entries import Maybe, Rolled
from tui.rules.ledger import chase as chasing
from tui.rules.ledger.lineage import Lineage
from tui.rules.ledger.regions import edit_region, set_size
from tui.rules.records import Caster, Region, Trace
from tui.rules.world import by_name
from tui.text import fold


def _master(text: str, campaign: Campaign) -> object:
    is_number = text[:1].isdigit() and fold(text) not in by_name(campaign)
    return (LINEAGE if is_number else CASTER).read(text, campaign)


Master = Annotated[Caster | Lineage, Value("NAME|NUMBER", _master, CASTER.choices)]
LineageOrOpen = Annotated[Lineage, or_words(LINEAGE, {"?": ()})]
Step = Annotated[int | None, Flag(closer=1, farther=-1, stop=None)]


@verb(Topic.LEDGER, example="size d60")
def size(game: Game, die: Die | None = None) -> Change:
    """Set the die that signatures are rolled on. Those already rolled stay."""
    return set_size(game.campaign, die or game.campaign.now.die)


@maker(Region, Topic.LEDGER, example="region north offset=30")
def region(
    game: Game, region: Region, *, offset: Maybe[Amount] = UNSET, die: Maybe[Die | None] = UNSET
) -> Change:
    """Make a region, whose places roll signatures with an offset.

    offset: Added to every roll.
    die: Its own die; the campaign's if not given.
    """
    return edit_region(game.campaign, region, offset, die)


@maker(Trace, Topic.LEDGER, example="trace murder at=docks", rolls=True)
def trace(
    game: Game,
    trace: Trace,
    *,
    by: Maybe[OneCaster | None] = UNSET,
    at: Maybe[OnePlace] = UNSET,
    lineage: Annotated[Maybe[LineageOrOpen | Rolled], Spelt("sig")] = UNSET,
    level: Maybe[Level | None] = UNSET,
    strength: Maybe[Amount | None] = UNSET,
    back: Maybe[GenerationsBack | Rolled] = UNSET,
    quarry: Annotated[OneCasterOrTrace | None, Spelt("chase")] = None,
    spell: Annotated[Maybe[SpellName], Spelt("ability")] = UNSET,
) -> Change:
    """Record a trace of magic: ownerless, planted or ancient.

    by: Whose it is. It then shows their signature.
    at: Where it was left; with the party if not given.
    lineage: The signature, with any masters after it; rolled if not given. ? leaves it open.
    level: For identifying; none follows its owner.
    strength: The strength of its signature; its owner's if not given.
    back: How many generations ago.
    quarry: Roll the signature in this quarry's window.
    spell: The spell that left it.
    """
    only_one({"by=": by, "sig=": lineage, "chase=": quarry})
    edit = TraceEdit(
        by=by, at=at, lineage=lineage, level=level, strength=strength, back=back, quarry=quarry,
        spell=spell,
    )  # fmt: skip
    return edit_trace(game.campaign, game.dice, trace, edit)


@verb(Topic.LEDGER, example="master Koli Orm ability=Sharpen")
def master(game: Game, caster: OneCaster, master: Master | None, *, ability: SpellName) -> Change:
    """Give one ability its own master: a caster, a number, or none.

    ability: The spell that this master taught.
    """
    return teach(game.campaign, caster, ability, master)


@verb(
    Topic.LEDGER,
    example="chase murder closer",
    keys=[Key("h", "chase {hand} closer|", "chase", "Ledger")],
)
def chase(game: Game, name: OneCasterOrTrace, *, step: Step = 0) -> Change:
    """Close in on a quarry by signature: each step closer narrows the signatures of suspects
    added with chase=NAME. Nobody moves. For a pursuit, use `travel NAME PLACE meanwhile`.

    step: One step either way, or the end.
    """
    return chasing.chase(game.campaign, name, step)
