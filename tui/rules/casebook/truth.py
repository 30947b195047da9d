"""Whether clues are still true of the campaign. Only an edit can make one stale."""

from collections.abc import Iterable, Iterator

from tui.players.casebook import Sighting, Subject, SubjectKey
from tui.players.likeness import hint_on
from tui.players.reveals import Clue
from tui.rules.campaign import Campaign, derived, following
from tui.rules.casebook.books import party_casebook, published_casebook
from tui.rules.ledger.lineage import lineage, owner_of, signature
from tui.rules.ledger.materials import history
from tui.rules.ledger.signatures import theme
from tui.rules.records import Caster, Entry, Item, Signed, Source, Trace
from tui.rules.tables import differ_in, differing_ids, removed_ids, unshared
from tui.rules.world import every, is_bystander, is_magician


def signature_holds(campaign: Campaign, clue: Clue) -> bool:
    """What was learnt of an entry that has been removed stays true."""
    entry = campaign.entries.get(clue.subject.entry)
    if isinstance(entry, Item):
        present = {layer.signature for layer in history(campaign, entry)}
        if not clue.signature:  # An older version did not keep the number.
            return not clue.feel or clue.feel.theme in map(theme, present)
        return (clue.signature in present) != clue.gone
    if is_bystander(entry):
        return False
    if not isinstance(entry, Signed) or not clue.feel:
        return True
    number = signature(campaign, entry) or 0
    return number == clue.signature if clue.signature else theme(number) == clue.feel.theme


def hint_holds(campaign: Campaign, clue: Clue, die: int) -> bool:
    entry = campaign.entries.get(clue.subject.entry)
    if not clue.master or not isinstance(entry, Signed):
        return True
    numbers = lineage(campaign, entry, clue.spell)
    return len(numbers) > 1 and hint_on(die, *numbers[:2]) == clue.master


def holds(campaign: Campaign, clue: Clue, die: int) -> bool:
    return signature_holds(campaign, clue) and hint_holds(campaign, clue, die)


def match_with_party_holds(campaign: Campaign, clue: Clue) -> bool:
    members = (campaign.entries.get(own.entry) for own in clue.compared.own)
    casters = (member for member in members if isinstance(member, Caster))
    return all(is_magician(m) and m.lineage[:1] == (clue.signature,) for m in casters)


def untrue_of(campaign: Campaign, subject: Subject) -> list[Sighting]:
    """Those that the subject's row on the board rests on, and that no longer hold."""
    best = subject.best
    found = [h for h in subject.hints.values() if not hint_holds(campaign, h.clue, h.reveal.die)]
    if signature_holds(campaign, best.clue) and match_with_party_holds(campaign, best.clue):
        return found
    return [best, *(hint for hint in found if hint is not best)]


def untrue_sightings(campaign: Campaign, subject: Subject) -> list[Sighting]:
    """Every clue on it that no longer holds, those that a later one has repeated too."""
    return [
        seen
        for seen in subject.sightings
        if not holds(campaign, seen.clue, seen.reveal.die)
        or not match_with_party_holds(campaign, seen.clue)
    ]


def _is_edited(old: Entry, new: Entry) -> bool:
    """In anything that a clue could tell of. Masters who are rolled further back alter nothing."""
    if isinstance(old, Signed) and isinstance(new, Signed):
        return _origins(old) != _origins(new) or new.lineage[: len(old.lineage)] != old.lineage
    return isinstance(old, Item) and isinstance(new, Item) and old.marks != new.marks


def _origins(entry: Signed) -> object:
    if isinstance(entry, Source):
        return entry.creates, entry.rate
    if isinstance(entry, Caster):
        return entry.master, entry.abilities, is_magician(entry)
    return entry.by, entry.spell, entry.abilities, entry.taught


def affected(before: Campaign, after: Campaign) -> set[int]:
    """The entries in both whose signature, master or marks may have been changed."""
    old, new = before.entries, after.entries
    ids = {key for key in unshared(new, old) if key in old and _is_edited(old[key], new[key])}
    origins = {key for key in ids if not isinstance(new[key], Item)}
    if not origins:
        return ids
    for caster in every(after, Caster):
        if caster.master in origins or any(a.master in origins for a in caster.abilities):
            ids.add(caster.id)
    for trace in every(after, Trace):
        if owner_of(after, trace).id in ids or (trace.taught and trace.taught.master in origins):
            ids.add(trace.id)
    marked = (item for item in every(after, Item) if any(m.of in origins for m in item.marks))
    return ids.union(item.id for item in marked)


def has_party_changed(before: Campaign, after: Campaign) -> bool:
    """In who its members are, or in their signatures."""

    def member(entry: Entry) -> object:
        if isinstance(entry, Caster) and (entry.pc or entry.as_companion):
            return entry.pc, entry.lineage[:1], is_magician(entry)
        return None

    return differ_in(before.entries, after.entries, member)


Stale = dict[SubjectKey, list[Sighting]]


@derived("entries", published_casebook)
@following
def stale(campaign: Campaign, last: tuple[Campaign, Stale] | None) -> Stale:
    """The subjects that are stale on the players' board, whatever waits to mend it."""
    book = published_casebook(campaign)
    doubtful: Iterable[SubjectKey] = book.subjects
    if last and not has_party_changed(last[0], campaign):
        before, were_stale = last
        returned = removed_ids(campaign.entries, before.entries)
        changed = {*affected(before, campaign), *returned, *_told_of_anew(before, campaign)}
        doubtful = [*were_stale, *(key for e in changed for key in book.by_entry.get(e, ()))]
    subjects = (book.subjects[key] for key in sorted({*doubtful}) if key in book.subjects)
    return {s.key: untrue for s in subjects if (untrue := untrue_of(campaign, s))}


def _told_of_anew(before: Campaign, after: Campaign) -> Iterator[int]:
    """The entries in the clues and links that have come, gone or changed."""
    for key in differing_ids(before.reveals, after.reveals):
        for reveal in filter(None, (before.reveals.get(key), after.reveals.get(key))):
            yield from (clue.subject.entry for clue in reveal.clues)
            if reveal.link:
                yield reveal.link.entry


def lines_untrue_of(campaign: Campaign, key: SubjectKey) -> list[int]:
    """The published reveals with a clue on this stale subject that no longer holds."""
    subject = published_casebook(campaign).subjects[key]
    return sorted({seen.reveal.id for seen in untrue_sightings(campaign, subject)})


def is_mended_by_publishing(campaign: Campaign, key: SubjectKey) -> bool:
    entry, _, mark = key
    to_be = (each for each in party_casebook(campaign).of_entry(entry) if each.key[2] == mark)
    return not any(untrue_of(campaign, subject) for subject in to_be)


def unanswered(campaign: Campaign) -> dict[SubjectKey, Sighting]:
    """Each stale subject that the GM has not let stand, with a clue on it that is untrue."""
    return {
        key: sighting
        for key, untrue in stale(campaign).items()
        if (sighting := next((each for each in untrue if not each.clue.kept), None))
    }
