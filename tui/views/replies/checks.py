"""Replies about checks: what is due, and what was rolled or skipped."""

from collections.abc import Sequence
from itertools import islice

from tui import limits
from tui.copying import replace
from tui.lazy import deferred
from tui.rules.campaign import Campaign
from tui.rules.casebook.names import Telling, spoken
from tui.rules.detection import checks
from tui.rules.detection.checks import Check
from tui.rules.detection.due import Due, party_side
from tui.rules.detection.magic import auras
from tui.rules.detection.queue import ChecksLost, Roll, TooManyPairs, due_queue
from tui.rules.records import Caster
from tui.text import count, listed, quoted
from tui.views.casebook_checks import due_now
from tui.views.impressions import success_of
from tui.views.passage import passage
from tui.views.reply import Facts, Reply, explained, explains, joined, tells
from tui.views.working import arrow, check_facts, result, why_due, working

_ACTION = "Asked for, so it costs a Combat Action."
_MOST_CLAUSES = 6
_MOST_LOST = 4  # More checks than this are counted, and only their targets named.


def all_that_is_due(campaign: Campaign) -> Reply:
    queue, (first, last, casebook_facts) = due_queue(campaign), due_now(campaign)
    dues = queue.checks()
    ranges = [[campaign.name(place) for place in ends] for ends in queue.unknown_ranges]
    lines = first + [line for roll in queue.rolls for line in _roll_lines(roll, dues)]
    lines += _cut([f"? distance {quoted(start)} {quoted(end)} LENGTH" for start, end in ranges])
    lines += _cut(last)
    facts = {
        "rolls": [
            {"observer": roll.observer.name if roll.observer else None, "checks": roll.checks}
            for roll in queue.rolls
        ],
        "due": [
            {
                "observer": due.observer.name,
                "target": due.target.name,
                "chance": due.chance,
                "reason": due.reason,
            }
            for due in dues
        ],
        **casebook_facts,
        "distances": ranges,
    }
    return Reply("\n".join(lines) or "Nothing is due.", facts)


def _roll_lines(roll: Roll, dues: Sequence[Due]) -> list[str]:
    if roller := roll.observer:
        heading = f"{roller.name}, {count(roll.checks, 'check')}: check {quoted(roller.name)} due"
        own = (due for due in dues if due.observer.id == roller.id)
    else:
        heading = f"The NPCs, {count(roll.checks, 'check')}: roll"
        own = (due for due in dues if not due.observer.pc)
    lines = [f"{_chance(due)}, {why_due(due)}" for due in islice(own, limits.LISTED)]
    return [heading, *(f"  {line}" for line in _cut(lines, roll.checks))]


def _cut(lines: list[str], out_of: int = 0) -> list[str]:
    left_out = max(out_of, len(lines)) - limits.LISTED
    return [*lines[: limits.LISTED], f"… and {left_out:,} more."] if left_out > 0 else lines


def _chance(due: Due) -> str:
    return f"{arrow(due.observer, due.target)} {due.chance}%"


@tells
def _checked(event: checks.Checked, campaign: Campaign) -> Reply:
    check, facts = event.check, check_facts(event.check)
    text = result(campaign, check) + (f" {_ACTION}" if event.asked else "")
    text += f"\n{working(campaign, check.observer, check.target, check.odds)}"
    heard = _what_is_sensed(campaign, check.observer, [check], event.asked)
    return joined([Reply(text, facts, gathered={"checks": [facts]}), heard])


@tells
def _scanned(event: checks.Scanned, campaign: Campaign) -> Reply:
    heading = (
        f"{event.observer.name} scans, rolling {event.roll}, {_senses(campaign, event.checks)}"
    )
    return _one_roll(
        campaign, f"{heading}{_borne(campaign, event.observer)} {_ACTION}", event, asked=True
    )


