"""Making sources and items."""

import re

from tui import limits, units
from tui.commands.declare import LEDGER, Args, Value, flag, option
from tui.commands.editing import is_new, maker, only_one
from tui.commands.names import CASTER, ITEM, PLACE, SOURCE, THING
from tui.commands.turn import Turn
from tui.commands.values import AMOUNT, ROLL, ROLL_IT, clearable, or_word, whole
from tui.commands.verbs.roster import AWAY
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.ledger.exposure import with_mark
from tui.rules.ledger.materials import layer, notation, random_marks, read_notation
from tui.rules.ledger.signatures import window_at
from tui.rules.records import Item, Mark, Rate, Source
from tui.rules.rulings import rulings
from tui.rules.world import place_of
from tui.text import clipped, fold
from tui.views.entries import rate


def _rate(text: str, campaign: Campaign) -> Rate:
    if not (match := re.fullmatch(r"(.+?) ?(?:/| per | a ) ?(.+)", fold(text))):
        raise Refusal(f"'{clipped(text)}' is not a rate, such as 1/century or 3/10y.")
    strength, period = match.groups()
    if units.number(strength).denominator != 1:
        raise Refusal("A rate gives whole points: for half a point a century, write 1/2c.")
    seconds = units.seconds(
        f"1{period}" if period[0].isalpha() else period, rulings(campaign).round
    )
    return Rate(units.whole(strength, 0, limits.NUMBER), seconds)


def _written_marks(marks: tuple[Mark, ...], campaign: Campaign) -> str:
    return notation([part for mark in marks if (part := layer(campaign, mark)).strength])


_RATE = Value("1/century", _rate, write=lambda value, _: rate(value), spaced=True, clearable=True)
_MARKS = Value('"42(5), 7(10)"', lambda t, _: read_notation(t), write=_written_marks, spaced=True)
_NUMBER = whole(1, limits.NUMBER)
_SOURCE_SIG = Value(
    "N", lambda text, c: (_NUMBER.read(text, c),), write=lambda line, _: "".join(map(str, line))
)


@maker(
    "source",
    Source,
    LEDGER,
    "Make a source of power: a portal, zone, wellspring or elemental.",
    option("sig", or_word(_SOURCE_SIG, roll=ROLL_IT), "Rolled if not given.", field="lineage"),
    option("creates", AMOUNT, "The strength that it gives what is made from it."),
    option("rate", _RATE, "The strength that it gives what lies near it."),
    option("rank", whole(0), "How loud it is, as active magic."),
    option("at", PLACE, "Where it is; with the party if not given."),
    AWAY,
    ROLL,
    example="source portal sig=7 rate=1/century at=cavern",
)
def _source(turn: Turn, source: Source, args: Args) -> Source:
    if source.lineage and args.get("lineage") != ROLL_IT:
        return source
    return replace(source, lineage=(window_at(turn.campaign, source.at).roll(turn.dice),))


@maker(
    "item",
    Item,
    LEDGER,
    "Make an item. With a power or a spell on it, it can be sensed; any item can be read.",
    option("at", PLACE, "Where it lies; with the party if not given."),
    option("with", THING, "Who carries it.", field="holder"),
    option("part-of", ITEM, "The item that it is a part of.", field="whole"),
    option("from", clearable(SOURCE), "The source that it was made from.", field="made_from"),
    option("marks", _MARKS, "Its history, typed."),
    flag("rolled", "Roll its history.", {kind: kind for kind in ("random", "proportionate")}),
    option("maker", clearable(CASTER), "Who made it: a lock on them hides it."),
    AWAY,
    ROLL,
    example="item artifact from=wellspring with=Koli",
)
def _item(turn: Turn, item: Item, args: Args) -> Item:
    only_one(args, at="at=", holder="with=", whole="part-of=")
    only_one(args, marks="marks=", rolled="a rolled history")
    if holder := args.get("holder") or args.get("whole"):
        item = replace(item, at=None, holder=holder.id, part="whole" in args)
    elif "at" in args:
        item = replace(item, holder=None, part=False)
    if "rolled" in args:
        window = window_at(turn.campaign, place_of(turn.campaign, holder or item))
        item = replace(item, marks=random_marks(window, turn.dice, args["rolled"] != "random"))
    elif "marks" in args and not is_new(turn, item):
        item = replace(item, marks=_retyped(turn.campaign, item))
    if "made_from" in args:
        item = replace(item, marks=tuple(replace(mark, made=False) for mark in item.marks))
        if source := args["made_from"]:
            item = with_mark(item, source.id, lambda mark: replace(mark, made=True))
            item = replace(item, marks=tuple(sorted(item.marks, key=lambda mark: not mark.made)))
    return item


def _retyped(campaign: Campaign, item: Item) -> tuple[Mark, ...]:
    """A mark typed again as it stood keeps its link to its source."""
    layers = (layer(campaign, mark) for mark in campaign.get(item.id, Item).marks)
    old = {(part.signature, part.strength): part.mark for part in layers}
    return tuple(old.pop((mark.signature or 0, mark.strength), mark) for mark in item.marks)
