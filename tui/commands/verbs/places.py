"""Where things are: places, moves and distances."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated

from msgspec import UNSET

from tui import map_units, units
from tui.commands.declare import Game, Key, Preview, Topic, verb
from tui.commands.editing import maker, only_one
from tui.commands.names import EachItem, EachThing, OnePlace, OneRegion, OneThing, clean_name, named
from tui.commands.signature import Flag, Spelt, Value
from tui.commands.values import Length, Obstructed
from tui.copying import replace
from tui.errors import BadValue, Refusal
from tui.rules import places
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.entries import Maybe
from tui.rules.records import Entry, Group, Place, Thing
from tui.rules.travel import waysides
from tui.text import clipped, quoted
from tui.views.replies.places import how_far
from tui.views.reply import Reply


def _guard_bearing(text: str, _: Campaign) -> None:
    try:
        if map_units.read_bearing(text) is not None:
            return
    except BadValue as refusal:
        raise Refusal(f"bearing: {refusal}") from None
    raise Refusal(
        f"'{clipped(text)}' is not a bearing, such as northeast, ne, 45 or up. To keep words "
        f"that no map can use, put them in quotes: bearing={quoted(clipped(text), always=True)}"
    )


def _way(text: str, _: Campaign) -> tuple[str, str]:
    length, rest = text.strip().rpartition(" ")[::2]
    with suppress(BadValue):
        if length and map_units.degrees(bearing := map_units.read_bearing(rest) or "") is not None:
            return units.length(length), bearing
    raise Refusal(
        f"'{clipped(text)}' is not a distance with its bearing, such as 12mi northeast. "
        "A name with spaces goes in quotes."
    )


_BEARING = Value(
    "north|DEGREES",
    lambda text, _: map_units.read_bearing(text) or clean_name(text),
    lambda *_: map_units.BEARINGS,
    unquoted=_guard_bearing,
)
_HEX = Value(
    "0304",
    lambda text, _: map_units.read_hex(text),
    write=lambda hex, _: map_units.written_hex(hex),
)
_TO_MOVE_A_LENGTH = "Give a new range with `distance A B 50yd`, or walk with `travel A north 50yd`."
_PLACE, _THING = named("place", Place), named("place", Thing)


def _place_or_thing(text: str, campaign: Campaign) -> object:
    """A place comes first, so that `to` means the tower though Tom is in it."""
    try:
        return _PLACE.read(text, campaign)
    except BadValue:
        raise
    except Refusal as no_place:
        try:
            return _THING.read(text, campaign)
        except Refusal:
            if text[:1].isdigit():
                raise Refusal(f"'{clipped(text)}' is no place. {_TO_MOVE_A_LENGTH}") from None
            raise no_place from None


_WHERE = replace(_PLACE, read=_place_or_thing)
Busy = Annotated[bool, Flag(busy=True, quiet=False)]
EachEnd = Annotated[Entry, named("entry or place", Thing, Place, Group)]
Where = Annotated[Place | Thing, _WHERE]
Movers = Annotated[Thing, replace(named("caster, item or source", Thing, Group), in_company=True)]
Bearing = Annotated[str, _BEARING]
Way = Annotated[tuple[str, str], Value('"12mi north"', _way, spaced=True)]
Hex = Annotated[tuple[int, int], _HEX]
Coordinate = Annotated[
    str, Value("LENGTH", lambda text, _: map_units.read_coordinate(text), spaced=True)
]


@maker(
    Place,
    Topic.WORLD,
    example="place bazaar in=city span=300yd obstructed",
    keys=[
        Key("+", "place |", "new place"),
        Key("p", "place from={place} |", "new place", "Map"),
        Key("p", "place |", "new place", "Map"),
    ],
)
def place(
    game: Game,
    place: Place,
    lies: Way | None = None,
    *,
    from_: Where | None = None,
    parent: Annotated[Maybe[OnePlace | None], Spelt("in")] = UNSET,
    span: Maybe[Length | None] = UNSET,
    obstructed: Maybe[Obstructed] = UNSET,
    busy: Maybe[Busy] = UNSET,
    region: Maybe[OneRegion | None] = UNSET,
    x: Maybe[Coordinate | None] = UNSET,
    y: Maybe[Coordinate | None] = UNSET,
    hex: Maybe[Hex | None] = UNSET,
    here: bool = False,
) -> Change:
    """Make a place. Two things in it are its span apart.

    lies: How far off it is and which way, such as 12mi northeast.
    from_: The place or person to measure from, or to stand `here` with; else in=, or the party.
    parent: The place that holds it.
    span: How far apart two things in it are.
    obstructed: Whether a crowd, walls or hills are in the way.
    busy: Whether those in it tune each other out after a day.
    region: The region whose die gives signatures here.
    x: How far east of the map's origin it is; west is negative.
    y: How far north of the map's origin it is; south is negative.
    hex: Its column and row on a hex map.
    here: Make it where the party stands, and move them in.
    """
    edit = places.PlaceEdit(
        parent=parent, span=span, obstructed=obstructed, busy=busy, region=region,
        x=x, y=y, hex=hex,
    )  # fmt: skip
    only_one({"a distance": lies, "`here`": here, "hex=": hex, "x= and y=": x or y})
    start = places.standing_place(game.campaign, from_) if from_ else None
    # The map's key fills in from=, which a place that says where it is has no use for.
    if from_ and not (lies or here or parent or hex or x or y):
        raise Refusal(f"Say how far it is from {from_.name} and which way, such as: 3mi northeast")
    if here:
        return waysides.make_camp(game.campaign, place, edit, start)
    if lies:
        return places.survey(game.campaign, place, edit, start, *lies)
    return places.edit_place(game.campaign, place, edit)


@verb(
    Topic.WORLD,
    example="move Koli docks",
    keys=[Key("m", "move {thing} |", "move", "Roster Ledger")],
    preview=Preview.CHANCES,
)
def move(game: Game, name: Movers, place: Where) -> Change:
    """Move an entry, a group or `party` to a place, or to where someone is. That ends `away`,
    and drops its own distances.
    """
    return places.move(game.campaign, name, places.standing_place(game.campaign, place))


@verb(Topic.WORLD, example="away Thug")
def away(game: Game, name: EachThing) -> Change:
    """Take an entry off stage, with what it carries, until it is moved."""
    return places.send_away(game.campaign, name)


@verb(
    Topic.WORLD,
    example="give stave Koli",
    keys=[Key("g", "give {item} |", "give", "Roster Ledger")],
)
def give(game: Game, item: EachItem, name: OneThing) -> Change:
    """Hand an item to a bearer."""
    return places.give(game.campaign, item, name)


@verb(
    Topic.WORLD,
    example="distance city tower 7mi obstructed bearing=north",
    keys=[
        Key("enter", "distance {start} {end} |", "how far", "Checks"),
        Key("x", "distance {start} {end} 100000mi", "too far", "Checks"),
        Key("d", "distance {thing} |", "distance", "Roster Ledger"),
    ],
    preview=Preview.CHANCES,
)
def distance(
    game: Game,
    a: EachEnd,
    b: EachEnd,
    length: Length | None = None,
    *,
    obstructed: Maybe[Obstructed] = UNSET,
    oneway: bool = False,
    bearing: Bearing = "",
) -> Change | Reply:
    """Say how far apart two entries or places are or, with no length, ask.

    obstructed: Whether a crowd, walls or hills are in the way.
    oneway: It holds only when A senses B.
    bearing: Which way B lies from A. Between two places, it puts them on the map.
    """
    if length is None:
        if obstructed is not UNSET or oneway or bearing:
            raise Refusal("LENGTH is missing: say how far it is, such as 7mi.")
        return how_far(game.campaign, a, b)
    return waysides.give_distance(
        game.campaign, a, b, length, obstructed=obstructed, both_ways=not oneway, bearing=bearing
    )
