"""Questions about what would be: a louder target, and the same chance at other ranges."""

from itertools import count, islice

from msgspec import Struct

from tui import units
from tui.rules.campaign import Campaign, next_id
from tui.rules.change import ticked
from tui.rules.detection.chance import NEAR, Odds, band, band_modifier
from tui.rules.detection.locks import lift, locks_broken_by
from tui.rules.records import Caster, Spell, Thing
from tui.rules.rulings import rulings

SUPPOSED = "a spell of rank"  # Its name, as it reads in a working.
_MOST_BANDS = 32


class Band(Struct, frozen=True):
    steps: int  # As `chance.band` counts them.
    chance: int
    is_now: bool


def keeping_up(campaign: Campaign, thing: Thing, rank: int | None) -> Campaign:
    """As if it had just cast a spell of that rank on itself, to last."""
    if rank is None:
        return campaign
    broken = locks_broken_by(campaign, thing, rank) if isinstance(thing, Caster) else []
    campaign = lift(ticked(campaign), broken).campaign
    now, spell_id = campaign.now, next_id(campaign.spells)
    return campaign.put(
        Spell(spell_id, thing.id, thing.id, SUPPOSED, rank, cast_at=now.clock, tick=now.tick)
    )


def bands(campaign: Campaign, odds: Odds) -> list[Band]:
    """The same chance in each band, nearest first, to the first in which it is gone."""
    assert odds.range and odds.chance is not None
    ruled, found = rulings(campaign), []
    now = band(ruled, units.microns(odds.range.length))
    base = odds.chance - band_modifier(ruled, now)
    for steps in islice(count(NEAR), _MOST_BANDS):
        found.append(Band(steps, base + band_modifier(ruled, steps), steps == now))
        if found[-1].chance <= 0 or (steps > 0 and not ruled.far):
            break
    return found if now <= found[-1].steps else [*found, Band(now, odds.chance, True)]
