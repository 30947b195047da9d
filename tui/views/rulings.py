"""The rulings, as a list."""

from typing import Any

from tui.listing import Column, Listing, Row
from tui.rules.campaign import Campaign
from tui.rules.rulings import rulings
from tui.rulings import RULINGS, Ruling
from tui.views.measures import length_words, pace_words


def described(campaign: Campaign, ruling: Ruling[Any]) -> str:
    choices = f" One of {'|'.join(ruling.choices)}." if ruling.choices else ""
    now = _shown(campaign, ruling, rulings(campaign).text(ruling.name))
    default = _shown(campaign, ruling, ruling.default)
    meaning = ruling.help.removesuffix(".")
    return f"{ruling.name} = {now}. {meaning}.{choices} Default {default} ({ruling.whose})."


def _shown(campaign: Campaign, ruling: Ruling[Any], text: str) -> str:
    if rulings(campaign).units != "metric":
        return text
    if ruling.name == "pace":
        return pace_words(campaign, ruling.read(text))
    return length_words(campaign, ruling.read(text)) if ruling.is_length else text


def ruling_list(campaign: Campaign) -> Listing:
    ruled = rulings(campaign)

    def row(name: str) -> Row:
        ruling = RULINGS[name]
        now, default = (_shown(campaign, ruling, t) for t in (ruled.text(name), ruling.default))
        cells = (name, now, default, ruling.whose, ruling.help)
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
