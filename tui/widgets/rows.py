"""Which rows of a listing are in play, after filtering and folding, and which is selected."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from tui.listing import Listing, row_text
from tui.text import fold, plain, unaccented

_FOUND_AHEAD = 30  # A filter looks on until it has this many rows beyond the cursor.
_MOST_PASSED = 100  # Matches. A cursor on the first row follows it no further than this.


class Rows:
    def __init__(self) -> None:
        self.listing = Listing("", (), (), lambda key: key)
        self.keys: Sequence[Hashable] = ()  # Under a filter, those that have been found so far.
        self.index = 0
        self.selected: Any = None
        self.query = ""
        self.terms: Sequence[str] = ()  # A row must hold each.
        self.folds: dict[Hashable, bool] = {}  # The user's own, which outrank the listing's.
        self._words: dict[Hashable, str] = {}
        self._found: list[Hashable] = []
        self._unfound: Iterator[Hashable] = iter(())

    def show(self, listing: Listing, same_rows: bool = False) -> None:
        group = self.group_of(self.selected)
        if group is not None and group not in listing.groups and group in self.keys:
            self.index = self.keys.index(group)  # The cursor falls to what takes the group's place.
        self.listing = listing
        if not same_rows:
            self._words = {}
            self._arrange()

    def filter(self, query: str, as_phrase: bool = False) -> None:
        self.query = query
        self.terms = [plain(query)] if query and as_phrase else plain(query).split()
        self._arrange(None if self.index else _MOST_PASSED)
        if query and self.selected in self.listing.groups:
            self.go(self.index + 1)

    def find_up_to(self, index: int) -> None:
        self._found += islice(self._unfound, max(0, index + 1 - len(self._found)))

    def find_all(self) -> None:
        self._found += self._unfound

    def go(self, index: int) -> None:
        self.find_up_to(index + _FOUND_AHEAD)
        self.index = max(0, min(index, len(self.keys) - 1))
        self.selected = self.keys[self.index] if self.keys else None

    def select(self, key: Hashable) -> bool:
        """Its group is opened if need be."""
        if key not in self.keys and (group := self.group_of(key)) and self.is_folded(group):
            self.fold(group, False)
        if found := self._has(key):
            self.go(self.keys.index(key))
        return found

    def group_of(self, key: Hashable) -> Hashable | None:
        groups = self.listing.groups
        if key in groups:
            return key
        if key is None or not groups or key in self.listing.keys:
            return None
        return next((group for group in groups if key in groups[group]), None)

    def is_folded(self, group: Hashable) -> bool:
        return not self.query and self.folds.get(group, group in self.listing.folded)

    def fold(self, group: Hashable, shut: bool) -> None:
        self.folds[group] = shut
        self._arrange()

    def forget_folds_of_gone_groups(self) -> None:
        self.folds = {key: shut for key, shut in self.folds.items() if key in self.listing.groups}

    def _arrange(self, most_found: int | None = None) -> None:
        listing, terms = self.listing, self.terms
        self.keys = self._found = []
        self._unfound = self._in_play(terms) if terms else iter(())
        if not terms:
            self.keys = list(self._in_play(())) if listing.groups else listing.keys
        # The selection follows its row, or the group that has folded over it.
        is_kept = self._has(self.selected, most_found)
        wanted = self.selected if is_kept else self.group_of(self.selected)
        self.go(self.keys.index(wanted) if is_kept or self._has(wanted) else self.index)

    def _in_play(self, terms: Sequence[str]) -> Iterator[Hashable]:
        listing = self.listing
        if terms and listing.holding:
            *others, longest = sorted(terms, key=len)
            return self._matching(listing.holding(longest), others)
        if terms and not listing.groups:
            return self._matching(listing.keys, terms)
        return self._with_members(terms)

    def _with_members(self, terms: Sequence[str]) -> Iterator[Hashable]:
        listing = self.listing
        for key in listing.keys:
            members = () if self.is_folded(key) else listing.groups.get(key, ())
            if terms and not self._matches(key, terms):
                members = list(self._matching(members, terms))
                if not members:
                    continue
            yield from (key, *members)

    def _has(self, key: Hashable, most_found: int | None = None) -> bool:
        """A filter looks further only for a row that it might come to."""
        if self.keys is self._found and key not in self.keys and self._might_be_found(key):
            for found in islice(self._unfound, most_found):
                self._found.append(found)
                if found == key:
                    break
        return key is not None and key in self.keys

    def _might_be_found(self, key: Hashable) -> bool:
        if self.group_of(key) is not None:
            return True
        return key is not None and key in self.listing.keys and self._matches(key, self.terms)

    def _matches(self, key: Hashable, terms: Sequence[str]) -> bool:
        return key in self._matching([key], terms)

    def _matching(self, keys: Iterable[Hashable], terms: Sequence[str]) -> Iterator[Hashable]:
        found = iter(keys)
        for term in terms:
            found = self._holding(found, term)
        return found

    def _holding(self, keys: Iterable[Hashable], term: str) -> Iterator[Hashable]:
        known = self._words.get
        return (key for key in keys if term in (known(key) or self._words_of(key)))

    def _words_of(self, key: Hashable) -> str:
        words_of = self.listing.words
        text = words_of(key) if words_of else row_text(self.listing.row(key))
        # A line of the log is kept out of the cache of names.
        words = unaccented(fold.__wrapped__(text))
        self._words[key] = words
        return words
