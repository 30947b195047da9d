"""What follows when the players' name for an entry changes: the link between the two names."""

from collections.abc import Iterator, Sequence

from tui.copying import replace
from tui.players.reveals import Link, Reveal
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import is_remembered, published_casebook, waiting
from tui.rules.casebook.names import all_named, known_pairs, mentions, name_of, own_name, waiting_on
from tui.rules.casebook.namesakes import differ_only_in_ordinal
from tui.rules.casebook.telling import new_reveal
from tui.rules.casebook.truth import (
    has_party_changed,
)
from tui.rules.change import Change, Event, happened
from tui.rules.records import ID_SPAN, Caster, Companion, Entry
from tui.rules.tables import removed_ids, unshared
from tui.rules.world import every, is_pc, party


class LinkQueued(Event, frozen=True):
    reveal: int
    is_gms_name: bool  # The players would hear it only because they knew the entry's last one.


class WaitingRenamed(Event, frozen=True):
    """One `called=` has replaced another that was never published, so no link is offered."""

    reveals: Sequence[int]
    was: str
    now: str


class NoLongerKnown(Event, frozen=True):
    """A former companion has a new signature. Only the GM can tell a slip from a secret."""

    caster: Entry


class CopyRenumbered(Event, frozen=True):
    """What told of an earlier copy has gone, and a gap in the ordinals would betray that."""

    was: str
    now: str


def renumbered(before: Campaign, after: Campaign) -> list[CopyRenumbered]:
    found = {}
    for key in unshared(after.reveals, before.reveals):
        was = {each.entry: each.name for each in mentions(before.reveals[key])}
        for entry, name in ((each.entry, each.name) for each in mentions(after.reveals[key])):
            if differ_only_in_ordinal(was.get(entry, name), name):
                found[entry] = CopyRenumbered(was[entry], name)
    return list(found.values())


def renamed_entries(before: Campaign, campaign: Campaign) -> dict[int, str]:
    """The entries that the players now call something else, with what they called each."""
    old, new = before.entries, campaign.entries

    def labels(entry: Entry) -> object:
        return entry.name, entry.called, is_pc(entry)

    ids = {key for key in unshared(new, old) if key in old and labels(old[key]) != labels(new[key])}
    if (knew := known_pairs(before)) is not (knows := known_pairs(campaign)):
        ids.update(key % ID_SPAN for key in {p.id for p in knew} ^ {p.id for p in knows})
    if has_party_changed(before, campaign):
        ids.update(pair.target for pair in knew)
    added = (campaign.reveals[key] for key in unshared(campaign.reveals, before.reveals))
    for reveal in (*added, *changed_reveals(before, campaign)):
        ids.update(slot.entry for slot in reveal.slots if slot.identity)
    names = ((key, name_of(before, old[key])) for key in sorted(ids) if key in old and key in new)
    return {key: was for key, was in names if was != name_of(campaign, new[key])}


def after_renaming(before: Campaign, campaign: Campaign, entry: int, was: str) -> Change:
    """With a reveal that links a name that the players have heard to the entry's present one."""
    heard, now = published_casebook(campaign).heard.get(entry, {}), campaign.entries[entry]
    links = (reveal.link for reveal in waiting(campaign) if reveal.link)
    old = before.entries[entry]
    is_own = isinstance(now, Caster) and now.as_companion and now.as_companion.name == was
    if was not in heard and not is_own:
        renamed = [each.id for each in waiting_on(campaign, [entry]) if not each.link]
        if renamed and old.called and now.called:
            return happened(campaign, WaitingRenamed(renamed, was, now.called))
        return Change(campaign)
    if was in heard and heard[was] == heard.get(name_of(campaign, now)):
        return Change(campaign)
    if any((link.entry, link.was) == (entry, was) for link in links):
        return Change(campaign)
    if (old.name, old.called) != (now.name, now.called):
        # The link may be dropped, so the new face must not be told as stronger than the old.
        pairs = (campaign.pair(pc.id, entry) for pc in party(campaign))
        campaign = campaign.put(*(replace(pair, signal=None) for pair in pairs if pair.signal))
    is_gms_name = old.name != now.name and not now.called
    # A companion is no second face to the party, so dropping its link keeps the new name secret.
    link = Link(entry, was, name_of(campaign, now), unmasks=is_gms_name and is_pc(now))
    if old.called == was and any(c.name == was and c.id != entry for c in every(campaign, Caster)):
        link = replace(link, was_borrowed=True)
    return with_link(campaign, link, is_gms_name and not is_pc(now))


def with_link(campaign: Campaign, link: Link, is_gms_name: bool = False) -> Change:
    reveal = replace(new_reveal(campaign), link=link)
    return Change(campaign.put(reveal)).noting(LinkQueued(reveal.id, is_gms_name))


def left_masked(before: Campaign, campaign: Campaign) -> set[int]:
    """Those who have their old name back because the link to the new one was dropped."""
    links = (before.reveals[key].link for key in removed_ids(before.reveals, campaign.reveals))
    return {link.entry for link in links if link and link.unmasks}


def retired(before: Campaign, campaign: Campaign) -> Iterator[Entry]:
    """The players do not forget the name or signature of one who was played, and is now an NPC."""
    for key in unshared(campaign.entries, before.entries):
        old, new = before.entries.get(key), campaign.entries[key]
        if not (isinstance(old, Caster) and isinstance(new, Caster)):
            continue
        if old.pc and not new.pc and _is_in_a_reveal(campaign, old):
            called = new.called or own_name(old)
            yield replace(new, called=called, as_companion=_as_now_known(old))


def no_longer_known(before: Campaign, campaign: Campaign) -> Iterator[NoLongerKnown]:
    for key in unshared(campaign.entries, before.entries):
        old, new = before.entries.get(key), campaign.entries[key]
        if old and is_remembered(old) and not (is_remembered(new) or is_pc(new)):
            yield NoLongerKnown(new)


def as_remembered(campaign: Campaign, entry: Entry) -> Companion | None:
    """What the party would keep of one who is, or was, played."""
    if not (isinstance(entry, Caster) and entry.lineage):
        return None
    if entry.pc and _is_in_a_reveal(campaign, entry):
        return _as_now_known(entry)
    return entry.as_companion if is_remembered(entry) else None


def _as_now_known(member: Caster) -> Companion | None:
    return Companion(own_name(member), member.lineage[0]) if member.lineage else None


def _is_in_a_reveal(campaign: Campaign, entry: Entry) -> bool:
    told = (mention for each in campaign.reveals.values() for mention in all_named(each))
    return any(mention.entry == entry.id for mention in told)


def changed_reveals(before: Campaign, campaign: Campaign) -> list[Reveal]:
    """Each as it was and as it is, of those that are not simply new or newly published."""
    old, new = before.reveals, campaign.reveals
    if old is new:
        return []
    gone_or_changed = [old[key] for key in unshared(old, new)]
    return [r for r in gone_or_changed if r.published or not (r.id in new and new[r.id].published)]
