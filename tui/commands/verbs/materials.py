"""Sources and items, and the marks that the one leaves in the other."""

from __future__ import annotations

import re
from typing import Annotated

from msgspec import UNSET

from tui import limits, units
from tui.commands.declare import Game, Topic, verb
from tui.commands.editing import maker, only_one
from tui.commands.names import EachItem, OneCaster, OneItem, OnePlace, OneSource, OneThing, named
from tui.commands.signature import Spelt, Value
from tui.commands.values import Amount, Away, Count, Length, Number, Time, Word
from tui.errors import BadValue, Refusal
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.entries import Maybe, Rolled
from tui.rules.ledger import items
from tui.rules.ledger.exposure import FULL_WEIGHT
from tui.rules.ledger.lineage import Lineage, written
from tui.rules.ledger.materials import layer, notation
from tui.rules.records import Caster, Item, Mark, Rate, Source
from tui.rules.rulings import rulings
from tui.text import clipped, fold
from tui.views.entries import rate

_TYPED_MARK = r"([0-9]+) ?\( ?([0-9]+) ?\)"


def _rate(text: str, campaign: Campaign) -> Rate:
    if not (match := re.fullmatch(r"(.+?) ?(?:/| per | a ) ?(.+)", fold(text))):
        raise BadValue(f"'{clipped(text)}' is not a rate, such as 1/century or 3/10y.")
    ruled, (strength, period) = rulings(campaign), match.groups()
    if units.number(strength).denominator != 1:
        raise Refusal("A rate gives whole points: for half a point a century, write 1/2c.")
    period = f"1{period}" if period[0].isalpha() else period
    return Rate(
        units.whole(strength, 0, limits.NUMBER), units.seconds(period, ruled.round, ruled.calendar)
    )


def _marks(text: str, _: Campaign) -> tuple[Mark, ...]:
    if re.sub(_TYPED_MARK, "", text).strip(",; "):
        raise BadValue(f"'{clipped(text)}' is not a history, such as \"42(5), 7(10)\".")
    return tuple(
        Mark(None, units.whole(number, 1, limits.NUMBER), units.whole(strength, 0, limits.NUMBER))
        for number, strength in re.findall(_TYPED_MARK, text)
    )


def _written_marks(marks: tuple[Mark, ...], campaign: Campaign) -> str:
    return notation([part for mark in marks if (part := layer(campaign, mark)).strength])


def _weight(text: str, _: Campaign) -> int:
    weight = units.number(text) * FULL_WEIGHT
    if weight.denominator != 1 or not 0 <= weight <= limits.PERCENT * FULL_WEIGHT:
        raise BadValue(f"'{clipped(text)}' is not from 0 to {limits.PERCENT:,}, to three decimals.")
    return int(weight)


def _signature(text: str, _: Campaign) -> Lineage:
    return (units.whole(text, 1, limits.NUMBER),)


TypedRate = Annotated[Rate, Value("1/century", _rate, write=lambda v, c: rate(c, v), spaced=True)]
Marks = Annotated[
    tuple[Mark, ...], Value('"42(5), 7(10)"', _marks, write=_written_marks, spaced=True)
]
Weight = Annotated[int, Value("N", _weight)]
Signature = Annotated[Lineage, Value("N", _signature, write=lambda numbers, _: written(numbers))]
Marker = Annotated[Caster | Source, named("caster or source", Caster, Source)]


@maker(Source, Topic.LEDGER, example="source portal sig=7 rate=1/century at=cavern", rolls=True)
def source(
    game: Game,
    source: Source,
    *,
    lineage: Annotated[Maybe[Signature | Rolled], Spelt("sig")] = UNSET,
    creates: Maybe[Amount] = UNSET,
    rate: Maybe[TypedRate | None] = UNSET,
    reach: Maybe[Length | None] = UNSET,
    rank: Maybe[Count] = UNSET,
    element: Maybe[Word | None] = UNSET,
    at: Maybe[OnePlace] = UNSET,
    away: Maybe[Away] = UNSET,
) -> Change:
    """Make a source of power: a portal, zone, wellspring or elemental.

    lineage: Rolled if not given.
    creates: The strength that it gives what is made from it; 5 if not given.
    rate: The strength that it gives what lies near it.
    reach: How far off it marks things; its own place if not given.
    rank: How loud it is, as active magic.
    element: What a good check tells of its element.
    at: Where it is; with the party if not given.
    away: Off stage: it is not sensed, and marks nothing.
    """
    edit = items.SourceEdit(
        lineage=lineage, creates=creates, rate=rate, reach=reach, rank=rank, element=element, at=at,
        away=away,
    )  # fmt: skip
    return items.edit_source(game.campaign, game.dice, source, edit)


@maker(Item, Topic.LEDGER, example="item artifact from=wellspring with=Koli", rolls=True)
def item(
    game: Game,
    item: Item,
    *,
    at: Maybe[OnePlace] = UNSET,
    holder: Annotated[Maybe[OneThing | None], Spelt("with")] = UNSET,
    part_of: Maybe[OneItem | None] = UNSET,
    from_: Maybe[OneSource | None] = UNSET,
    marks: Maybe[Marks] = UNSET,
    rolled: items.RolledMarks | None = None,
    maker: Maybe[OneCaster | None] = UNSET,
    away: Maybe[Away] = UNSET,
) -> Change:
    """Make an item. With a power or a spell on it, it can be sensed; any item can be read.

    at: Where it lies; with the party if not given.
    holder: Who carries it.
    part_of: The item that it is a part of.
    from_: The source that it was made from.
    marks: Its history, typed.
    rolled: Roll its history.
    maker: Who made it. It bears their mark, and a lock on them hides it.
    away: Off stage: it is not sensed, and takes no marks.
    """
    only_one({"at=": at, "with=": holder, "part-of=": part_of})
    only_one({"marks=": marks, "a rolled history": rolled})
    edit = items.ItemEdit(
        at=at, holder=holder, whole=part_of, made_from=from_, marks=rolled or marks, maker=maker,
        away=away,
    )  # fmt: skip
    return items.edit_item(game.campaign, game.dice, item, edit)


@verb(Topic.LEDGER, example="expose artifact portal 10c", rolls=True)
def expose(
    game: Game, item: EachItem, source: OneSource, time: Time, *, times: Weight = FULL_WEIGHT
) -> Change:
    """Add time that an item spent near a source in the past.

    times: How much the time counts: 2 is close, 0.5 far.
    """
    return items.expose(game.campaign, game.dice, item, source, time, times)


@verb(Topic.LEDGER, example="near artifact portal times=0.5")
def near(game: Game, item: EachItem, source: OneSource, *, times: Weight) -> Change:
    """Weight an item's time near a source from now on.

    times: How much the time counts: 2 is close, 0.5 far.
    """
    return items.set_nearness(game.campaign, item, source, times)


@verb(Topic.LEDGER, example="mark ring Koli 3")
def mark(game: Game, item: EachItem, name: Marker, strength: Amount | None = None) -> Change:
    """Mark an item with its maker's or a long-time user's signature. 0 takes the mark off.

    strength: The caster's own strength= if not given.
    """
    return items.mark_item(game.campaign, item, name, strength)


@verb(Topic.LEDGER, example="attach idol 88 portal")
def attach(game: Game, item: EachItem, signature: Number, source: OneSource) -> Change:
    """Say which source left a typed or rolled mark, and learn how long the item lay there."""
    return items.attach(game.campaign, item, signature, source)