def _borne(campaign: Campaign, observer: Caster) -> str:
    """Strangers' spells on the observer, who is never their own target."""
    friends = {None, observer.id, *party_side(campaign)}
    spells = (magic for magic in auras(campaign).active(observer) if magic.caster not in friends)
    names = listed(f"{campaign.name(each.caster)}'s {each.name} {each.rank}" for each in spells)
    return f" No scan finds what is on oneself, so {names} is your call." if names else ""


@tells
def _own_due_rolled(event: checks.OwnDueRolled, campaign: Campaign) -> Reply:
    rolls = f"rolls {event.roll} for {count(len(event.checks), 'check')}"
    heading = f"{event.observer.name} {rolls}, {_senses(campaign, event.checks)}"
    return _one_roll(campaign, heading, event, asked=False)


def _senses(campaign: Campaign, made: Sequence[Check]) -> str:
    if locked := next((check.locked_out_of for check in made if check.locked_out_of), None):
        return f"fumbles, and is locked out of {campaign.name(locked)}."
    return f"and senses {listed(c.target.name for c in made if c.outcome.succeeded) or 'nothing'}."


def _one_roll(
    campaign: Campaign, heading: str, event: checks.Scanned | checks.OwnDueRolled, asked: bool
) -> Reply:
    rows = [check_facts(check) for check in event.checks]
    reply = Reply(
        "\n".join([heading, *_workings(campaign, event.checks)]),
        {"roll": event.roll, "checks": rows},
        gathered={"checks": rows},
    )
    heard = _what_is_sensed(campaign, event.observer, _of_strangers(campaign, event.checks), asked)
    return joined([reply, heard])


@tells
def _asked_in_vain(event: checks.AskedInVain, campaign: Campaign) -> Reply:
    return replace(
        _what_is_sensed(campaign, event.observer, [], asked=True),
        text=f"{explained(event.reason, campaign)} {_ACTION}",
        facts={"chance": None, "checks": []},
        gathered={"checks": []},
    )


@explains
def _not_asked(objection: checks.NotAsked, campaign: Campaign) -> str:
    reason = explained(objection.reason, campaign)
    return f"{reason} (If the player asked for this check, add: asked)"


@explains
def _nothing_due(objection: checks.NothingDue, _: Campaign) -> str:
    name = objection.observer.name
    return f"{name} has no check due. For a scan: check {quoted(name)}"


@tells
def _due_rolled(event: checks.DueRolled, campaign: Campaign) -> Reply:
    if not event.checks:
        text = "No NPC has a check due." if event.any_due else "Nothing is due."
        return Reply(text, {"checks": [], "noticed": []})
    successes = [check for check in event.checks if check.outcome.succeeded]
    news = [check for check in successes if not check.sensed_before]
    tally = f"Rolled {count(len(event.checks), 'check')}"
    tally += f": {count(len(successes), 'success', 'successes')}."
    if fumblers := dict.fromkeys(c.observer.name for c in event.checks if c.locked_out_of):
        tally += f" {listed(fumblers)} fumbled."
    of_party, of_others = _parted(campaign, news)
    noticed = _who_noticed(campaign, of_party, of_others)
    reply = Reply(
        "\n".join([f"{noticed} {tally}", *_workings(campaign, event.checks)]),
        deferred(
            {},
            checks=lambda: list(map(check_facts, event.checks)),
            noticed=lambda: list(dict.fromkeys(check.observer.name for check in of_party)),
        ),
    )
    by_player: dict[int, list[Check]] = {}
    for check in _of_strangers(campaign, [check for check in successes if check.observer.pc]):
        by_player.setdefault(check.observer.id, []).append(check)
    heard = (_what_is_sensed(campaign, own[0].observer, own, False) for own in by_player.values())
    return joined([reply, *heard])


def _parted(campaign: Campaign, made: Sequence[Check]) -> tuple[list[Check], list[Check]]:
    """The NPCs' checks against the party, and the rest."""
    ours, of_party, rest = party_side(campaign), list[Check](), list[Check]()
    for check in made:
        (of_party if check.target.id in ours and not check.observer.pc else rest).append(check)
    return of_party, rest


