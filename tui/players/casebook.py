"""What a run of reveals adds up to: the subjects met, and the names heard."""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property, reduce
from heapq import merge
from itertools import starmap
from operator import attrgetter, eq

from msgspec import Struct

from tui.copying import replace
from tui.players.likeness import are_of_two_masters
from tui.players.reveals import Clue, Link, Mention, Reveal

# An entry, the first name that it was heard under, and for a mark its signature.
SubjectKey = tuple[int, str, int]
# When a clue was told: its tick, its reveal and its place there. No other reveal alters that.
Order = tuple[int, int, int]
_NOT_YET = 2**63  # The tick of what waits.
LAST: Order = (_NOT_YET + 1, 0, 0)
_MILESTONE = 256
_MOST_AMENDED = 64


class Sighting(Struct, frozen=True, gc=False):
    order: Order
    reveal: Reveal
    clue: Clue


class Subject(Struct, frozen=True, gc=False):
    """All that is known of one subject. A newer clue replaces only what it observes again."""

    key: SubjectKey
    name: str  # For a mark, its item's.
    sightings: tuple[Sighting, ...]
    best: Sighting  # The one that gives its theme and signature.
    hints: dict[str, Sighting]  # By the spell that was asked about; empty for none.
    ranked: Sighting | None  # The last reading that compared it with other marks.

    @property
    def entry(self) -> int:
        return self.key[0]

    @property
    def signature(self) -> int:
        return self.best.clue.signature

    @property
    def theme(self) -> int:
        return feel.theme if (feel := self.best.clue.feel) else 0

    @property
    def hint(self) -> Sighting | None:
        """The one at its usual master or, failing that, the newest."""
        return self.hints.get("") or next(reversed(self.hints.values()), None)


def _with_sighting(known: Subject, new: Sighting) -> Subject:
    old, clue = known.best.clue, new.clue
    other_theme = clue.feel and clue.feel.theme != known.theme
    other_signature = clue.signature and clue.signature != old.signature
    # Hints at the master of a signature that has been replaced mean nothing.
    hints = {} if other_theme or other_signature else known.hints
    return Subject(
        known.key,
        known.name,
        (*known.sightings, new),
        new if clue.signature or other_theme else known.best,
        {**hints, clue.spell: new} if clue.master else hints,
        new if clue.rank else known.ranked,
    )


def _subject(key: SubjectKey, name: str, sightings: Sequence[Sighting]) -> Subject:
    return reduce(_with_sighting, sightings, Subject(key, name, (), sightings[0], {}, None))


def _standing(subject: Subject) -> object:
    """All that decides its place in a casebook's indexes."""
    return subject.signature, subject.theme, subject.sightings[-1].order


def of_two_masters(one: Sighting | None, other: Sighting | None) -> bool:
    if not (one and other and one.clue.master and other.clue.master):
        return False
    return are_of_two_masters(one.clue.master, one.reveal.die, other.clue.master, other.reveal.die)


def _names_beside_clues(reveal: Reveal) -> list[tuple[int, str]]:
    names = [(slot.entry, slot.name) for slot in reveal.slots]
    return names + [(m.entry, m.name) for m in (reveal.place, reveal.item) if m and m.name]


