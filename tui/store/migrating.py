"""Running migrations: on one state of a campaign, and on all the states in its undo history."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress
from operator import is_, is_not

import msgspec
from msgspec import Raw, Struct

from tui.copying import replace
from tui.store.journal import Journal, Step
from tui.store.storage import Fields

Table = dict[int, Fields]
Tables = dict[str, Table]
TableChanges = dict[str, dict[int, Fields | None]]
DocumentEdit = Callable[[Fields], None]
TablesEdit = Callable[..., Tables]
# What a step raises when a hand edit has left a document that the old format did not allow.
MISFITS = (LookupError, TypeError, ValueError, AttributeError, msgspec.MsgspecError)


class _MigrationStep(Struct, frozen=True):
    start: Callable[[], TablesEdit]  # Each run starts afresh, so no run keeps another's memory.
    reads: tuple[str, ...] = ()  # If not given, the tables that the edit names as parameters.

    def begun(self) -> tuple[tuple[str, ...], TablesEdit]:
        """The tables to give it, and the edit."""
        from inspect import signature  # It is slow to load, and most saves need no upgrade.

        edit = self.start()
        return self.reads or tuple(signature(edit).parameters), edit


class Migration:
    """The steps that lead from one format to the next."""

    def __init__(self) -> None:
        self.steps: list[_MigrationStep] = []

    def each_document(self, table: str) -> Callable[[DocumentEdit], DocumentEdit]:
        def declare(edit: DocumentEdit) -> DocumentEdit:
            self.steps.append(_MigrationStep(lambda: _for_each_document(table, edit), (table,)))
            return edit

        return declare

    def whole_tables(self, edit: TablesEdit) -> TablesEdit:
        self.steps.append(_MigrationStep(lambda: edit))
        return edit

    def remembering(self, start: Callable[[], TablesEdit]) -> None:
        """As `whole_tables`, for a step that keeps its work from one state to the next."""
        self.steps.append(_MigrationStep(start))


def _for_each_document(name: str, edit: DocumentEdit) -> TablesEdit:
    seen: Table = {}
    edited: Table = {}

    def run(table: Table) -> Tables:
        nonlocal seen
        for key in _unshared(table, seen):
            edited[key] = msgspec.json.decode(msgspec.json.encode(table[key]))
            edit(edited[key])
        seen = table
        return {name: dict(zip(table, map(edited.__getitem__, table), strict=True))}

    return run


class Upgrade:
    """Brings states up to date. A step runs again only when a table that it reads has changed."""

    def __init__(self, migrations: Sequence[Migration]) -> None:
        self._steps = [step.begun() for migration in migrations for step in migration.steps]
        self._last: dict[int, tuple[list[Table], Tables]] = {}
        self._empty: Table = {}
        self.reads = {name for reads, _ in self._steps for name in reads}

    def __call__(self, tables: Tables) -> Tables:
        for number, (reads, run) in enumerate(self._steps):
            given = [tables.get(name, self._empty) for name in reads]
            last = self._last.get(number)
            if last is None or not all(map(is_, given, last[0])):
                last = self._last[number] = given, run(*given)
            tables = tables | last[1]
        return tables


def upgraded_journal(journal: Journal, tables: Tables, upgrade: Upgrade) -> Journal:
    """Walk back through the undo steps, then forward through the redo steps."""
    done = [step for step in reversed(journal.values()) if not step.undone]
    undone = [step for step in journal.values() if step.undone]
    steps = [*_upgraded_steps(done, tables, upgrade), *_upgraded_steps(undone, tables, upgrade)]
    return {step.id: step for step in sorted(steps, key=lambda step: step.id)}


def _upgraded_steps(steps: Iterable[Step], tables: Tables, upgrade: Upgrade) -> Iterator[Step]:
    # A step that a hand edit has spoilt could not be taken in the old format, nor those past it.
    with suppress(*MISFITS):
        near = upgrade(tables)
        for step in steps:
            swap = msgspec.json.decode(step.swap, type=TableChanges)
            crossed = _crossed(tables, step, swap)
            far = upgrade(crossed)
            # Where no migration rewrites a table, the step already says which documents differ.
            known = {n: d for n, d in swap.items() if n in tables and near[n] is tables[n]}
            yield _between(
                step, near, far, {n: d for n, d in known.items() if far[n] is crossed[n]}
            )
            tables, near = crossed, far


def _crossed(tables: Tables, step: Step, swap: TableChanges) -> Tables:
    """The state on the other side of a step."""
    changed = msgspec.json.decode(step.changed, type=dict[str, dict[int, list[str]]])
    tables = dict(tables)
    for name, documents in swap.items():
        was = tables.get(name, {})
        table = was.copy()
        for key, document in documents.items():
            if document is None:
                table.pop(key, None)
            elif (fields := changed.get(name, {}).get(key)) is None:
                table[key] = document
            elif key in table:
                kept = {field: value for field, value in was[key].items() if field not in fields}
                table[key] = kept | {f: document[f] for f in fields if f in document}
        is_in_order = all(key in was or documents[key] is None for key in documents)
        tables[name] = table if is_in_order else {key: table[key] for key in sorted(table)}
    return tables


def _between(step: Step, near: Tables, far: Tables, known: TableChanges) -> Step:
    swap: TableChanges = {}
    changed: dict[str, dict[int, list[str]]] = {}
    for name in sorted(near.keys() | far.keys()):
        here, there = near.get(name, {}), far.get(name, {})
        if here is there:
            continue
        suspects = (
            [k for k in known[name] if k in there] if name in known else _unshared(there, here)
        )
        differing = [key for key in suspects if there[key] != here.get(key)]
        swap[name] = {key: there[key] for key in differing}
        if len(here) + sum(key not in here for key in differing) > len(there):
            swap[name] |= dict.fromkeys(key for key in known.get(name, here) if key not in there)
        for key in differing:
            if key in here and here[key].get("kind") == there[key].get("kind"):
                one, other = here[key], there[key]
                fields = [f for f in one | other if one.get(f, ...) != other.get(f, ...)]
                changed.setdefault(name, {})[key] = fields
    return replace(
        step, swap=Raw(msgspec.json.encode(swap)), changed=Raw(msgspec.json.encode(changed))
    )


def _unshared(table: Table, other: Table) -> Iterator[int]:
    return compress(table, map(is_not, table.values(), map(other.get, table)))
