"""TinyDB over a storage that stages a whole command, to be written in one atomic step."""

from collections.abc import Mapping
from typing import Any

import msgspec
from tinydb import Storage, TinyDB
from tinydb.table import Document, Table

from tui.store.format import RawTables


class StagedStorage(Storage):
    """Holds each document as its JSON bytes, until TinyDB replaces it with a new one."""

    def __init__(self, tables: RawTables) -> None:
        self._tables = tables
        self._rendered: dict[str, tuple[object, bytes]] = {}

    def read(self) -> RawTables:
        return self._tables

    def write(self, data: RawTables) -> None:
        self._tables = data

    def rendered(self) -> bytes:
        """The file: one document to a line, so that it can be read, edited and compared."""
        for name, table in self._tables.items():
            # TinyDB makes a new dict for each table that it changes.
            if name not in self._rendered or self._rendered[name][0] is not table:
                self._rendered[name] = table, _table_bytes(name, table)
        return b"{\n%b\n}\n" % b",\n".join([self._rendered[name][1] for name in self._tables])


def _table_bytes(name: str, table: dict[str, Any]) -> bytes:
    for key in [key for key, document in table.items() if type(document) is dict]:
        table[key] = msgspec.Raw(msgspec.json.encode(table[key]))
    lines = [b'"%b":%b' % (key.encode(), document) for key, document in table.items()]
    return b"%b:{\n%b\n}" % (msgspec.json.encode(name), b",\n".join(lines))


class _Table(Table):
    document_id_class = str  # type: ignore[assignment]  # As in the file, which saves converting.


class Database(TinyDB):
    table_class = _Table

    def __init__(self, tables: RawTables) -> None:
        super().__init__(tables, storage=StagedStorage)

    def stage(self, changes: Mapping[str, Mapping[int, Any]]) -> bytes:
        """Make the changes, and give the bytes of the file that results."""
        storage = self.storage
        assert isinstance(storage, StagedStorage)
        for name, records in changes.items():
            table = self.table(name, cache_size=0)
            ids: list[Any] = list(map(str, records))
            if stale := [doc_id for doc_id in ids if doc_id in storage.read().get(name, ())]:
                table.remove(doc_ids=stale)
            table.insert_multiple(
                Document(_document(record), doc_id)
                for doc_id, record in zip(ids, records.values(), strict=True)
                if record is not None
            )
        return storage.rendered()


def _document(record: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(record), type=dict[str, msgspec.Raw])
