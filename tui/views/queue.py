"""The Checks pane: due checks, then what else waits for the GM."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from msgspec import Struct

from tui.listing import Column, Listing, Row
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign, derived
from tui.rules.change import Disallowed
from tui.rules.detection.due import Due, DueChecks, by_urgency
from tui.rules.detection.senses import senses
from tui.rules.ledger.ties import questions
from tui.rules.records import Caster, CasterOrTrace, Pair, Thing
from tui.rules.reveals import waiting as waiting_reveals
from tui.text import quoted
from tui.views.matches import tie_question
from tui.views.reply import explained
from tui.views.working import percent, trail, why_due, working

_MOST = 99  # Of each kind. The rest come up as these are cleared.
_COLUMNS = (
    Column("", 7, grow=2),
    Column("", 8, grow=2),
    Column("", 4, right=True),
    Column("", 14, grow=3),
)


class _Waiting(Struct, frozen=True):
    row: Row
    detail: str
    fields: dict[str, str] = {}


def _pair_cells(observer: Caster, target: Thing) -> tuple[str, str]:
    return ("*" if observer.pc else " ") + observer.name, f"→ {target.name}"


def _ends(observer: Caster, target: Thing) -> dict[str, str]:
    return {"observer": quoted(observer.name), "target": quoted(target.name)}


@derived(senses, "now.scene_tick")
def _waiting(campaign: Campaign) -> tuple[dict[tuple[object, ...], object], str]:
    """What the GM must roll or answer, and how many there are."""
    prompts = DueChecks(campaign)
    found: dict[tuple[object, ...], object] = {}
    try:
        dues = sorted(islice(prompts, _MOST + 1), key=by_urgency)
    except Disallowed as disallowed:
        dues, found["limit",] = [], explained(disallowed.objection, campaign)
    ties = list(islice(questions(campaign), _MOST + 1))
    found |= {("due", due.observer.id, due.target.id): due for due in dues}
    found |= {("range", *ends): ends for ends in prompts.unknown_ranges()}
    found |= {("tie", one.id, other.id): (one, other) for one, other in ties}
    more = len(dues) > _MOST or len(ties) > _MOST
    return found, f" ({len(found)}{'+' if more else ''})" if found else ""


def checks(campaign: Campaign) -> Listing:
    waiting, number = _waiting(campaign)
    found = dict(waiting)
    found |= {("reveal", r.id): r for r in waiting_reveals(campaign)}
    found |= {("track", p.id): p for p in campaign.pairs.values() if p.trail}

    def look(key: tuple[object, ...]) -> _Waiting:
        return _KINDS[str(key[0])](campaign, found[key])

    return Listing(
        f"Checks{number}",
        _COLUMNS,
        list(found),
        lambda key: look(key).row,
        lambda key: [look(key).detail],
        lambda key: look(key).fields,
        empty="Nothing is due.",
    )


def _due(campaign: Campaign, due: Due) -> _Waiting:
    cells = (
        *_pair_cells(due.observer, due.target),
        percent(due.odds.chance),
        why_due(due),
    )
    return _Waiting(
        Row(cells, "loud" if due.cause else ""),
        f"Due: {working(campaign, due.observer, due.target, due.odds)}",
        _ends(due.observer, due.target) | {"due": ""},
    )


def _range(campaign: Campaign, ends: tuple[int, int]) -> _Waiting:
    start, end = map(campaign.name, ends)
    return _Waiting(
        Row([f"? how far is {start} from {end}"]),
        f"There is no chance between {start} and {end} until they have a distance, "
        "or are both in= a larger place.",
        {"start": quoted(start), "end": quoted(end)},
    )


def _tie(campaign: Campaign, hands: tuple[CasterOrTrace, CasterOrTrace]) -> _Waiting:
    question = tie_question(campaign, *hands)
    return _Waiting(
        Row([f"? {question}"]),
        f"{question}. One person (same), a 1d6 to decide (chance), or two people (masters)?",
        {"one": quoted(hands[0].name), "other": quoted(hands[1].name)},
    )


def _reveal(campaign: Campaign, reveal: Reveal) -> _Waiting:
    return _Waiting(
        Row([f"reveal: {reveal.text}"], "quiet"),
        f"Waiting to be shown to the players: {reveal.text}",
        {"reveal": str(reveal.id), "words": reveal.text},
    )


def _track(campaign: Campaign, pair: Pair) -> _Waiting:
    observer, target = campaign.get(pair.observer, Caster), campaign.get(pair.target, Thing)
    odds = senses(campaign).odds(observer, target)
    was = f", was {percent(pair.trail[-2])}" if len(pair.trail) > 1 else ""
    return _Waiting(
        Row((*_pair_cells(observer, target), percent(odds.chance), f"tracked{was}"), "marked"),
        f"{working(campaign, observer, target, odds)}\nSo far: {trail(pair)}",
        _ends(observer, target) | {"tracked": ""},
    )


_KINDS: dict[str, Callable[[Campaign, Any], _Waiting]] = {
    "limit": lambda _, why: _Waiting(Row(["Too many pairs to prompt for"], "loud"), why),
    "due": _due,
    "range": _range,
    "tie": _tie,
    "reveal": _reveal,
    "track": _track,
}
