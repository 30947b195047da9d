"""Every name from each of its words on, sorted, so that a part of a name is found at once."""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping
from operator import attrgetter
from sys import maxunicode

from tui.rules.campaign import Campaign
from tui.rules.indexes import Index, grouped
from tui.rules.records import Entry, Place
from tui.rules.tables import differing_ids
from tui.text import plain

_Tail = tuple[str, int]  # A plain name from one of its words on, and the entry's id.
# The start of a name or of a later word. A number alone names nobody.
_WORD_START = re.compile(r"^|(?<=[ -])(?=[^\W\d])")
_MOST_FOLLOWED = 500  # Edited entries. Past this, sorting afresh is quicker.


def is_offered(entry: Entry) -> bool:
    """A spot on the road answers only to its whole name."""
    return not (isinstance(entry, Place) and entry.wayside)


def _tails(entries: Iterable[Entry | None]) -> set[_Tail]:
    names = ((plain(entry.name), entry.id) for entry in entries if entry and is_offered(entry))
    return {(name[at.start() :], key) for name, key in names for at in _WORD_START.finditer(name)}


def _updated(tails: list[_Tail], old: Mapping[int, Entry], new: Mapping[int, Entry]) -> list[_Tail]:
    if len(ids := differing_ids(old, new)) > _MOST_FOLLOWED:
        return sorted(_tails(new.values()))
    was, now = _tails(map(old.get, ids)), _tails(map(new.get, ids))
    tails = tails if was == now else list(tails)
    for tail in was - now:
        del tails[bisect_left(tails, tail)]
    for tail in now - was:
        insort(tails, tail)
    return tails


_sorted_tails = Index("entries", lambda table: sorted(_tails(table.values())), _updated)


def with_word_beginning(campaign: Campaign, key: str) -> list[Entry]:
    """The entries whose name has `key`, which is plain, at the start of a word. Oldest first."""
    tails = _sorted_tails(campaign)
    first, last = (bisect_left(tails, (text,)) for text in (key, key + chr(maxunicode)))
    return [campaign.entries[each] for each in sorted({each for _, each in tails[first:last]})]


_by_called: Index[Entry, Mapping[str, list[Entry]]] = grouped(
    "entries", lambda entry: plain(entry.called), attrgetter("called")
)
_by_stand_in: Index[Entry, Mapping[str, list[Entry]]] = grouped(
    "entries", lambda entry: plain(entry.stand_in), attrgetter("stand_in")
)


def known_to_players_as(campaign: Campaign, name: str) -> list[Entry]:
    """The players ask after `trace A` or `the beggar`, and the GM may type just that."""
    key = plain(name)
    return _by_called(campaign).get(key) or _by_stand_in(campaign).get(key, [])