def _who_noticed(campaign: Campaign, of_party: Sequence[Check], rest: Sequence[Check]) -> str:
    """Those who have noticed the party come first."""
    said = _clauses(campaign, of_party)
    if len(said) > 2:
        said = [f"{listed(dict.fromkeys(c.observer.name for c in of_party))} noticed the party"]
    said += _clauses(campaign, rest)
    if len(said) > _MOST_CLAUSES:
        said[_MOST_CLAUSES:] = ["and more were noticed"]
    return f"{'; '.join(said)}." if said else "Nobody noticed anyone new."


def _clauses(campaign: Campaign, news: Sequence[Check]) -> list[str]:
    """Targets that were noticed by the same observers share one."""
    observers_of: dict[int, list[str]] = {}
    for check in news:
        observers_of.setdefault(check.target.id, []).append(check.observer.name)
    targets_of: dict[tuple[str, ...], list[str]] = {}
    for target, observers in observers_of.items():
        targets_of.setdefault(tuple(observers), []).append(campaign.name(target))
    return [f"{listed(who, most=4)} noticed {listed(whom)}" for who, whom in targets_of.items()]


def _of_strangers(campaign: Campaign, made: Sequence[Check]) -> list[Check]:
    """A companion is no news, unless they are tracked or a stranger's spell on them stands out."""
    ours = party_side(campaign)

    def is_news(check: Check) -> bool:
        if check.target.id not in ours or campaign.pair(check.observer.id, check.target.id).trail:
            return True
        return any(magic.caster and magic.caster not in ours for magic in check.odds.magic[:1])

    return list(filter(is_news, made))


def _what_is_sensed(
    campaign: Campaign, observer: Caster, made: Sequence[Check], asked: bool
) -> Reply:
    """A player's passage, to read aloud and to queue. One who asked always gets an answer."""
    passed = [check for check in made if check.outcome.succeeded and observer.pc]
    if not (passed or (asked and observer.pc)):
        return Reply()
    successes = tuple(
        success_of(campaign, observer, c.target, c.odds, len(c.outcome.details), c.trend)
        for c in passed
    )
    words = passage(observer.id, [each.felt for each in successes])
    telling = Telling(words, observer.id, successes)
    return Reply(aloud=spoken(campaign, words), for_players=[telling])


def _workings(campaign: Campaign, made: Sequence[Check]) -> list[str]:
    """Those that came to something are first."""
    ordered = sorted(made, key=lambda check: not (check.outcome.succeeded or check.locked_out_of))
    lines = [
        f"{working(campaign, c.observer, c.target, c.odds)}. {result(campaign, c)}"
        for c in ordered[: limits.LISTED]
    ]
    return _cut(lines, len(made))


@tells
def _skipped(event: checks.Skipped, _: Campaign) -> Reply:
    pairs = event.pairs

    def rows() -> list[Facts]:
        return [
            {"observer": o.name, "target": t.name, "chance": odds.chance} for o, t, odds in pairs
        ]

    what = arrow(*pairs[0][:2]) if len(pairs) == 1 else count(len(pairs), "check")
    text = f"Skipped {what}." if pairs else "Nothing is due."
    if event.potent:
        text += f" Potent, and not rolled: {listed(map(_chance, event.potent))}."
    return Reply(text, deferred({}, checks=rows))


@tells
def _checks_lost(event: ChecksLost, _: Campaign) -> str:
    lost = listed(map(_chance, event.checks[:_MOST_LOST]))
    if event.checks[_MOST_LOST:]:
        targets = listed(dict.fromkeys(due.target.name for due in event.checks))
        lost = f"{count(len(event.checks), 'check')} to sense {targets}"
    return f"Never rolled, and now too late: {lost}. To roll first, `undo` this line."


@explains
def _too_many_pairs(objection: TooManyPairs, _: Campaign) -> str:
    return (
        f"Past the limit of {limits.PAIRS:,} pairs to prompt for. "
        "Mark the player characters with pc, or send some casters away."
    )
