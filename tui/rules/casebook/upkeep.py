"""What follows for the casebook from any change, so that all that waits is true and well named."""

from collections.abc import Collection, Iterator, Sequence

from tui.copying import replace
from tui.players.casebook import Sighting, Subject
from tui.players.reveals import Mention, Reveal
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import held, party_casebook, published_casebook, waiting
from tui.rules.casebook.corrections import long_published
from tui.rules.casebook.history import outgrown
from tui.rules.casebook.names import name_of, waiting_on
from tui.rules.casebook.renaming import (
    after_renaming,
    as_remembered,
    changed_reveals,
    left_masked,
    no_longer_known,
    renamed_entries,
    renumbered,
    retired,
)
from tui.rules.casebook.retracting import compared_with, retracted
from tui.rules.casebook.reworking import reworked, searched_again
from tui.rules.casebook.telling import retold, retold_alone
from tui.rules.casebook.truth import (
    affected,
    has_party_changed,
    unanswered,
)
from tui.rules.change import Change, Event, ticked
from tui.rules.dice import Dice
from tui.rules.ledger.ties import kinship
from tui.rules.records import Departed
from tui.rules.rulings import rulings
from tui.rules.tables import differ_in, removed_ids, unshared
from tui.rules.world import is_pc


class CluesOutdated(Event, frozen=True):
    subjects: Sequence[tuple[Subject, Sighting]]
    comparing: Sequence[int]  # The published reveals that compare something with them.


def kept_up(before: Campaign, campaign: Campaign, dice: Dice) -> Change:
    if not (campaign.reveals or campaign.npc_clues):
        return Change(campaign)
    edited = affected(before, campaign)
    change = Change(campaign.put(*_departures(before, campaign), *retired(before, campaign)))
    if edited or (held(campaign) and _may_release(before, campaign)):
        change = change.then(reworked(before, change.campaign, dice, edited))
    change = change.then(searched_again(before, change.campaign, dice))
    renamed = renamed_entries(before, change.campaign)
    declined = left_masked(before, campaign) if renamed else set()
    for entry, was in renamed.items():
        if entry not in declined:
            change = change.then(after_renaming(before, change.campaign, entry, was))
    if (since := _first_shaken(before, change.campaign, renamed)) is not None:
        again = retold(change.campaign, since)
        change = change.then(again).noting(*renumbered(change.campaign, again.campaign))
    if edited and (outdated := _outdated(before, change.campaign)):
        comparing = compared_with(change.campaign, (subject.key for subject, _ in outdated))
        change = change.noting(CluesOutdated(outdated, comparing))
    change = change.noting(*outgrown(before, change.campaign), *no_longer_known(before, campaign))
    if rulings(campaign).reveals == "auto" and (learnt := _just_learnt(before, change.campaign)):
        change = change.then(shown(change.campaign, learnt))
    return change.then(retracted(before, change.campaign))


def _may_release(before: Campaign, campaign: Campaign) -> bool:
    old, new = before.entries, campaign.entries
    return differ_in(old, new, kinship) or bool(removed_ids(old, new))


def shown(campaign: Campaign, reveals: Sequence[Reveal]) -> Change:
    """Publish these, each as it would be told now."""
    change = retold_alone(campaign, reveals)
    campaign = ticked(change.campaign)
    for reveal in filter(None, (campaign.reveals.get(each.id) for each in reveals)):
        if any(slot.identity for slot in reveal.slots):
            campaign = campaign.put(_without_hidden_identities(campaign, reveal))
    told = filter(None, (campaign.reveals.get(each.id) for each in reveals))
    tick = campaign.now.tick
    campaign = campaign.put(*(replace(r, published=tick) for r in told))
    campaign = campaign.drop(*long_published(campaign))
    return Change(campaign, change.events).then(retold(campaign))


def _without_hidden_identities(campaign: Campaign, reveal: Reveal) -> Reveal:
    """An identity that was told under `called=` has not given the entry's own name away."""
    entries = campaign.entries
    slots = (
        replace(slot, identity=False) if (e := entries.get(slot.entry)) and e.called else slot
        for slot in reveal.slots
    )
    return replace(reveal, slots=tuple(slots))


def _departures(before: Campaign, campaign: Campaign) -> Iterator[Departed | Reveal]:
    """The names of entries that have been removed: the GM's, and the players' in what is held."""
    if len(campaign.entries) >= len(before.entries):
        return
    gone = removed_ids(before.entries, campaign.entries)
    unlisted = (*held(campaign), *campaign.npc_clues.values())
    told_of = {clue.subject.entry for reveal in unlisted for clue in reveal.clues}
    for key in sorted(gone):
        companion = as_remembered(campaign, before.entries[key])
        if companion or key in told_of or key in party_casebook(campaign).heard:
            yield Departed(key, before.entries[key].name, companion)

    def named(mention: Mention) -> Mention:
        if mention.entry not in gone:
            return mention
        return Mention(mention.entry, name_of(before, before.entries[mention.entry]))

    for reveal in (reveal for reveal in waiting(campaign) if reveal.held):
        clues = tuple(replace(clue, subject=named(clue.subject)) for clue in reveal.clues)
        place, item = (mention and named(mention) for mention in (reveal.place, reveal.item))
        yield replace(reveal, observer=named(reveal.observer), place=place, item=item, clues=clues)


def _first_shaken(before: Campaign, campaign: Campaign, renamed: Collection[int]) -> int | None:
    """The number of the first waiting reveal whose words may have changed. 0 is all of them."""
    changed = changed_reveals(before, campaign)
    if campaign.rulings is not before.rulings or any(r.published or r.link for r in changed):
        return 0
    if has_party_changed(before, campaign):
        return 0
    for key in renamed:
        if is_pc(campaign.entries[key]) or key in published_casebook(campaign).heard:
            return 0
    return min((r.id for r in (*changed, *waiting_on(campaign, renamed))), default=None)


def _outdated(before: Campaign, campaign: Campaign) -> list[tuple[Subject, Sighting]]:
    already, subjects = unanswered(before), published_casebook(campaign).subjects
    return [(subjects[key], s) for key, s in unanswered(campaign).items() if key not in already]


def _just_learnt(before: Campaign, campaign: Campaign) -> list[Reveal]:
    """A link is never among them: only the GM can tell whether it would unmask a disguise."""
    learnt = []
    for key in unshared(campaign.reveals, before.reveals):
        reveal, old = campaign.reveals[key], before.reveals.get(key)
        if not (reveal.published or reveal.held or reveal.link) and (not old or old.held):
            learnt.append(reveal)
    return learnt
