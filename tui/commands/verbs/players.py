"""What the players are shown."""

from tui import limits, units
from tui.commands.declare import PLAYERS, Args, Key, Value, verb, word
from tui.commands.turn import Reply, Turn
from tui.commands.values import REST
from tui.copying import replace
from tui.errors import Refusal
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign, next_id
from tui.text import count


def _reveal_numbered(text: str, campaign: Campaign) -> Reveal:
    if found := campaign.reveals.get(units.whole(text, 1, limits.NUMBER)):
        return found
    raise Refusal(f"There is no reveal {text}. `list reveals` numbers them.")


def _waiting(campaign: Campaign) -> list[Reveal]:
    return [reveal for reveal in campaign.reveals.values() if not reveal.published]


_REVEAL = word("n", Value("N", _reveal_numbered, lambda c, _: (str(r.id) for r in _waiting(c))))


@verb(
    "reveal",
    PLAYERS,
    "Show the players what their characters have learnt since the last reveal.",
    example="reveal",
    keys=[Key("p", "reveal", "publish")],
)
def _reveal(turn: Turn, args: Args) -> Reply:
    if not (waiting := _waiting(turn.campaign)):
        return Reply("Nothing is waiting to be revealed.", {"revealed": []})
    tick, texts = turn.tick(), [reveal.text for reveal in waiting]
    turn.put(*(replace(reveal, published=tick) for reveal in waiting))
    heading = f"Showed the players {count(len(texts), 'line')}:"
    return Reply("\n".join([heading, *texts]), {"revealed": texts})


@verb(
    "say",
    PLAYERS,
    "Show the players any line, at once.",
    word("text", REST),
    example="say The bell tolls twice.",
)
def _say(turn: Turn, args: Args) -> Reply:
    tick = turn.tick()
    turn.put(
        Reveal(
            next_id(turn.campaign.reveals), args["text"], (), tick, turn.campaign.now.scene_number
        )
    )
    return Reply(f"Showed the players: {args['text']}")


@verb(
    "reword",
    PLAYERS,
    "Put a reveal in your own words. The players then get those words and nothing else of it.",
    _REVEAL,
    word("text", REST),
    example="reword 1 A chill runs down your neck.",
    keys=[Key("enter", "reword {reveal} {words}|", "reword", "Checks")],
)
def _reword(turn: Turn, args: Args) -> Reply:
    reveal = args["n"]
    if args["text"] != reveal.text:
        turn.put(replace(reveal, text=args["text"], sightings=()))
    return Reply(f"Reveal {reveal.id} now reads: {args['text']}")


@verb(
    "drop",
    PLAYERS,
    "Throw a reveal away, or take a shown one off the players' screen.",
    _REVEAL,
    example="drop 1",
    keys=[Key("x", "drop {reveal}", "drop", "Checks")],
)
def _drop(turn: Turn, args: Args) -> Reply:
    turn.drop(args["n"])
    return Reply(f"Dropped: {args['n'].text}")
