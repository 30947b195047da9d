"""What must hold in a campaign that is read from a file."""

from collections.abc import Collection
from operator import attrgetter
from typing import Any

from tui import units
from tui.errors import Refusal
from tui.map_units import read_pace
from tui.rules.bounds import Cycle, check_nesting, check_size
from tui.rules.campaign import Campaign, derived
from tui.rules.change import Disallowed
from tui.rules.log import is_intact
from tui.rules.records import Caster, Entry, Group, Item, Place, Region, Source, Trace
from tui.rules.world import all_of, by_name, every
from tui.rulings import RULINGS
from tui.tables.rows import SHAPES, checked
from tui.text import clipped, fold


def check(campaign: Campaign) -> None:
    """For a campaign that did not come straight from a command, once its ids are checked."""
    if list(campaign.state) != [1]:
        raise Refusal("The state table must hold one document, with id 1.")
    if not every(campaign, Place):
        raise Refusal("There is no place.")
    check_size(campaign)
    _check_names(campaign)
    _check_references(campaign)
    _check_nesting(campaign)
    _check_old_log(campaign)
    _check_places(campaign)
    _check_distances(campaign)
    _check_other_values(campaign)
    _check_own_tables(campaign)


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


@derived("entries", "spells", "distances", "pairs")
def _check_references(campaign: Campaign) -> None:
    def ids(*kinds: type[Entry]) -> set[int | None]:
        return {entry.id for kind in kinds for entry in every(campaign, kind)}

    places, casters, things, none = ids(Place), ids(Caster), ids(Caster, Source, Item), {None}
    items, pairs = every(campaign, Item), campaign.pairs.values()
    marks = [mark for item in items for mark in item.marks if mark.of or not mark.signature]
    abilities = [ability for caster in every(campaign, Caster) for ability in caster.abilities]
    roads = [place.road for place in every(campaign, Place) if place.road]
    rules: list[tuple[Collection[Any], str, set[Any]]] = [
        (every(campaign, Place), "parent", places | none),
        (every(campaign, Place), "region", ids(Region) | none),
        *((roads, end, places) for end in ("start", "toward")),
        (every(campaign, Caster), "at", places),
        (every(campaign, Caster), "master", casters | none),
        (abilities, "master", casters | none),
        ([t.taught for t in every(campaign, Trace) if t.taught], "master", casters | none),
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


@derived("entries")
def _check_nesting(campaign: Campaign) -> None:
    try:
        check_nesting(campaign)
    except Disallowed as disallowed:
        cycle = disallowed.objection
        assert isinstance(cycle, Cycle)
        raise Refusal(f"The links from {cycle.entry.name} go round in a cycle.") from None


@derived("old_log")
def _check_old_log(campaign: Campaign) -> None:
    for volume in campaign.old_log.values():
        if not is_intact(volume):
            raise Refusal(
                f"Document {volume.id} of old_log has been altered, and cannot be unpacked."
            )


@derived(all_of(Place))
def _check_places(campaign: Campaign) -> None:
    for place in every(campaign, Place):
        if place.span is not None:
            units.microns(place.span)
        for coordinate in (place.x, place.y):
            if coordinate is not None:
                units.microns(coordinate.removeprefix("-"))
        if place.road:
            units.microns(place.road.length)
            if max(place.road.ends) >= place.id:
                raise Refusal(f"The road of {place.name} must run between older places.")


@derived("distances")
def _check_distances(campaign: Campaign) -> None:
    for length in dict.fromkeys(distance.length for distance in campaign.distances.values()):
        units.microns(length)


def _check_other_values(campaign: Campaign) -> None:
    for source in every(campaign, Source):
        if source.reach is not None:
            units.microns(source.reach)
    ways = campaign.now.last_leg.ways if campaign.now.last_leg else ()
    for way in ways:
        units.microns(way.road.length)
    for pace in (*(each.pace for each in campaign.now.journeys), *(each.pace for each in ways)):
        if pace is not None and read_pace(pace) != pace:
            raise Refusal("The journey's pace is not written as Spellspoor writes it.")
    pairs = campaign.pairs.values()
    for length in {p.length for p in pairs if p.length} | {
        p.signal.length for p in pairs if p.signal
    }:
        units.microns(length)
    for choice in campaign.rulings.values():
        if choice.name not in RULINGS:
            raise Refusal(f"There is no ruling '{clipped(choice.name)}'.")
        RULINGS[choice.name].read(choice.value)


def _check_own_tables(campaign: Campaign) -> None:
    for own in campaign.own_tables.values():
        table = next((name for name in SHAPES if name == own.name), None)
        if not table:
            raise Refusal(f"There is no table '{clipped(own.name)}'.")
        try:
            if len(checked(table, own.rows)) < len(own.rows):
                raise Refusal("It has an empty row.")
        except Refusal as fault:
            raise Refusal(f"The table {table} cannot be read. {fault}") from None
