"""Changing an item's marks: exposure, proximity, makers and sources named later."""

from fractions import Fraction

from tui import limits, units
from tui.commands.declare import LEDGER, Args, Value, option, verb, word
from tui.commands.editing import shown
from tui.commands.names import ITEMS, SOURCE, named
from tui.commands.turn import Reply, Turn
from tui.commands.values import AMOUNT, TIME, whole
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.ledger.exposure import FULL_WEIGHT, banked, with_mark
from tui.rules.ledger.materials import attached
from tui.rules.records import Caster, Source
from tui.text import clipped, quoted


def _weight(text: str, _: Campaign) -> int:
    weight: Fraction = units.number(text) * FULL_WEIGHT
    if weight.denominator != 1 or not 0 <= weight <= limits.PERCENT * FULL_WEIGHT:
        raise Refusal(f"'{clipped(text)}' is not from 0 to {limits.PERCENT:,}, to three decimals.")
    return int(weight)


_TIMES = option("times", Value("N", _weight), "How much the time counts: 2 is close, 0.5 far.")


@verb(
    "expose",
    LEDGER,
    "Add time that an item spent near a source in the past.",
    word("item", ITEMS),
    word("source", SOURCE),
    word("time", TIME),
    _TIMES,
    example="expose artifact portal 10c",
)
def _expose(turn: Turn, args: Args) -> Reply:
    item, source = args["item"], args["source"]
    added = args["time"].seconds * args.get("times", FULL_WEIGHT)
    turn.put(with_mark(item, source.id, lambda mark: replace(mark, exposure=mark.exposure + added)))
    if not source.rate:
        turn.remarks.append(f"It shows once there is a rate: set {quoted(source.name)} rate=1/c")
    return shown(turn, item.id)


@verb(
    "near",
    LEDGER,
    "Weight an item's time near a source from now on.",
    word("item", ITEMS),
    word("source", SOURCE),
    replace(_TIMES, optional=False),
    example="near artifact portal times=0.5",
)
def _near(turn: Turn, args: Args) -> Reply:
    item, source, clock = args["item"], args["source"], turn.campaign.now.clock
    item = with_mark(item, source.id, lambda m: replace(banked(m, clock), weight=args["times"]))
    turn.put(item)
    if all(mark.since is None for mark in item.marks if mark.of == source.id):
        turn.remarks.append(f"That counts once {item.name} is in the same place as {source.name}.")
    return shown(turn, item.id)


@verb(
    "mark",
    LEDGER,
    "Mark an item with its maker's or a long-time user's signature. 0 takes the mark off.",
    word("item", ITEMS),
    word("name", named("caster or source", Caster, Source)),
    word("strength", AMOUNT, "The caster's own strength= if not given.", optional=True),
    example="mark ring Koli 3",
)
def _mark(turn: Turn, args: Args) -> Reply:
    item, who = args["item"], args["name"]
    strength = args.get("strength", getattr(who, "strength", None))
    if not who.lineage:
        raise Refusal(f"{who.name} has no signature to leave.")
    if strength is None:
        raise Refusal("STRENGTH is missing: mark ITEM NAME STRENGTH")
    turn.put(with_mark(item, who.id, lambda mark: replace(mark, strength=strength)))
    return shown(turn, item.id)


@verb(
    "attach",
    LEDGER,
    "Say which source left a typed or rolled mark, and learn how long the item lay there.",
    word("item", ITEMS),
    word("signature", whole(1, limits.NUMBER)),
    word("source", SOURCE),
    example="attach idol 88 portal",
)
def _attach(turn: Turn, args: Args) -> Reply:
    item, number, source = args["item"], args["signature"], args["source"]
    loose = next((m for m in item.marks if not m.of and m.signature == number), None)
    if not loose:
        others = ", ".join(str(mark.signature) for mark in item.marks if not mark.of) or "none"
        raise Refusal(f"{item.name} has no mark {number} without a source. It has: {others}.")
    item, seconds = attached(item, loose, source)
    turn.put(item)
    if seconds is None:
        said = f"{source.name} has no rate, so there is no saying how long it lay there."
    elif seconds:
        said = f"{item.name} must have lain by {source.name} for {units.spoken_time(seconds)}."
    else:
        said = f"Being made from {source.name} accounts for all of it."
    if source.lineage != (number,):
        said += f" The mark now bears {source.name}'s signature."
    reply = shown(turn, item.id)
    return replace(reply, text=f"{said}\n{reply.text}", facts=reply.facts | {"seconds": seconds})
