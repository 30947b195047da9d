"""The Checks pane: due checks, then what else waits for the GM. Each kind of row is one `@kind`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from tui.listing import Cell, Chance, Column, Listing, Row, Tone, shortened
from tui.players.reveals import Reveal
from tui.rules import reveals
from tui.rules.campaign import Campaign, derived
from tui.rules.change import Disallowed
from tui.rules.detection.due import Due, DueChecks, by_urgency
from tui.rules.detection.senses import senses
from tui.rules.ledger.ties import questions
from tui.rules.records import Caster, CasterOrTrace, Pair, Thing
from tui.text import quoted
from tui.views.matches import tie_question
from tui.views.reply import explained
from tui.views.roster import PC_MARK, briefly, sorted_names
from tui.views.working import percent, trail, why_due, working

T = TypeVar("T")
Ids = tuple[int, ...]

MOST = 99  # Of each kind. The rest come up as these are cleared.
_COLUMNS = (
    Column("", 7, grow=2, most=30, names=True),
    Column("", 1),
    Column("", 7, grow=2, most=30, names=True),
    Column("chance", 6, right=True),
    Column("why", 12, grow=1, most=24, needs=56),
)


class Waiting(Struct, frozen=True):
    row: Row
    detail: str
    fields: dict[str, str] = {}  # What keys may fill into a line.


class _Kind(Struct, frozen=True):
    find: Callable[[Campaign], Mapping[Ids, Any]]
    look: Callable[[Campaign, Any], Waiting]
    counted: bool
    opens_into: Callable[[Any], Sequence[Hashable]] | None


_KINDS: dict[str, _Kind] = {}


def kind(
    name: str,
    find: Callable[[Campaign], Mapping[Ids, T]],
    counted: bool = True,
    opens_into: Callable[[T], Sequence[Hashable]] | None = None,
) -> Callable[[Callable[[Campaign, T], Waiting]], None]:
    """Declare a kind of row, below those declared before it.

    `find` gives what is waiting, by ids that stay the same from one command to the next. A row's
    key is its kind's name and its ids. `opens_into` gives the keys of rows that fold into it.
    """
    return lambda look: _KINDS.update({name: _Kind(find, look, counted, opens_into)})


def checks(campaign: Campaign) -> Listing:
    found: dict[Hashable, tuple[_Kind, object]] = {}
    groups: dict[Hashable, Sequence[Hashable]] = {}
    counts = []
    for name, declared in _KINDS.items():
        waiting = declared.find(campaign)
        found |= {(name, *ids): (declared, thing) for ids, thing in waiting.items()}
        counts += [len(waiting)] * declared.counted
        if declared.opens_into:
            groups |= {(name, *ids): declared.opens_into(thing) for ids, thing in waiting.items()}
    inside = {key for keys in groups.values() for key in keys}

    def look(key: Hashable) -> Waiting:
        declared, thing = found[key]
        return declared.look(campaign, thing)

    return Listing(
        f"Checks ({sum(counts)}{'+' * (max(counts) > MOST)})" if any(counts) else "Checks",
        _COLUMNS,
        [key for key in found if key not in inside],
        lambda key: look(key).row,
        lambda key: look(key).detail.split("\n"),
        lambda key: look(key).fields,
        empty="Nothing is due.",
        groups=groups,
        folded=groups,
        names=sorted_names(campaign),
    )


def _pair_row(observer: Caster, target: Thing, chance: int | None, why: str, tone: Tone) -> Row:
    cells: tuple[Cell, ...] = (
        (observer.name, "pc" if observer.pc else ""),
        ("→", tone),
        (target.name, tone),
        percent(chance) if chance is None else Chance(chance, percent(chance)),
        (why, tone or "quiet"),
    )
    return Row(cells, "quiet", mark=PC_MARK * observer.pc)


def _ends(observer: Caster, target: Thing) -> dict[str, str]:
    return {"observer": quoted(observer.name), "target": quoted(target.name)}


@derived(senses, "now.scene_tick")
def _sweep(campaign: Campaign) -> tuple[dict[Ids, Due], dict[Ids, Ids], dict[Ids, str]]:
    """The checks that are due, the ranges that they want, and why there may be too many."""
    due_checks = DueChecks(campaign)
    ranges: dict[Ids, Ids] = {ends: ends for ends in due_checks.unknown_ranges()}
    try:
        dues = sorted(islice(due_checks, MOST + 1), key=by_urgency)
    except Disallowed as disallowed:
        return {}, ranges, {(): explained(disallowed.objection, campaign)}
    return {(due.observer.id, due.target.id): due for due in dues}, ranges, {}


@kind("limit", lambda campaign: _sweep(campaign)[2])
def _limit(campaign: Campaign, why: str) -> Waiting:
    return Waiting(Row(across=(("Too many pairs to prompt for", "loud"),)), why)


@kind("due", lambda campaign: _sweep(campaign)[0])
def _due(campaign: Campaign, due: Due) -> Waiting:
    observer, target, why = due.observer, due.target, why_due(due)
    sum_up = working(campaign, briefly(campaign, observer), briefly(campaign, target), due.odds)
    return Waiting(
        _pair_row(observer, target, due.odds.chance, why, "loud" if due.cause else ""),
        f"{sum_up}\nDue: {why}.",
        _ends(observer, target) | {"due": ""},
    )


@kind("range", lambda campaign: _sweep(campaign)[1])
def _range(campaign: Campaign, ends: Ids) -> Waiting:
    start, end = map(campaign.name, ends)
    return Waiting(
        Row(across=((f"how far is {shortened(start, 12)} from {end}", ""),), mark="?"),
        f"There is no chance between {start} and {end} until they have a distance, "
        "or are both in= a larger place.",
        {"start": quoted(start), "end": quoted(end)},
    )


@derived("entries", "rulings")
def _ties(campaign: Campaign) -> dict[Ids, tuple[CasterOrTrace, CasterOrTrace]]:
    return {
        (one.id, other.id): (one, other) for one, other in islice(questions(campaign), MOST + 1)
    }


@kind("tie", _ties)
def _tie(campaign: Campaign, tied: tuple[CasterOrTrace, CasterOrTrace]) -> Waiting:
    question = tie_question(campaign, *tied)
    return Waiting(
        Row(across=((question, ""),), mark="?"),
        f"{question}. One person (same), a 1d6 to decide (chance), or two people (masters)?",
        {"one": quoted(tied[0].name), "other": quoted(tied[1].name)},
    )


@derived("reveals")
def waiting_reveals(campaign: Campaign) -> dict[Ids, Reveal]:
    return {(reveal.id,): reveal for reveal in reveals.waiting(campaign)}


@kind("reveal", waiting_reveals, counted=False)
def _reveal(campaign: Campaign, reveal: Reveal) -> Waiting:
    return Waiting(
        Row(across=(("reveal: ", "quiet"), (reveal.text, "aloud"))),
        f"Waiting to be shown to the players: {reveal.text}",
        {"reveal": str(reveal.id), "words": reveal.text},
    )


@derived("pairs")
def _tracked(campaign: Campaign) -> dict[Ids, Pair]:
    return {(pair.id,): pair for pair in campaign.pairs.values() if pair.trail}


@kind("track", _tracked, counted=False)
def _track(campaign: Campaign, pair: Pair) -> Waiting:
    observer, target = campaign.get(pair.observer, Caster), campaign.get(pair.target, Thing)
    odds = senses(campaign).odds(observer, target)
    was = f", was {percent(pair.trail[-2])}" if len(pair.trail) > 1 else ""
    return Waiting(
        _pair_row(observer, target, odds.chance, f"tracked{was}", "accent"),
        f"{working(campaign, observer, target, odds)}\nTracked so far: {trail(pair)}",
        _ends(observer, target) | {"tracked": ""},
    )
