"""The GM's own pages: notes, dice, the log and help."""

from __future__ import annotations

from typing import Annotated

from tui.commands import manual
from tui.commands.declare import VERBS, Effect, Game, Key, Topic, verb
from tui.commands.signature import Value
from tui.commands.values import TEXT, RestOfLine
from tui.dice_notation import DiceSum, read_dice
from tui.rules import clock
from tui.rules.change import Change
from tui.rules.log import lines_holding
from tui.text import fold
from tui.views.log import log_lines
from tui.views.reply import Page, Reply

VerbName = Annotated[str, Value("VERB", TEXT.read, lambda *_: ["all", *VERBS])]
TypedDice = Annotated[DiceSum, Value("DICE", lambda text, _: read_dice(text), spaced=True)]


@verb(Topic.CAMPAIGN, example="note Rake owes the guild")
def note(game: Game, text: RestOfLine) -> Change:
    """Write a private note in the log."""
    return clock.note(game.campaign, text)


@verb(Topic.CAMPAIGN, example="dice 2d6+3", rolls=True)
def dice(game: Game, dice: TypedDice) -> Change:
    """Roll any dice."""
    return clock.throw(game.campaign, game.dice, dice)


@verb(Topic.CAMPAIGN, example="log fumble", keys=[Key("L", "log", "log")], effect=Effect.ASKS)
def log(game: Game, word: RestOfLine = "") -> Reply:
    """What has happened, or only the lines that hold a word."""

    def lines(_: int) -> list[str]:
        found = log_lines(game.campaign, *lines_holding(game.campaign, word))
        return found or ["Nothing in the log."]

    return Reply(picture=lines, page=Page.LOG, query=word)


@verb(Topic.CAMPAIGN, example="help cast", effect=Effect.ASKS, despite_damage=True)
def help_(game: Game, verb: VerbName = "") -> Reply:
    """The dozen verbs of most evenings; or `all` of them; or one, explained."""
    if fold(verb) == "all":
        return Reply("\n".join(manual.contents()))
    return Reply("\n".join(manual.page(verb) if verb else manual.first_page()))
