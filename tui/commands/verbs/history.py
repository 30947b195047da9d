"""Going back: undo, amend, checkpoints and other campaigns."""

from typing import Any

from tui import limits
from tui.commands.declare import CAMPAIGN, Args, Key, flag, verb, word
from tui.commands.turn import Reply, Turn
from tui.commands.values import REST, ROLL, TEXT, whole
from tui.copying import replace
from tui.errors import Refusal

_STEPS = word("n", whole(1, limits.UNDO_STEPS), optional=True)


def _step(turn: Turn, args: Args, back: bool) -> str:
    desk: Any = turn.desk
    return str(desk.step(back, args.get("n", 1)))


@verb(
    "undo",
    CAMPAIGN,
    "Take back the last change, or the last N.",
    _STEPS,
    effect="session",
    example="undo",
    keys=[Key("u", "undo", "undo")],
)
def _undo(turn: Turn, args: Args) -> Reply:
    return Reply(f"Undid: {_step(turn, args, back=True)}")


@verb(
    "redo",
    CAMPAIGN,
    "Bring back what was undone, with the same dice.",
    _STEPS,
    effect="session",
    example="redo",
    keys=[Key("U", "redo", "redo")],
)
def _redo(turn: Turn, args: Args) -> Reply:
    return Reply(f"Redid: {_step(turn, args, back=False)}")


@verb(
    "amend",
    CAMPAIGN,
    "Run the last command again with another roll. Its later dice stay as they fell.",
    replace(ROLL, optional=False),
    effect="session",
    example="amend roll=62",
    keys=[Key("A", "amend roll=|", "amend")],
)
def _amend(turn: Turn, args: Args) -> Reply:
    # These import the verbs, this one among them.
    from tui.commands.execute import execute
    from tui.commands.parse import verb_of

    before, line, rolls = turn.desk.last_command()
    if not rolls:
        raise Refusal(f"The last command rolled no dice: {line}")
    if verb_of(line).name == "import":
        raise Refusal("An import's dice cannot be amended. Use: set NAME sig=N")
    again = Turn(before, turn.dice, turn.desk)
    turn.dice.earlier = rolls
    reply = execute(again, line, args["roll"])
    turn.campaign, turn.amends = again.campaign, line
    return replace(reply, text=f"Amended. {reply.text}")


@verb(
    "save",
    CAMPAIGN,
    "Make a checkpoint; with no name, a quick one. The campaign itself is always saved.",
    word("name", REST, optional=True),
    effect="session",
    example="save before the ruin",
    keys=[Key("s", "save", "save")],
)
def _save(turn: Turn, args: Args) -> Reply:
    return Reply(turn.desk.save_checkpoint(args.get("name")))


@verb(
    "load",
    CAMPAIGN,
    "Go back to a checkpoint; with no name, the last quick one. `undo` takes a load back.",
    word("name", REST, optional=True),
    effect="session",
    example="load before the ruin",
)
def _load(turn: Turn, args: Args) -> Reply:
    turn.campaign, text = turn.desk.load_checkpoint(args.get("name"))
    return Reply(text)


@verb(
    "open",
    CAMPAIGN,
    "Switch to another campaign; with no name, list them.",
    word("campaign", TEXT, optional=True),
    flag("new", "Start it, as there is none of that name."),
    effect="asks",
    example="open sample",
    keys=[Key("C", "open", "campaigns")],
)
def _open(turn: Turn, args: Args) -> Reply:
    if "campaign" not in args:
        return Reply(
            "" if turn.desk.on_screen else "\n".join(turn.desk.campaigns()), screen="campaigns"
        )
    return Reply(turn.desk.switch(args["campaign"], args.get("new", False)))
