"""Indexes of a table that follow its edits, so that a long campaign costs no more than a short one.

What an edit leaves alone stays the same object, so whatever is `@derived` from it is kept too.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from itertools import product
from operator import attrgetter, itemgetter
from typing import Any, Generic, TypeVar
from weakref import ref

from tui.rules.campaign import Campaign
from tui.rules.tables import Table, differ_in, differing_ids, edits_between

K = TypeVar("K", bound=Hashable)
R = TypeVar("R")
T = TypeVar("T")
Selection = Callable[[Campaign], list[R]]
Records = Mapping[int, R]

_VERSIONS_KEPT = 4  # A command looks at the campaign before it, and at a few on the way.
_MOST_FOLLOWED = 500  # Edited records. Past this, starting afresh is quicker.
_ID = attrgetter("id")


class Index(Generic[R, T]):
    """Call it with a campaign. It is `made` from a table, or `updated` from one to another."""

    def __init__(
        self,
        table: str,
        made: Callable[[Records[R]], T],
        updated: Callable[[T, Records[R], Records[R]], T],
    ) -> None:
        self._table_of, self._made, self._updated = attrgetter(table), made, updated
        self._newest: tuple[Records[R], T] | None = None
        # These are worth nothing once nobody else has their tables, so they do not keep them.
        self._older: list[tuple[ref[Table[R]], T]] = []

    def __call__(self, campaign: Campaign) -> T:
        table = self._table_of(campaign)
        if not (newest := self._newest):
            self._newest = table, self._made(table)
            return self._newest[1]
        if newest[0] is table:
            return newest[1]
        for known, result in self._older:
            if known() is table:
                return result
        older = [(old, result) for known, result in self._older if (old := known()) is not None]
        recent = [newest, *older]
        self._newest = table, self._worked_out(table, recent)
        kept = recent[: _VERSIONS_KEPT - 1]
        self._older = [(ref(old), result) for old, result in kept if isinstance(old, Table)]
        return self._newest[1]

    def _worked_out(self, table: Records[R], recent: list[tuple[Records[R], T]]) -> T:
        kin = []
        for old, result in recent:
            if (edits := edits_between(old, table)) is not None:
                kin.append((len(edits), old, result))
                if len(edits) == 1:  # None can be nearer.
                    break
        # Even with no edits to go by, comparing the records is quicker than starting afresh.
        _, nearest, result = min(kin, key=itemgetter(0), default=(0, *recent[0]))
        return self._updated(result, nearest, table)


def grouped(
    table: str, key_of: Callable[[R], K | None], fits: Callable[[R], object] = bool
) -> Index[R, Mapping[K, list[R]]]:
    """The records that fit by a key, each group in order of id. A key of None leaves one out.

    The key may depend on nothing but the record. The groups themselves are in no order.
    """

    def made(records: Records[R]) -> Mapping[K, list[R]]:
        groups: dict[K, list[R]] = defaultdict(list)
        for record in filter(fits, records.values()):
            if (key := key_of(record)) is not None:
                groups[key].append(record)
        for group in groups.values() if table == "pairs" else ():
            group.sort(key=_ID)
        return dict(groups)

    def updated(
        groups: Mapping[K, list[R]], old: Records[R], new: Records[R]
    ) -> Mapping[K, list[R]]:
        if len(ids := differing_ids(old, new)) > _MOST_FOLLOWED:
            return made(new)
        copies: dict[K, list[R]] = {}
        for record_id, records in product(ids, (old, new)):
            record = records.get(record_id)
            if record and fits(record) and (key := key_of(record)) is not None:
                if key not in copies:
                    copies[key] = list(groups.get(key, ()))
                at = bisect_left(copies[key], record_id, key=_ID)
                if records is old:
                    del copies[key][at]
                else:
                    copies[key].insert(at, record)
        if not copies:
            return groups
        groups = {**groups, **copies}
        for emptied in (key for key, group in copies.items() if not group):
            del groups[emptied]
        return groups

    return Index(table, made, updated)


_NONE: list[Any] = []


def selected(table: str, fits: Callable[[R], object]) -> Selection[R]:
    """The records that fit, in order of id."""
    groups = grouped(table, bool, fits)
    return lambda campaign: groups(campaign).get(True, _NONE)


def aspect(table: str, read: Callable[[R], object]) -> Callable[[Campaign], object]:
    """An input for `@derived` that changes only when what `read` gives for some record does.

    Records may change in other ways meanwhile, so what is derived should hold only their ids.
    """
    return Index(
        table,
        lambda _: object(),
        lambda same, old, new: object() if differ_in(old, new, read) else same,
    )


def keyed(table: str, key_of: Callable[[R], K]) -> Index[R, Mapping[K, R]]:
    """Records by a key of their own. Should two share one, it gives the newer."""

    def made(records: Records[R]) -> Mapping[K, R]:
        return dict(zip(map(key_of, records.values()), records.values(), strict=True))

    def updated(known: Mapping[K, R], old: Records[R], new: Records[R]) -> Mapping[K, R]:
        if len(known) < len(old) or len(ids := differing_ids(old, new)) > _MOST_FOLLOWED:
            return made(new)
        found = dict(known)
        for record in filter(None, map(old.get, ids)):
            del found[key_of(record)]
        found |= {key_of(record): record for record in filter(None, map(new.get, ids))}
        return found if len(found) == len(new) else made(new)

    return Index(table, made, updated)
