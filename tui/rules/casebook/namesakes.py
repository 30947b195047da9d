"""Guard 1 and Guard 2 are both Guard to the players, until they have heard of both."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import count

from tui.players.casebook import Casebook
from tui.players.reveals import Mention
from tui.players.wording import ordinal
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Entry

_ARTICLE = re.compile("^(the|an?) ", re.IGNORECASE)
_ORDINAL = re.compile(r"^the (second|third|fourth|fifth|number \d+) ")


def unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name) if name[-1].isdigit() else name


def told_apart_as(book: Casebook, entry: int, name: str) -> str:
    """Such as `the second Guard`, if they have heard the entry so. Else empty."""
    for heard in book.heard.get(entry, ()):
        if _ORDINAL.match(heard) and _ORDINAL.sub("", heard) == _ARTICLE.sub("", name):
            return heard
    return ""


def differ_only_in_ordinal(one: str, other: str) -> bool:
    return one != other and len({_ARTICLE.sub("", _ORDINAL.sub("", n)) for n in (one, other)}) == 1


def among_copies(
    campaign: Campaign, book: Casebook, entry: Entry, name: str, given: Mapping[int, str]
) -> str:
    """The name, or a free ordinal if another copy is known by it, or has been `given` it."""
    if book.has_heard(Mention(entry.id, name)):
        return name
    bearers = [*_known_as(book, name), *(key for key, other in given.items() if other == name)]
    others = (campaign.entries.get(key) for key in bearers)
    # One who was removed, and is added again under their own name, is the same one.
    is_numbered = unnumbered(entry.name) != entry.name
    if any((other or is_numbered) and not _is_impostor(entry, other, name) for other in others):
        return _free_ordinal(book, name, given.values())
    return name


def as_a_subject(
    campaign: Campaign, book: Casebook, entry: Entry, name: str, beside: Collection[str]
) -> str:
    """The name, or a free ordinal if it is another subject's or is among `beside`."""
    if any(subject.name == name for subject in book.of_entry(entry.id)):
        return name
    others = (key for key in _known_as(book, name) if key != entry.id)
    honest = (key for key in others if not _is_impostor(entry, campaign.entries.get(key), name))
    subjects = (s for key in honest for s in book.of_entry(key) if s.best.clue.kind != "mark")
    is_taken = name in beside or any(subject.name == name for subject in subjects)
    return _free_ordinal(book, name, beside) if is_taken else name


def _is_impostor(entry: Entry, other: Entry | None, name: str) -> bool:
    """Whether either borrows the other's name by `called=`. An ordinal would give that away."""
    stem = unnumbered(entry.name)
    are_copies = unnumbered(other.name) == stem if other else stem != entry.name
    is_borrowed = name in (entry.called, other and other.called)
    return isinstance(entry, Caster) and is_borrowed and not are_copies


def _known_as(book: Casebook, name: str) -> Iterator[int]:
    heard = book.heard.items() if name in book.every_name else ()
    return (entry for entry, names in heard if name in names)


def _free_ordinal(book: Casebook, name: str, beside: Collection[str]) -> str:
    taken = book.every_name.union(beside)
    numbered = (f"the {ordinal(number)}{_ARTICLE.sub('', name)}" for number in count(2))
    return next(each for each in numbered if each not in taken)
