"""What follows for the casebook from any change, so that all that waits is true and well named."""

from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter

from tui.copying import replace
from tui.players.casebook import Sighting, Subject
from tui.players.reveals import Clue, Link, Mention, Reveal
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import held, party_casebook, published_casebook, ready, waiting
from tui.rules.casebook.history import outgrown
from tui.rules.casebook.names import mentions, name_of
from tui.rules.casebook.observing import Aspect, aspects_earned, look_at, marks_read
from tui.rules.casebook.retracting import compared_with, retracted
from tui.rules.casebook.telling import new_reveal, retold, retold_alone
from tui.rules.casebook.truth import (
    affected,
    has_party_changed,
    holds,
    signature_holds,
    unanswered,
)
from tui.rules.change import Change, Event, ticked
from tui.rules.dice import Dice
from tui.rules.durations import date_of
from tui.rules.indexes import Selection, selected
from tui.rules.ledger.materials import history, notation
from tui.rules.ledger.ties import kinship
from tui.rules.records import ID_SPAN, Departed, Entry, Item, Pair, Signed
from tui.rules.rulings import rulings
from tui.rules.tables import differ_in, removed_ids, unshared
from tui.rules.world import is_pc

_ALL_ASPECTS: Sequence[Aspect] = ("magic", "theme", "signature", "master")
_known_pairs: Selection[Pair] = selected("pairs", attrgetter("known"))


class ClueReleased(Event, frozen=True):
    """The tie that held it has been answered."""

    reveal: Reveal


class CluesReworked(Event, frozen=True):
    reveals: Sequence[Reveal]


class CluesOutdated(Event, frozen=True):
    subjects: Sequence[tuple[Subject, Sighting]]
    comparing: Sequence[int]  # The published reveals that compare something with them.


class LinkQueued(Event, frozen=True):
    reveal: int
    is_gms_name: bool  # The players would hear it only because they knew the entry's last one.


class WaitingRenamed(Event, frozen=True):
    """One `called=` has replaced another that was never published, so no link is offered."""

    reveals: Sequence[int]
    was: str
    now: str


def kept_up(before: Campaign, campaign: Campaign, dice: Dice) -> Change:
    if not (campaign.reveals or campaign.npc_clues):
        return Change(campaign)
    edited = affected(before, campaign)
    change = Change(campaign.put(*_departures(before, campaign), *_retired(before, campaign)))
    if edited or (held(campaign) and _may_release(before, campaign)):
        change = change.then(reworked(before, change.campaign, dice, edited))
    renamed = _renamed(before, change.campaign)
    declined = _left_masked(before, campaign) if renamed else set()
    for entry, was in renamed.items():
        if entry not in declined:
            change = change.then(_after_renaming(before, change.campaign, entry, was))
    if (since := _first_shaken(before, change.campaign, renamed)) is not None:
        change = change.then(retold(change.campaign, since))
    if edited and (outdated := _outdated(before, change.campaign)):
        comparing = compared_with(change.campaign, (subject.key for subject, _ in outdated))
        change = change.noting(CluesOutdated(outdated, comparing))
    change = change.noting(*outgrown(before, change.campaign))
    if rulings(campaign).reveals == "auto" and (learnt := _just_learnt(before, change.campaign)):
        change = change.then(shown(change.campaign, learnt))
    return change.then(retracted(before, change.campaign))


def _left_masked(before: Campaign, campaign: Campaign) -> set[int]:
    """Those who have their old name back because the link to the new one was dropped."""
    links = (before.reveals[key].link for key in removed_ids(before.reveals, campaign.reveals))
    return {link.entry for link in links if link and link.unmasks}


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
    campaign = campaign.put(*(replace(reveal, published=campaign.now.tick) for reveal in told))
    return Change(campaign, change.events).then(retold(campaign))


def _without_hidden_identities(campaign: Campaign, reveal: Reveal) -> Reveal:
    """An identity that was told under `called=` has not given the entry's own name away."""
    entries = campaign.entries
    slots = (
        replace(slot, identity=False) if (e := entries.get(slot.entry)) and e.called else slot
        for slot in reveal.slots
    )
    return replace(reveal, slots=tuple(slots))