class Casebook:
    """Its indexes hold only values that never change, so a copy is quick. Copy before adding."""

    def __init__(self) -> None:
        self.subjects: dict[SubjectKey, Subject] = {}
        self.by_signature: dict[int, tuple[SubjectKey, ...]] = {}
        self.by_entry: dict[int, tuple[SubjectKey, ...]] = {}
        self.by_theme: dict[int, tuple[SubjectKey, ...]] = {}  # Those with no signature known.
        self.signatures: list[int] = []  # In order.
        self.heard: dict[int, dict[str, str]] = {}  # Each entry's names, with the first it joins.
        self.introduced: set[int] = set()  # The entries that an identity detail has named.
        self._last: Order = (0, 0, 0)
        self._hearings: dict[tuple[int, str], int] = {}  # How often each name was told.
        self._reshaped: set[int] = set()  # Entries with a link, or a mark that has gone.

    def copied(self) -> "Casebook":
        book = Casebook()
        vars(book).update({name: copy(getattr(self, name)) for name in vars(book)})
        return book

    @cached_property
    def every_name(self) -> set[str]:
        """It is seldom wanted, and so is left out of a copy."""
        return set().union(*self.heard.values())

    def add(self, reveal: Reveal) -> None:
        self.add_names(reveal)
        for clue in reveal.clues:
            self.add_clue(reveal, clue)

    def add_names(self, reveal: Reveal) -> None:
        if reveal.link:
            self._join(reveal.link)
        for slot in reveal.slots:
            if slot.identity:
                self.introduced.add(slot.entry)
        for entry, name in _names_beside_clues(reveal):
            self._hear(entry, name)

    def add_clue(self, reveal: Reveal, clue: Clue) -> Subject | None:
        entry, name = clue.subject.entry, clue.subject.name
        key = entry, self._hear(entry, name), clue.signature if clue.kind == "mark" else 0
        told = reveal.published or _NOT_YET, reveal.id
        self._last = *told, self._last[2] + 1 if self._last[:2] == told else 0
        sighting, known = Sighting(self._last, reveal, clue), self.subjects.get(key)
        if known:
            self._take_out(known)
        if clue.gone:
            self._reshaped.add(entry)
            return None
        subject = _with_sighting(known, sighting) if known else _subject(key, name, [sighting])
        if known and any(old.entry == entry for old in reveal.old_names):
            name = known.name
        return self._put(subject if subject.name == name else replace(subject, name=name))

    def amend(self, old: Reveal, new: Reveal | None) -> bool:
        """Drop a reveal that was added, or put an edit of it in its place.

        False if later reveals might then add up otherwise, and the book is then of no use.
        """
        was, now, self._last = Casebook(), Casebook(), (0, 0, 0)
        was.add(old)
        now.add(new or Reveal(old.id))
        if was.introduced != now.introduced or was._reshaped or now._reshaped:
            return False
        if now.subjects.keys() - was.subjects.keys() or self._reshaped & was.by_entry.keys():
            return False
        for key in was.subjects:
            known = self.subjects[key]
            seen = [each for each in known.sightings if each.reveal.id != old.id]
            seen += now.subjects[key].sightings if key in now.subjects else ()
            if not seen:
                self._take_out(known)
                continue
            subject = _subject(key, known.name, sorted(seen, key=attrgetter("order")))
            if _standing(subject) != _standing(known):
                return False
            self.subjects[key] = subject
        for book, count in ((now, self._hear), (was, self._unhear)):
            for (entry, name), times in book._hearings.items():
                for _ in range(times):
                    count(entry, name)
        return True

    def of_entry(self, entry: int) -> list[Subject]:
        return [self.subjects[key] for key in self.by_entry.get(entry, ())]

    def with_signature(self, signature: int) -> list[Subject]:
        return [self.subjects[key] for key in self.by_signature.get(signature, ())]

    def nearest_signatures(self, signature: int) -> Iterator[int]:
        """Every other one that is known, the nearest first."""
        known, at = self.signatures, bisect_left(self.signatures, signature)
        below = (known[index] for index in range(at - 1, -1, -1))
        above = (known[index] for index in range(at, len(known)) if known[index] != signature)
        return iter(merge(below, above, key=lambda other: abs(other - signature)))

    def has_heard(self, mention: Mention) -> bool:
        return mention.name in self.heard.get(mention.entry, ())

    def _hear(self, entry: int, name: str) -> str:
        self._hearings[entry, name] = self._hearings.get((entry, name), 0) + 1
        names = self.heard.get(entry, {})
        if name not in names:
            names = self.heard[entry] = {**names, name: name}
            vars(self).get("every_name", set()).add(name)
        return names[name]

    def _unhear(self, entry: int, name: str) -> None:
        self._hearings[entry, name] -= 1
        if not self._hearings[entry, name]:
            self.heard[entry] = {told: to for told, to in self.heard[entry].items() if told != name}
            if not self.heard[entry]:
                del self.heard[entry]

    def _join(self, link: Link) -> None:
        self._reshaped.add(link.entry)
        first, second = self._hear(link.entry, link.was), self._hear(link.entry, link.now)
        names = self.heard[link.entry].items()
        self.heard[link.entry] = {name: first if to == second else to for name, to in names}
        joined: dict[SubjectKey, list[Sighting]] = {}
        for subject in self.of_entry(link.entry):
            if subject.key[1] in (first, second):
                self._take_out(subject)
                joined.setdefault((link.entry, first, subject.key[2]), []).extend(subject.sightings)
        for key, sightings in joined.items():
            self._put(_subject(key, link.now, sorted(sightings, key=attrgetter("order"))))

    def _indexes(self, subject: Subject) -> list[tuple[dict[int, tuple[SubjectKey, ...]], int]]:
        if subject.signature:
            return [(self.by_entry, subject.entry), (self.by_signature, subject.signature)]
        return [(self.by_entry, subject.entry), (self.by_theme, subject.theme)]

    def _put(self, subject: Subject) -> Subject:
        if subject.signature and subject.signature not in self.by_signature:
            insort(self.signatures, subject.signature)
        for index, under in self._indexes(subject):
            index[under] = (*index.get(under, ()), subject.key)
        self.subjects[subject.key] = subject
        return subject

    def _take_out(self, subject: Subject) -> None:
        del self.subjects[subject.key]
        for index, under in self._indexes(subject):
            keys = index.pop(under)
            if len(keys) > 1:
                at = keys.index(subject.key)
                index[under] = keys[:at] + keys[at + 1 :]
        if subject.signature and subject.signature not in self.by_signature:
            self.signatures.remove(subject.signature)


