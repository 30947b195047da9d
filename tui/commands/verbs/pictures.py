"""Verbs that draw. A picture is laid out later, once its width is known."""

from __future__ import annotations

from typing import Annotated

from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.names import OneItem, OneSigned, named
from tui.rules.records import Place, Thing
from tui.views import pictures
from tui.views.families import family_tree
from tui.views.matrix import matrix_corner
from tui.views.reply import Page, Reply

PlaceOrThing = Annotated[Place | Thing, named("place or caster", Place, Thing)]


@verb(
    Topic.PICTURES,
    example="map ruin",
    keys=[Key("H", "map", "map"), Key("/", "map |", "find", "Map")],
    effect=Effect.ASKS,
)
def map_(game: Game, name: PlaceOrThing | None = None) -> Reply:
    """The map: places to scale, who is where, and the rings at which a chance changes.

    name: The place to show, or the caster to draw the rings around.
    """
    from tui.views.map.words import map_text

    about = name.id if name else None
    return Reply(
        picture=lambda width: map_text(game.campaign, about, width), page=Page.MAP, about=about
    )


@verb(Topic.PICTURES, example="matrix", keys=[Key("M", "matrix", "matrix")], effect=Effect.ASKS)
def matrix(game: Game) -> Reply:
    """Who senses whom, shaded by chance."""
    return Reply(picture=lambda width: matrix_corner(game.campaign, width), page=Page.MATRIX)


@verb(
    Topic.PICTURES,
    example="tree Koli",
    keys=[Key("v", "tree {signed}", "picture", "Ledger"), Key("T", "tree", "families")],
    effect=Effect.ASKS,
)
def tree(game: Game, name: OneSigned | None = None) -> Reply:
    """Masters above and their pupils beneath: every family, or those that bear one signature."""
    return Reply(picture=lambda _: family_tree(game.campaign, name))


@verb(
    Topic.PICTURES, example="numbers", keys=[Key("N", "numbers", "number line")], effect=Effect.ASKS
)
def numbers(game: Game) -> Reply:
    """The die's number line, with signatures, regions and chase windows."""
    return Reply(picture=lambda width: pictures.number_line(game.campaign, width))


@verb(
    Topic.PICTURES,
    example="history artifact",
    keys=[Key("v", "history {item}", "picture", "Ledger")],
    effect=Effect.ASKS,
)
def history(game: Game, item: OneItem) -> Reply:
    """An item's history as a bar, with each mark's share and the level that senses it."""
    return Reply(picture=lambda width: pictures.history_picture(game.campaign, item, width))
