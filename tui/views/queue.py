"""The Checks pane: rolls, then what else waits for the GM. Each kind of row is one `@kind`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from tui.listing import Cell, Chance, Column, Listing, Row, Tone, shortened
from tui.players.reveals import Reveal
from tui.rules import reveals
from tui.rules.campaign import Campaign, derived
from tui.rules.change import Objection
from tui.rules.detection.acquaintance import tracked_pairs
from tui.rules.detection.due import Due
from tui.rules.detection.queue import Roll, due_queue
from tui.rules.detection.senses import senses
from tui.rules.ledger.ties import questions
from tui.rules.records import Caster, CasterOrTrace, Pair, Thing
from tui.text import count, quoted
from tui.views.matches import tie_question
from tui.views.reply import explained
from tui.views.roll_rows import MOST_LISTED, Ids, roll_rows, roller
from tui.views.roster import PC_MARK, briefly, sorted_names
from tui.views.whereabouts import place_words
from tui.views.working import percent, trail, why_due, working

T = TypeVar("T")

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
    opens_into: Callable[[Campaign, Any], Sequence[Hashable]] | None


_KINDS: dict[str, _Kind] = {}


def kind(
    name: str,
    find: Callable[[Campaign], Mapping[Ids, T]],
    counted: bool = True,
    opens_into: Callable[[Campaign, T], Sequence[Hashable]] | None = None,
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
            groups |= {
                (name, *ids): declared.opens_into(campaign, thing) for ids, thing in waiting.items()
            }
    inside = {key for keys in groups.values() for key in keys}

    def look(key: Hashable) -> Waiting:
        declared, thing = found[key]
        return declared.look(campaign, thing)

    return Listing(
        f"Checks ({sum(counts)}{'+' * (max(counts) > MOST_LISTED)})" if any(counts) else "Checks",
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


@kind("limit", lambda campaign: roll_rows(campaign).too_many)
def _limit(campaign: Campaign, objection: Objection) -> Waiting:
    row = Row(across=(("Too many pairs to prompt for", "loud"),))
    return Waiting(row, explained(objection, campaign))


def _rows_in_roll(campaign: Campaign, roll: Roll) -> list[Hashable]:
    keys: list[Hashable] = []
    for ids, pairs in roll_rows(campaign).by_place.items():
        if ids[0] == roller(roll):
            keys += [("place", *ids), *(("due", *pair) for pair in pairs)]
    return keys


@kind("roll", lambda campaign: roll_rows(campaign).rolls, opens_into=_rows_in_roll)
def _roll(campaign: Campaign, roll: Roll) -> Waiting:
    player, top = roll.observer, roll.most_urgent
    if top.cause:
        what, chance = f"{top.cause.name} {top.cause.rank}!", top.odds.chance or 0
    else:
        what, chance = count(roll.checks, "check"), roll.best_chance
    cells: tuple[Cell, ...] = (
        (player.name, "pc") if player else ("NPCs", ""),
        "",
        (what, "loud" if top.cause else ""),
        Chance(chance, percent(chance)),
        (count(roll.checks, "check") if top.cause else why_due(top), "quiet"),
    )
    if player:
        sum_up = f"{briefly(campaign, player).name} rolls once for {count(roll.checks, 'check')}"
    else:
        sum_up = f"The NPCs have {count(roll.checks, 'check')}"
    return Waiting(
        Row(cells),
        f"{sum_up}. Space lists them. Most urgent:\n{_working(campaign, top)}",
        {"player": quoted(player.name)} if player else {"npcs": "npcs"},
    )


@kind("place", lambda c: {ids: ids for ids in roll_rows(c).by_place}, counted=False)
def _place(campaign: Campaign, ids: Ids) -> Waiting:
    words, pairs = place_words(campaign, ids[1]), roll_rows(campaign).by_place[ids]
    row = Row(across=((f" {words}", "title"), (f" · {len(pairs)}", "quiet")))
    return Waiting(row, f"{words}: {count(len(pairs), 'check')}.")


@kind("due", lambda campaign: roll_rows(campaign).pairs, counted=False)
def _due(campaign: Campaign, pair: tuple[int, int]) -> Waiting:
    due = due_queue(campaign).due(*pair)
    observer, target = due.observer, due.target
    return Waiting(
        _pair_row(observer, target, due.odds.chance, why_due(due), "loud" if due.cause else ""),
        f"{_working(campaign, due)}\nDue: {why_due(due)}.",
        _ends(observer, target) | {"due": ""},
    )


def _working(campaign: Campaign, due: Due) -> str:
    observer, target = briefly(campaign, due.observer), briefly(campaign, due.target)
    return working(campaign, observer, target, due.odds)


def _listed_ranges(campaign: Campaign) -> dict[Ids, Ids]:
    return {ends: ends for ends in roll_rows(campaign).unknown_ranges[:MOST_LISTED]}


@kind(
    "ranges",
    lambda campaign: {(): len(found)} if (found := roll_rows(campaign).unknown_ranges) else {},
    opens_into=lambda campaign, _: [("range", *ends) for ends in _listed_ranges(campaign)],
)
def _ranges(campaign: Campaign, number: int) -> Waiting:
    """Its keys act on the first, so a short list can be answered without being opened."""
    first = _question_of_range(campaign, roll_rows(campaign).unknown_ranges[0])
    row = Row(across=((count(number, "unknown range"), ""),))
    return Waiting(row, first.detail + " Space lists the rest." * (number > 1), first.fields)


def _question_of_range(campaign: Campaign, ends: Ids) -> Waiting:
    start, end = (place_words(campaign, place) for place in ends)
    return Waiting(
        Row(across=((f"how far is {shortened(start, 12)} from {end}", ""),), mark="?"),
        f"There is no chance between {start} and {end} until they have a distance, "
        "or are both in= a larger place.",
        {"start": quoted(campaign.name(ends[0])), "end": quoted(campaign.name(ends[1]))},
    )


kind("range", _listed_ranges, counted=False)(_question_of_range)


@derived("entries", "rulings")
def _ties(campaign: Campaign) -> dict[Ids, tuple[CasterOrTrace, CasterOrTrace]]:
    return {
        (one.id, other.id): (one, other)
        for one, other in islice(questions(campaign), MOST_LISTED + 1)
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


def _tracked(campaign: Campaign) -> dict[Ids, Pair]:
    return {(pair.id,): pair for pair in tracked_pairs(campaign)}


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
