"""A running spell in words and facts."""

from tui import units
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import rank_bonus
from tui.rules.detection.magic import mask_nearly_named, masks_in_play
from tui.rules.records import Caster, Spell
from tui.rules.rulings import rulings
from tui.text import fold, quoted
from tui.views.reply import Facts


def spell_word(campaign: Campaign, name: str) -> str:
    """A spell's name as a line must give it: one that looks like a mask's needs quotes."""
    return quoted(name, always=bool(mask_nearly_named(campaign, name)))


def running_spell_words(campaign: Campaign, caster: Caster) -> list[str]:
    theirs = (spell for spell in campaign.spells.values() if spell.caster == caster.id)
    return list(dict.fromkeys(spell_word(campaign, spell.name) for spell in theirs))


def spell_left(campaign: Campaign, spell: Spell) -> str:
    if spell.ends is None:
        return "scene" if spell.for_scene else ""
    ruled = rulings(campaign)
    return units.time_left(max(0, spell.ends - campaign.now.clock), ruled.round, ruled.calendar)


def spell_effect(campaign: Campaign, spell: Spell) -> tuple[bool, int]:
    """Whether it is a mask, and what it alone would do to a chance."""
    if mask := masks_in_play(campaign).get(fold(spell.name)):
        return True, mask.screening(spell)[1]
    return False, rank_bonus(rulings(campaign), spell.rank)


def spell_summary(campaign: Campaign, spell: Spell) -> str:
    is_mask, value = spell_effect(campaign, spell)
    lasts = f"with {spell_left(campaign, spell)} left"
    if spell.ends is None:
        lasts = "and runs for the scene" if spell.for_scene else "and runs until ended"
    return (
        f"{campaign.name(spell.caster)}'s {spell.name} {spell.rank} on {campaign.name(spell.on)} "
        f"{'masks' if is_mask else 'adds'} {value:+}, {lasts}."
    )


def spell_facts(campaign: Campaign, spell: Spell) -> Facts:
    return {
        "caster": campaign.name(spell.caster),
        "spell": spell.name,
        "rank": spell.rank,
        "on": campaign.name(spell.on),
        "seconds_left": None if spell.ends is None else spell.ends - campaign.now.clock,
    }
