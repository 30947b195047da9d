"""The kinds of value that lines hold, other than names."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

from tui import limits, units
from tui.commands.names import clean_name
from tui.commands.signature import Flag, Given, Param, Value
from tui.copying import replace
from tui.errors import BadValue, Refusal
from tui.rules.campaign import Campaign
from tui.rules.detection.magic import mask_kinds, mask_nearly_named
from tui.rules.ledger.lineage import Lineage, written
from tui.rules.records import Caster, Item
from tui.text import clipped, fold, quoted
from tui.units import Duration
from tui.views.spell_words import spell_word

T = TypeVar("T")


def first_given(given: Given, kind: type[T]) -> T | None:
    """For completions that depend on an earlier word of the line."""
    return next((value for value in given.values() if isinstance(value, kind)), None)


def whole(least: int, most: int = limits.PERCENT, label: str = "N") -> Value:
    return Value(label, lambda text, _: units.whole(text, least, most), spaced=True, steps=True)


def _faces(text: str, _: Campaign) -> tuple[int, ...]:
    if not re.fullmatch(r"[0-9]{1,7}(\s*,\s*[0-9]{1,7})*", text):
        raise BadValue(f"'{clipped(text)}' is not the face of a die, such as 26 or 39,5,9.")
    return tuple(100 if face.strip() == "00" else int(face) for face in text.split(","))


def _die(text: str, _: Campaign) -> int:
    try:
        return units.whole(re.sub("^1?d ?", "", fold(text)), 2, limits.DIE_FACES)
    except Refusal:
        sizes = f"from d2 to d{limits.DIE_FACES:,}"
        raise BadValue(f"'{clipped(text)}' is not a die {sizes}.") from None


def _guard_masks(text: str, campaign: Campaign) -> None:
    if mask := mask_nearly_named(campaign, text):
        raise Refusal(
            f"Did you mean the mask {mask}? As typed it would be a beacon, not a screen. "
            f"To keep the name, put it in quotes: {quoted(text, always=True)}"
        )


def _spells(campaign: Campaign, given: Given) -> Iterable[str]:
    """The caster's or item's own, latest first, then the masks, then everyone else's."""
    caster, item = first_given(given, Caster), first_given(given, Item)
    names = [known.name for known in reversed(caster.spells)] if caster else []
    names += [power.name for power in item.powers] if item else []
    names += [kind.name for kind in mask_kinds(campaign).values()]
    names += [spell.name for spell in campaign.spells.values()]
    firsts = {fold(name): name for name in reversed(names)}
    return (spell_word(campaign, firsts[key]) for key in dict.fromkeys(map(fold, names)))


def _last_durations(given: Given) -> Mapping[str, str]:
    caster = first_given(given, Caster)
    known = caster.spells if caster else ()
    return {fold(spell.name): f" for={spell.duration}" for spell in known if spell.duration}


TEXT = Value("TEXT", lambda text, _: text)
WORD = Value("WORD", lambda text, _: clean_name(text))
TIME = Value("TIME", lambda text, _: units.read_duration(text), spaced=True)
LINEAGE = Value(
    "39-5", lambda t, _: units.read_lineage(t), write=lambda v, _: written(v), spaced=True
)


def _spell_name(text: str, campaign: Campaign) -> object:
    """`Counter Magic` is the mask. It needs its quotes anyway, so they say nothing more."""
    masks = mask_kinds(campaign)
    mask = None if fold(text) in masks else masks.get(fold(text).replace(" ", ""))
    return mask.name if mask else WORD.read(text, campaign)


_SPELL = Value("SPELL", _spell_name, _spells, unquoted=_guard_masks)
_FACES = Value("N", _faces, spaced=True)
ROLL = Param("option", "roll", "roll", _FACES, "The faces of real dice, in order.")

Count = Annotated[int, whole(0)]
Rank = Annotated[int, whole(1)]
Level = Annotated[int, whole(1)]
Amount = Annotated[int, whole(0, limits.NUMBER)]
Number = Annotated[int, whole(1, limits.NUMBER)]
PlusOrMinus = Annotated[int, whole(-limits.PERCENT)]
Text = Annotated[str, TEXT]
RestOfLine = Annotated[str, replace(TEXT, rest=True)]
Word = Annotated[str, WORD]
Length = Annotated[str, Value("LENGTH", lambda text, _: units.length(text), spaced=True)]
Time = Annotated[Duration, TIME]
Die = Annotated[int, Value("dN", _die, write=lambda faces, _: f"d{faces}", spaced=True)]
Faces = Annotated[tuple[int, ...], _FACES]
SpellName = Annotated[str, _SPELL]
SpellToCast = Annotated[str, replace(_SPELL, tails=_last_durations)]
TypedLineage = Annotated[Lineage, LINEAGE]
GenerationsBack = Annotated[int, whole(0, label="K")]
Away = Annotated[bool, Flag(away=True, present=False)]
Obstructed = Annotated[bool, Flag(obstructed=True, clear=False)]
