"""Asking for a chance, and rolling or skipping checks."""

from itertools import islice

from tui import limits
from tui.commands.declare import DETECTION, Args, Key, flag, verb, word
from tui.commands.names import CASTERS, THINGS
from tui.commands.turn import Reply, Turn
from tui.commands.values import MOD, ROLL
from tui.commands.verbs.acquaintance import OBSERVER, TARGET
from tui.errors import Inapplicable, Refusal
from tui.rules.detection.chance import cannot_sense, senses
from tui.rules.detection.checks import Check, after_attempt, judged, recorded, rolled
from tui.rules.detection.due import DueChecks, by_urgency
from tui.rules.ledger.lineage import signature
from tui.rules.ledger.ties import questions
from tui.rules.records import Caster
from tui.text import count, listed, quoted
from tui.views import aloud
from tui.views.queue import tie_question
from tui.views.working import arrow, check_facts, odds_facts, result, why_due, working

_ACTION = "Asked for, so it costs a Combat Action."


@verb(
    "odds",
    DETECTION,
    "The chance that the observer senses the target, with its working.",
    OBSERVER,
    TARGET,
    MOD,
    effect="asks",
    example="odds Koli Rake",
)
def _odds(turn: Turn, args: Args) -> Reply:
    observer, target = args["observer"], args["target"]
    odds = senses(turn.campaign).odds(observer, target).modified(args.get("mod", 0))
    return Reply(working(observer, target, odds), odds_facts(odds))


@verb(
    "check",
    DETECTION,
    "Roll to sense a target. With no target it is a scan: one roll against everything.",
    OBSERVER,
    word("target", THINGS, optional=True),
    ROLL,
    MOD,
    flag("asked", "The player asked, so they get an answer even if there is no chance."),
    example="check Koli Rake roll=26",
    keys=[
        Key("r", "check {observer} {target}", "roll", "Roster Checks"),
        Key("enter", "check {observer} {target} roll=|", "real dice", "Roster Checks"),
    ],
)
def _check(turn: Turn, args: Args) -> Reply:
    observer, target, modifier = args["observer"], args.get("target"), args.get("mod", 0)
    if reason := cannot_sense(observer):
        raise Inapplicable(reason)
    if not target:
        targets = senses(turn.campaign).scan(observer, modifier)
    elif (odds := senses(turn.campaign).odds(observer, target)).chance is None:
        return _no_chance(turn, observer, odds.reason, args.get("asked", False))
    else:
        targets = [(target, odds.modified(modifier))]
    asked = args.get("asked") or not target or not DueChecks(turn.campaign).is_due(observer, target)
    roll = turn.dice.roll(100)
    turn.tick()
    checks = judged(turn.campaign, observer, targets, roll)
    turn.campaign = recorded(turn.campaign, checks, modifier)
    words = _tell(turn, checks)
    if asked and not words:
        words = aloud.nothing_sensed(observer)
        turn.tell_players([words] if observer.pc else [])
    if target:
        text = result(turn.campaign, checks[0]) + (f" {_ACTION}" if asked else "")
        return Reply(
            f"{text}\n{working(observer, target, targets[0][1])}", check_facts(checks[0]), words
        )
    found = listed(check.target.name for check in checks if check.outcome.succeeded) or "nothing"
    heading = f"{observer.name} scans, rolling {roll}, and senses {found}. {_ACTION}"
    facts = {"roll": roll, "checks": [check_facts(check) for check in checks]}
    return Reply("\n".join([heading, *_workings(turn, checks)]), facts, words)


def _no_chance(turn: Turn, observer: Caster, reason: str, asked: bool) -> Reply:
    """A refusal, unless a player asked: they must get the same answer as for a failure."""
    if not observer.pc:
        raise Inapplicable(reason)
    if not asked:
        raise Inapplicable(f"{reason} (If the player asked for this check, add: asked)")
    turn.tell_players([words := aloud.nothing_sensed(observer)])
    return Reply(f"{reason} {_ACTION}", {"chance": None, "checks": []}, words)


def _tell(turn: Turn, checks: list[Check]) -> str:
    """Queue what player characters have sensed, and give the words to read aloud."""
    successes = [check for check in checks if check.outcome.succeeded]
    players = (check for check in successes if check.observer.pc)
    turn.tell_players([aloud.sensing(turn.campaign, check, blanks=False) for check in players])
    words = " ".join(aloud.sensing(turn.campaign, check, blanks=True) for check in successes)
    if "?]" in words:
        turn.remarks.append(
            "A [blank?] is yours to fill in. bearing= and element= fill them for you."
        )
    return words


