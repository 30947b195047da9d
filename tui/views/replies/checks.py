"""Replies about checks, and how an observer stands to a target."""

from collections.abc import Sequence
from itertools import islice

from tui import limits
from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.detection import acquaintance, checks
from tui.rules.detection.checks import Check
from tui.rules.detection.due import DueChecks, TooManyPairs, by_urgency
from tui.rules.detection.locks import LockLifted
from tui.rules.detection.senses import senses
from tui.rules.ledger.lineage import signature
from tui.rules.ledger.ties import questions
from tui.rules.records import Caster
from tui.text import count, listed, quoted
from tui.views import aloud
from tui.views.matches import tie_question
from tui.views.pictures import range_bands
from tui.views.reply import Reply, Telling, explained, explains, joined, tells
from tui.views.working import arrow, check_facts, odds_facts, result, trail, why_due, working

_ACTION = "Asked for, so it costs a Combat Action."


def all_that_is_due(campaign: Campaign) -> Reply:
    prompts = DueChecks(campaign)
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


@tells
def _checked(event: checks.Checked, campaign: Campaign) -> Reply:
    check, facts = event.check, check_facts(event.check)
    text = result(campaign, check) + (f" {_ACTION}" if event.asked else "")
    text += f"\n{working(campaign, check.observer, check.target, check.odds)}"
    heard = _what_is_sensed(campaign, [check], check.observer if event.asked else None)
    return joined([Reply(text, facts, gathered={"checks": [facts]}), heard])


@tells
def _scanned(event: checks.Scanned, campaign: Campaign) -> Reply:
    found = listed(c.target.name for c in event.checks if c.outcome.succeeded) or "nothing"
    heading = f"{event.observer.name} scans, rolling {event.roll}, and senses {found}. {_ACTION}"
    rows = [check_facts(check) for check in event.checks]
    reply = Reply(
        "\n".join([heading, *_workings(campaign, event.checks)]),
        {"roll": event.roll, "checks": rows},
        gathered={"checks": rows},
    )
    return joined([reply, _what_is_sensed(campaign, event.checks, event.observer)])


@tells
def _asked_in_vain(event: checks.AskedInVain, campaign: Campaign) -> Reply:
    return replace(
        _what_is_sensed(campaign, [], event.observer),
        text=f"{explained(event.reason, campaign)} {_ACTION}",
        facts={"chance": None, "checks": []},
        gathered={"checks": []},
    )


@explains
def _not_asked(objection: checks.NotAsked, campaign: Campaign) -> str:
    reason = explained(objection.reason, campaign)
    return f"{reason} (If the player asked for this check, add: asked)"


@tells
def _due_rolled(event: checks.DueRolled, campaign: Campaign) -> Reply:
    if not event.checks:
        text = "No NPC has a check due." if event.any_due else "Nothing is due."
        return Reply(text, {"checks": []})
    noticed: dict[str, list[str]] = {}
    for check in event.checks:
        if check.outcome.succeeded:
            noticed.setdefault(check.observer.name, []).append(check.target.name)
    said = "; ".join(f"{name} noticed {listed(targets)}" for name, targets in noticed.items())
    heading = f"Rolled {count(len(event.checks), 'check')}: {said or 'nobody noticed anything'}."
    if fumblers := dict.fromkeys(c.observer.name for c in event.checks if c.locked_out_of):
        heading += f" {listed(fumblers)} fumbled."
    reply = Reply(
        "\n".join([heading, *_workings(campaign, event.checks)]),
        {"checks": [check_facts(check) for check in event.checks]},
    )
    players_own = [check for check in event.checks if check.observer.pc]
    return joined([reply, _what_is_sensed(campaign, players_own, None)])


def _what_is_sensed(campaign: Campaign, made: Sequence[Check], asker: Caster | None) -> Reply:
    """The words to read aloud, and to queue. One who asked always gets an answer."""
    successes = [check for check in made if check.outcome.succeeded]
    if asker and not successes:
        words = aloud.nothing_sensed(asker)
        return Reply(aloud=words, for_players=[Telling(words)] if asker.pc else [])
    blanks = any(aloud.has_blanks(campaign, check) for check in successes)
    return Reply(
        "A [blank?] is yours to fill in. bearing= and element= fill them for you." * blanks,
        aloud=" ".join(aloud.sensing(campaign, check, blanks=True) for check in successes),
        for_players=[
            Telling(aloud.sensing(campaign, check, blanks=False))
            for check in successes
            if check.observer.pc
        ],
    )


def _workings(campaign: Campaign, made: Sequence[Check]) -> list[str]:
    return [
        f"{working(campaign, c.observer, c.target, c.odds)}. {result(campaign, c)}" for c in made
    ]


@tells
def _skipped(event: checks.Skipped, _: Campaign) -> Reply:
    pairs = event.pairs
    rows = [{"observer": o.name, "target": t.name, "chance": odds.chance} for o, t, odds in pairs]
    what = arrow(*pairs[0][:2]) if len(pairs) == 1 else count(len(pairs), "check")
    return Reply(f"Skipped {what}." if pairs else "Nothing is due.", {"checks": rows})


@explains
def _too_many_pairs(objection: TooManyPairs, _: Campaign) -> str:
    return (
        f"Past the limit of {limits.PAIRS:,} pairs to prompt for. "
        "Mark the player characters with pc, or send some casters away."
    )


@tells
def _lock_lifted(event: LockLifted, campaign: Campaign) -> str:
    observer, target = map(campaign.name, (event.pair.observer, event.pair.target))
    return f"{observer} is no longer locked out of {target}."


@explains
def _not_locked_out(objection: acquaintance.NotLockedOut, _: Campaign) -> str:
    return f"{objection.observer.name} is not locked out of {objection.target.name}."


@tells
def _known_set(event: acquaintance.KnownSet, _: Campaign) -> str:
    observer, target = event.observer.name, event.target.name
    if event.both_ways:
        return f"{observer} and {target} {'know' if event.known else 'do not know'} each other."
    return f"{observer} {'knows' if event.known else 'does not know'} {target}."


@explains
def _cannot_know_back(objection: acquaintance.CannotKnowBack, _: Campaign) -> str:
    return f"{objection.target.name} is no caster, so that cannot hold both ways."


@tells
def _tuned(event: acquaintance.Tuned, _: Campaign) -> str:
    text = f"{event.observer.name} has tuned {event.target.name} {'out' if event.out else 'in'}."
    return text + " Potent magic still gets through: roll or skip that check." * event.still_due


@tells
def _tracking_set(event: acquaintance.TrackingSet, campaign: Campaign) -> Reply | str:
    observer, target = event.observer, event.target
    if not event.tracking:
        return f"{observer.name} is not tracking {target.name}."
    odds, pair = senses(campaign).odds(observer, target), campaign.pair(observer.id, target.id)
    return Reply(
        f"{observer.name} is tracking {target.name}: {trail(pair)}\n"
        + working(campaign, observer, target, odds),
        {**odds_facts(campaign, odds), "trail": list(pair.trail)},
        picture=(lambda width: range_bands(campaign, odds, width)) if odds.range else None,
    )
