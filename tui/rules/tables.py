"""Tables that remember their last edits, so that two versions differ at the cost of the edits."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import compress, count
from operator import is_not
from typing import TypeVar

R = TypeVar("R")

_REMEMBERED = 40  # Edits. Versions further apart than this are compared record by record.
_serials = count(1)


class Table(dict[int, R]):
    """Records by id. It is never changed in place: `edited` makes the next version."""

    __slots__ = ("__weakref__", "compared", "edits", "version")

    def __init__(self, records: Mapping[int, R]) -> None:
        super().__init__(records)
        self.version = object()  # It stands for the table, without keeping it in memory.
        # The ids that each edit touched, by a serial number that no other edit has.
        self.edits: dict[int, Collection[int]] = {next(_serials): ()}
        # The last edit of the version that it was last compared with, and the ids that differed.
        self.compared: tuple[int, Sequence[int]] = 0, ()


def edited(table: dict[int, R], changes: Mapping[int, R | None], in_order: bool) -> Table[R]:
    """With each record put in, or taken out for a None. `in_order` keeps the ids ascending."""
    new, is_sorted = Table(table), True
    for key, record in changes.items():
        if record is None:
            new.pop(key, None)
            continue
        if in_order and is_sorted and key not in new:
            is_sorted = key > next(reversed(new), 0)
        new[key] = record
    if not is_sorted:
        new = Table({key: new[key] for key in sorted(new)})
    new.edits = {**_edits(table), next(_serials): tuple(changes)}
    if len(new.edits) > _REMEMBERED:
        del new.edits[next(iter(new.edits))]
    return new


def edits_between(one: Mapping[int, R], other: Mapping[int, R]) -> list[Collection[int]] | None:
    """Those that either has had since they were one. None if they never were, or too long ago."""
    ours, theirs = _edits(one), _edits(other)
    for parted in reversed(ours):
        if parted in theirs:
            return [*_since(parted, ours), *_since(parted, theirs)]
    return None


def differing_ids(old: Mapping[int, R], new: Mapping[int, R]) -> Sequence[int]:
    """In order, the ids that only one has, and those whose records are not the very same."""
    if old is new:
        return []
    if not (isinstance(old, Table) and isinstance(new, Table)):
        return _compared(old, new)
    if new.compared[0] != (version := next(reversed(old.edits))):
        new.compared = version, _compared(old, new)
    return new.compared[1]


def _compared(old: Mapping[int, R], new: Mapping[int, R]) -> list[int]:
    if (edits := edits_between(old, new)) is not None:
        ids = sorted(set().union(*edits))
        return list(compress(ids, map(is_not, map(old.get, ids), map(new.get, ids))))
    unshared = compress(new, map(is_not, new.values(), map(old.get, new)))
    return sorted([*unshared, *(old.keys() - new.keys())])


def unshared(table: Mapping[int, R], other: Mapping[int, R]) -> list[int]:
    """In order, the ids in `table` whose records are not the very ones in `other`."""
    return [key for key in differing_ids(table, other) if key in table]


def removed_ids(old: Mapping[int, R], new: Mapping[int, R]) -> list[int]:
    return [key for key in differing_ids(old, new) if key not in new]


def differ_in(old: Mapping[int, R], new: Mapping[int, R], read: Callable[[R], object]) -> bool:
    """Whether `read` gives something else for any record. One that is missing reads as None."""
    versions = ((old.get(key), new.get(key)) for key in differing_ids(old, new))
    return any((was and read(was)) != (now and read(now)) for was, now in versions)


def _since(serial: int, edits: dict[int, Collection[int]]) -> Iterator[Collection[int]]:
    for later, ids in reversed(edits.items()):
        if later == serial:
            return
        yield ids


def _edits(table: Mapping[int, R]) -> dict[int, Collection[int]]:
    return table.edits if isinstance(table, Table) else {}
