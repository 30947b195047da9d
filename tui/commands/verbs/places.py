"""Where things are: places, moves and distances."""

from tui.commands.declare import WORLD, Args, Key, Value, flag, option, verb, word
from tui.commands.editing import edit, maker
from tui.commands.names import ITEMS, PLACE, REGION, THING, THINGS, clean_name, named
from tui.commands.turn import Reply, Turn
from tui.commands.values import LENGTH, clearable
from tui.copying import replace
from tui.errors import Inapplicable
from tui.rules.campaign import next_id
from tui.rules.detection.ranges import BEARINGS, bearing_named, opposite, range_between
from tui.rules.records import Distance, Group, Place, Thing
from tui.rules.world import chain
from tui.views.entries import distance_summary

_OBSTRUCTION = flag(
    "obstructed",
    "Whether a crowd, walls or hills are in the way.",
    {"obstructed": True, "clear": False},
)
_END = named("entry or place", Thing, Place, Group)
_BEARING = Value("north", lambda text, _: bearing_named(clean_name(text)), lambda *_: BEARINGS)


@maker(
    "place",
    Place,
    WORLD,
    "Make a place. Two things in it are its span apart.",
    option("in", clearable(PLACE), "The place that holds it.", field="parent"),
    option("span", clearable(LENGTH), "How far apart two things in it are."),
    _OBSTRUCTION,
    option("region", clearable(REGION), "The region whose die gives signatures here."),
    example="place bazaar in=city span=300yd obstructed",
    keys=[Key("+", "place |", "new place")],
)
def _place(turn: Turn, place: Place, args: Args) -> Place:
    return place


@verb(
    "move",
    WORLD,
    "Move an entry, a group or `party` to a place. That ends `away`, and drops its own distances.",
    word("name", THINGS),
    word("place", PLACE),
    example="move Koli docks",
    keys=[Key("m", "move {thing} |", "move", "Roster Ledger")],
    preview="chances",
)
def _move(turn: Turn, args: Args) -> Reply:
    thing, place = args["name"], args["place"]
    edit(turn, thing, {"at": place})
    return Reply(f"{thing.name} is at {place.name}.")


@verb(
    "away",
    WORLD,
    "Take an entry off stage, with what it carries, until it is moved.",
    word("name", THINGS),
    example="away Thug",
)
def _away(turn: Turn, args: Args) -> Reply:
    turn.put(replace(args["name"], away=True))
    return Reply(f"{args['name'].name} is away.")


@verb(
    "give",
    WORLD,
    "CasterOrTrace an item to a bearer.",
    word("item", ITEMS),
    word("name", THING),
    example="give stave Koli",
    keys=[Key("g", "give {item} |", "give", "Roster Ledger")],
)
def _give(turn: Turn, args: Args) -> Reply:
    edit(turn, args["item"], {"holder": args["name"]})
    return Reply(f"{args['name'].name} has {args['item'].name}.")


@verb(
    "distance",
    WORLD,
    "Say how far apart two entries or places are.",
    word("a", _END),
    word("b", _END),
    word("length", LENGTH),
    _OBSTRUCTION,
    flag("oneway", "It holds only when A senses B."),
    option("bearing", _BEARING, "Which way B lies from A."),
    example="distance city tower 7mi obstructed bearing=north",
    keys=[
        Key("enter", "distance {start} {end} |", "how far", "Checks"),
        Key("x", "distance {start} {end} 100000mi", "too far", "Checks"),
        Key("d", "distance {thing} |", "distance", "Roster Ledger"),
    ],
    preview="chances",
)
def _distance(turn: Turn, args: Args) -> Reply:
    campaign, start, end = turn.campaign, args["a"], args["b"]
    if start.id == end.id:
        raise Inapplicable(f"A distance needs two different ends, not {start.name} twice.")
    was = range_between(campaign, start.id, end.id)
    obstructed = args.get("obstructed", bool(was and was.obstructed))
    bearing, first = args.get("bearing", ""), next_id(campaign.distances)
    records = [Distance(first, start.id, end.id, args["length"], obstructed, bearing)]
    if not args.get("oneway"):
        back = Distance(first + 1, end.id, start.id, args["length"], obstructed, opposite(bearing))
        records.append(back)
    ends = {(record.start, record.end) for record in records}
    turn.drop(*(old for old in campaign.distances.values() if (old.start, old.end) in ends))
    turn.put(*records)
    for inner, outer in ((start, end), (end, start)):
        if outer.id in chain(campaign, inner.id):
            turn.remarks.append(
                f"{inner.name} is {'inside' if isinstance(outer, Place) else 'with'} {outer.name}, "
                "so this has no effect. Within a place, its span= gives the range."
            )
    way = "one way" if args.get("oneway") else "both ways"
    return Reply(f"{distance_summary(campaign, records[0])}, {way}.")
