"""The rulings, as a list."""

from typing import Any

from tui.listing import Column, Listing, Row
from tui.rules.campaign import Campaign
from tui.rules.rulings import rulings
from tui.rulings import RULINGS, Ruling


def described(campaign: Campaign, ruling: Ruling[Any]) -> str:
    choices = f" One of {'|'.join(ruling.choices)}." if ruling.choices else ""
    return (
        f"{ruling.name} = {rulings(campaign).text(ruling.name)}. {ruling.help}{choices} "
        f"Default {ruling.default} ({ruling.whose})."
    )


def ruling_list(campaign: Campaign) -> Listing:
    ruled = rulings(campaign)

    def row(name: str) -> Row:
        ruling = RULINGS[name]
        cells = (name, ruled.text(name), ruling.default, ruling.whose, ruling.help)
        return Row(cells, "loud" if name in ruled.changed else "")

    columns = (
        Column("Ruling", 13),
        Column("Now", 11, grow=1),
        Column("Default", 11, grow=1),
        Column("Whose", 7),
        Column("Meaning", 24, grow=8, needs=72),
    )
    return Listing(
        "Rulings", columns, list(RULINGS), row, lambda name: [described(campaign, RULINGS[name])]
    )
