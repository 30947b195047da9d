"""Time beside a source. A mark keeps when contact began, so the clock moves at no cost."""

from collections.abc import Callable

from tui.copying import replace
from tui.rules.campaign import Campaign, derived
from tui.rules.records import Item, Mark, Place, Source
from tui.rules.world import chain, every, present_at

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


@derived("entries")
def _out_of_date(campaign: Campaign) -> list[tuple[Item, frozenset[int]]]:
    """Items whose open contacts are not the sources now near them."""
    standing: dict[int | None, list[int]] = {}
    for source in every(campaign, Source):
        if not source.away:
            standing.setdefault(source.at, []).append(source.id)
    reach: dict[int | None, frozenset[int]] = {None: frozenset()}
    for place in every(campaign, Place):
        nodes = chain(campaign, place.id) if standing else ()
        reach[place.id] = frozenset(s for node in nodes for s in standing.get(node, ()))
    stale = []
    for item in every(campaign, Item):
        near = reach[present_at(campaign, item)]
        if near != {mark.of for mark in item.marks if mark.since is not None}:
            stale.append((item, near))
    return stale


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
