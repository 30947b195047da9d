"""Clues that a caster's new skill or level leaves behind. Casters grow, so these are not stale."""

from collections.abc import Iterator, Sequence

from tui.rules.campaign import Campaign
from tui.rules.casebook.books import party_casebook, published, ready
from tui.rules.casebook.observing import aspects_earned
from tui.rules.change import Event
from tui.rules.records import Caster
from tui.rules.rulings import rulings
from tui.rules.tables import unshared


class Outgrown(Event, frozen=True):
    caster: Caster
    reveals: Sequence[int]  # They might read otherwise if they were learnt now.


def outgrown(before: Campaign, campaign: Campaign) -> Iterator[Outgrown]:
    for key in sorted(unshared(campaign.entries, before.entries)):
        old, new = before.entries.get(key), campaign.entries[key]
        if not (isinstance(old, Caster) and isinstance(new, Caster)):
            continue
        if (old.skill, old.level, old.strength) == (new.skill, new.level, new.strength):
            continue
        book, mastery = party_casebook(campaign), rulings(campaign).mastery_at
        studies = (seen.reveal for subject in book.of_entry(key) for seen in subject.sightings)
        ids = {
            reveal.id
            for reveal in studies
            if reveal.level
            if aspects_earned(before, reveal.level, old)
            != aspects_earned(campaign, reveal.level, new)
        }
        if key in book.introduced and (old.skill >= mastery) != (new.skill >= mastery):
            told = (*published(campaign), *ready(campaign))
            sensed = ((reveal.id, slot) for reveal in told for slot in reveal.slots)
            ids.update(number for number, slot in sensed if slot.identity and slot.entry == key)
        if ids:
            yield Outgrown(new, sorted(ids))
