"""The names that the players hear. The GM's own may be secrets."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, product
from operator import attrgetter
from string import ascii_uppercase

from msgspec import Struct

from tui.copying import replace
from tui.players.casebook import Casebook
from tui.players.reveals import Clue, Mention, Reveal, Slot
from tui.rules.campaign import Campaign, derived
from tui.rules.casebook.books import party_casebook, published_casebook, ready, waiting
from tui.rules.casebook.namesakes import among_copies, as_a_subject, told_apart_as, unnumbered
from tui.rules.change import Change, Event
from tui.rules.indexes import Selection, selected
from tui.rules.records import Caster, Entry, Pair, Place, Thing
from tui.rules.sensings import Success
from tui.rules.world import is_pc, party


class Name(Struct, frozen=True):
    """In words for the players, the place of their name for an entry."""

    entry: int
    identity: bool = False  # The words give them the entry's own name.


Words = str | Sequence[str | Name]
_NOUNS = {"caster": "stranger", "trace": "trace", "source": "source", "mark": "item"}


class Telling(Struct, frozen=True):
    """What a player character has sensed, to wait for `reveal`."""

    words: Words
    observer: int
    successes: tuple[Success, ...] = ()  # With none, it says only that they sensed nothing.


class StandInGiven(Event, frozen=True):
    entry: Entry


def own_name(entry: Entry) -> str:
    """As the players hear it: without the number that tells the GM's copies apart."""
    if entry.called or is_pc(entry) or isinstance(entry, Place):
        return entry.called or entry.name
    return unnumbered(entry.name)


def name_of(campaign: Campaign, entry: Entry) -> str:
    """Empty if the players have none for it yet."""
    name = _plain_name(campaign, entry)
    return name and (told_apart_as(party_casebook(campaign), entry.id, name) or name)


known_pairs: Selection[Pair] = selected("pairs", attrgetter("known"))


@derived(known_pairs, party)
def _known_to_party(campaign: Campaign) -> set[int]:
    pcs = {pc.id for pc in party(campaign)}
    return {pair.target for pair in known_pairs(campaign) if pair.observer in pcs}


def _plain_name(campaign: Campaign, entry: Entry) -> str:
    if entry.called:
        return entry.called
    is_known = is_pc(entry) or entry.id in _known_to_party(campaign)
    if is_known or entry.id in party_casebook(campaign).introduced:
        return own_name(entry)
    book, name = published_casebook(campaign), own_name(entry)
    is_heard = book.has_heard(Mention(entry.id, name)) or told_apart_as(book, entry.id, name)
    return name if is_heard else entry.stand_in


