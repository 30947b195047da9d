"""Verbs that draw."""

from tui.commands.declare import PICTURES, Args, Key, verb, word
from tui.commands.names import CASTER, ITEM, SIGNED, THING
from tui.commands.turn import Reply, Turn
from tui.errors import Refusal
from tui.rules.detection.chance import senses
from tui.views import pictures
from tui.views.matrix import matrix_corner
from tui.views.working import working


def _picture(lines: list[str]) -> Reply:
    return Reply("\n".join(lines), picture=True)


@verb(
    "matrix",
    PICTURES,
    "Who senses whom, shaded by chance.",
    effect="asks",
    example="matrix",
    keys=[Key("M", "matrix", "matrix")],
)
def _matrix(turn: Turn, args: Args) -> Reply:
    if turn.desk.on_screen:
        return Reply("", screen="matrix")
    return _picture(matrix_corner(turn.campaign, turn.desk.width))


@verb(
    "bands",
    PICTURES,
    "One pair's chance at each range band.",
    word("observer", CASTER),
    word("target", THING),
    effect="asks",
    example="bands Koli Rake",
    keys=[Key("v", "bands {observer} {target}", "picture", "Roster Checks")],
)
def _bands(turn: Turn, args: Args) -> Reply:
    observer, target = args["observer"], args["target"]
    odds = senses(turn.campaign).odds(observer, target)
    if odds.chance is None:
        raise Refusal(odds.reason)
    bands = pictures.range_bands(turn.campaign, odds, turn.desk.width)
    return _picture([working(observer, target, odds), "", *bands])


@verb(
    "tree",
    PICTURES,
    "The tree of lineages: all of them, or those that share one entry's signature.",
    word("name", SIGNED, optional=True),
    effect="asks",
    example="tree Koli",
    keys=[Key("v", "tree {signed}", "picture", "Ledger"), Key("T", "tree", "lineages")],
)
def _tree(turn: Turn, args: Args) -> Reply:
    return _picture(pictures.lineage_tree(turn.campaign, args.get("name")))


@verb(
    "numbers",
    PICTURES,
    "The die's number line, with signatures, regions and chase windows.",
    effect="asks",
    example="numbers",
    keys=[Key("N", "numbers", "number line")],
)
def _numbers(turn: Turn, args: Args) -> Reply:
    return _picture(pictures.number_line(turn.campaign, turn.desk.width))


@verb(
    "history",
    PICTURES,
    "An item's history as a bar, with each mark's share and the level that senses it.",
    word("item", ITEM),
    effect="asks",
    example="history artifact",
    keys=[Key("v", "history {item}", "picture", "Ledger")],
)
def _history(turn: Turn, args: Args) -> Reply:
    return _picture(pictures.history_picture(turn.campaign, args["item"], turn.desk.width))
