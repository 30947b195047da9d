"""Keeping the published lines in step with the players' board.

A line's comparisons rest on other clues. Only what is on the board is checked against the campaign,
so when a clue leaves the board, whatever rested on it must leave the lines.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Literal

from tui.copying import replace
from tui.players.casebook import Casebook, Sighting, Subject, SubjectKey, of_two_masters
from tui.players.likeness import likeness_on
from tui.players.reveals import Clue, Comparison, Neighbour, Reveal
from tui.players.wording import label
from tui.rules.campaign import Campaign
from tui.rules.casebook.books import published_casebook
from tui.rules.casebook.truth import hint_holds
from tui.rules.change import Change, Event
from tui.rules.indexes import Index, Records
from tui.rules.ledger.signatures import theme
from tui.rules.tables import differing_ids, unshared


class Retracted(Event, frozen=True):
    """These published lines have lost what rested on a clue that was withdrawn or replaced."""

    reveals: Sequence[int]


# What a clue's line may rest on: an entry's id, another subject's label, or a kind and a number.
_Ground = int | str | tuple[Literal["signature", "theme"], int]
_Resting = Mapping[_Ground, tuple[int, ...]]  # Sets would take a megabyte more.


def _grounds(reveal: Reveal) -> Iterator[_Ground]:
    for clue in reveal.clues if reveal.published else ():
        yield clue.subject.entry
        yield from _named_in(clue.compared)
        if clue.compared.more:
            yield "signature", clue.signature
        if clue.compared.theme_met and clue.feel:
            yield "theme", clue.feel.theme


def _made(reveals: Records[Reveal]) -> _Resting:
    found: dict[_Ground, set[int]] = defaultdict(set)
    for reveal in filter(attrgetter("clues"), reveals.values()):
        for ground in _grounds(reveal):
            found[ground].add(reveal.id)
    return {ground: tuple(ids) for ground, ids in found.items()}


def _updated(known: _Resting, old: Records[Reveal], new: Records[Reveal]) -> _Resting:
    found, ids = dict(known), differing_ids(old, new)
    for records, combine in ((old, set[int].difference), (new, set[int].union)):
        for ground, reveals in _made({key: records[key] for key in ids if key in records}).items():
            found[ground] = tuple(combine(set(found.get(ground, ())), reveals))
    return found


_resting: Index[Reveal, _Resting] = Index("reveals", _made, _updated)


def _resting_on(campaign: Campaign, grounds: Iterable[_Ground]) -> list[int]:
    index = _resting(campaign)
    return sorted({number for ground in grounds for number in index.get(ground, ())})


def compared_with(campaign: Campaign, subjects: Iterable[SubjectKey]) -> list[int]:
    """The published reveals that compare something with one of these."""
    book = published_casebook(campaign)
    told = (book.subjects[key] for key in subjects if key in book.subjects)
    return _resting_on(campaign, (name for subject in told for name in _labels(book, subject)))


def retracted(before: Campaign, campaign: Campaign) -> Change:
    """Take out of the published lines all that the board no longer bears out."""
    if not _has_board_lost_anything(before, campaign):
        return Change(campaign)
    doubtful = [campaign.reveals[n] for n in _resting_on(campaign, _shaken(before, campaign))]
    support = _Support(campaign, doubtful)
    cut = [new for old in doubtful if (new := support.borne_out(old)) != old]
    change = Change(campaign.put(*cut))
    return change.noting(Retracted([reveal.id for reveal in cut])) if cut else change


def _shaken(before: Campaign, campaign: Campaign) -> Iterator[_Ground]:
    """The entries in the published reveals that have changed, and what has changed of them."""
    ids = differing_ids(before.reveals, campaign.reveals)
    versions = (side.reveals.get(key) for side in (before, campaign) for key in ids)
    told = [reveal for reveal in versions if reveal and reveal.published]
    entries = {clue.subject.entry for reveal in told for clue in reveal.clues}
    entries.update(reveal.link.entry for reveal in told if reveal.link)
    yield from entries
    old, new = published_casebook(before), published_casebook(campaign)
    for book, other in ((old, new), (new, old)):
        for subject in (each for entry in entries for each in book.of_entry(entry)):
            if _basis(book, subject.key) == _basis(other, subject.key):
                continue
            yield from _labels(book, subject)
            yield "signature", subject.signature
            if subject.signature not in new.by_signature:
                yield "theme", subject.theme


def _basis(book: Casebook, key: SubjectKey) -> object:
    """All that a line on something else can rest on."""
    if not (subject := book.subjects.get(key)):
        return None
    hint = subject.hint and (subject.hint.clue.master, subject.hint.reveal.die)
    return _labels(book, subject), subject.signature, subject.theme, hint


def _has_board_lost_anything(before: Campaign, campaign: Campaign) -> bool:
    old, new = before.reveals, campaign.reveals
    if old is new:
        return False
    if any(r.published and (r.clues or r.link) for r in map(old.__getitem__, unshared(old, new))):
        return True
    told = [r for r in map(new.__getitem__, unshared(new, old)) if r.published]
    if any(clue.gone for reveal in told for clue in reveal.clues):
        return True
    entries = {clue.subject.entry for reveal in told for clue in reveal.clues}
    entries.update(reveal.link.entry for reveal in told if reveal.link)
    subjects = (each for entry in entries for each in published_casebook(campaign).of_entry(entry))
    return any(_is_replaced(subject, seen) for subject in subjects for seen in subject.sightings)


def _is_replaced(subject: Subject, seen: Sighting) -> bool:
    """Whether a later clue differs from one that has a hint or that others may rest on."""
    clue, hint = seen.clue, subject.hints.get(seen.clue.spell)
    return (
        not _agrees(subject, clue)
        or bool(clue.master and clue.master != (hint and hint.clue.master))
        or not set(clue.compared.own) <= set(subject.best.clue.compared.own)
    )


def _agrees(subject: Subject, clue: Clue) -> bool:
    if clue.signature:
        return clue.signature == subject.signature
    return not clue.feel or clue.feel.theme == subject.theme


def _named_in(compared: Comparison) -> Collection[str]:
    return (*compared.same, *compared.feels_like, *(other.name for other in compared.closest))


def _labels(book: Casebook, subject: Subject) -> set[str]:
    """All that a line may have called it."""
    names = [name for name, first in book.heard[subject.entry].items() if first == subject.key[1]]
    if subject.best.clue.kind != "mark":
        return set(names)
    return {label(seen.clue, name) for seen in subject.sightings for name in names}


class _Support:
    def __init__(self, campaign: Campaign, doubtful: Sequence[Reveal]) -> None:
        self._campaign, self._book = campaign, published_casebook(campaign)
        self._bearing_theme = Counter(map(theme, self._book.signatures))
        self._by_label: dict[str, list[Subject]] = {}
        named = {name for r in doubtful for clue in r.clues for name in _named_in(clue.compared)}
        heard = self._book.heard
        for subject in self._book.subjects.values() if named else ():
            if subject.best.clue.kind == "mark" or not named.isdisjoint(heard[subject.key[0]]):
                for name in _labels(self._book, subject):
                    self._by_label.setdefault(name, []).append(subject)

    def borne_out(self, reveal: Reveal) -> Reveal:
        if reveal.text or not reveal.clues:
            return reveal
        clues = (clue if clue.gone else self._clue(clue, reveal.die) for clue in reveal.clues)
        return replace(reveal, clues=tuple(clues))

    def _clue(self, clue: Clue, die: int) -> Clue:
        entry, name = clue.subject.entry, clue.subject.name
        key = entry, self._book.heard[entry][name], clue.signature if clue.kind == "mark" else 0
        subject = self._book.subjects.get(key)
        if not (subject and _agrees(subject, clue)):
            return replace(clue, master=None, compared=Comparison())
        hint = subject.hints.get(clue.spell)
        is_on_board = hint and hint.clue.master == clue.master
        if not (is_on_board or hint_holds(self._campaign, clue, die)):
            clue = replace(clue, master=None)
        return replace(clue, compared=self._comparison(subject, clue, die))

    def _others(self, subject: Subject, name: str) -> Iterator[Subject]:
        return (other for other in self._by_label.get(name, ()) if other is not subject)

    def _comparison(self, subject: Subject, clue: Clue, die: int) -> Comparison:
        told, number = clue.compared, clue.signature
        hint = subject.hints.get(clue.spell) if clue.master else None

        def is_so(near: Neighbour) -> bool:
            return any(
                likeness_on(die, number, other.signature) == near.likeness
                and (other.theme == subject.theme) == near.same_theme
                for other in self._others(subject, near.name)
                if other.signature
            )

        same, other_master = [], []
        for index, name in enumerate(told.same):
            if matches := [o for o in self._others(subject, name) if o.signature == number]:
                same.append(name)
                other_master += [
                    differ and any(of_two_masters(hint, match.hint) for match in matches)
                    for differ in told.other_master[index : index + 1]
                ]
        unnamed = len(self._book.by_signature.get(number, ())) - 1 - len(same)
        members = {member.entry for member in subject.best.clue.compared.own}
        is_own_counted = number in self._book.by_signature and theme(number) == subject.theme
        entries = self._campaign.entries
        return Comparison(
            tuple(m for m in told.own if m.entry in members or m.entry not in entries),
            tuple(same),
            max(0, min(told.more, unnamed)) if same else 0,
            tuple(other_master),
            tuple(filter(is_so, told.closest)),
            told.theme_met and self._bearing_theme[subject.theme] > is_own_counted,
            tuple(
                name
                for name in told.feels_like
                if any(other.theme == subject.theme for other in self._others(subject, name))
            ),
            told.is_borrowed,
        )
