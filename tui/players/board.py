"""The case board: a card for each signature, with the subjects that bear it side by side."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice
from operator import attrgetter

from msgspec import Struct

from tui.calendars import Calendar
from tui.lazy import Mapped
from tui.players.casebook import Casebook, Order, Sighting, Subject, SubjectKey, of_two_masters
from tui.players.likeness import likeness_on
from tui.players.reveals import Hint, Likeness, Reveal, SubjectKind
from tui.players.sigils import Sigil, sigil_of
from tui.players.wording import LIKENESS_WORDS, capitalised, feel_words, hint_words, label
from tui.text import listed

_MOST_NAMED = 4
_MOST_NEIGHBOURS = 6
_ORDER = attrgetter("order")


class BoardRow(Struct, frozen=True):
    """One subject, in finished words."""

    name: str
    kind: SubjectKind
    met: str  # Where and when it was first met, as in "at the docks in scene 2, day 1 19:00".
    notes: Sequence[str]  # Its master's hint, whom that tells it from, and a mark's strength.


class Card(Struct, frozen=True):
    sigil: Sigil | None  # None if the signature is not known; the card then has one row.
    feel: str  # With the number, if that was told.
    rows: Sequence[BoardRow]  # Several have the same signature.
    notes: Sequence[str]  # How it stands to the party, and to other cards.

    @property
    def title(self) -> str:
        return capitalised(self.feel)


def subject_label(subject: Subject) -> str:
    return label(subject.best.clue, subject.name)


def when(reveal: Reveal, calendar: Calendar) -> str:
    return "" if reveal.date is None else calendar.moment(reveal.date)


class Board:
    def __init__(self, book: Casebook, calendar: Calendar) -> None:
        self._book, self._calendar = book, calendar

    @cached_property
    def groups(self) -> list[list[Subject]]:
        """Each card's subjects. Matches come first, and then whatever was last met."""
        groups: dict[object, list[Subject]] = {}
        for subject in reversed(self._book.subjects.values()):
            groups.setdefault(subject.signature or subject.key, []).append(subject)
        for group in groups.values():
            group.sort(key=_first_met)
        return sorted(groups.values(), key=lambda group: len(group) == 1)

    @property
    def cards(self) -> Sequence[Card]:
        """The caller keeps them. Kept here, they would make a circle that is slow to be freed."""
        return Mapped(self._card, self.groups)

    def _card(self, group: list[Subject]) -> Card:
        newest = _newest(group)
        clue = newest.clue
        feel = feel_words(clue.feel) if clue.feel else "magic too subtle to make out"
        if clue.signature and any(subject.best.reveal.numbers for subject in group):
            feel += f" ({clue.signature})"
        unlike = _told_apart(group) if len(group) > 1 else {}
        return Card(
            sigil_of(clue.signature) if clue.signature else None,
            feel,
            Mapped(lambda subject: self._row(subject, unlike.get(subject.key, "")), group),
            [note for note in self._notes(group, newest) if note],
        )

    def _row(self, subject: Subject, unlike: str) -> BoardRow:
        notes = [
            f"{'For one spell, its' if spell else 'Its'} master's signature: "
            f"{hint_words(hint.clue.master)}."
            for spell, hint in subject.hints.items()
            if hint.clue.master
        ]
        if subject.best.clue.compared.is_borrowed:
            notes.append(f"Not {subject.best.clue.subject.name}'s own signature.")
        if unlike:
            notes.append(f"Learnt from a different master than {unlike}.")
        joined = (n for n, to in self._book.heard[subject.entry].items() if to == subject.key[1])
        if names := [name for name in joined if name != subject.name]:
            was_met_so = names == [subject.sightings[0].clue.subject.name]
            notes.append(f"{'First' if was_met_so else 'Also'} known as {listed(names)}.")
        if subject.ranked:
            notes += self._strength(subject.ranked)
        first = subject.sightings[0].reveal
        where = f"at {first.place.name} " if first.place and first.place.name else ""
        met = ", ".join(
            filter(None, (f"{where}in scene {first.scene}", when(first, self._calendar)))
        )
        return BoardRow(subject_label(subject), subject.best.clue.kind, met, notes)

    def _strength(self, ranked: Sighting) -> list[str]:
        """Nothing, if a mark that it was ranked with has since proved not to be there."""
        rank, item = ranked.clue.rank, ranked.clue.subject
        marks = [clue for clue in ranked.reveal.clues if clue.rank and clue.subject == item]
        on_board = {subject.signature for subject in self._book.of_entry(item.entry)}
        if not on_board.issuperset(clue.signature for clue in marks):
            return []
        ranks = [clue.rank for clue in marks]
        if rank > 1:
            standing = "The weaker" if len(ranks) == 2 else "Not the strongest"
        elif ranks.count(1) > 1:
            standing = "As strong as any"
        else:
            standing = "The stronger" if len(ranks) == 2 else "The strongest"
        date = when(ranked.reveal, self._calendar)
        return [f"{standing} of the marks sensed{f' on {date}' if date else ''}."]

    def _notes(self, group: list[Subject], newest: Sighting) -> list[str]:
        book, first = self._book, group[0]
        if not first.theme:
            return []
        signed = self._signed_by_theme.get(first.theme, [])
        if not first.signature:
            vague = (book.subjects[key] for key in book.by_theme[first.theme] if key != first.key)
            like = _names(chain(signed, vague), len(signed) + len(book.by_theme[first.theme]) - 1)
            return [f"Its signature is not known.{f' It feels like {like}.' if like else ''}"]
        others = len(signed) - len(group)
        twins = _names((each for each in signed if each.signature != first.signature), others)
        observed = {(subject.entry, subject.name) for subject in group}
        members = (m for m in newest.clue.compared.own if (m.entry, m.name) not in observed)
        own = [f"{member.name}'s" for member in members]
        return [
            f"The same signature as {listed(own)} own." * bool(own),
            f"Feels like {twins}, but is a different signature." * bool(twins),
            self._neighbours(first.signature, newest),
        ]

    @cached_property
    def _signed_by_theme(self) -> dict[int, list[Subject]]:
        """Those whose signature is known, in the order in which they were met."""
        themes: dict[int, list[Subject]] = {}
        for group in (group for group in self.groups if group[0].signature):
            themes.setdefault(group[0].theme, []).extend(group)
        return {theme: sorted(found, key=_first_met) for theme, found in themes.items()}

    @cached_property
    def _newest_by_signature(self) -> dict[int, Sighting]:
        return {group[0].signature: _newest(group) for group in self.groups if group[0].signature}

    def _neighbours(self, signature: int, newest: Sighting) -> str:
        """Those that are close, or else the nearest, on the die of the later observation."""
        found: list[tuple[Likeness, Sequence[SubjectKey]]] = []
        for other in islice(self._book.nearest_signatures(signature), _MOST_NEIGHBOURS):
            keys = self._book.by_signature[other]
            die = max(newest, self._newest_by_signature[other], key=_ORDER).reveal.die
            found.append((likeness_on(die, signature, other), keys))
        if close := [key for alike, keys in found if alike == "close" for key in keys]:
            return f"This signature is close to that of {self._names_of(close)}."
        if not found:
            return ""
        alike, nearest = found[0]
        that = "the nearest you know," if len(found) > 1 else ""
        said = (
            "This signature is",
            LIKENESS_WORDS[alike],
            that,
            f"that of {self._names_of(nearest)}.",
        )
        return " ".join(filter(None, said))

    def _names_of(self, keys: Sequence[SubjectKey]) -> str:
        return _names(map(self._book.subjects.__getitem__, keys), len(keys))


def _told_apart(group: Sequence[Subject]) -> dict[SubjectKey, str]:
    """For each with a hint, the names of those whose hints no one master could share with it."""
    by_hint: dict[tuple[Hint | None, int], list[Subject]] = {}
    for subject in group:
        if hint := subject.hint:
            by_hint.setdefault((hint.clue.master, hint.reveal.die), []).append(subject)
    hinted = [(alike[0].hint, alike) for alike in by_hint.values()]
    found: dict[SubjectKey, str] = {}
    for ours, alike in hinted:
        others = [each for theirs, some in hinted if of_two_masters(ours, theirs) for each in some]
        found |= dict.fromkeys((each.key for each in alike), _names(others, len(others), "or"))
    return found


def _newest(group: Sequence[Subject]) -> Sighting:
    return max((subject.best for subject in group), key=_ORDER)


def _first_met(subject: Subject) -> Order:
    return subject.sightings[0].order


def _names(subjects: Iterable[Subject], total: int, last: str = "and") -> str:
    names = list(map(subject_label, islice(subjects, _MOST_NAMED)))
    more = total - len(names)
    return listed([*names, f"{more:,} more"] if more else names, last)
