"""An entry as the facts that `--json` gives."""

from tui.map_units import written_hex
from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import lineage
from tui.rules.ledger.materials import history, notation
from tui.rules.ledger.signatures import level, theme
from tui.rules.records import (
    Caster,
    Entry,
    Group,
    Item,
    Place,
    Signed,
    Source,
    Thing,
    Trace,
)
from tui.rules.rulings import rulings
from tui.rules.world import is_away, place_of
from tui.views.entries import rate


def facts(campaign: Campaign, entry: Entry) -> dict[str, object]:
    found: dict[str, object] = {"name": entry.name, "kind": entry.noun, "notes": entry.notes}
    if isinstance(entry, Signed):
        numbers = lineage(campaign, entry)
        found["signature"] = numbers[0] if numbers else None
        found["lineage"] = list(numbers)
        found["theme"] = theme(numbers[0]) if numbers else None
    if isinstance(entry, Thing | Trace):
        found["place"] = campaign.name(place_of(campaign, entry)) or None
    if isinstance(entry, Thing):
        found["away"] = is_away(campaign, entry)
    if isinstance(entry, Caster | Trace):
        found |= {"level": level(campaign, entry), "back": entry.back}
    match entry:
        case Caster():
            found |= {"skill": entry.skill, "runes": entry.runes, "art": entry.art, "pc": entry.pc}
            found["strength"] = entry.strength
        case Trace():
            found |= {"by": campaign.name(entry.by) or None, "strength": entry.strength}
        case Source():
            found |= {
                "creates": entry.creates,
                "rate": rate(campaign, entry.rate),
                "rank": entry.rank,
                "reach": entry.reach,
                "element": entry.element or None,
            }
        case Item():
            found["marks"] = notation(history(campaign, entry))
            found["with"] = campaign.name(entry.holder) or None
        case Place():
            found |= {"in": campaign.name(entry.parent) or None, "obstructed": entry.obstructed}
            found["busy"] = entry.busy
            found |= {"x": entry.x, "y": entry.y, "hex": entry.hex and written_hex(entry.hex)}
            found["span"] = entry.span or rulings(campaign).span
        case Group():
            found["members"] = [campaign.name(member) for member in entry.members]
    return found
