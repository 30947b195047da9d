"""Reading an item's history."""

from tui.commands.declare import LEDGER, Args, Key, option, verb, word
from tui.commands.editing import only_one
from tui.commands.labels import label
from tui.commands.names import CASTERS, ITEMS
from tui.commands.turn import Reply, Turn
from tui.commands.values import whole
from tui.errors import Inapplicable
from tui.players.reveals import Sighting
from tui.rules.ledger.identify import remembered
from tui.rules.ledger.materials import Layer, history, notation, sensed
from tui.rules.ledger.signatures import level, theme, theme_words
from tui.rules.records import Caster, Item
from tui.rules.world import is_magician, parts
from tui.text import listed
from tui.views import aloud


@verb(
    "read",
    LEDGER,
    "Which marks a reader senses in an item and in each of its parts.",
    word("item", ITEMS),
    option("by", CASTERS, "The reader."),
    option("level", whole(1), "A reader's level. With neither, every mark."),
    example="read artifact by=Koli",
    keys=[Key("i", "read {item} by={pc}|", "read", "Roster Ledger")],
)
def _read(turn: Turn, args: Args) -> Reply:
    only_one(args, by="by=", level="level=")
    campaign, item, reader = turn.campaign, args["item"], args.get("by")
    if reader and not is_magician(reader):
        raise Inapplicable(f"{reader.name} has no magic art to read with.")
    at_level = level(campaign, reader) if reader else args.get("level")
    readings = [(p, sensed(campaign, p, at_level)) for p in (item, *parts(campaign, item))]
    who = f"Level {at_level}" if at_level else "The GM"
    who = f"{reader.name}, level {at_level}," if reader else who
    lines = [
        f"{who} senses {listed((str(part.signature) for part in layers), most=50) or 'nothing'} "
        f"in {piece.name}: {notation(history(campaign, piece)) or 'no marks'}."
        for piece, layers in readings
    ]
    rows = [{"name": p.name, "senses": [part.signature for part in found]} for p, found in readings]
    facts = {"senses": rows[0]["senses"], "parts": rows[1:]}
    words = " ".join(_tell(turn, reader, piece, layers) for piece, layers in readings)
    return Reply("\n".join(lines), facts, words)


def _tell(turn: Turn, reader: Caster | None, item: Item, layers: list[Layer]) -> str:
    """The words for one item, queued for the players if the reader is theirs."""
    name = label(turn, reader, item) if reader else item.called or "it"
    sightings: list[Sighting] = []
    said = []
    for part in layers:
        feel = aloud.feel(turn.campaign, part.signature, with_number=True)
        met = remembered(turn.campaign, reader, part.signature) if reader else []
        same = [hand for hand, alike in met if alike == "same"]
        names = listed(label(turn, reader, hand) for hand in same if reader)
        said.append(f"a mark that is {feel}" + (f", the same as {names}" if same else ""))
        quality = theme_words(turn.campaign, part.signature)["quality"]
        # By theme, as the players know it: a mark's position can change between two readings.
        stem = f"{item.id}.{theme(part.signature)}."
        key = f"{stem}{sum(seen.key.startswith(stem) for seen in sightings)}"
        keys = tuple(str(hand.id) for hand in same)
        sightings.append(Sighting(key, f"the {quality} mark in {name}", feel, keys))
    who = f"{reader.name} senses" if reader else "you sense"
    words = f"In {name}, {who} {'; and '.join(said) or 'no mark'}."
    if reader and reader.pc:
        turn.tell_players([words], sightings)
    return words
