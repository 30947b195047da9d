"""The casebooks in a campaign: the party's, as shown and as it will be, and each NPC's."""

from itertools import filterfalse
from operator import attrgetter

from tui.players.casebook import Casebook, Subject, as_published, casebook_of, links_first
from tui.players.reveals import Reveal
from tui.rules.campaign import Campaign, derived
from tui.rules.indexes import Selection, selected
from tui.rules.ledger.lineage import signature
from tui.rules.records import Caster, Entry
from tui.rules.world import is_magician, party

_published: Selection[Reveal] = selected("reveals", attrgetter("published"))
_unpublished: Selection[Reveal] = selected("reveals", lambda reveal: not reveal.published)


def is_remembered(entry: Entry) -> bool:
    """Whether they have left the party, and still have the signature that it knew."""
    if not isinstance(entry, Caster) or entry.pc or not entry.as_companion:
        return False
    return entry.lineage[:1] == (entry.as_companion.signature,)


_remembered: Selection[Caster] = selected("entries", is_remembered)


@derived("departed")
def _removed_companions(campaign: Campaign) -> list[Caster]:
    return [
        Caster(gone.id, gone.name, lineage=(known.signature,), as_companion=known)
        for gone in campaign.departed.values()
        if (known := gone.as_companion)
    ]


@derived(_published)
def published(campaign: Campaign) -> list[Reveal]:
    return as_published(_published(campaign))


@derived(_unpublished)
def waiting(campaign: Campaign) -> list[Reveal]:
    """In the order in which they would be told. Those that are held are among them."""
    return links_first(_unpublished(campaign))


@derived(waiting)
def ready(campaign: Campaign) -> list[Reveal]:
    return list(filterfalse(attrgetter("held"), waiting(campaign)))


@derived(waiting, "npc_clues")
def held(campaign: Campaign) -> list[Reveal]:
    """The party's, then the NPCs'."""
    return list(filter(attrgetter("held"), [*waiting(campaign), *campaign.npc_clues.values()]))


@derived(published)
def published_casebook(campaign: Campaign) -> Casebook:
    return casebook_of(published(campaign))


@derived(published, ready)
def party_casebook(campaign: Campaign) -> Casebook:
    """As it will be once all that waits is published."""
    return casebook_with(campaign, ready(campaign))


def casebook_with(campaign: Campaign, unpublished: list[Reveal]) -> Casebook:
    shown = published_casebook(campaign)  # The other then carries on from it.
    return casebook_of(published(campaign) + unpublished) if unpublished else shown


def clues_of(campaign: Campaign, npc: Caster) -> list[Reveal]:
    return [r for r in campaign.npc_clues.values() if r.observer.entry == npc.id and not r.held]


def casebook_for(campaign: Campaign, observer: Caster) -> Casebook:
    return party_casebook(campaign) if observer.pc else casebook_of(clues_of(campaign, observer))


def own_signatures(campaign: Campaign, observer: Caster | None) -> dict[int, list[Caster]]:
    """Those that an NPC, or else the party, knows from the start. They may have left it since."""
    known: dict[int, list[Caster]] = {}
    ours = (*party(campaign), *_remembered(campaign), *_removed_companions(campaign))
    for caster in [observer] if observer and not observer.pc else ours:
        if is_magician(caster) and (number := signature(campaign, caster)):
            known.setdefault(number, []).append(caster)
    return known


def entry_name(campaign: Campaign, entry: int) -> str:
    """The GM's name for an entry that a clue tells of, even if it has been removed."""
    found = campaign.entries.get(entry) or campaign.departed.get(entry)
    return found.name if found else "?"


def subject_name(campaign: Campaign, subject: Subject) -> str:
    entry, _, mark = subject.key
    return entry_name(campaign, entry) + (f":{mark}" if mark else "")
