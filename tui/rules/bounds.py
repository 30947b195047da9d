"""How large a campaign may grow, and how deep its links may go."""

from collections.abc import Callable
from typing import Any

from tui import limits, units
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Entry, Item, Place, Trace
from tui.rules.world import container, every


def check_size(campaign: Campaign) -> None:
    limits.within(len(campaign.entries), limits.ENTRIES, "entries")
    limits.within(len(every(campaign, Caster)), limits.CASTERS, "casters")
    limits.within(campaign.now.clock // units.YEAR, limits.YEARS, "years on the clock")


def check_nesting(campaign: Campaign) -> None:
    """Refuse cycles, and chains past the limit."""
    _check_chains(campaign, Place, container, "inside itself", "nested places")
    _check_chains(campaign, Item, lambda e: e.holder, "inside itself", "nested items")
    _check_chains(campaign, Caster, lambda e: e.master, "their own master", "linked masters")
    _check_chains(campaign, Trace, lambda e: e.by, "its own owner", "linked traces")


def _check_chains(
    campaign: Campaign, kind: type[Entry], link: Callable[[Any], int | None], cycle: str, what: str
) -> None:
    links = {entry.id: up for entry in every(campaign, kind) if (up := link(entry))}
    deepest = 0
    for start, node in links.items():
        depth = 2
        while node in links and node != start and depth <= limits.NESTING:
            node, depth = links[node], depth + 1
        if node == start:
            raise Refusal(f"That is a cycle: {campaign.name(start)} would be {cycle}.")
        deepest = max(deepest, depth)
    limits.within(deepest, limits.NESTING, what)
