"""Guard 1 and Guard 2 are both Guard to the players, until they have heard of both."""

import re
from collections.abc import Collection, Iterator
from itertools import count

from tui.players.casebook import Casebook
from tui.players.reveals import Mention
from tui.players.wording import ordinal
from tui.rules.campaign import Campaign
from tui.rules.records import Entry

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


def among_copies(
    campaign: Campaign, book: Casebook, entry: Entry, beside: Collection[Mention]
) -> str:
    """The entry's name without its number, or a free ordinal if another copy is known by that.

    A `called=` is never numbered here, as that would give an impostor away.
    """
    name = unnumbered(entry.name)
    if book.has_heard(Mention(entry.id, name)):
        return name
    others = [mention for mention in beside if mention.entry != entry.id]
    bearers = [*_known_as(book, name), *(each.entry for each in others if each.name == name)]
    copies = filter(None, map(campaign.entries.get, bearers))
    if not any(unnumbered(copy.name) == name for copy in copies):
        return name
    return _free_ordinal(book, name, [each.name for each in others])


def as_a_subject(book: Casebook, entry: int, name: str, beside: Collection[str] = ()) -> str:
    """The name, or a free ordinal if it is another subject's or is among `beside`."""
    if any(subject.name == name for subject in book.of_entry(entry)):
        return name
    others = (book.of_entry(other) for other in _known_as(book, name) if other != entry)
    subjects = (each for found in others for each in found if each.best.clue.kind != "mark")
    is_taken = name in beside or any(subject.name == name for subject in subjects)
    return _free_ordinal(book, name, beside) if is_taken else name


def _known_as(book: Casebook, name: str) -> Iterator[int]:
    return (entry for entry, names in book.heard.items() if name in names)


def _free_ordinal(book: Casebook, name: str, beside: Collection[str]) -> str:
    taken = set(beside).union(*book.heard.values())
    numbered = (f"the {ordinal(number)}{_ARTICLE.sub('', name)}" for number in count(2))
    return next(each for each in numbered if each not in taken)
