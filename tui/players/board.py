"""The case board: a card for each signature, with the subjects that bear it side by side."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from msgspec import Struct

from tui.calendars import Calendar
from tui.lazy import Mapped
from tui.players.casebook import Casebook, Sighting, Subject, of_two_masters
from tui.players.likeness import likeness_on
from tui.players.reveals import Hint, Likeness, Reveal, SubjectKind
from tui.players.sigils import Sigil, sigil_of
from tui.players.wording import LIKENESS_WORDS, capitalised, feel_words, hint_words, label
from tui.text import listed

_MOST_NAMED = 4
_MOST_NEIGHBOURS = 6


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
            group.sort(key=lambda subject: subject.sightings[0].order)
        return sorted(groups.values(), key=lambda group: len(group) == 1)

    @cached_property
    def cards(self) -> Sequence[Card]:
        return Mapped(self._card, self.groups)

    def _card(self, group: list[Subject]) -> Card:
        newest = _newest(group)
        clue = newest.clue
        feel = feel_words(clue.feel) if clue.feel else "magic too subtle to make out"
        if clue.signature and any(subject.best.reveal.numbers for subject in group):
            feel += f" ({clue.signature})"
        by_hint: dict[tuple[Hint | None, int], list[Subject]] = {}
        for subject in group:
            if hint := subject.hint:
                by_hint.setdefault((hint.clue.master, hint.reveal.die), []).append(subject)
        return Card(
            sigil_of(clue.signature) if clue.signature else None,
            feel,
            Mapped(lambda subject: self._row(subject, list(by_hint.values())), group),
            [note for note in self._notes(group, newest) if note],
        )

    def _row(self, subject: Subject, by_hint: list[list[Subject]]) -> BoardRow:
        notes = [
            f"{'For one spell, its' if spell else 'Its'} master's signature: "
            f"{hint_words(hint.clue.master)}."
            for spell, hint in subject.hints.items()
            if hint.clue.master
        ]
        unlike = [g for g in by_hint if of_two_masters(subject.hint, g[0].hint)]
        if others := [other for group in unlike for other in group]:
            notes.append(f"Learnt from a different master than {_names(others, 'or')}.")
        if (first_name := subject.key[1]) != subject.name:
            notes.append(f"First known as {first_name}.")
        if subject.ranked:
            notes.append(self._strength(subject.ranked))
        first = subject.sightings[0].reveal
        where = f"at {first.place.name} " if first.place and first.place.name else ""
        met = ", ".join(
            filter(None, (f"{where}in scene {first.scene}", when(first, self._calendar)))
        )
        return BoardRow(subject_label(subject), subject.best.clue.kind, met, notes)

    def _strength(self, ranked: Sighting) -> str:
        rank, item = ranked.clue.rank, ranked.clue.subject
        ranks = [clue.rank for clue in ranked.reveal.clues if clue.rank and clue.subject == item]
        if rank > 1:
            standing = "The weaker" if len(ranks) == 2 else "Not the strongest"
        elif ranks.count(1) > 1:
            standing = "As strong as any"
        else:
            standing = "The stronger" if len(ranks) == 2 else "The strongest"
        date = when(ranked.reveal, self._calendar)
        return f"{standing} of the marks sensed{f' on {date}' if date else ''}."

    def _notes(self, group: list[Subject], newest: Sighting) -> list[str]:
        book, first = self._book, group[0]
        if not first.theme:
            return []
        vague = [book.subjects[key] for key in book.by_theme.get(first.theme, ())]
        twins = [
            subject
            for signature in self._signatures_by_theme.get(first.theme, ())
            if signature != first.signature
            for subject in book.with_signature(signature)
        ]
        twins.sort(key=lambda subject: subject.sightings[0].order)
        if not first.signature:
            like = _names(twins + [subject for subject in vague if subject is not first])
            return [f"Its signature is not known.{f' It feels like {like}.' if like else ''}"]
        observed = {subject.entry for subject in group}
        own = [each.name for each in newest.clue.compared.own if each.entry not in observed]
        return [
            f"The same signature as {listed(own)}, of your own party." * bool(own),
            f"Feels like {_names(twins)}, but is a different signature." * bool(twins),
            self._neighbours(first.signature, newest),
        ]

    @cached_property
    def _signatures_by_theme(self) -> dict[int, list[int]]:
        themes: dict[int, list[int]] = {}
        for signature in self._book.signatures:
            first = self._book.subjects[self._book.by_signature[signature][0]]
            themes.setdefault(first.theme, []).append(signature)
        return themes

    def _neighbours(self, signature: int, newest: Sighting) -> str:
        """Those that are close, or else the nearest, on the die of the later observation."""
        found: list[tuple[Likeness, list[Subject]]] = []
        for other in islice(self._book.nearest_signatures(signature), _MOST_NEIGHBOURS):
            group = self._book.with_signature(other)
            die = max(newest, _newest(group), key=lambda sighting: sighting.order).reveal.die
            found.append((likeness_on(die, signature, other), group))
        if close := [subject for alike, group in found if alike == "close" for subject in group]:
            return f"This signature is close to that of {_names(close)}."
        if not found:
            return ""
        alike, nearest = found[0]
        that = "the nearest you know," if len(found) > 1 else ""
        said = ("This signature is", LIKENESS_WORDS[alike], that, f"that of {_names(nearest)}.")
        return " ".join(filter(None, said))


def _newest(group: Sequence[Subject]) -> Sighting:
    return max((subject.best for subject in group), key=lambda sighting: sighting.order)


def _names(subjects: Sequence[Subject], last: str = "and") -> str:
    names = [subject_label(subject) for subject in subjects[:_MOST_NAMED]]
    more = len(subjects) - len(names)
    return listed([*names, *[f"{more:,} more"] * bool(more)], last)
