"""The roster as a table that imports back unchanged."""

import csv
import io

from tui.exchange.cells import HEADINGS, as_text
from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import written
from tui.rules.records import Caster
from tui.rules.world import every
from tui.text import printable

_ALWAYS = 9  # The columns after these are written only if someone has a value in them.


def _cells(campaign: Campaign, caster: Caster) -> dict[str, object]:
    own = caster.lineage[:1] if caster.master else caster.lineage
    return {
        "name": caster.name,
        "skill": caster.skill,
        "runes": caster.runes,
        "art": caster.art,
        "level": caster.level or "",
        "signature": written(own) if own else "",
        "place": campaign.name(caster.at),
        "pc": "yes" if caster.pc else "no",
        "notes": caster.notes,
        "away": "yes" if caster.away else "",
        "master": campaign.name(caster.master),
        "strength": "" if caster.strength is None else caster.strength,
        "back": caster.back or "",
        "called": caster.called,
        "spells": " ".join(f"{spell.name};" for spell in caster.spells),
    }


def table(campaign: Campaign, delimiter: str) -> str:
    rows = [_cells(campaign, caster) for caster in every(campaign, Caster)]
    columns = [
        column
        for index, column in enumerate(HEADINGS)
        if index < _ALWAYS or any(row[column] != "" for row in rows)
    ]
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter)
    writer.writerow(HEADINGS[column].partition("|")[0] for column in columns)
    writer.writerows([as_text(printable(str(row[column]))) for column in columns] for row in rows)
    text = out.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the mark to read UTF-8.
