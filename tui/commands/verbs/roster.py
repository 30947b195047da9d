"""Who is in the game: casters and groups."""

from __future__ import annotations

from typing import Annotated

from msgspec import UNSET

from tui.commands.declare import Game, Key, Topic, verb
from tui.commands.editing import maker, only_one
from tui.commands.names import NewName, OneCaster, OneCasterOrTrace, OnePlace, clean_name, named
from tui.commands.signature import Flag, Spelt, Value
from tui.commands.values import Amount, Away, Count, GenerationsBack, Level, TypedLineage
from tui.errors import Refusal
from tui.rules.arts import COMMON_ARTS, art_named, is_slip_for_sorcery
from tui.rules.campaign import Campaign
from tui.rules.casters import CasterEdit, edit_caster
from tui.rules.change import Change
from tui.rules.entries import Maybe, Rolled, make_group
from tui.rules.records import Caster, Entry, Group, Thing
from tui.text import quoted


def _guard_art(text: str, _: Campaign) -> None:
    if is_slip_for_sorcery(text):
        keep = quoted(text, always=True)
        raise Refusal(f"Did you mean art=sorcery? To name another art, use quotes: art={keep}")


_ART = Value(
    "WORD", lambda text, _: art_named(clean_name(text)), lambda *_: COMMON_ARTS, unquoted=_guard_art
)
Art = Annotated[str, _ART]
Side = Annotated[bool, Flag(pc=True, npc=False)]
Member = Annotated[Entry, named("caster, item or source", Thing, Group)]


@maker(
    Caster,
    Topic.WORLD,
    example="add Koli 64 pc runes=1",
    keys=[Key("a", "add |", "add")],
    rolls=True,
)
def add(
    game: Game,
    caster: Caster,
    skill: Maybe[Count] = UNSET,
    *,
    pc: Maybe[Side] = UNSET,
    runes: Maybe[Count] = UNSET,
    art: Maybe[Art] = UNSET,
    level: Maybe[Level | None] = UNSET,
    at: Maybe[OnePlace] = UNSET,
    away: Maybe[Away] = UNSET,
    lineage: Annotated[Maybe[TypedLineage | Rolled], Spelt("sig")] = UNSET,
    strength: Maybe[Amount | None] = UNSET,
    master: Maybe[OneCaster | None] = UNSET,
    back: Maybe[GenerationsBack | Rolled] = UNSET,
    quarry: Annotated[OneCasterOrTrace | None, Spelt("chase")] = None,
) -> Change:
    """Put a sorcerer, another magician or a bystander on the roster.

    skill: Their magical skill; 50 if not given.
    pc: A player character, or not.
    runes: Runes mastered.
    art: sorcery, any other art, or none for a bystander.
    level: For identifying; none follows skill.
    at: Where they are; with the party if not given.
    away: Off stage: neither senses nor is sensed.
    lineage: The signature, with any masters after it; rolled if not given.
    strength: The strength of their signature.
    master: Their master on the roster, as a live link.
    back: How many generations ago.
    quarry: Roll the signature in this quarry's window.
    """
    only_one({"sig=": isinstance(lineage, tuple), "chase=": quarry})
    edit = CasterEdit(
        skill=skill, pc=pc, runes=runes, art=art, level=level, at=at, away=away, lineage=lineage,
        strength=strength, master=master, back=back, quarry=quarry,
    )  # fmt: skip
    return edit_caster(game.campaign, game.dice, caster, edit)


@verb(Topic.WORLD, example="group party Koli Sefa")
def group(game: Game, name: NewName, member: list[Member]) -> Change:
    """Name a group, which then stands for its members. Giving it again sets them anew."""
    return make_group(game.campaign, name, member)
