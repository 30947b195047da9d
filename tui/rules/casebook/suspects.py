"""Who on the roster could have left a trace or a mark, for all that the players know."""

from tui.players.casebook import Sighting, Subject
from tui.players.likeness import hint_on
from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import lineage, owner_of
from tui.rules.ledger.signatures import theme
from tui.rules.records import Caster, Trace
from tui.rules.world import every


def who_fits(campaign: Campaign, subject: Subject) -> list[Caster]:
    """A master who has not been rolled yet fits any hint."""
    trace = campaign.entries.get(subject.entry)
    spell = trace.spell if isinstance(trace, Trace) else ""
    back = owner_of(campaign, trace).back if isinstance(trace, Trace) else None

    def has_the_number(number: int) -> bool:
        if subject.signature:
            return number == subject.signature
        return not subject.theme or theme(number) == subject.theme

    def has_the_master(caster: Caster, hint: Sighting) -> bool:
        numbers = lineage(campaign, caster, hint.clue.spell or spell)
        return len(numbers) < 2 or hint_on(hint.reveal.die, *numbers[:2]) == hint.clue.master

    return [
        caster
        for caster in every(campaign, Caster)
        if caster.lineage and has_the_number(caster.lineage[0]) and back in (None, caster.back)
        if all(has_the_master(caster, hint) for hint in subject.hints.values())
    ]
