"""What `list` gives for each kind of thing in a campaign."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from tui.lazy import deferred
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import subject_name, waiting
from tui.rules.records import Caster, Entry, Group, Item, Place, Region, Source, Trace
from tui.rules.world import listable
from tui.views.casebook_checks import stale_subjects, what_is_stale
from tui.views.entries import distance_lines, summary
from tui.views.facts import facts
from tui.views.replies.players import reveal_rows
from tui.views.reply import Facts, Reply
from tui.views.spell_words import spell_facts, spell_summary

Row = tuple[str, Facts | Callable[[], Facts]]  # A line, and its facts or a way to make them.
Listed = Literal[
    "casters", "items", "sources", "traces", "places", "regions", "groups",
    "spells", "distances", "reveals", "waiting", "stale",
]  # fmt: skip
_ENTRIES: dict[Listed, type[Entry]] = {
    "casters": Caster,
    "items": Item,
    "sources": Source,
    "traces": Trace,
    "places": Place,
    "regions": Region,
    "groups": Group,
}


def list_reply(kind: str, rows: Iterable[Row]) -> Reply:
    found = list(rows)
    text = "\n".join(line for line, _ in found) or f"There is nothing to list under {kind}."
    return Reply(text, deferred({}, rows=lambda: [f() if callable(f) else f for _, f in found]))


def rows_of(campaign: Campaign, kind: Listed) -> Iterable[Row]:
    match kind:
        case "spells":
            running = campaign.spells.values()
            return ((spell_summary(campaign, s), spell_facts(campaign, s)) for s in running)
        case "distances":
            return ((text, {"text": text}) for text in distance_lines(campaign))
        case "reveals":
            return reveal_rows(campaign, list(campaign.reveals.values()))
        case "waiting":
            return reveal_rows(campaign, waiting(campaign))
        case "stale":
            return _stale_rows(campaign)
    shown = listable(campaign, _ENTRIES[kind])
    return ((summary(campaign, entry), partial(facts, campaign, entry)) for entry in shown)


def _stale_rows(campaign: Campaign) -> Iterable[Row]:
    for subject, sighting in stale_subjects(campaign):
        name, reveal = subject_name(campaign, subject), sighting.reveal
        concerned = what_is_stale(campaign, subject, sighting)
        line = f"{reveal.id} stale: the clue on {name}. {concerned}"
        yield line, {"name": name, "reveal": reveal.id}
