"""Time beside a source. A mark keeps when contact began, so the clock moves at no cost."""

from collections.abc import Callable

from tui import units
from tui.copying import replace
from tui.rules.campaign import Campaign, derived, following
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.detection.terrain import records
from tui.rules.records import Item, Mark, Source
from tui.rules.tables import differing_ids, unshared
from tui.rules.world import chain, every, loads, places, present_at, steady

FULL_WEIGHT = 1000


def exposure(mark: Mark, clock: int) -> int:
    return mark.exposure + (0 if mark.since is None else max(0, clock - mark.since) * mark.weight)


def banked(mark: Mark, clock: int) -> Mark:
    """The same mark with its time so far stored, ready for a change of weight or contact."""
    if mark.since is None:
        return mark
    return replace(mark, exposure=exposure(mark, clock), since=clock)


def with_mark(item: Item, of: int, change: Callable[[Mark], Mark]) -> Item:
    """Change the mark of a source or caster, adding it last if the item has none."""
    marks = item.marks if any(m.of == of for m in item.marks) else (*item.marks, Mark(of))
    return replace(item, marks=tuple(change(mark) if mark.of == of else mark for mark in marks))


_sources = steady(Source)


@derived(places, "distances", "rulings", _sources)
def _reaching(_: Campaign) -> dict[int, frozenset[int]]:
    """The sources that mark what lies in each place, filled in as places are asked for."""
    return {}


def _sources_near(campaign: Campaign, item: Item) -> frozenset[int]:
    if not (place := present_at(campaign, item)):
        return frozenset()
    known, nodes = _reaching(campaign), chain(campaign, item.id)
    if any(node in records(campaign) for node in nodes[: nodes.index(place)]):
        return _sources_reaching(campaign, nodes)
    if place not in known:
        known[place] = _sources_reaching(campaign, chain(campaign, place))
    return known[place]


def _sources_reaching(campaign: Campaign, nodes: list[int]) -> frozenset[int]:
    present = (source for source in _sources(campaign).values() if not source.away)
    index = records(campaign)
    likely = (s for s in present if s.at in nodes or s.reach or s.id in index)
    return frozenset(source.id for source in likely if _reaches(campaign, source, nodes))


def _reaches(campaign: Campaign, source: Source, nodes: list[int]) -> bool:
    """`nodes` is an item's chain. A distance typed from it, or its bearer, decides first."""
    index = records(campaign)
    for node in nodes if source.id in index else ():
        typed = index[source.id].get(node) or index.get(node, {}).get(source.id)
        if typed and node not in places(campaign):
            limit = source.reach or terrain(campaign).span(source.at or 0)
            return units.microns(typed.length) <= units.microns(limit)
    if not source.reach:
        return source.at in nodes
    found = range_between(campaign, nodes[0], source.id)
    return found is not None and units.microns(found.length) <= units.microns(source.reach)


_OutOfDate = list[tuple[Item, frozenset[int]]]


@derived("entries", "distances", "rulings")
@following
def _out_of_date(campaign: Campaign, last: tuple[Campaign, _OutOfDate] | None) -> _OutOfDate:
    """Items whose open contacts are not the sources now near them."""
    items = every(campaign, Item)
    if last and _reach_as_before(last[0], campaign):
        edited = unshared(campaign.entries, last[0].entries)
        ids = {*edited, *(item.id for item, _ in last[1])}
        ids.update(item.id for key in edited for item in loads(campaign).get(key, ()))
        items = [e for e in map(campaign.entries.get, sorted(ids)) if isinstance(e, Item)]
    stale = []
    for item in items:
        near = _sources_near(campaign, item) if _sources(campaign) else frozenset()
        if near != {mark.of for mark in item.marks if mark.since is not None}:
            stale.append((item, near))
    return stale


def _reach_as_before(old: Campaign, new: Campaign) -> bool:
    """Whether all that has not itself changed or been carried is near the same sources."""
    if _sources(old) is not _sources(new):
        return False
    if old.rulings is new.rulings and old.distances is new.distances and places(old) is places(new):
        return True
    measured = (s.reach or s.id in records(c) for c in (old, new) for s in _sources(c).values())
    was, now = places(old), places(new)
    edited = (key for key in differing_ids(old.entries, new.entries) if key in was and key in now)
    return not any(measured) and all(was[key].parent == now[key].parent for key in edited)


def contacts_updated(campaign: Campaign, clock: int) -> list[Item]:
    """Open and close contacts, as of `clock`, for whatever has moved."""
    updated = []
    for item, near in _out_of_date(campaign):
        marks, waiting = [], {}
        for old in item.marks:
            mark = replace(banked(old, clock), since=clock if old.of in near else None)
            began = old.since is not None and mark.since is not None
            if began or mark.exposure or mark.strength or mark.made or not mark.of:
                marks.append(mark)
            else:  # It holds at most a weight, and takes its place when contact begins.
                waiting[mark.of] = mark
        marks += [
            waiting.pop(s, Mark(s, since=clock)) for s in sorted(near - {m.of for m in marks})
        ]
        marks += [mark for mark in waiting.values() if mark.weight != FULL_WEIGHT]
        updated.append(replace(item, marks=tuple(marks)))
    return updated
