"""Asking for a chance, rolling or skipping checks, and how an observer stands to a target."""

from __future__ import annotations

from typing import Annotated, Literal

from tui.commands.declare import Effect, Game, Key, Topic, verb
from tui.commands.editing import only_one
from tui.commands.names import EachCaster, EachOfTargets, EachTarget
from tui.commands.signature import Flag
from tui.commands.values import PlusOrMinus
from tui.errors import Refusal
from tui.rules.change import Change
from tui.rules.detection import acquaintance, checks
from tui.views.replies.checks import all_that_is_due
from tui.views.reply import Reply

TunedOut = Annotated[bool, Flag(**{"out": True, "in": False})]


@verb(
    Topic.DETECTION,
    example="check Koli Rake roll=26",
    keys=[
        Key("r", "check {observer} {target}", "roll", "Roster Checks"),
        Key("enter", "check {observer} {target} roll=|", "real dice", "Roster Checks"),
        Key("r", "check {player} due", "roll", "Checks Map"),
        Key("enter", "check {player} due roll=|", "real dice", "Checks Map"),
    ],
    rolls=True,
)
def check(
    game: Game,
    observer: EachCaster,
    target: EachTarget | None = None,
    *,
    due: bool = False,
    mod: PlusOrMinus = 0,
    asked: bool = False,
) -> Change:
    """Roll to sense a target. With no target it is a scan: one roll against everything.

    due: One roll against all of the observer's due targets. It costs no action.
    mod: The GM's own modifier, for this check only.
    asked: The player asked, so they get an answer even if there is no chance.
    """
    only_one({"`due`": due, "a target": target})
    only_one({"`due`": due, "`asked`": asked})
    if due:
        return checks.check_due(game.campaign, game.dice, observer, mod)
    if target:
        return checks.check(game.campaign, game.dice, observer, target, mod, asked)
    return checks.scan(game.campaign, game.dice, observer, mod)


@verb(Topic.DETECTION, example="due", effect=Effect.ASKS)
def due(game: Game) -> Reply:
    """The rolls, checks and questions now due."""
    return all_that_is_due(game.campaign)


@verb(
    Topic.DETECTION,
    example="roll all",
    keys=[
        Key("R", "roll", "roll NPCs"),
        Key("r", "roll {npcs}", "roll", "Checks"),
        Key("enter", "roll {npcs}", "roll", "Checks"),
    ],
    rolls=True,
)
def roll(game: Game, *, whose: Literal["npcs", "all"] = "npcs") -> Change:
    """Roll the NPCs' due checks.

    whose: `all` rolls the player characters' too.
    """
    return checks.roll_due(game.campaign, game.dice, players_too=whose == "all")


@verb(
    Topic.DETECTION,
    example="skip Koli Rake",
    keys=[
        Key("x", "skip {observer} {target}{due}", "skip", "Checks"),
        Key("x", "skip {player} all", "skip", "Checks"),
        Key("x", "skip {npcs}", "skip", "Checks"),
        Key("X", "skip all", "skip all"),
    ],
)
def skip(
    game: Game,
    observer: EachCaster | None = None,
    target: EachTarget | None = None,
    *,
    all_: bool = False,
    npcs: bool = False,
) -> Change:
    """Pass over a due check without rolling, or over all of them.

    all_: Every due check, or all of the observer's.
    npcs: All of the NPCs' due checks.
    """
    if observer and target:
        return checks.skip(game.campaign, observer, target)
    if not (all_ or npcs):
        raise Refusal("Say which: skip OBSERVER TARGET, skip OBSERVER all, skip npcs or skip all.")
    return checks.skip_due(game.campaign, observer, npcs_only=npcs)


@verb(
    Topic.DETECTION,
    example="track Koli Orm",
    keys=[
        Key("x", "track {observer} {target}{tracked} stop", "untrack", "Checks"),
        Key("t", "track {observer} {target}", "track", "Roster"),
    ],
)
def track(game: Game, observer: EachCaster, target: EachTarget, *, stop: bool = False) -> Change:
    """Pin a target in the Checks pane, to follow the chance as the observer closes in.

    stop: Unpin it.
    """
    return acquaintance.track(game.campaign, observer, target, tracking=not stop)


@verb(
    Topic.WORLD,
    example="know Rake Koli",
    keys=[Key("k", "know {observer} {target}|", "know", "Roster")],
)
def know(game: Game, observer: EachCaster, target: EachOfTargets, *, both: bool = False) -> Change:
    """The observer knows the target, and so senses them more easily.

    both: The other way round too.
    """
    return acquaintance.set_known(game.campaign, observer, target, known=True, both_ways=both)


@verb(Topic.WORLD, example="forget Rake Koli")
def forget(
    game: Game, observer: EachCaster, target: EachOfTargets, *, both: bool = False
) -> Change:
    """Take back `know`.

    both: The other way round too.
    """
    return acquaintance.set_known(game.campaign, observer, target, known=False, both_ways=both)


@verb(
    Topic.WORLD,
    example="tune Koli Sefa",
    keys=[Key("t", "tune {observer} {target}{due}", "tune out", "Checks")],
)
def tune(game: Game, observer: EachCaster, target: EachTarget, *, out: TunedOut = True) -> Change:
    """Tune a target out, so that only potent magic prompts a check.

    out: `in` listens again.
    """
    return acquaintance.tune(game.campaign, observer, target, out)


@verb(Topic.WORLD, example="unlock Koli Rake")
def unlock(game: Game, observer: EachCaster, target: EachTarget) -> Change:
    """Lift a fumble's lock."""
    return acquaintance.unlock(game.campaign, observer, target)