def _retired(before: Campaign, campaign: Campaign) -> Iterator[Entry]:
    """The players do not forget the name of one who was played, and is now an NPC."""
    for key in unshared(campaign.entries, before.entries):
        old, new = before.entries.get(key), campaign.entries[key]
        if old and is_pc(old) and not (is_pc(new) or new.called):
            told = (mention for each in campaign.reveals.values() for mention in _all_named(each))
            if any(mention.entry == key for mention in told):
                yield replace(new, called=new.name)


def _all_named(reveal: Reveal) -> list[Mention]:
    return [*mentions(reveal), *(own for clue in reveal.clues for own in clue.compared.own)]


def _departures(before: Campaign, campaign: Campaign) -> Iterator[Departed | Reveal]:
    """The names of entries that have been removed: the GM's, and the players' in what is held."""
    if len(campaign.entries) >= len(before.entries):
        return
    gone = removed_ids(before.entries, campaign.entries)
    unlisted = (*held(campaign), *campaign.npc_clues.values())
    told_of = {clue.subject.entry for reveal in unlisted for clue in reveal.clues}
    for key in sorted(gone):
        if key in told_of or key in party_casebook(campaign).heard:
            yield Departed(key, before.entries[key].name)

    def named(mention: Mention) -> Mention:
        if mention.entry not in gone:
            return mention
        return Mention(mention.entry, name_of(before, before.entries[mention.entry]))

    for reveal in (reveal for reveal in waiting(campaign) if reveal.held):
        clues = tuple(replace(clue, subject=named(clue.subject)) for clue in reveal.clues)
        place, item = (mention and named(mention) for mention in (reveal.place, reveal.item))
        yield replace(reveal, observer=named(reveal.observer), place=place, item=item, clues=clues)


def reworked(before: Campaign, campaign: Campaign, dice: Dice, edited: Collection[int]) -> Change:
    """Observe again whatever waits on those entries and is untrue, and release what can be."""
    change, again = Change(campaign), []
    doubtful = _waiting_on(campaign, edited)
    for old in (*doubtful, *held(campaign)):
        campaign, reveal = _observed_again(before, change.campaign, dice, old)
        change = Change(campaign.put(reveal) if reveal != old else campaign, change.events)
        if old.held and not reveal.held:
            change = change.noting(ClueReleased(reveal))
        elif reveal != old and not old.held:
            again.append(reveal)
    return change.noting(CluesReworked(again)) if again else change


def _observed_again(
    before: Campaign, campaign: Campaign, dice: Dice, reveal: Reveal
) -> tuple[Campaign, Reveal]:
    marks = [clue for clue in reveal.clues if clue.kind == "mark"]
    item = campaign.entries.get(reveal.item.entry) if reveal.item else None
    if isinstance(item, Item) and _marks_edited(before, campaign, item, marks):
        marks, reveal = _read_again(before, campaign, item, reveal)
    clues, still_held = marks, []
    for clue in (clue for clue in reveal.clues if clue.kind != "mark"):
        target, is_true = (
            campaign.entries.get(clue.subject.entry),
            holds(campaign, clue, reveal.die),
        )
        if isinstance(target, Signed) and (not is_true or target.id in reveal.held):
            aspects = _ALL_ASPECTS if is_true else aspects_earned(campaign, reveal.level, target)
            look = look_at(campaign, dice, target, aspects, reveal.die, clue.spell, False)
            campaign, clue = look.campaign, replace(look.clue, subject=clue.subject)
            still_held += [target.id] * look.held
        clues.append(clue)
    return campaign, replace(reveal, clues=tuple(clues), held=tuple(still_held))


def _read_again(
    before: Campaign, campaign: Campaign, item: Item, reveal: Reveal
) -> tuple[list[Clue], Reveal]:
    """An earlier day's reading must not tell of the marks that the item has taken since."""
    marks = [clue for clue in reveal.clues if clue.kind == "mark"]
    fresh, today = marks_read(campaign, item, reveal.level), date_of(campaign, campaign.now.clock)
    if [(c.signature, c.rank) for c in fresh] == [(c.signature, c.rank) for c in marks]:
        return marks, reveal
    if reveal.date != today:
        true = [clue for clue in marks if signature_holds(campaign, clue)]
        if true == marks:
            return marks, reveal
        corrected = [clue for clue in fresh if not signature_holds(before, clue)]
        if true or corrected:  # How strong each was on that day can no longer be told.
            return [replace(clue, rank=0) for clue in (*true, *corrected)], reveal
    return fresh, replace(reveal, date=today)


