"""Verbs that draw. A picture is laid out later, once its width is known."""

from __future__ import annotations

from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.names import OneCaster, OneItem, OneSigned, OneThing
from tui.rules.change import Disallowed
from tui.rules.detection.senses import senses
from tui.views import pictures
from tui.views.families import family_tree
from tui.views.matrix import matrix_corner
from tui.views.reply import Page, Reply
from tui.views.working import working


@verb(Topic.PICTURES, example="matrix", keys=[Key("M", "matrix", "matrix")], effect=Effect.ASKS)
def matrix(game: Game) -> Reply:
    """Who senses whom, shaded by chance."""
    return Reply(picture=lambda width: matrix_corner(game.campaign, width), page=Page.MATRIX)


@verb(
    Topic.PICTURES,
    example="bands Koli Rake",
    keys=[Key("v", "bands {observer} {target}", "picture", "Roster Checks")],
    effect=Effect.ASKS,
)
def bands(game: Game, observer: OneCaster, target: OneThing) -> Reply:
    """One pair's chance at each range band."""
    odds = senses(game.campaign).odds(observer, target)
    if odds.reason:
        raise Disallowed(odds.reason)
    return Reply(
        working(game.campaign, observer, target, odds),
        picture=lambda width: ["", *pictures.range_bands(game.campaign, odds, width)],
    )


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