def _workings(turn: Turn, checks: list[Check]) -> list[str]:
    return [f"{working(c.observer, c.target, c.odds)}. {result(turn.campaign, c)}" for c in checks]


@verb("due", DETECTION, "The checks and questions now due.", effect="asks", example="due")
def _due(turn: Turn, args: Args) -> Reply:
    campaign, prompts = turn.campaign, DueChecks(turn.campaign)
    dues, ties = sorted(prompts, key=by_urgency), list(islice(questions(campaign), limits.PAIRS))
    ranges = [[campaign.name(place) for place in ends] for ends in prompts.unknown_ranges()]
    lines = [f"{arrow(d.observer, d.target)} {d.odds.chance}%, {why_due(d)}" for d in dues]
    lines += [f"? distance {quoted(start)} {quoted(end)} LENGTH" for start, end in ranges]
    lines += [f"? {tie_question(campaign, one, other)}" for one, other in ties]
    facts = {
        "due": [
            {
                "observer": due.observer.name,
                "target": due.target.name,
                "chance": due.odds.chance,
                "reason": due.reason,
            }
            for due in dues
        ],
        "questions": [
            {"a": a.name, "b": b.name, "signature": signature(campaign, a)} for a, b in ties
        ],
        "distances": ranges,
    }
    return Reply("\n".join(lines) or "Nothing is due.", facts)


@verb(
    "roll",
    DETECTION,
    "Roll the NPCs' due checks.",
    flag("all", "The player characters' too."),
    ROLL,
    example="roll all",
    keys=[Key("R", "roll", "roll NPCs")],
)
def _roll(turn: Turn, args: Args) -> Reply:
    every_due = sorted(DueChecks(turn.campaign), key=by_urgency)
    dues = [due for due in every_due if args.get("all") or not due.observer.pc]
    if not dues:
        return Reply("No NPC has a check due." if every_due else "Nothing is due.", {"checks": []})
    turn.tick()
    turn.campaign, checks = rolled(turn.campaign, dues, turn.dice)
    noticed: dict[str, list[str]] = {}
    for check in checks:
        if check.outcome.succeeded:
            noticed.setdefault(check.observer.name, []).append(check.target.name)
    said = "; ".join(f"{name} noticed {listed(targets)}" for name, targets in noticed.items())
    heading = f"Rolled {count(len(checks), 'check')}: {said or 'nobody noticed anything'}."
    if fumblers := dict.fromkeys(c.observer.name for c in checks if c.locked_out_of):
        heading += f" {listed(fumblers)} fumbled."
    words = _tell(turn, [check for check in checks if check.observer.pc])
    facts = {"checks": [check_facts(check) for check in checks]}
    return Reply("\n".join([heading, *_workings(turn, checks)]), facts, words)


@verb(
    "skip",
    DETECTION,
    "Pass over a due check without rolling, or over all of them.",
    word("observer", CASTERS, optional=True),
    word("target", THINGS, optional=True),
    flag("all", "Every due check."),
    example="skip Koli Rake",
    keys=[
        Key("x", "skip {observer} {target}{due}", "skip", "Checks"),
        Key("X", "skip all", "skip all"),
    ],
)
def _skip(turn: Turn, args: Args) -> Reply:
    observer, target = args.get("observer"), args.get("target")
    if observer and target:
        odds = senses(turn.campaign).odds(observer, target)
        if odds.chance is None:
            raise Inapplicable(odds.reason)
        pairs = [(observer, target, odds)]
    elif args.get("all"):
        dues = (due for due in DueChecks(turn.campaign) if observer in (None, due.observer))
        pairs = [(due.observer, due.target, due.odds) for due in dues]
    else:
        raise Refusal("Say which: skip OBSERVER TARGET, or skip all.")
    if not pairs:
        return Reply("Nothing is due.", {"checks": []})
    turn.tick()
    turn.put(*(after_attempt(turn.campaign, o, t, odds.chance or 0) for o, t, odds in pairs))
    checks = [{"observer": o.name, "target": t.name, "chance": odds.chance} for o, t, odds in pairs]
    what = arrow(*pairs[0][:2]) if len(pairs) == 1 else count(len(pairs), "check")
    return Reply(f"Skipped {what}.", {"checks": checks})
