"""A suspect who proves to be the quarry of a chase: two entries become one."""

from collections.abc import Iterator

from tui.copying import replace
from tui.players.reveals import Link, Mention, Reveal
from tui.rules.campaign import Campaign, Stored
from tui.rules.casebook.names import Naming, mentions, name_of, under_an_old_name
from tui.rules.casebook.renaming import with_link
from tui.rules.change import Change
from tui.rules.entries import stored
from tui.rules.records import Caster, Entry, Group, Item, Trace
from tui.rules.removal import remove


def unmasked(campaign: Campaign, suspect_id: int, quarry_id: int) -> Change:
    """The quarry stands where the suspect stood, and has all that was theirs."""
    suspect, quarry = campaign.get(suspect_id, Caster), campaign.get(quarry_id, Caster)
    was = name_of(campaign, suspect)
    quarry = replace(quarry, at=suspect.at, away=suspect.away, chase=None)
    if not name_of(campaign, quarry):
        quarry = replace(quarry, called=suspect.called, stand_in="" if suspect.called else was)
    elif not was:  # Or the next look at the suspect would give the quarry's name.
        was = Naming(campaign).stand_in("stranger")
    campaign = stored(campaign, [quarry], moved=[quarry.id])
    link = Link(quarry.id, was, name_of(campaign, quarry), unmasks=True)
    if is_news := bool(was) and was != link.now:
        # What the players learnt of the suspect must not name the quarry before the link does.
        campaign = campaign.put(*under_an_old_name(campaign, Mention(suspect.id, was)))
    campaign = campaign.put(*_Handover(suspect.id, quarry.id).records(campaign))
    change = Change(remove(campaign, campaign.entries[suspect.id]).campaign)
    return change.then(with_link(change.campaign, link)) if is_news else change


class _Handover:
    def __init__(self, suspect: int, quarry: int) -> None:
        self._suspect, self._quarry = suspect, quarry

    def records(self, campaign: Campaign) -> Iterator[Stored]:
        """Each that named the suspect, naming the quarry instead."""
        suspect, both = self._suspect, {self._suspect, self._quarry}
        for entry in campaign.entries.values():
            if entry.id not in both and (handed := self._entry(entry)) != entry:
                yield handed
        for spell in campaign.spells.values():
            if suspect in (spell.caster, spell.on):
                yield replace(spell, caster=self._id(spell.caster), on=self._id(spell.on))
        for length in campaign.distances.values():
            if suspect in (ends := {length.start, length.end}) and ends != both:
                yield replace(length, start=self._id(length.start), end=self._id(length.end))
        for pair in campaign.pairs.values():
            if suspect in (ends := {pair.observer, pair.target}) and ends != both:
                observer, target = self._id(pair.observer), self._id(pair.target)
                known = campaign.pair(observer, target).known
                yield replace(pair, observer=observer, target=target, known=known)
        for reveal in (*campaign.reveals.values(), *campaign.npc_clues.values()):
            if any(mention.entry == suspect for mention in mentions(reveal)):
                yield self._reveal(reveal)

    def _id(self, entry: int) -> int:
        return self._quarry if entry == self._suspect else entry

    def _link(self, entry: int | None) -> int | None:
        return entry and self._id(entry)

    def _ids(self, entries: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(map(self._id, entries)))

    def _entry(self, entry: Entry) -> Entry:
        match entry:
            case Group():
                return replace(entry, members=self._ids(entry.members))
            case Caster():
                taught = tuple(replace(a, master=self._link(a.master)) for a in entry.abilities)
                return replace(entry, master=self._link(entry.master), abilities=taught)
            case Trace():
                subjects, witnesses = self._ids(entry.subjects), self._ids(entry.witnesses)
                return replace(entry, subjects=subjects, witnesses=witnesses)
            case Item():
                # An item has one mark for each who has marked it.
                has_both = any(mark.of == self._quarry for mark in entry.marks)
                marks = (m if has_both else replace(m, of=self._link(m.of)) for m in entry.marks)
                holder, maker = self._link(entry.holder), self._link(entry.maker)
                return replace(entry, holder=holder, maker=maker, marks=tuple(marks))
        return entry

    def _reveal(self, reveal: Reveal) -> Reveal:
        """The suspect's name, once given, is not the quarry's own."""

        def handed(mention: Mention) -> Mention:
            return Mention(self._id(mention.entry), mention.name)

        slots = (
            replace(slot, entry=self._quarry, identity=False)
            if slot.entry == self._suspect
            else slot
            for slot in reveal.slots
        )
        return replace(
            reveal,
            slots=tuple(slots),
            link=reveal.link and replace(reveal.link, entry=self._id(reveal.link.entry)),
            observer=handed(reveal.observer),
            old_names=tuple(map(handed, reveal.old_names)),
            clues=tuple(replace(clue, subject=handed(clue.subject)) for clue in reveal.clues),
            held=self._ids(reveal.held),
        )
