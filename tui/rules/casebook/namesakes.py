"""Guard 1 and Guard 2 are both Guard to the players, until they have clues on both."""

import re
from collections.abc import Collection
from itertools import count

from tui.players.casebook import Casebook
from tui.players.wording import ordinal

_ARTICLE = re.compile("^(the|an?) ", re.IGNORECASE)
_ORDINAL = re.compile(r"^the (second|third|fourth|fifth|number \d+) ")


def told_apart_as(book: Casebook, entry: int, name: str) -> str:
    """Such as `the second Guard`, if they have heard the entry so. Else empty."""
    for heard in book.heard.get(entry, ()):
        if _ORDINAL.match(heard) and _ORDINAL.sub("", heard) == _ARTICLE.sub("", name):
            return heard
    return ""


def as_a_subject(book: Casebook, entry: int, name: str, beside: Collection[str] = ()) -> str:
    """The name, or the first of its ordinals, that is no other subject's and not among `beside`."""
    if any(subject.name == name for subject in book.of_entry(entry)):
        return name
    casters = (each for each in book.subjects.values() if each.best.clue.kind != "mark")
    taken = {*beside, *(each.name for each in casters if each.entry != entry)}
    numbered = (f"the {ordinal(number)}{_ARTICLE.sub('', name)}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
