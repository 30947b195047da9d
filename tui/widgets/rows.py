"""Which rows of a listing are in play, after filtering and folding, and which is selected."""

from collections.abc import Hashable, Sequence
from typing import Any

from tui.listing import Listing, row_text
from tui.text import plain


class Rows:
    def __init__(self) -> None:
        self.listing = Listing("", (), (), lambda key: key)
        self.keys: Sequence[Hashable] = ()
        self.index = 0
        self.selected: Any = None
        self.query = ""
        self.folds: dict[Hashable, bool] = {}  # The user's own, which outrank the listing's.
        self._words: dict[Hashable, str] = {}

    def show(self, listing: Listing, same_rows: bool = False) -> None:
        group = self.group_of(self.selected)
        if group is not None and group not in listing.groups and group in self.keys:
            self.index = self.keys.index(group)  # The cursor falls to what takes the group's place.
        self.listing = listing
        if not same_rows:
            self._words = {}
            self._arrange()

    def filter(self, query: str) -> None:
        self.query = query
        self._arrange()
        if query and self.selected in self.listing.groups:
            self.go(self.index + 1)

    def go(self, index: int) -> None:
        self.index = max(0, min(index, len(self.keys) - 1))
        self.selected = self.keys[self.index] if self.keys else None

    def select(self, key: Hashable) -> bool:
        """Its group is opened if need be."""
        if key not in self.keys and (group := self.group_of(key)) and self.is_folded(group):
            self.fold(group, False)
        if found := key in self.keys:
            self.go(self.keys.index(key))
        return found

    def group_of(self, key: Hashable) -> Hashable | None:
        groups = self.listing.groups
        return key if key in groups else next((g for g in groups if key in groups[g]), None)

    def is_folded(self, group: Hashable) -> bool:
        return not self.query and self.folds.get(group, group in self.listing.folded)

    def fold(self, group: Hashable, shut: bool) -> None:
        self.folds[group] = shut
        self._arrange()

    def forget_folds_of_gone_groups(self) -> None:
        self.folds = {key: shut for key, shut in self.folds.items() if key in self.listing.groups}

    def _arrange(self) -> None:
        listing, terms = self.listing, plain(self.query).split()
        self.keys = listing.keys
        if terms or listing.groups:
            self.keys = keys = list[Hashable]()
            for key in listing.keys:
                members = listing.groups.get(key, ())
                if terms and not self._matches(key, terms):
                    members = [member for member in members if self._matches(member, terms)]
                    if not members:
                        continue
                keys += [key] if self.is_folded(key) else [key, *members]
        # The selection follows its row, or the group that has folded over it.
        wanted = self.selected if self.selected in self.keys else self.group_of(self.selected)
        self.go(self.keys.index(wanted) if wanted in self.keys else self.index)

    def _matches(self, key: Hashable, terms: list[str]) -> bool:
        if key not in self._words:
            words = self.listing.words
            self._words[key] = plain(words(key) if words else row_text(self.listing.row(key)))
        return all(term in self._words[key] for term in terms)
