"""The roster as a table that a spreadsheet leaves alone, and that imports back unchanged."""

import csv
import io

from tui.exchange.arrivals import CasterArrival
from tui.exchange.cells import HEADINGS, guarded
from tui.rules.campaign import Campaign
from tui.rules.records import Caster
from tui.rules.world import every
from tui.text import printable

_ALWAYS = 9  # The columns after these are written only if someone has a value in them.
_TEXTS = ("name", "art", "place", "notes", "master", "called", "spells")


def caster_row(campaign: Campaign, caster: Caster) -> CasterArrival:
    return CasterArrival(
        "",
        caster.name,
        notes=caster.notes or None,
        skill=caster.skill,
        runes=caster.runes,
        art=caster.art,
        level=caster.level,
        signature=(caster.lineage[:1] if caster.master else caster.lineage) or None,
        place=campaign.name(caster.at) or None,
        pc=caster.pc,
        away=caster.away,
        master=campaign.name(caster.master) or None,
        strength=caster.strength,
        back=caster.back,
        called=caster.called or None,
        spells=tuple(spell.name for spell in caster.spells) or None,
    )


def _exported(column: str, cell: str) -> str:
    if column == "signature":
        return cell.replace("-", " > ")  # A spreadsheet would take 39-5-9 for a date.
    if (column, cell) in (("away", "no"), ("back", "0")):
        return ""
    return guarded(printable(cell)) if column in _TEXTS else cell


def table(campaign: Campaign, delimiter: str) -> str:
    rows = [
        {column: _exported(column, cell) for column, cell in row.cells().items()}
        for row in (caster_row(campaign, caster) for caster in every(campaign, Caster))
    ]
    columns = [
        column
        for index, column in enumerate(HEADINGS)
        if index < _ALWAYS or any(row.get(column) for row in rows)
    ]
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter)
    writer.writerow(HEADINGS[column].partition("|")[0] for column in columns)
    writer.writerows([row.get(column, "") for column in columns] for row in rows)
    text = out.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the mark to read UTF-8.