class Naming:
    """Brings the names in reveals up to date, and gives each stranger a lasting letter."""

    def __init__(self, campaign: Campaign, book: Casebook | None = None) -> None:
        """`book` has all that is told before the reveal in hand."""
        self._campaign, self._given_book = campaign, book
        self._names: dict[int, str] = {}
        self._old_names: dict[int, str] = {}  # Those of the reveal in hand.
        self._copies: dict[int, str] = {}  # Those that it has given to any that may be copies.
        self._lettered: list[Entry] = []
        self._unused: dict[str, Iterator[str]] = {}

    @property
    def _book(self) -> Casebook:
        return self._given_book or party_casebook(self._campaign)

    def change(self) -> Change:
        """The campaign with the stand-ins that were given."""
        events = (StandInGiven(entry) for entry in self._lettered)
        return Change(self._campaign.put(*self._lettered)).noting(*events)

    def name(self, entry_id: int, was: str = "") -> str:
        """An entry that has been removed keeps the name that it had."""
        if old_name := self._old_names.get(entry_id):
            return old_name
        if entry_id not in self._names:
            if (entry := self._campaign.entries.get(entry_id)) is None:
                return was
            name = _plain_name(self._campaign, entry)
            if not name and not isinstance(entry, Place):
                name = self.stand_in("stranger" if isinstance(entry, Caster) else entry.noun)
                self._lettered.append(replace(entry, stand_in=name))
            self._names[entry_id] = name
        name, entry = self._names[entry_id], self._campaign.entries.get(entry_id)
        if entry and is_pc(entry):  # A long campaign's casebook is slow to add up.
            return name
        return name and (told_apart_as(self._book, entry_id, name) or self._as_a_copy(entry, name))

    def _as_a_copy(self, entry: Entry | None, name: str) -> str:
        if not isinstance(entry, Thing) or name != own_name(entry):
            return name
        if entry.id not in self._copies:
            given = among_copies(self._campaign, self._book, entry, name, self._copies)
            self._copies[entry.id] = given
        return self._copies[entry.id]

    def number_copies_in(self, reveals: Sequence[Reveal]) -> None:
        """Those who were removed keep their names. The rest go in the order of reading aloud."""
        entries = self._campaign.entries
        named = [
            mention
            for reveal in sorted(reveals, key=attrgetter("id"))
            for mention in mentions(reveal)
            if all(old.entry != mention.entry for old in reveal.old_names)
        ]
        self._copies |= {each.entry: each.name for each in named if each.entry not in entries}
        # But for links, which are told before the rest, that is the order in which they are named.
        for mention in named if any(reveal.link for reveal in reveals) else ():
            if (entry := entries.get(mention.entry)) and _plain_name(self._campaign, entry):
                self.name(entry.id)

    def stand_in(self, noun: str) -> str:
        if noun not in self._unused:
            entries = self._campaign.entries.values()
            taken = {entry.stand_in for entry in entries} | {entry.called for entry in entries}
            taken |= party_casebook(self._campaign).every_name
            letters = (word for n in count(1) for word in product(ascii_uppercase, repeat=n))
            names = (f"{noun} {''.join(word)}" for word in letters)
            self._unused[noun] = (name for name in names if name not in taken)
        return next(self._unused[noun])

    def filled(self, words: Words, earlier: Sequence[Slot] = ()) -> tuple[str, tuple[Slot, ...]]:
        """Those who were named in an `earlier` wording are named as they were."""
        parts, self._old_names = [words] if isinstance(words, str) else words, {}
        known = {slot.entry: slot for slot in earlier}
        for part in parts:
            if isinstance(part, Name) and part.identity and part.entry not in known:
                self._names[part.entry] = own_name(self._campaign.entries[part.entry])
        text, slots = "", []
        for part in parts:
            if isinstance(part, Name):
                slot = known.get(part.entry) or Slot(
                    part.entry, self.name(part.entry), 0, part.identity
                )
                slots.append(replace(slot, start=len(text)))
            text += slots[-1].name if isinstance(part, Name) else part
        return text, tuple(slots)

    def renamed(self, reveal: Reveal) -> Reveal:
        self._old_names = {kept.entry: kept.name for kept in reveal.old_names}
        if link := reveal.link:
            now = self.name(link.entry, link.now)
            if now and link.entry in self._book.by_entry:
                now = self._among_subjects(Mention(link.entry, now), ()).name
            return replace(reveal, link=replace(link, now=now))
        if not reveal.observer.entry and not reveal.clues:
            return self._refilled(reveal)
        # In this order, letters are given as they are spoken.
        observer = self._mention(reveal.observer, "stranger")
        place = reveal.place and self._mention(reveal.place, "")
        item = reveal.item and self._mention(reveal.item, "item")
        clues: list[Clue] = []
        for clue in reveal.clues:
            subject = self._mention(clue.subject, _NOUNS[clue.kind])
            if clue.kind != "mark":
                subject = self._among_subjects(subject, [each.subject.name for each in clues])
            clues.append(replace(clue, subject=subject))
        return replace(reveal, observer=observer, place=place, item=item, clues=tuple(clues))

    def _mention(self, mention: Mention, noun: str) -> Mention:
        name = self.name(mention.entry, mention.name)
        if noun and not name:  # Its clue was held, and it has been removed since.
            name = self._names[mention.entry] = self.stand_in(noun)
        return Mention(mention.entry, name)

    def _among_subjects(self, mention: Mention, beside: Collection[str]) -> Mention:
        """Only an entry's own name, or its `called=`, can be another's too."""
        entry = self._campaign.entries.get(mention.entry)
        if not entry or is_pc(entry) or mention.name != own_name(entry):
            return mention
        beside = [*beside, *(name for name in self._copies.values() if name != mention.name)]
        return Mention(
            entry.id, as_a_subject(self._campaign, self._book, entry, mention.name, beside)
        )

    def _refilled(self, reveal: Reveal) -> Reveal:
        text, slots, taken = "", [], 0
        for slot in reveal.slots:
            text += reveal.text[taken : slot.start]
            slots.append(replace(slot, name=self.name(slot.entry, slot.name), start=len(text)))
            text, taken = text + slots[-1].name, slot.start + len(slot.name)
        return replace(reveal, text=text + reveal.text[taken:], slots=tuple(slots))


def spoken(campaign: Campaign, words: Words) -> str:
    """The words as they would be published now."""
    return Naming(campaign).filled(words)[0]


def mentions(reveal: Reveal) -> list[Mention]:
    found = [reveal.observer, reveal.place, reveal.item, *(clue.subject for clue in reveal.clues)]
    found += (Mention(slot.entry, slot.name) for slot in reveal.slots)
    found += [Mention(reveal.link.entry, reveal.link.now)] if reveal.link else []
    return [mention for mention in found if mention and mention.entry]


def all_named(reveal: Reveal) -> list[Mention]:
    """With the companions that its clues match."""
    return [*mentions(reveal), *(own for clue in reveal.clues for own in clue.compared.own)]


def waiting_on(campaign: Campaign, entries: Collection[int]) -> list[Reveal]:
    reveals = ready(campaign) if entries else []
    return [reveal for reveal in reveals if any(m.entry in entries for m in mentions(reveal))]


def under_an_old_name(campaign: Campaign, old: Mention) -> Iterator[Reveal]:
    """Each reveal that waits and tells of the entry, made to keep that name for it."""
    for reveal in (reveal for reveal in waiting(campaign) if not reveal.link):
        is_open = all(kept.entry != old.entry for kept in reveal.old_names)
        if is_open and any(mention.entry == old.entry for mention in all_named(reveal)):
            slots = (
                replace(s, identity=False) if s.entry == old.entry else s for s in reveal.slots
            )
            yield replace(reveal, old_names=(*reveal.old_names, old), slots=tuple(slots))


def first_heard(campaign: Campaign, reveals: Iterable[Reveal]) -> list[str]:
    """The names in these that the players have not heard. Their own, and stand-ins, are no news."""
    book, names = published_casebook(campaign), []
    for mention in (mention for reveal in reveals for mention in mentions(reveal)):
        entry = campaign.entries.get(mention.entry)
        is_harmless = entry and (is_pc(entry) or entry.stand_in == mention.name)
        if mention.name and not is_harmless and not book.has_heard(mention):
            names.append(mention.name)
    return list(dict.fromkeys(names))
