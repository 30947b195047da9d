"""The Spells pane."""

from tui.listing import Column, Listing, Row
from tui.rules.campaign import Campaign
from tui.rules.records import Caster
from tui.text import fold, quoted
from tui.views.spell_words import spell_effect, spell_left, spell_summary, spell_word

_COLUMNS = (
    Column("On", 5, grow=2),
    Column("Spell", 12, grow=2),
    Column("Rk", 2, right=True),
    Column("By", 4, grow=2),
    Column("Left", 4, right=True),
    Column("Adds", 4, right=True),
)


def spells(campaign: Campaign) -> Listing:
    def row(key: int) -> Row:
        spell = campaign.spells[key]
        is_mask, value = spell_effect(campaign, spell)
        cells = (
            campaign.name(spell.on),
            spell.name,
            str(spell.rank),
            campaign.name(spell.caster),
            spell_left(campaign, spell) or "·",
            f"{value:+}" if value else "·",
        )
        return Row(cells, "" if is_mask or not value else "loud")

    def fields(key: int) -> dict[str, str]:
        spell = campaign.spells[key]
        caster = campaign.get(spell.caster, Caster)
        lasts = next((k.duration for k in caster.spells if fold(k.name) == fold(spell.name)), "")
        options = {
            "on": quoted(campaign.name(spell.on)) * (spell.on != spell.caster),
            "for": lasts,
            "element": spell.element and quoted(spell.element),
        }
        return {
            "caster": quoted(caster.name),
            "spell": spell_word(campaign, spell.name),
            "subject": quoted(campaign.name(spell.on)),
            "as_before": "".join(f" {key}={value}" for key, value in options.items() if value),
        }

    def detail(key: int) -> list[str]:
        return [spell_summary(campaign, campaign.spells[key])]

    empty = "No spells are running.\nc on a caster casts one."
    return Listing("Spells", _COLUMNS, list(campaign.spells), row, detail, fields, empty=empty)
