"""How an observer stands to a target: known, tuned out, locked out or tracked."""

from typing import Any

from tui.commands.declare import DETECTION, WORLD, Args, Key, flag, verb, word
from tui.commands.names import CASTERS, THINGS
from tui.commands.settle import lift
from tui.commands.turn import Reply, Turn
from tui.copying import replace
from tui.errors import Inapplicable
from tui.rules.detection.chance import senses
from tui.rules.detection.due import DueChecks
from tui.rules.records import Caster, Entry, Pair
from tui.views.pictures import range_bands
from tui.views.queue import trail
from tui.views.working import odds_facts, working

OBSERVER, TARGET = word("observer", CASTERS), word("target", THINGS)
_BOTH = flag("both", "The other way round too.")


def _change(turn: Turn, observer: Entry, target: Entry, **fields: Any) -> Pair:
    if observer.id == target.id:
        raise Inapplicable(f"{observer.name} cannot be their own target.")
    if not isinstance(observer, Caster):
        raise Inapplicable(f"{observer.name} is no caster, so that cannot hold both ways.")
    was = turn.campaign.pair(observer.id, target.id)
    if (pair := replace(was, **fields)) != was:
        turn.put(pair)
    return pair


def _acquaint(turn: Turn, args: Args, known: bool) -> Reply:
    observer, target = args["observer"], args["target"]
    if args.get("both"):
        _change(turn, target, observer, known=known)
    _change(turn, observer, target, known=known)
    if args.get("both"):
        verb = "know" if known else "do not know"
        return Reply(f"{observer.name} and {target.name} {verb} each other.")
    return Reply(f"{observer.name} {'knows' if known else 'does not know'} {target.name}.")


@verb(
    "know",
    WORLD,
    "The observer knows the target, and so senses them more easily.",
    OBSERVER,
    TARGET,
    _BOTH,
    example="know Rake Koli",
    keys=[Key("k", "know {observer} {target}|", "know", "Roster")],
)
def _know(turn: Turn, args: Args) -> Reply:
    return _acquaint(turn, args, known=True)


@verb("forget", WORLD, "Take back `know`.", OBSERVER, TARGET, _BOTH, example="forget Rake Koli")
def _forget(turn: Turn, args: Args) -> Reply:
    return _acquaint(turn, args, known=False)


@verb(
    "tune",
    WORLD,
    "Tune a target out, so that only potent magic prompts a check.",
    OBSERVER,
    TARGET,
    flag("tuned_out", "`in` listens again.", {"out": True, "in": False}),
    example="tune Koli Sefa",
    keys=[Key("t", "tune {observer} {target}{due}", "tune out", "Checks")],
)
def _tune(turn: Turn, args: Args) -> Reply:
    observer, target, out = args["observer"], args["target"], args.get("tuned_out", True)
    _change(turn, observer, target, tuned_out=out)
    text = f"{observer.name} has tuned {target.name} {'out' if out else 'in'}."
    if out and DueChecks(turn.campaign).is_due(observer, target):
        text += " Potent magic still gets through: roll or skip that check."
    return Reply(text)


@verb("unlock", WORLD, "Lift a fumble's lock.", OBSERVER, TARGET, example="unlock Koli Rake")
def _unlock(turn: Turn, args: Args) -> Reply:
    observer, target = args["observer"], args["target"]
    pair = turn.campaign.pair(observer.id, target.id)
    if pair.lock is None:
        if not (holder := senses(turn.campaign).odds(observer, target).locked):
            raise Inapplicable(f"{observer.name} is not locked out of {target.name}.")
        pair = turn.campaign.pair(observer.id, holder)
    lift(turn, pair)
    return Reply("")


@verb(
    "track",
    DETECTION,
    "Pin a target in the Checks pane, to follow the chance as the observer closes in.",
    OBSERVER,
    TARGET,
    flag("stop", "Unpin it."),
    example="track Koli Orm",
    keys=[
        Key("x", "track {observer} {target}{tracked} stop", "untrack", "Checks"),
        Key("t", "track {observer} {target}", "track", "Roster"),
    ],
)
def _track(turn: Turn, args: Args) -> Reply:
    campaign, observer, target = turn.campaign, args["observer"], args["target"]
    if args.get("stop"):
        _change(turn, observer, target, trail=())
        return Reply(f"{observer.name} is not tracking {target.name}.")
    odds = senses(campaign).odds(observer, target)
    so_far = campaign.pair(observer.id, target.id).trail or (odds.chance,)
    pair = _change(turn, observer, target, trail=so_far)
    lines = [f"{observer.name} is tracking {target.name}: {trail(pair)}"]
    lines.append(working(observer, target, odds))
    lines += range_bands(campaign, odds, turn.desk.width) if odds.range else []
    return Reply("\n".join(lines), odds_facts(odds) | {"trail": list(pair.trail)})