def _marks_edited(before: Campaign, campaign: Campaign, item: Item, marks: list[Clue]) -> bool:
    """Time that passes is no edit: a reading keeps its date."""
    if not all(signature_holds(campaign, mark) for mark in marks):
        return True
    keys = {item.id, *(mark.subject.entry for mark in marks)}
    return before.now.clock == campaign.now.clock and any(
        notation(history(before, old)) != notation(history(campaign, new))
        for old, new in ((before.entries.get(key), campaign.entries.get(key)) for key in keys)
        if isinstance(old, Item) and isinstance(new, Item)
    )


def _changed_reveals(before: Campaign, campaign: Campaign) -> list[Reveal]:
    """Each as it was and as it is, of those that are not simply new or newly published."""
    old, new = before.reveals, campaign.reveals
    if old is new:
        return []
    gone_or_changed = [old[key] for key in unshared(old, new)]
    return [r for r in gone_or_changed if r.published or not (r.id in new and new[r.id].published)]


def _renamed(before: Campaign, campaign: Campaign) -> dict[int, str]:
    """The entries that the players now call something else, with what they called each."""
    old, new = before.entries, campaign.entries

    def labels(entry: Entry) -> object:
        return entry.name, entry.called, is_pc(entry)

    ids = {key for key in unshared(new, old) if key in old and labels(old[key]) != labels(new[key])}
    if (knew := _known_pairs(before)) is not (knows := _known_pairs(campaign)):
        ids.update(key % ID_SPAN for key in {p.id for p in knew} ^ {p.id for p in knows})
    if has_party_changed(before, campaign):
        ids.update(pair.target for pair in knew)
    added = (campaign.reveals[key] for key in unshared(campaign.reveals, before.reveals))
    for reveal in (*added, *_changed_reveals(before, campaign)):
        ids.update(slot.entry for slot in reveal.slots if slot.identity)
    names = ((key, name_of(before, old[key])) for key in sorted(ids) if key in old and key in new)
    return {key: was for key, was in names if was != name_of(campaign, new[key])}


def _after_renaming(before: Campaign, campaign: Campaign, entry: int, was: str) -> Change:
    """With a reveal that links a name that the players have heard to the entry's present one."""
    heard, now = published_casebook(campaign).heard.get(entry, {}), campaign.entries[entry]
    links = (reveal.link for reveal in waiting(campaign) if reveal.link)
    old = before.entries[entry]
    if was not in heard:
        renamed = [each.id for each in _waiting_on(campaign, [entry]) if not each.link]
        is_new_face = renamed and old.called and now.called
        return Change(campaign).noting(
            *[WaitingRenamed(renamed, was, now.called)] if is_new_face else []
        )
    if heard[was] == heard.get(name_of(campaign, now)):
        return Change(campaign)
    if any((link.entry, link.was) == (entry, was) for link in links):
        return Change(campaign)
    is_gms_name = old.name != now.name and not (now.called or is_pc(now))
    return with_link(campaign, Link(entry, was, name_of(campaign, now)), is_gms_name)


def with_link(campaign: Campaign, link: Link, is_gms_name: bool = False) -> Change:
    reveal = replace(new_reveal(campaign), link=link)
    return Change(campaign.put(reveal)).noting(LinkQueued(reveal.id, is_gms_name))


def _first_shaken(before: Campaign, campaign: Campaign, renamed: Collection[int]) -> int | None:
    """The number of the first waiting reveal whose words may have changed. 0 is all of them."""
    changed = _changed_reveals(before, campaign)
    if campaign.rulings is not before.rulings or any(r.published or r.link for r in changed):
        return 0
    if has_party_changed(before, campaign):
        return 0
    for key in renamed:
        if is_pc(campaign.entries[key]) or key in published_casebook(campaign).heard:
            return 0
    return min((r.id for r in (*changed, *_waiting_on(campaign, renamed))), default=None)


def _waiting_on(campaign: Campaign, entries: Collection[int]) -> list[Reveal]:
    reveals = ready(campaign) if entries else []
    return [reveal for reveal in reveals if any(m.entry in entries for m in mentions(reveal))]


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
