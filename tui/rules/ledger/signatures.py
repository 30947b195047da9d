"""Signatures: the dice that give them, their themes and their likeness."""

from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from tui.players.likeness import likeness_on
from tui.players.reveals import Likeness
from tui.rules.campaign import Campaign
from tui.rules.change import Event
from tui.rules.dice import Dice
from tui.rules.records import Caster, Entry, Place, Region, Trace
from tui.rules.rulings import rulings
from tui.rules.world import chain, every
from tui.rulings import THEME_TABLES


class Window(Struct, frozen=True):
    """The signatures that one die and offset can give."""

    faces: int
    offset: int = 0

    @property
    def lowest(self) -> int:
        return self.offset + 1

    @property
    def highest(self) -> int:
        return self.offset + self.faces

    def roll(self, dice: Dice) -> int:
        return dice.roll(self.faces) + self.offset


def region_window(campaign: Campaign, region: Region) -> Window:
    return Window(region.die or campaign.now.die, region.offset)


def window_at(campaign: Campaign, place: int | None) -> Window:
    for node in chain(campaign, place):
        entry = campaign.entries[node]
        if isinstance(entry, Place) and entry.region:
            return region_window(campaign, campaign.get(entry.region, Region))
    return Window(campaign.now.die)


class Overlap(Event, frozen=True):
    """Two lands whose signatures overlap, which suggests contact. None is the campaign's own."""

    one: Region | None
    other: Region | None
    lowest: int
    highest: int


def lands(campaign: Campaign) -> list[tuple[Region | None, Window]]:
    """The campaign's own range, then each region's."""
    regions = [(region, region_window(campaign, region)) for region in every(campaign, Region)]
    return [(None, Window(campaign.now.die)), *regions]


def overlaps(campaign: Campaign) -> list[Overlap]:
    pairs = (
        Overlap(a, b, max(one.lowest, other.lowest), min(one.highest, other.highest))
        for (a, one), (b, other) in combinations(lands(campaign), 2)
    )
    return [overlap for overlap in pairs if overlap.lowest <= overlap.highest]


@lru_cache(maxsize=4096)
def theme(signature: int) -> int:
    while signature > 10:
        signature = sum(map(int, str(signature)))
    return signature


def theme_words(campaign: Campaign, signature: int) -> dict[str, str]:
    ruled, index = rulings(campaign), theme(signature) - 1
    return {table: getattr(ruled, table)[index] for table in THEME_TABLES}


def quality(campaign: Campaign, signature: int) -> str:
    """The first of its theme's words, which stands for the theme where there is little room."""
    return rulings(campaign).quality[theme(signature) - 1]


def likeness(campaign: Campaign, one: int, other: int) -> Likeness:
    return likeness_on(campaign.now.die, one, other)


def level(campaign: Campaign, entry: Entry) -> int | None:
    """A caster's follows skill until it is set. A trace with none has what its owner had."""
    if isinstance(entry, Caster):
        return entry.level or max(1, entry.skill // 10)
    if not isinstance(entry, Trace):
        return None
    if kept := entry.level or entry.owner_level:
        return kept
    return level(campaign, campaign.entries[entry.by]) if entry.by else None


def strength(campaign: Campaign, entry: Entry) -> int:
    """Of a signature. A trace with none has its owner's."""
    if isinstance(entry, Trace) and entry.strength is None and entry.by:
        return strength(campaign, campaign.entries[entry.by])
    return (entry.strength or 0) if isinstance(entry, Caster | Trace) else 0
