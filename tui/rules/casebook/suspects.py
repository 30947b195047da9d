"""Who on the roster could have left a trace or a mark, for all that the players know."""

from collections.abc import Mapping
from operator import attrgetter

from tui.players.casebook import Sighting, Subject
from tui.players.likeness import hint_on
from tui.rules.campaign import Campaign
from tui.rules.indexes import Index, grouped
from tui.rules.ledger.lineage import lineage, owner_of
from tui.rules.ledger.signatures import theme
from tui.rules.records import Caster, Entry, Trace


def _own_number(entry: Entry) -> int | None:
    return entry.lineage[0] if isinstance(entry, Caster) and entry.lineage else None


_by_signature: Index[Caster, Mapping[int, list[Caster]]] = grouped("entries", _own_number)


def who_fits(campaign: Campaign, subject: Subject) -> list[Caster]:
    """A master who has not been rolled yet fits any hint."""
    trace = campaign.entries.get(subject.entry)
    spell = trace.spell if isinstance(trace, Trace) else ""
    back = owner_of(campaign, trace).back if isinstance(trace, Trace) else None

    by_number = _by_signature(campaign)
    numbers = [subject.signature] if subject.signature else list(by_number)
    if wanted := not subject.signature and subject.theme:
        numbers = [number for number in numbers if theme(number) == wanted]
    bearers = sorted((c for n in numbers for c in by_number.get(n, ())), key=attrgetter("id"))

    def has_the_master(caster: Caster, hint: Sighting) -> bool:
        numbers = lineage(campaign, caster, hint.clue.spell or spell)
        return len(numbers) < 2 or hint_on(hint.reveal.die, *numbers[:2]) == hint.clue.master

    return [
        caster
        for caster in bearers
        if back in (None, caster.back)
        if all(has_the_master(caster, hint) for hint in subject.hints.values())
    ]
