"""Spells, and the powers of items."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import UNSET

from tui.commands.declare import Game, Key, Preview, Topic, verb
from tui.commands.names import EachActor, EachItem, EachThing, named
from tui.commands.signature import Given, or_words
from tui.commands.values import (
    TIME,
    WORD,
    Count,
    Rank,
    SpellName,
    SpellToCast,
    Word,
    first_given,
)
from tui.copying import replace
from tui.errors import Refusal
from tui.rules import spells
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.entries import Maybe
from tui.rules.records import Caster, Group, PowerState
from tui.text import fold, listed, quoted
from tui.units import read_duration
from tui.views.spell_words import running_spell_words


def _running(campaign: Campaign, given: Given) -> list[str]:
    return running_spell_words(campaign, caster) if (caster := first_given(given, Caster)) else []


def _who_keeps_up(spell: str, campaign: Campaign) -> Caster | None:
    running = [each for each in campaign.spells.values() if fold(each.name) == fold(spell)]
    casters = [campaign.get(key, Caster) for key in dict.fromkeys(s.caster for s in running)]
    if len(casters) > 1:
        names = [caster.name for caster in casters]
        raise Refusal(
            f"{listed(names)} each have {running[0].name} running. "
            f"Say whose, as in: {quoted(names[0])} {quoted(running[0].name)}"
        )
    return casters[0] if casters else None


_WORDS = {
    "instant": read_duration("1r")._replace(typed="instant"),
    "scene": "scene",
    "forever": None,
}
Lasts = Annotated[spells.Lasting, or_words(replace(TIME, label="10r|15min"), _WORDS)]
_LONGER = or_words(TIME, {"scene": "scene"})


def _longer(text: str, campaign: Campaign) -> tuple[object, bool]:
    """The time, and whether it counts from now."""
    first, _, rest = text.partition(" ")
    has_preposition = fold(first) in ("to", "by") and rest
    return _LONGER.read(rest if has_preposition else text, campaign), fold(first) == "to"


Longer = Annotated[tuple[spells.Lasting, bool], replace(_LONGER, read=_longer)]
ItsCaster = Annotated[Caster, replace(named("caster", Caster, Group), implied=_who_keeps_up)]
RunningSpell = Annotated[str, replace(WORD, choices=_running)]


@verb(
    Topic.SPELLS,
    example="cast Koli Sharpen 5 for=15min",
    keys=[
        Key("c", "cast {caster} {spell} |{as_before}", "recast", "Spells"),
        Key("c", "cast {caster} |", "cast", "Roster Ledger"),
        Key("c", "cast |", "cast"),
    ],
    preview=Preview.CHANCES,
    rolls=True,
)
def cast(
    game: Game,
    caster: EachActor,
    spell: SpellToCast,
    rank: Rank,
    *,
    on: EachThing | None = None,
    for_: Lasts | None = None,
    failed: bool = False,
    effect: Count | None = None,
    element: Maybe[Word | None] = UNSET,
) -> Change:
    """Cast a spell. The same caster, spell and subject again replaces it.

    rank: The rank of the whole casting.
    on: Its subject; the caster if not given.
    for_: How long it runs, which may be dice, as in 1d6r; until ended if `forever` or not given.
    failed: An attempt that failed. It can still lift a lock.
    effect: A mask's screening rank, where that is lower.
    element: What a good check tells of its element. The spell's name remembers it.
    """
    return spells.cast(
        game.campaign, game.dice, caster, spell, rank,
        on=on, lasts=for_, failed=failed, effect=effect, element=element,
    )  # fmt: skip


@verb(
    Topic.SPELLS,
    example="end Koli Sharpen",
    keys=[Key("x", "end {caster} {spell} on={subject}", "end", "Spells")],
)
def end(
    game: Game, caster: ItsCaster, spell: RunningSpell, *, on: EachThing | None = None
) -> Change:
    """End a running spell.

    caster: May be left out, if only one has that spell running.
    on: Which one, if they have it running on several subjects.
    """
    return spells.end(game.campaign, caster, spell, on)


@verb(
    Topic.SPELLS,
    example="extend Koli Sharpen 10min",
    keys=[Key("E", "extend {caster} {spell} | on={subject}", "extend", "Spells")],
    rolls=True,
)
def extend(
    game: Game,
    caster: ItsCaster,
    spell: RunningSpell,
    time: Longer,
    *,
    on: EachThing | None = None,
) -> Change:
    """Make a running spell last longer, or for the scene.

    caster: May be left out, if only one has that spell running.
    time: How much longer or, as in `to 10min`, how long from now.
    on: Which one, if they have it running on several subjects.
    """
    return spells.extend(game.campaign, game.dice, caster, spell, on, *time)


@verb(Topic.SPELLS, example="power stave Frost 5 on")
def power(
    game: Game,
    item: EachItem,
    spell: SpellName,
    rank: Rank | None = None,
    *,
    state: PowerState | Literal["gone"] | None = None,
    element: Maybe[Word | None] = UNSET,
) -> Change:
    """Give an item a power, or switch one.

    rank: Needed only the first time.
    state: Else off, unless you correct its element, or a permanent one's rank. `gone` removes it.
    element: What a good check tells of its element. The spell's name remembers it.
    """
    return spells.set_power(game.campaign, item, spell, rank, state, element)
