"""How large a campaign may grow, and how deep its links may go."""

from collections.abc import Callable, Container
from operator import attrgetter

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


_LINKS: dict[type[Entry], tuple[str, str]] = {
    Place: ("parent", "nested places"),
    Item: ("holder", "nested items"),
    Caster: ("master", "linked masters"),
    Trace: ("by", "linked traces"),
}


def link_of(entry: Entry | None) -> int | None:
    """The one link of an entry that could make a cycle."""
    if not entry or type(entry) not in _LINKS:
        return None
    link: int | None = getattr(entry, _LINKS[type(entry)][0])
    return link


def check_nesting(campaign: Campaign, kinds: Container[type[Entry]] = _LINKS) -> None:
    """Refuse cycles, and chains past the limit."""
    for kind, (link, what) in _LINKS.items():
        if kind in kinds:
            _check_chains(campaign, kind, attrgetter(link), what)


def _check_chains(
    campaign: Campaign, kind: type[E], link: Callable[[E], int | None], what: str
) -> None:
    links = {entry.id: up for entry in every(campaign, kind) if (up := link(entry))}
    deepest = 0
    for start, node in links.items() if not links.keys().isdisjoint(links.values()) else ():
        depth = 2
        while node in links and node != start and depth <= limits.NESTING:
            node, depth = links[node], depth + 1
        if node == start:
            raise Disallowed(Cycle(campaign.entries[start]))
        deepest = max(deepest, depth)
    limits.within(deepest, limits.NESTING, what)
