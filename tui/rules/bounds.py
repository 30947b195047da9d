"""How large a campaign may grow, and how deep its links may go."""

from collections.abc import Callable

from tui import limits, units
from tui.rules.campaign import Campaign, E
from tui.rules.change import Disallowed, Objection
from tui.rules.records import Caster, Entry, Item, Place, Trace
from tui.rules.world import every


class Cycle(Objection, frozen=True):
    """An entry would be inside itself, or its own master or owner."""

    entry: Entry


def check_size(campaign: Campaign) -> None:
    limits.within(len(campaign.entries), limits.ENTRIES, "entries")
    limits.within(len(every(campaign, Caster)), limits.CASTERS, "casters")
    limits.within(campaign.now.clock // units.YEAR, limits.YEARS, "years on the clock")


def check_nesting(campaign: Campaign) -> None:
    """Refuse cycles, and chains past the limit."""
    _check_chains(campaign, Place, lambda place: place.parent, "nested places")
    _check_chains(campaign, Item, lambda item: item.holder, "nested items")
    _check_chains(campaign, Caster, lambda caster: caster.master, "linked masters")
    _check_chains(campaign, Trace, lambda trace: trace.by, "linked traces")


def _check_chains(
    campaign: Campaign, kind: type[E], link: Callable[[E], int | None], what: str
) -> None:
    links = {entry.id: up for entry in every(campaign, kind) if (up := link(entry))}
    deepest = 0
    for start, node in links.items():
        depth = 2
        while node in links and node != start and depth <= limits.NESTING:
            node, depth = links[node], depth + 1
        if node == start:
            raise Disallowed(Cycle(campaign.entries[start]))
        deepest = max(deepest, depth)
    limits.within(deepest, limits.NESTING, what)
