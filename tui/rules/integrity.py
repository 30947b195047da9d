"""What must hold in any campaign, however it was made."""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import Any

from tui import limits, units
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Entry, Group, Item, Place, Region, Source, Trace
from tui.rules.world import by_name, container, every
from tui.rulings import RULINGS
from tui.text import clipped, fold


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


def check(campaign: Campaign) -> None:
    """For a campaign that did not come straight from a command, once its ids are checked."""
    if list(campaign.state) != [1]:
        raise Refusal("The state table must hold one document, with id 1.")
    if not every(campaign, Place):
        raise Refusal("There is no place.")
    check_size(campaign)
    _check_names(campaign)
    _check_references(campaign)
    check_nesting(campaign)
    _check_values(campaign)


def check_ids(name: str, table: dict[int, Any]) -> None:
    keys = list(table)
    if keys != list(map(attrgetter("id"), table.values())):
        key = next(key for key, record in table.items() if key != record.id)
        raise Refusal(f"Document {key} of {name} has another id inside it.")
    if keys and not 0 < min(keys) <= max(keys) < 2**53:
        raise Refusal(f"A document of {name} has an id out of range.")


def _check_names(campaign: Campaign) -> None:
    names = by_name(campaign)
    if len(names) < len(campaign.entries):
        twin = next(e for e in campaign.entries.values() if names[fold(e.name)] is not e)
        raise Refusal(f"Two entries are named {twin.name}.")


def _check_references(campaign: Campaign) -> None:
    def ids(*kinds: type[Entry]) -> set[int | None]:
        return {entry.id for kind in kinds for entry in every(campaign, kind)}

    places, casters, things, none = ids(Place), ids(Caster), ids(Caster, Source, Item), {None}
    items, pairs = every(campaign, Item), campaign.pairs.values()
    marks = [mark for item in items for mark in item.marks if mark.of or not mark.signature]
    abilities = [ability for caster in every(campaign, Caster) for ability in caster.abilities]
    rules: list[tuple[Collection[Any], str, set[Any]]] = [
        (every(campaign, Place), "parent", places | none),
        (every(campaign, Place), "region", ids(Region) | none),
        (every(campaign, Caster), "at", places),
        (every(campaign, Caster), "master", casters | none),
        (abilities, "master", casters | none),
        ([a for trace in every(campaign, Trace) for a in trace.abilities], "master", none),
        (every(campaign, Source), "at", places),
        ([item for item in items if not item.holder], "at", places),
        ([item for item in items if item.holder], "at", none),
        (items, "holder", things | none),
        (items, "maker", casters | none),
        (marks, "of", ids(Source, Caster)),
        (every(campaign, Trace), "at", places | none),
        (every(campaign, Trace), "by", ids(Caster, Trace) | none),
        (campaign.spells.values(), "caster", casters),
        (campaign.spells.values(), "on", things),
        (campaign.distances.values(), "start", things | places),
        (campaign.distances.values(), "end", things | places),
        (pairs, "observer", casters),
        (pairs, "target", things | ids(Trace)),
        ([pair for pair in pairs if pair.trail or pair.lock is not None], "target", things),
    ]
    for records, field, allowed in rules:
        if not allowed.issuperset(map(attrgetter(field), records)):
            record = next(r for r in records if getattr(r, field) not in allowed)
            who = getattr(record, "name", f"a {type(record).__name__.lower()}")
            raise Refusal(
                f"`{field}` of {who} cannot be {getattr(record, field)}: no such entry fits."
            )
    for group in every(campaign, Group):
        if not things.issuperset(group.members):
            raise Refusal(f"A member of {group.name} is missing, or is the wrong kind of entry.")


def _check_values(campaign: Campaign) -> None:
    for place in every(campaign, Place):
        if place.span is not None:
            units.microns(place.span)
    for distance in campaign.distances.values():
        units.microns(distance.length)
    for choice in campaign.rulings.values():
        if choice.name not in RULINGS:
            raise Refusal(f"There is no ruling '{clipped(choice.name)}'.")
        RULINGS[choice.name].read(choice.value)
