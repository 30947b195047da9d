"""A campaign as one immutable value, and the differences between two of them."""

from collections.abc import Callable
from functools import wraps
from itertools import compress
from operator import attrgetter, is_, ne
from typing import Any, TypeVar
from weakref import ref

from msgspec import Struct

from tui.copying import replace
from tui.players.reveals import Reveal
from tui.rules.records import (
    ID_SPAN,
    AnyEntry,
    Choice,
    Departed,
    Distance,
    Entry,
    ImportedRow,
    LogLine,
    LogVolume,
    NpcClues,
    OwnTable,
    Pair,
    Place,
    Spell,
    State,
)
from tui.rules.sensings import Sensing
from tui.rules.tables import differing_ids, edited

Stored = (
    State
    | Entry
    | Spell
    | Distance
    | Pair
    | Choice
    | LogLine
    | LogVolume
    | Reveal
    | Sensing
    | Departed
    | ImportedRow
    | OwnTable
)
Changes = dict[str, dict[int, Any]]  # table -> id -> the new record, or None to delete it
T = TypeVar("T")
E = TypeVar("E", bound=Entry)

_TABLE_OF = {
    State: "state",
    Spell: "spells",
    Distance: "distances",
    Pair: "pairs",
    Choice: "rulings",
    LogLine: "log",
    LogVolume: "old_log",
    Reveal: "reveals",
    Sensing: "sensings",
    NpcClues: "npc_clues",
    Departed: "departed",
    ImportedRow: "imported",
    OwnTable: "own_tables",
}


class Campaign(Struct, frozen=True, weakref=True):
    """Tables are never changed in place, so a table's identity stands for its content."""

    state: dict[int, State]
    entries: dict[int, AnyEntry]
    spells: dict[int, Spell] = {}
    distances: dict[int, Distance] = {}
    pairs: dict[int, Pair] = {}
    rulings: dict[int, Choice] = {}
    reveals: dict[int, Reveal] = {}
    sensings: dict[int, Sensing] = {}
    npc_clues: dict[int, NpcClues] = {}
    departed: dict[int, Departed] = {}
    log: dict[int, LogLine] = {}  # The recent lines. `rules/log.py` reads all of it.
    old_log: dict[int, LogVolume] = {}
    imported: dict[int, ImportedRow] = {}
    own_tables: dict[int, OwnTable] = {}

    @property
    def now(self) -> State:
        return self.state[1]

    def get(self, entry_id: int | None, kind: type[E]) -> E:
        entry = self.entries[entry_id or 0]
        assert isinstance(entry, kind)
        return entry

    def name(self, entry_id: int | None) -> str:
        return "" if entry_id is None else self.entries[entry_id].name

    def pair(self, observer: int, target: int) -> Pair:
        return self.pairs.get(observer * ID_SPAN + target) or Pair(observer, target)

    def put(self, *records: Stored) -> "Campaign":
        return self.changed(_changes(records, keep=True))

    def drop(self, *records: Stored) -> "Campaign":
        return self.changed(_changes(records, keep=False))

    def changed(self, changes: Changes) -> "Campaign":
        # Ids give the order of age. Pairs have none.
        tables: dict[str, Any] = {
            name: edited(getattr(self, name), records, in_order=name != "pairs")
            for name, records in changes.items()
        }
        return replace(self, **tables) if tables else self


TABLES = Campaign.__struct_fields__


FIRST_PLACE = Place(1, "here")


def new_campaign() -> Campaign:
    return Campaign({1: State()}, {FIRST_PLACE.id: FIRST_PLACE})


def next_id(table: dict[int, Any]) -> int:
    return next(reversed(table), 0) + 1


def _changes(records: tuple[Stored, ...], keep: bool) -> Changes:
    changes: Changes = {}
    for record in records:
        table = changes.setdefault(_TABLE_OF.get(type(record), "entries"), {})
        table[record.id] = record if keep else None
    return changes


def difference(old: Campaign, new: Campaign) -> Changes:
    """The changes that turn `old` into `new`."""
    changes: Changes = {}
    for name in TABLES:
        was, now = getattr(old, name), getattr(new, name)
        if ids := differing_ids(was, now):
            records = list(map(now.get, ids))
            differs = map(ne, map(was.get, ids), records)
            if differing := dict(compress(zip(ids, records, strict=True), differs)):
                changes[name] = differing
    return changes


def as_edit_of(old: Campaign, new: Campaign) -> Campaign:
    """Equal to `new`, but made by editing `old`, so that what is known of the rest is kept."""
    return old.changed(difference(old, new))


def reverse(old: Campaign, changes: Changes) -> Changes:
    """The changes that lead back to `old` once `changes` are made."""
    return {name: {k: getattr(old, name).get(k) for k in ids} for name, ids in changes.items()}


def _reader(name: str) -> Callable[[Campaign], object]:
    def version(campaign: Campaign) -> object:
        table = getattr(campaign, name)
        return getattr(table, "version", table)

    return version if name in TABLES else attrgetter(name)


def derived(
    *inputs: str | Callable[[Campaign], object],
) -> Callable[[Callable[[Campaign], T]], Callable[[Campaign], T]]:
    """Keep a function's result for as long as its inputs are the same objects.

    An input is the name of a table or attribute, or another derived function.
    """
    readers = [_reader(name) if isinstance(name, str) else name for name in inputs]

    def decorate(function: Callable[[Campaign], T]) -> Callable[[Campaign], T]:
        recent: list[tuple[list[object], T]] = []

        # Most calls are about the same campaign as the last, and need not compare its inputs.
        last: tuple[ref[Campaign], T] | None = None

        @wraps(function)
        def cached(campaign: Campaign) -> T:
            nonlocal last
            if not (known := last) or known[0]() is not campaign:
                known = last = ref(campaign), look_up(campaign)
            return known[1]

        def look_up(campaign: Campaign) -> T:
            now = [read(campaign) for read in readers]
            for index, (seen, result) in enumerate(recent):
                if all(map(is_, seen, now)):
                    if index:
                        recent.reverse()
                    return result
            result = function(campaign)
            # Two are kept, as previews and commands compare a campaign with the one before it.
            recent[:] = [(now, result), *recent[:1]]
            return result

        return cached

    return decorate


def following(
    function: Callable[[Campaign, tuple[Campaign, T] | None], T],
) -> Callable[[Campaign], T]:
    """Give a function the last campaign that it saw and its result, to carry on from."""
    last: tuple[Campaign, T] | None = None

    @wraps(function)
    def carried_on(campaign: Campaign) -> T:
        nonlocal last
        last = campaign, function(campaign, last)
        return last[1]

    return carried_on
