"""The Spells pane."""

from tui.listing import Cell, Column, Listing, Row
from tui.rules.campaign import Campaign
from tui.rules.records import Caster
from tui.rules.world import is_pc
from tui.text import fold, quoted
from tui.views.roster import sorted_names
from tui.views.spell_words import spell_effect, spell_left, spell_summary, spell_word

_COLUMNS = (
    Column("", 6, grow=2, most=30, names=True),
    Column("", 12, grow=1, most=24, names=True),
    Column("cast by", 8, grow=2, needs=56, names=True),
    Column("left", 4, right=True),
    Column("adds", 4, right=True),
)


def spells(campaign: Campaign) -> Listing:
    def row(key: int) -> Row:
        spell = campaign.spells[key]
        is_mask, value = spell_effect(campaign, spell)
        cells: tuple[Cell, ...] = (
            (campaign.name(spell.on), "pc" if is_pc(campaign.entries[spell.on]) else ""),
            (f"{spell.name} {spell.rank}", ""),
            campaign.name(spell.caster),
            spell_left(campaign, spell) or "·",
            (f"{value:+}" if value else "·", "quiet" if is_mask or not value else "loud"),
        )
        return Row(cells, "quiet")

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

    empty = "No spells are running."
    return Listing(
        "Spells",
        _COLUMNS,
        list(campaign.spells),
        row,
        detail,
        fields,
        empty=empty,
        names=sorted_names(campaign),
        legend="adds to being sensed" if campaign.spells else "",
    )
