"""A running spell in words and facts."""

from typing import Any

from tui import units
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import rank_bonus
from tui.rules.detection.magic import masks_in_play
from tui.rules.records import (
    Spell,
)
from tui.rules.rulings import rulings
from tui.text import fold


def spell_left(campaign: Campaign, spell: Spell) -> str:
    if spell.ends is None:
        return ""
    return units.time_left(max(0, spell.ends - campaign.now.clock), rulings(campaign).round)


def spell_effect(campaign: Campaign, spell: Spell) -> tuple[bool, int]:
    """Whether it is a mask, and what it alone would do to a chance."""
    if mask := masks_in_play(campaign).get(fold(spell.name)):
        return True, mask.screening(spell)[1]
    return False, rank_bonus(rulings(campaign), spell.rank)


def spell_summary(campaign: Campaign, spell: Spell) -> str:
    is_mask, value = spell_effect(campaign, spell)
    left = spell_left(campaign, spell)
    return (
        f"{campaign.name(spell.caster)}'s {spell.name} {spell.rank} on {campaign.name(spell.on)} "
        f"{'masks' if is_mask else 'adds'} {value:+}, "
        f"{f'with {left} left' if left else 'and runs until ended'}."
    )


def spell_facts(campaign: Campaign, spell: Spell) -> dict[str, Any]:
    return {
        "caster": campaign.name(spell.caster),
        "spell": spell.name,
        "rank": spell.rank,
        "on": campaign.name(spell.on),
        "seconds_left": None if spell.ends is None else spell.ends - campaign.now.clock,
    }
