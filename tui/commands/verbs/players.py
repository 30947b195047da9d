"""What the players are shown."""

from __future__ import annotations

from typing import Annotated

from tui import limits, units
from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.names import OneCaster
from tui.commands.signature import Value
from tui.commands.values import RestOfLine
from tui.errors import Refusal
from tui.players.reveals import Reveal
from tui.rules import reveals
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import waiting
from tui.rules.change import Change
from tui.views.reply import Reply


def _numbered(text: str, campaign: Campaign) -> Reveal:
    if found := campaign.reveals.get(units.whole(text, 1, limits.NUMBER)):
        return found
    raise Refusal(f"There is no reveal {text}. `list reveals` numbers them.")


OneReveal = Annotated[
    Reveal,
    Value("N", _numbered, lambda campaign, _: (str(r.id) for r in waiting(campaign))),
]


@verb(Topic.PLAYERS, example="reveal", keys=[Key("p", "reveal", "publish")], publishes=True)
def reveal(game: Game) -> Change:
    """Show the players what their characters have learnt since the last reveal."""
    return reveals.publish(game.campaign, game.dice)


@verb(Topic.PLAYERS, example="say The bell tolls twice.", publishes=True)
def say(game: Game, text: RestOfLine) -> Change:
    """Show the players any line, at once."""
    return reveals.say(game.campaign, text)


@verb(
    Topic.PLAYERS,
    example="reword 1 A chill runs down your neck.",
    keys=[Key("enter", "reword {reveal} {words}|", "reword", "Checks")],
    publishes=True,
)
def reword(game: Game, n: OneReveal, text: RestOfLine) -> Change:
    """Put a reveal in your own words. The players then get those words and nothing else of it."""
    return reveals.reword(game.campaign, n, text)


@verb(
    Topic.PLAYERS,
    example="drop 1",
    keys=[
        Key("x", "drop {reveal}", "drop", "Checks"),
        Key("x", "drop {stale} stale", "withdraw", "Checks"),
    ],
    publishes=True,
)
def drop(game: Game, n: OneReveal, *, stale: bool = False) -> Change:
    """Throw a reveal away, or take a shown one off the players' screen.

    stale: Withdraw only what an edit has made untrue of its subjects.
    """
    return reveals.withdraw_stale(game.campaign, n) if stale else reveals.drop(game.campaign, n)


@verb(
    Topic.PLAYERS,
    example="keep 1",
    keys=[Key("s", "keep {stale}", "let stand", "Checks")],
    publishes=True,
)
def keep(game: Game, n: OneReveal | None = None) -> Change:
    """Let a shown clue stand, although an edit has made it untrue. With no number, all of them."""
    return reveals.keep(game.campaign, n)


@verb(Topic.PLAYERS, example="clues", keys=[Key("B", "clues", "case board")], effect=Effect.ASKS)
def clues(game: Game, npc: OneCaster | None = None) -> Reply:
    """The case board: what the party knows of each signature, or what one NPC does."""
    from tui.views.case_board import clues_reply

    return clues_reply(game.campaign, npc)
