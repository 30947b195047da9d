"""What must hold in any campaign, however it was made."""

from collections.abc import Callable, Iterator
from typing import Any

from tui import limits
from tui.errors import Refusal
from tui.rules import units
from tui.rules.campaign import TABLES, Campaign
from tui.rules.records import Caster, Entry, Group, Item, Place, Region, Source, Thing, Trace
from tui.rules.rulings import RULINGS
from tui.rules.world import by_name, container, every
from tui.text import clipped, fold

Kinds = type | tuple[type, ...]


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
    for start, node in links.items():
        depth = 1
        while node in links and node != start and depth <= limits.NESTING:
            node, depth = links[node], depth + 1
        if node == start:
            raise Refusal(f"That is a cycle: {campaign.name(start)} would be {cycle}.")
    for node in links.values():
        depth = 2
        while node in links and depth <= limits.NESTING:
            node, depth = links[node], depth + 1
        limits.within(depth, limits.NESTING, what)


def check(campaign: Campaign) -> None:
    """The full check, for a campaign that did not come straight from a command."""
    if list(campaign.state) != [1]:
        raise Refusal("The state table must hold one document, with id 1.")
    for name in TABLES:
        for key, record in getattr(campaign, name).items():
            if key != record.id or not 0 < key < 2**53:
                raise Refusal(f"Document {key} of {name} has the wrong id.")
    if not every(campaign, Place):
        raise Refusal("There is no place.")
    check_size(campaign)
    _check_names(campaign)
    for owner, target, kinds in _references(campaign):
        if not isinstance(campaign.entries.get(target or 0), kinds):
            who = getattr(owner, "name", None) or f"{type(owner).__name__} {owner.id}"
            raise Refusal(f"{who} refers to entry {target}, which is missing or the wrong kind.")
    check_nesting(campaign)
    _check_values(campaign)


def _check_names(campaign: Campaign) -> None:
    names = by_name(campaign)
    if len(names) < len(campaign.entries):
        twin = next(e for e in campaign.entries.values() if names[fold(e.name)] is not e)
        raise Refusal(f"Two entries are named {twin.name}.")


def _references(campaign: Campaign) -> Iterator[tuple[Any, int | None, Kinds]]:
    optional: dict[type[Entry], dict[str, Kinds]] = {
        Place: {"parent": Place, "region": Region},
        Caster: {"master": Caster},
        Item: {"holder": Thing, "maker": Caster},
        Trace: {"at": Place, "by": (Caster, Trace)},
    }
    for kind, fields in optional.items():
        for field, kinds in fields.items():
            for entry in every(campaign, kind):
                if target := getattr(entry, field):
                    yield entry, target, kinds
    for caster in every(campaign, Caster):
        yield caster, caster.at, Place
        yield from ((caster, a.master, Caster) for a in caster.abilities if a.master)
    for source in every(campaign, Source):
        yield source, source.at, Place
    for item in every(campaign, Item):
        if item.at or not item.holder:
            yield item, item.at, () if item.holder else Place
        for mark in item.marks:
            if mark.of or not mark.signature:
                yield item, mark.of, (Source, Caster)
    for group in every(campaign, Group):
        yield from ((group, member, Thing) for member in group.members)
    for spell in campaign.spells.values():
        yield spell, spell.caster, Caster
        yield spell, spell.on, Thing
    for distance in campaign.distances.values():
        yield distance, distance.start, (Thing, Place)
        yield distance, distance.end, (Thing, Place)
    for pair in campaign.pairs.values():
        yield pair, pair.observer, Caster
        yield pair, pair.target, Thing if pair.trail or pair.lock is not None else (Thing, Trace)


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
