"""The range from one entry to another."""

from msgspec import Struct

from tui.rules.campaign import Campaign, derived
from tui.rules.records import Distance, Entry, Place
from tui.rules.rulings import rulings
from tui.rules.world import chain

_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_SHORT = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), _COMPASS, strict=True))
_OPPOSITES = dict(zip(_COMPASS, _COMPASS[4:] + _COMPASS[:4], strict=True))
_OPPOSITES |= {"up": "down", "down": "up", "above": "below", "below": "above"}
BEARINGS = tuple(_OPPOSITES)


class Range(Struct, frozen=True):
    length: str
    obstructed: bool
    origin: Distance | Entry | None = None  # The record, place or bearer that gave it.
    bearing: str = ""

    @property
    def measured(self) -> bool:
        """Whether it is from a record. A span is only a rough figure."""
        return isinstance(self.origin, Distance)


@derived("distances")
def records(campaign: Campaign) -> dict[int, dict[int, Distance]]:
    """Distance records by their first node, then by their second."""
    index: dict[int, dict[int, Distance]] = {}
    for record in campaign.distances.values():
        index.setdefault(record.start, {})[record.end] = record
        index.setdefault(record.end, {})
    return index


def range_between(campaign: Campaign, start: int, end: int) -> Range | None:
    """None means unknown, which is never the same as zero."""
    ours, theirs = chain(campaign, start), chain(campaign, end)
    shared = None
    while ours and theirs and ours[-1] == theirs[-1]:
        shared = campaign.entries[ours.pop()]
        theirs.pop()
    index = records(campaign)
    joins = [
        (up + down, -record.id)
        for up, node in enumerate(ours)
        if node in index
        for down, other in enumerate(theirs)
        if (record := index[node].get(other))
    ]
    if joins:
        best = campaign.distances[-min(joins)[1]]
        return Range(best.length, best.obstructed, best, best.bearing)
    if isinstance(shared, Place):
        return Range(shared.span or rulings(campaign).span, shared.obstructed, shared)
    return Range("0 yd", False, shared) if shared else None


def bearing_named(text: str) -> str:
    key = text.casefold().replace("-", "").replace(" ", "")
    return key if key in _OPPOSITES else _SHORT.get(key, text)


def opposite(bearing: str) -> str:
    """Empty for a bearing that only the GM could turn round."""
    return _OPPOSITES.get(bearing, "")
