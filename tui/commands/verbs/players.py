"""What the players are shown."""

from __future__ import annotations

from typing import Annotated

from tui import limits, units
from tui.commands.declare import Game, Key, Topic, verb
from tui.commands.signature import Value
from tui.commands.values import RestOfLine
from tui.errors import Refusal
from tui.players.reveals import Reveal
from tui.rules import reveals
from tui.rules.campaign import Campaign
from tui.rules.change import Change


def _numbered(text: str, campaign: Campaign) -> Reveal:
    if found := campaign.reveals.get(units.whole(text, 1, limits.NUMBER)):
        return found
    raise Refusal(f"There is no reveal {text}. `list reveals` numbers them.")


OneReveal = Annotated[
    Reveal,
    Value("N", _numbered, lambda campaign, _: (str(r.id) for r in reveals.waiting(campaign))),
]


@verb(Topic.PLAYERS, example="reveal", keys=[Key("p", "reveal", "publish")])
def reveal(game: Game) -> Change:
    """Show the players what their characters have learnt since the last reveal."""
    return reveals.publish(game.campaign)


@verb(Topic.PLAYERS, example="say The bell tolls twice.")
def say(game: Game, text: RestOfLine) -> Change:
    """Show the players any line, at once."""
    return reveals.say(game.campaign, text)


@verb(
    Topic.PLAYERS,
    example="reword 1 A chill runs down your neck.",
    keys=[Key("enter", "reword {reveal} {words}|", "reword", "Checks")],
)
def reword(game: Game, n: OneReveal, text: RestOfLine) -> Change:
    """Put a reveal in your own words. The players then get those words and nothing else of it."""
    return reveals.reword(game.campaign, n, text)


@verb(Topic.PLAYERS, example="drop 1", keys=[Key("x", "drop {reveal}", "drop", "Checks")])
def drop(game: Game, n: OneReveal) -> Change:
    """Throw a reveal away, or take a shown one off the players' screen."""
    return reveals.drop(game.campaign, n)
