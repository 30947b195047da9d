"""The kinds of value that lines hold, other than names."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tui import limits, units
from tui.commands.declare import Args, Value, option
from tui.commands.names import clean_name
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.detection.magic import mask_kinds, mask_nearly_named
from tui.rules.ledger.lineage import written
from tui.rules.records import Caster, Item
from tui.rules.rulings import rulings
from tui.text import clipped, fold, listed, quoted
from tui.units import read_lineage
from tui.views.spells import spell_word

ROLL_IT = "roll"


def whole(least: int, most: int = limits.PERCENT, label: str = "N") -> Value:
    return Value(label, lambda text, _: units.whole(text, least, most), spaced=True)


def clearable(value: Value) -> Value:
    return replace(value, clearable=True)


def or_word(value: Value, **words: Any) -> Value:
    """A value that also takes these words."""
    return replace(
        value,
        label="|".join([value.label, *words]),
        read=lambda text, campaign: (
            words[fold(text)] if fold(text) in words else value.read(text, campaign)
        ),
        choices=lambda *_: words,
    )


def one_of(*words: str) -> Value:
    def read(text: str, _: Campaign) -> str:
        begun = [word for word in words if word.startswith(fold(text))]
        if len(begun) != 1:
            raise Refusal(f"'{clipped(text)}' is not {listed(words, 'or', len(words))}.")
        return begun[0]

    return Value("|".join(words), read, lambda *_: words)


class Duration(Struct, frozen=True):
    seconds: int
    typed: str


def _duration(text: str, campaign: Campaign) -> Duration:
    length = rulings(campaign).round
    seconds = length if fold(text) == "instant" else units.seconds(text, length)
    return Duration(seconds, fold(text).replace(" ", ""))


def _faces(text: str, _: Campaign) -> tuple[int, ...]:
    if not re.fullmatch(r"[0-9]{1,7}(\s*,\s*[0-9]{1,7})*", text):
        raise Refusal(f"'{clipped(text)}' is not the face of a die, such as 26 or 39,5,9.")
    return tuple(100 if face.strip() == "00" else int(face) for face in text.split(","))


def _die(text: str, _: Campaign) -> int:
    try:
        return units.whole(re.sub("^1?d ?", "", fold(text)), 2, limits.DIE_FACES)
    except Refusal:
        raise Refusal(f"'{clipped(text)}' is not a die from d2 to d{limits.DIE_FACES:,}.") from None


def _guard_masks(text: str, campaign: Campaign) -> None:
    if mask := mask_nearly_named(campaign, text):
        raise Refusal(
            f"Did you mean the mask {mask}? As typed it would be a beacon, not a screen. "
            f"To keep the name, put it in quotes: {quoted(text, always=True)}"
        )


def _spells(campaign: Campaign, args: Args) -> Iterable[str]:
    """The caster's or item's own, latest first, then the masks, then everyone else's."""
    caster, item = args.get("caster"), args.get("item")
    names = [known.name for known in reversed(caster.spells)] if isinstance(caster, Caster) else []
    names += [power.name for power in item.powers] if isinstance(item, Item) else []
    names += [kind.name for kind in mask_kinds(campaign).values()]
    names += [spell.name for spell in campaign.spells.values()]
    firsts = {fold(name): name for name in reversed(names)}
    return (spell_word(campaign, firsts[key]) for key in dict.fromkeys(map(fold, names)))


SKILL = whole(0)
RANK = whole(1)
AMOUNT = whole(0, limits.NUMBER)
TEXT = Value("TEXT", lambda text, _: text)
REST = replace(TEXT, rest=True)
WORD = Value("WORD", lambda text, _: clean_name(text))
LENGTH = Value("LENGTH", lambda text, _: units.length(text), spaced=True)
TIME = Value("TIME", _duration, spaced=True)
DIE = Value("dN", _die, write=lambda faces, _: f"d{faces}", spaced=True)
SPELL = Value("SPELL", WORD.read, _spells, unquoted=_guard_masks)
LINEAGE = Value(
    "39-5", lambda text, _: read_lineage(text), write=lambda value, _: written(value), spaced=True
)
GENERATIONS_BACK = or_word(whole(0, label="K"), roll=ROLL_IT)

ROLL = option("roll", Value("N", _faces, spaced=True), "The faces of real dice, in order.")
MOD = option("mod", whole(-limits.PERCENT), "The GM's own modifier, for this check only.")
