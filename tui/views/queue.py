"""The Checks pane: the rolls, and what else waits for the GM. Each kind of row is one `@kind`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from tui.lazy import Made
from tui.listing import Cell, Chance, Column, Listing, Row, Tone, shortened
from tui.players.casebook import Sighting, Subject
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign, derived
from tui.rules.casebook import books
from tui.rules.casebook.asking import Question, ties_to_ask
from tui.rules.casebook.books import subject_name
from tui.rules.casebook.names import first_heard
from tui.rules.casebook.truth import is_mended_by_publishing
from tui.rules.change import Objection
from tui.rules.detection.acquaintance import tracked_pairs
from tui.rules.detection.due import Due
from tui.rules.detection.queue import Roll, due_queue
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Pair, Thing
from tui.text import count, quoted
from tui.views.casebook_checks import (
    first_heard_words,
    is_behind_an_old_face,
    observing_again,
    reveal_line,
    stale_subjects,
    tie_words,
    what_is_stale,
    why_held,
)
from tui.views.reply import explained
from tui.views.roll_rows import MOST_LISTED, Ids, roll_rows, roller
from tui.views.roster import PC_MARK, briefly, sorted_names
from tui.views.whereabouts import place_words, short_name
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
    is_inside: bool


_KINDS: dict[str, _Kind] = {}


def kind(
    name: str,
    find: Callable[[Campaign], Mapping[Ids, T]],
    counted: bool = True,
    opens_into: Callable[[Campaign, T], Sequence[Hashable]] | None = None,
    is_inside: bool = False,
) -> Callable[[Callable[[Campaign, T], Waiting]], None]:
    """Declare a kind of row, below those declared before it.

    `find` gives what is waiting, by ids that stay the same from one command to the next. A row's
    key is its kind's name and its ids. `opens_into` gives the keys of rows that fold into it.
    Their kinds have `is_inside`, and are looked for only once it is opened.
    """
    return lambda look: _KINDS.update({name: _Kind(find, look, counted, opens_into, is_inside)})


def checks(campaign: Campaign, brief: bool = False) -> Listing:
    """`brief` leaves out the stale clues, since finding them first reads the whole casebook."""
    found: dict[Hashable, object] = {}
    members: dict[Hashable, Callable[[], Sequence[Hashable]]] = {}
    counts = []
    for name, declared in _KINDS.items():
        is_listed = not (declared.is_inside or (brief and name == "stale"))
        waiting = declared.find(campaign) if is_listed else {}
        found |= {(name, *ids): thing for ids, thing in waiting.items()}
        counts += [len(waiting)] * declared.counted
        if opened := declared.opens_into:
            members |= {(name, *ids): partial(opened, campaign, t) for ids, t in waiting.items()}
    groups = Made(members)

    def look(key: tuple[Any, ...]) -> Waiting:
        declared = _KINDS[key[0]]
        thing = declared.find(campaign)[key[1:]] if declared.is_inside else found[key]
        return declared.look(campaign, thing)

    return Listing(
        f"Checks ({sum(counts)}{'+' * (max(counts) > MOST_LISTED)})" if any(counts) else "Checks",
        _COLUMNS,
        list(found),
        lambda key: look(key).row,
        lambda key: look(key).detail.split("\n"),
        lambda key: look(key).fields,
        empty="Nothing is due.",
        groups=groups,
        folded=groups,
        legend="a roll shows its best chance" if groups else "",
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


def _ties(campaign: Campaign, held: bool) -> dict[Ids, Question]:
    asked = (question for question in ties_to_ask(campaign) if question.held == held)
    return {(question.head.id,): question for question in islice(asked, MOST_LISTED + 1)}


def _tie_row(campaign: Campaign, question: Question) -> Waiting:
    head, others = question.head, question.others
    asked = tie_words(campaign, head, others)
    if len(others) == 1:
        tied, answers = question.pairs[0], "One person (same), a 1d6 (chance), or two (masters)?"
        names = " ".join(quoted(end.name) for end in tied)
    else:
        names = quoted(head.name)
        answers = "Which is it (NAME same), a 1d6 for each (chance), or none of them (masters)?"
    return Waiting(
        Row(across=((asked, "loud" if question.held else ""),), mark="?"),
        f"{asked}{', and a clue waits for the answer' * question.held}. {answers}",
        {"tie": names},
    )


@kind("holding", lambda campaign: _ties(campaign, held=True))
def _holding(campaign: Campaign, question: Question) -> Waiting:
    return _tie_row(campaign, question)


@derived("entries", "reveals")
def _stale(campaign: Campaign) -> dict[Ids, tuple[Subject, Sighting]]:
    found = stale_subjects(campaign)[: MOST_LISTED + 1]
    return {(seen.reveal.id, s.entry, s.key[2]): (s, seen) for s, seen in found}


@kind("stale", _stale)
def _stale_clue(campaign: Campaign, stale: tuple[Subject, Sighting]) -> Waiting:
    name, reveal = subject_name(campaign, stale[0]), stale[1].reveal
    name += f" as {stale[0].name}" * is_behind_an_old_face(campaign, stale[0])
    again = observing_again(campaign, *stale)
    label = "stale till revealed" if is_mended_by_publishing(campaign, stale[0].key) else "stale"
    return Waiting(
        Row(across=((f"{label}: ", "loud"), (f"the clue on {name}", "")), mark="!"),
        f"An edit has made what the players know of {name} untrue. "
        + what_is_stale(campaign, *stale),
        {"stale": str(reveal.id)} | ({"again": again} if again else {}),
    )


@kind("limit", lambda campaign: roll_rows(campaign).too_many)
def _limit(campaign: Campaign, objection: Objection) -> Waiting:
    row = Row(across=(("Too many pairs to prompt for", "loud"),))
    return Waiting(row, explained(objection, campaign))


def _rows_in_roll(campaign: Campaign, roll: Roll) -> list[Hashable]:
    keys, who = list[Hashable](), roller(roll)
    for ids, pairs in roll_rows(campaign).by_place.items():
        if ids[0] == who:
            keys += [("place", *ids), *(("due", *pair) for pair in pairs)]
    return keys


@kind("roll", lambda campaign: roll_rows(campaign).rolls, opens_into=_rows_in_roll)
def _roll(campaign: Campaign, roll: Roll) -> Waiting:
    player, top = roll.observer, roll.most_urgent
    if top.cause:
        what, chance = f"{top.cause.name} {top.cause.rank}", top.chance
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


@kind("place", lambda c: {ids: ids for ids in roll_rows(c).by_place}, is_inside=True)
def _place(campaign: Campaign, ids: Ids) -> Waiting:
    words, pairs = place_words(campaign, ids[1]), roll_rows(campaign).by_place[ids]
    row = Row(across=((f" {words}", "title"), (f" · {len(pairs)}", "quiet")))
    return Waiting(row, f"{words}: {count(len(pairs), 'check')}.")


@kind("due", lambda campaign: roll_rows(campaign).pairs, is_inside=True)
def _due(campaign: Campaign, pair: tuple[int, int]) -> Waiting:
    due = due_queue(campaign).due(*pair)
    observer, target = due.observer, due.target
    return Waiting(
        _pair_row(observer, target, due.chance, why_due(due), "loud" if due.cause else ""),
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
    start, end = (short_name(campaign, place) for place in ends)
    return Waiting(
        Row(across=((f"how far is {shortened(start, 12)} from {end}", ""),), mark="?"),
        f"There is no chance between {start} and {end} until they have a distance, "
        "or are both in= a larger place.",
        {"start": quoted(campaign.name(ends[0])), "end": quoted(campaign.name(ends[1]))},
    )


kind("range", _listed_ranges, is_inside=True)(_question_of_range)


@kind("tie", lambda campaign: _ties(campaign, held=False))
def _tie(campaign: Campaign, question: Question) -> Waiting:
    return _tie_row(campaign, question)


@derived("reveals")
def _waiting(campaign: Campaign) -> dict[Ids, Reveal]:
    """The newest of them. `P` lists them all."""
    return {(reveal.id,): reveal for reveal in books.waiting(campaign)[-MOST_LISTED:]}


@kind("reveal", _waiting, counted=False)
def _reveal(campaign: Campaign, reveal: Reveal) -> Waiting:
    line, fields = reveal_line(campaign, reveal), {"reveal": str(reveal.id)}
    if reveal.held:
        row = Row(across=(("held: ", "quiet"), (line, "")))
        return Waiting(row, why_held(campaign, reveal), fields)
    news = first_heard_words(first_heard(campaign, [reveal]))
    return Waiting(
        Row(across=(("reveal: ", "quiet"), (line, "aloud"))),
        " ".join(filter(None, [news, f"Waiting to be shown to the players: {line}"])),
        fields | {"words": line},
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
