"""Spells, the powers of items, and the clock that they run by."""

from __future__ import annotations

from typing import Annotated, Literal

from tui.commands.declare import Game, Key, Preview, Topic, verb
from tui.commands.names import EachCaster, EachItem, EachThing
from tui.commands.signature import Given
from tui.commands.values import (
    TIME,
    WORD,
    Count,
    Number,
    Rank,
    RestOfLine,
    SpellName,
    SpellToCast,
    Time,
    Word,
    first_given,
)
from tui.copying import replace
from tui.rules import clock, spells
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.records import Caster, PowerState
from tui.units import Duration
from tui.views.spell_words import running_spell_words


def _running(campaign: Campaign, given: Given) -> list[str]:
    return running_spell_words(campaign, caster) if (caster := first_given(given, Caster)) else []


Lasts = Annotated[
    Duration, replace(TIME, label="10r|15min|instant", choices=lambda *_: ["instant"])
]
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
)
def cast(
    game: Game,
    caster: EachCaster,
    spell: SpellToCast,
    rank: Rank,
    *,
    on: EachThing | None = None,
    for_: Lasts | None = None,
    failed: bool = False,
    effect: Count | None = None,
    element: Word = "",
) -> Change:
    """Cast a spell. The same caster, spell and subject again replaces it.

    rank: The rank of the whole casting.
    on: Its subject; the caster if not given.
    for_: How long it runs; until ended if not given.
    failed: An attempt that failed. It can still lift a lock.
    effect: A mask's screening rank, where that is lower.
    element: What a good check tells of its element.
    """
    return spells.cast(
        game.campaign, caster, spell, rank,
        on=on, lasts=for_, failed=failed, effect=effect, element=element,
    )  # fmt: skip


@verb(
    Topic.SPELLS,
    example="end Koli Sharpen",
    keys=[Key("x", "end {caster} {spell} on={subject}", "end", "Spells")],
)
def end(
    game: Game, caster: EachCaster, spell: RunningSpell, *, on: EachThing | None = None
) -> Change:
    """End a running spell.

    on: Which one, if they have it running on several subjects.
    """
    return spells.end(game.campaign, caster, spell, on)


@verb(Topic.SPELLS, example="power stave Frost 5 on")
def power(
    game: Game,
    item: EachItem,
    spell: SpellName,
    rank: Rank | None = None,
    *,
    state: PowerState | Literal["gone"] = "off",
) -> Change:
    """Give an item a power, or switch one.

    rank: Needed only the first time.
    state: Off if not given. `gone` takes the power away.
    """
    return spells.set_power(game.campaign, item, spell, rank, state)


@verb(Topic.SPELLS, example="next 3", keys=[Key("n", "next", "next")])
def next_(game: Game, n: Number = 1) -> Change:
    """Go on one round, or N."""
    return clock.next_rounds(game.campaign, n)


@verb(Topic.SPELLS, example="wait 2h", keys=[Key("w", "wait |", "wait")])
def wait(game: Game, time: Time) -> Change:
    """Let time pass, in r, s, min, h, d, w, y or c."""
    return clock.wait(game.campaign, time.seconds)


@verb(Topic.SPELLS, example="scene The ruin at dawn", keys=[Key("S", "scene |", "scene")])
def scene(game: Game, title: RestOfLine = "") -> Change:
    """Start a new scene: forget rolls, skips and who senses whom."""
    return clock.start_scene(game.campaign, title)
