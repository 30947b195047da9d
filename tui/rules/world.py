"""Who and what there is, and where: places within places, bearers and their loads."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tui.rules.campaign import Campaign, E, T, derived
from tui.rules.indexes import Index, Selection, grouped, keyed, selected
from tui.rules.records import (
    NO_ART,
    SORCERY,
    AnyEntry,
    Caster,
    Entry,
    Group,
    Item,
    Place,
    Road,
    Thing,
    Trace,
)
from tui.text import fold

PARTY = "party"  # Unless an entry has the name, it stands for the player characters.


_by_kind = grouped("entries", type)
_NO_ENTRIES: list[Any] = []


def every(campaign: Campaign, kind: type[E]) -> list[E]:
    """The entries of one kind, oldest first. It is the same list until one of them changes."""
    found: list[Any] = _by_kind(campaign).get(kind, _NO_ENTRIES)
    return found


def all_of(kind: type[E]) -> Callable[[Campaign], list[E]]:
    """An input for `@derived`, where the entries of other kinds do not matter."""
    return lambda campaign: every(campaign, kind)


def unless_changed(read: Callable[[Campaign], T]) -> Callable[[Campaign], T]:
    """Gives the same object again while it is equal, so that what is derived from it is kept."""
    recent: list[T] = []

    def same_or_new(campaign: Campaign) -> T:
        new = read(campaign)
        found = next((old for old in recent if old == new), new)
        recent[:] = [found, *(old for old in recent if old is not found)][:2]
        return found

    return same_or_new


def steady(kind: type[E]) -> Callable[[Campaign], dict[int, E]]:
    """The entries of one kind by id. It outlasts edits to the entries of other kinds."""
    same = derived(all_of(kind))(unless_changed(all_of(kind)))
    return derived(same)(lambda campaign: {entry.id: entry for entry in same(campaign)})


places = steady(Place)
on_roads: Selection[Place] = selected(
    "entries", lambda entry: isinstance(entry, Place) and (entry.road or entry.wayside)
)


by_name: Index[AnyEntry, Mapping[str, AnyEntry]] = keyed("entries", lambda entry: fold(entry.name))


def listable(campaign: Campaign, kind: type[E]) -> list[E]:
    """As `every`, but without the spots on the road, which are nobody's to list or choose."""
    return [e for e in every(campaign, kind) if not (isinstance(e, Place) and e.wayside)]


def is_magician(entry: Entry) -> bool:
    return isinstance(entry, Caster) and entry.art != NO_ART


def is_bystander(entry: Entry | None) -> bool:
    return isinstance(entry, Caster) and not is_magician(entry)


def is_sorcerer(entry: Entry) -> bool:
    return isinstance(entry, Caster) and entry.art == SORCERY


def is_pc(entry: Entry) -> bool:
    return isinstance(entry, Caster) and entry.pc


def container(entry: Entry) -> int | None:
    """What an entry is directly in: a bearer, a whole or a place."""
    if isinstance(entry, Item):
        return entry.holder or entry.at
    if isinstance(entry, Place):
        return entry.parent
    return entry.at if isinstance(entry, Thing | Trace) else None


contents = grouped("entries", container)  # By the id of what holds them.


def chain(campaign: Campaign, entry_id: int | None) -> list[int]:
    """An entry, its bearers, its place, and that place's parents."""
    nodes = []
    while entry_id is not None:
        nodes.append(entry_id)
        entry_id = container(campaign.entries[entry_id])
    return nodes


def bearers(campaign: Campaign, entry: Entry) -> list[Thing]:
    """Whatever carries an item or has it as a part, nearest first."""
    found = []
    while isinstance(entry, Item) and entry.holder:
        entry = campaign.get(entry.holder, Thing)
        found.append(entry)
    return found


def place_of(campaign: Campaign, entry: Thing | Trace) -> int | None:
    return entry.at or next((b.at for b in bearers(campaign, entry) if b.at), None)


def present_at(campaign: Campaign, thing: Thing) -> int | None:
    """A thing's place, or None if it or a bearer is away."""
    while not thing.at and not thing.away and isinstance(thing, Item):
        thing = campaign.get(thing.holder, Thing)
    return None if thing.away else thing.at


def is_away(campaign: Campaign, thing: Thing) -> bool:
    return present_at(campaign, thing) is None


@derived(all_of(Item))
def loads(campaign: Campaign) -> dict[int, list[Item]]:
    """For each bearer, all that it carries, however deep."""
    carried: dict[int, list[Item]] = {}
    for item in every(campaign, Item):
        if item.holder:
            for bearer in bearers(campaign, item):
                carried.setdefault(bearer.id, []).append(item)
    return carried


def parts(campaign: Campaign, whole: Item) -> list[Item]:
    return [
        item
        for item in loads(campaign).get(whole.id, ())
        if all(campaign.get(node, Item).part for node in _until(chain(campaign, item.id), whole.id))
    ]


def parts_at_hand(campaign: Campaign, whole: Item) -> list[Item]:
    """Without any that has been sent away from the whole, and what is in that."""
    inside = ((part, _until(chain(campaign, part.id), whole.id)) for part in parts(campaign, whole))
    return [part for part, nodes in inside if not any(campaign.get(n, Item).away for n in nodes)]


def _until(nodes: list[int], end: int) -> list[int]:
    return nodes[: nodes.index(end)]


@derived(all_of(Caster))
def party(campaign: Campaign) -> list[Caster]:
    return [caster for caster in every(campaign, Caster) if caster.pc]


def member_ids(named: Iterable[Entry]) -> tuple[int, ...]:
    """Each of them once, with a group's members in its place."""
    ids = (
        key for each in named for key in (each.members if isinstance(each, Group) else [each.id])
    )
    return tuple(dict.fromkeys(ids))


def party_group(campaign: Campaign) -> Group:
    """The player characters, as a group that is not stored."""
    return Group(0, PARTY, members=tuple(pc.id for pc in party(campaign)))


def default_place(campaign: Campaign) -> int:
    """Where the party is. While a part of it is on a journey, the scene is at the newest stop."""
    present = [pc.at for pc in party(campaign) if pc.at and not pc.away]
    if campaign.now.journey and (stops := [at for at in present if places(campaign)[at].wayside]):
        return max(stops)
    return present[0] if present else every(campaign, Place)[0].id


def last_real_place(known: Mapping[int, Place], place: int) -> int:
    """The place itself or, for a spot on a road, the place where the way to it began."""
    while (spot := known[place]).wayside and spot.road:
        place = spot.road.start
    return place


def road_of_a_hunt(campaign: Campaign, place: int | None) -> Road | None:
    """The road that a place lies on, if it leads only to the spot where a quarry stood."""
    road = campaign.get(place, Place).road
    return road if road and campaign.get(road.toward, Place).wayside else None


def is_anyone_under_way(campaign: Campaign) -> bool:
    """The rules of travel are slow to import, and most rounds pass with nobody on the road."""
    return any(journey.under_way_at for journey in campaign.now.journeys)
