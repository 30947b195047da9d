"""Going back: undo, amend, checkpoints and other campaigns. The session carries these out."""

from __future__ import annotations

from tui.commands import requests
from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.values import Faces, Number, RestOfLine, Text


@verb(Topic.CAMPAIGN, example="undo", keys=[Key("u", "undo", "undo")], effect=Effect.SESSION)
def undo(game: Game, n: Number = 1) -> requests.Step:
    """Take back the last change, or the last N."""
    return requests.Step(back=True, times=n)


@verb(Topic.CAMPAIGN, example="redo", keys=[Key("U", "redo", "redo")], effect=Effect.SESSION)
def redo(game: Game, n: Number = 1) -> requests.Step:
    """Bring back what was undone, with the same dice."""
    return requests.Step(back=False, times=n)


@verb(
    Topic.CAMPAIGN,
    example="amend roll=62",
    keys=[Key("A", "amend roll=|", "amend")],
    effect=Effect.SESSION,
)
def amend(game: Game, *, roll: Faces) -> requests.Amend:
    """Run the last command again with another roll. Its later dice stay as they fell.

    roll: The faces of real dice, in order.
    """
    return requests.Amend(roll)


@verb(
    Topic.CAMPAIGN,
    example="save before the ruin",
    keys=[Key("s", "save", "save")],
    effect=Effect.SESSION,
)
def save(game: Game, name: RestOfLine | None = None) -> requests.SaveCheckpoint:
    """Make a checkpoint; with no name, a quick one. The campaign itself is always saved."""
    return requests.SaveCheckpoint(name)


@verb(
    Topic.CAMPAIGN,
    example="load before the ruin",
    effect=Effect.SESSION,
    despite_damage=True,
    progress="Loading…",
)
def load(game: Game, name: RestOfLine | None = None) -> requests.LoadCheckpoint:
    """Go back to a checkpoint; with no name, the last quick one. `undo` takes a load back."""
    return requests.LoadCheckpoint(name)


@verb(
    Topic.CAMPAIGN,
    example="open sample",
    keys=[Key("C", "open", "campaigns")],
    effect=Effect.ASKS,
    despite_damage=True,
)
def open_(
    game: Game, campaign: Text | None = None, *, new: bool = False
) -> requests.OpenCampaign | requests.ListCampaigns:
    """Switch to another campaign; with no name, list them.

    new: Start it, as there is none of that name.
    """
    return requests.ListCampaigns() if campaign is None else requests.OpenCampaign(campaign, new)