def links_first(reveals: Collection[Reveal]) -> list[Reveal]:
    """Of those told together, so that no clue compares a subject with its own old name."""
    if not (links := list(filter(attrgetter("link"), reveals))):
        return list(reveals)
    return links + [reveal for reveal in reveals if not reveal.link]


def as_published(reveals: Iterable[Reveal]) -> list[Reveal]:
    """Those that are published, in the order of telling."""
    tick = attrgetter("published")
    return sorted(links_first(list(filter(tick, reveals))), key=tick)


_Folded = tuple[list[Reveal], Casebook]
_recent: deque[_Folded] = deque(maxlen=4)
_milestones: deque[_Folded] = deque(maxlen=2)  # For when a clue some way back is dropped or edited.


def _amended(reveals: list[Reveal]) -> _Folded | None:
    """The start of these, from a recent casebook with a few of its reveals dropped or edited."""
    near = [each for each in reversed(_recent) if abs(len(each[0]) - len(reveals)) <= _MOST_AMENDED]
    # The shortest first, as a longer one may end in reveals that wait.
    for earlier, book in sorted(near, key=lambda each: len(each[0])):
        if (edits := _edits(earlier, reveals)) is not None:
            book, kept = book.copied(), len(earlier) - sum(not new for _, new in edits)
            return (reveals[:kept], book) if all(starmap(book.amend, edits)) else None
    return None


def _edits(earlier: list[Reveal], later: list[Reveal]) -> list[tuple[Reveal, Reveal | None]] | None:
    """Each that was edited or dropped, with what it became. None if they are many."""
    edits: list[tuple[Reveal, Reveal | None]] = []
    rest = iter(later)
    new = next(rest, None)
    for old in earlier:
        if old is not new:
            is_kept = new and (new.id, new.published) == (old.id, old.published)
            edits.append((old, new if is_kept else None))
            if len(edits) > _MOST_AMENDED:
                return None
            if not is_kept:
                continue
        new = next(rest, None)
    return edits


def _begins_with(reveals: list[Reveal], start: list[Reveal]) -> bool:
    return len(start) <= len(reveals) and all(map(eq, start, reveals))


def casebook_of(reveals: list[Reveal]) -> Casebook:
    """It carries on from a recent casebook, so a new clue costs the same however many there are."""
    known = sorted((*_recent, *_milestones), key=lambda each: -len(each[0]))
    begun = (each for each in known if _begins_with(reveals, each[0]))
    folded, book = next(begun, None) or ([], Casebook())
    if len(reveals) - len(folded) > _MOST_AMENDED and (amended := _amended(reveals)):
        folded, book = amended
    if len(folded) < len(reveals):
        book = book.copied()
        for done, reveal in enumerate(reveals[len(folded) :], len(folded) + 1):
            book.add(reveal)
            if done % _MILESTONE == 0:
                _milestones.append((reveals[:done], book.copied()))
    if not (_recent and _recent[-1][1] is book):
        _recent.append((reveals, book))
    return book
