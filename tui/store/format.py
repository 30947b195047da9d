"""The save format: from bytes to a checked campaign, with the fault named if there is one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Raw, Struct

from tui.copying import replace
from tui.errors import DamagedSave, Refusal
from tui.rules.campaign import TABLES, Campaign, Changes, as_edit_of, new_campaign
from tui.rules.tables import Table, edited
from tui.save_reading import Pieces
from tui.store import integrity, migrations
from tui.store.journal import Journal, Step, StepChanges, record_kinds
from tui.store.migrating import MISFITS, Tables, Upgrade, upgraded_journal
from tui.store.migrations import FORMAT
from tui.store.storage import Database, Documents, Fields

HEADER, JOURNAL = "spellspoor", "journal"
_STOCK_TABLE = "_default"  # TinyDB may add it, empty.
_OFTEN_EDITED = ("entries", "spells", "distances")


class NewerSave(DamagedSave):
    """Nothing is wrong with it, so no checkpoint may take its place."""


class Header(Struct, frozen=True, omit_defaults=True):
    format: int
    revision: int = 0  # One more at each write, so an older copy can be told from a newer one.


class Contents:
    """What a save or a checkpoint holds, checked and brought up to the present format."""

    def __init__(self, data: bytes, like: "Contents | None" = None) -> None:
        """Raises DamagedSave. What is the same in `like` is shared with it."""
        self.pieces: Pieces = [data]
        if not data or data.isspace():
            raise DamagedSave("it is empty")
        try:
            self.database = Database(data)
            self.header = _header(self.database)
            if self.is_old:
                self._upgrade_tables()
            self.campaign = _campaign(self.database, like)
            self._stored_journal = _journal(self.database)
        except msgspec.DecodeError as error:
            raise DamagedSave(_syntax_fault(data, error)) from None
        except (UnicodeError, RecursionError):
            raise DamagedSave("it is not JSON in UTF-8") from None
        except DamagedSave:
            raise
        except Refusal as fault:
            raise DamagedSave(f"it does not hold together: {str(fault).rstrip('.')}") from None

    @property
    def data(self) -> bytes:
        return b"".join(self.pieces)

    @property
    def is_old(self) -> bool:
        return self.header.format < FORMAT

    @cached_property
    def journal(self) -> Journal:
        """An old one is upgraded when it is first needed, as that visits every state in it."""
        if not self.is_old:
            return self._stored_journal
        original = Database(self.data)
        tables = _plain_tables(original, original.tables() - {HEADER, JOURNAL})
        return upgraded_journal(self._stored_journal, tables, self._upgrade())

    def stage(self, campaign: Campaign, changes: Changes, steps: StepChanges) -> Header:
        """Put the next revision in the database, in the present format. Gives its header."""
        if self.is_old:
            self.database.stage_tables({JOURNAL: self.journal})
        header = Header(FORMAT, self.header.revision + 1)
        tables = {name: getattr(campaign, name) for name in changes}
        # Writing a table afresh is quicker than changing most of its documents one by one.
        afresh = {name: t for name, t in tables.items() if len(changes[name]) > 50 + len(t) // 3}
        self.database.stage_tables(afresh)
        edits = {name: records for name, records in changes.items() if name not in afresh}
        self.database.stage({**edits, HEADER: {1: header}, JOURNAL: steps})
        return header

    def _upgrade(self) -> Upgrade:
        return Upgrade(migrations.MIGRATIONS[self.header.format - 1 :])

    def _upgrade_tables(self) -> None:
        upgrade = self._upgrade()
        old = _plain_tables(self.database, upgrade.reads & self.database.tables())
        try:
            new = upgrade(old)
        except MISFITS as error:
            raise DamagedSave(
                f"it holds a value that format {self.header.format} does not allow ({error!r})"
            ) from error
        self.database.stage_tables({n: t for n, t in new.items() if t is not old.get(n)})


def new_save() -> bytes:
    database, campaign = Database(), new_campaign()
    database.stage_tables(
        {HEADER: {1: Header(FORMAT)}} | {name: getattr(campaign, name) for name in TABLES}
    )
    return b"".join(database.flush())


def _header(database: Database) -> Header:
    try:
        header: Header | None = database.documents(HEADER).records(Header).get(1)
    except msgspec.ValidationError:
        header = None
    if header is None or header.format < 1:
        raise DamagedSave("it is not a Spellspoor save")
    if header.format > FORMAT:
        raise NewerSave(
            f"it is from a newer version of Spellspoor (format {header.format}; "
            f"this one reads {FORMAT}), so upgrade Spellspoor"
        )
    return header


def _campaign(database: Database, like: Contents | None) -> Campaign:
    for name in sorted(database.tables() - {HEADER, JOURNAL, *TABLES}):
        if name != _STOCK_TABLE or _table(database, name, Raw):
            raise DamagedSave(f"it holds an unknown table `{name}`")
    tables = {}
    for name, kind in record_kinds().items():
        if like and like.database.documents(name).is_same_as(database.documents(name)):
            tables[name] = getattr(like.campaign, name)
        elif like:
            tables[name] = _table_like(database, name, kind, like)
        else:
            tables[name] = Table(_table(database, name, kind))
            integrity.check_ids(name, tables[name])
    campaign = as_edit_of(like.campaign, Campaign(**tables)) if like else Campaign(**tables)
    integrity.check(campaign)
    return campaign


def _table_like(database: Database, name: str, kind: Any, like: Contents) -> dict[int, Any]:
    """Only the documents that differ are decoded, as a second copy of a long table is large."""
    with _checking(database, name, kind):
        documents = database.documents(name)
        differing, gone = documents.unlike(like.database.documents(name))
        records = differing.records(kind)
    integrity.check_ids(name, records)
    changes = dict.fromkeys(gone) | records
    table = edited(getattr(like.campaign, name), changes, in_order=name != "pairs")
    _refuse_repeated_keys(documents, name, len(table))
    return table


def _journal(database: Database) -> Journal:
    steps: Journal = _table(database, JOURNAL, Step)
    integrity.check_ids(JOURNAL, steps)
    # A Raw points into the file's content, and would keep all of it alive.
    return {
        key: replace(step, swap=step.swap.copy(), changed=step.changed.copy())
        for key, step in steps.items()
    }


def _plain_tables(database: Database, names: set[str]) -> Tables:
    return {name: _table(database, name, Fields) for name in names}


def _table(database: Database, name: str, kind: Any) -> dict[int, Any]:
    with _checking(database, name, kind):
        table = database.documents(name).records(kind)
    _refuse_repeated_keys(database.documents(name), name, len(table))
    keys = sorted(table)
    return table if keys == list(table) else {key: table[key] for key in keys}


@contextmanager
def _checking(database: Database, name: str, kind: Any) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        where = _located(database, name, kind) or f"{name}: {error}"
        raise DamagedSave(f"it holds a wrong value: {where}") from None


def _refuse_repeated_keys(documents: Documents, name: str, keys: int) -> None:
    """A line copied by hand, with its key left as it was, would silently replace the original."""
    if name in _OFTEN_EDITED and len(re.findall(rb'"id"\s*:', memoryview(documents.text()))) > keys:
        raise Refusal(f"Two documents of {name} have the same key.")


def _located(database: Database, name: str, kind: Any) -> str:
    """msgspec names the field but not the document, so find that."""
    key = None
    try:
        for key, document in database.documents(name).records(Raw).items():  # noqa: B007 - used below
            msgspec.json.decode(document, type=kind)
    except msgspec.ValidationError as error:
        if key is not None:
            return f"document {key} of {name}: {error}"
    return ""


def _syntax_fault(data: bytes, error: msgspec.DecodeError) -> str:
    if not data.lstrip().startswith(b"{"):
        return "it is not a Spellspoor save, nor JSON"
    # msgspec gives the place of a fault only in its message, and none if the text ran out.
    if not (offset := re.search(r"\(byte (\d+)\)", str(error))):
        return "it is cut short"
    line = data.count(b"\n", 0, int(offset[1])) + 1
    return f"it is not valid JSON, at line {line}"
