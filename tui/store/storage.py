"""TinyDB over a storage that stages a whole command, to be written in one atomic step."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from tinydb import Storage, TinyDB
from tinydb.table import Document, Table

from tui.store.format import RawTables


class StagedStorage(Storage):
    """Holds each document as its line of the file, until TinyDB replaces it with a new one."""

    def __init__(self, tables: RawTables) -> None:
        self._tables = tables

    def read(self) -> RawTables:
        return self._tables

    def write(self, data: RawTables) -> None:
        self._tables = data

    def rendered(self) -> bytes:
        """The file: one document to a line, so that it can be read, edited and compared."""
        lines = [b"{"]
        for name, table in self._tables.items():
            # TinyDB adds at the end, so only the last few documents are not lines yet.
            for key, document in reversed(table.items()):
                if type(document) is bytes:
                    break
                table[key] = b'"%b":%b,' % (key.encode(), msgspec.json.encode(document))
            lines += [msgspec.json.encode(name) + b":{", *table.values()]
            lines[-1] = lines[-1].removesuffix(b",")
            lines.append(b"},")
        lines[-1:] = [b"}", b"}", b""]
        return b"\n".join(lines)


class _Table(Table):
    """TinyDB copies a whole table twice for each operation, to turn its ids to numbers and back.

    With the ids left as the file has them, the staged table can be changed where it is.
    """

    document_id_class = str  # type: ignore[assignment]

    def _update_table(self, updater: Callable[[Any], None]) -> None:
        tables = self.storage.read() or {}
        updater(tables.setdefault(self.name, {}))
        self.storage.write(tables)


class Database(TinyDB):
    table_class = _Table

    def __init__(self, tables: RawTables) -> None:
        super().__init__(tables, storage=StagedStorage)

    def stage(self, changes: Mapping[str, Mapping[int, Any]]) -> bytes:
        """Make the changes, and give the bytes of the file that results."""
        for name, records in changes.items():
            table = self.table(name, cache_size=0)
            ids: list[Any] = list(map(str, records))
            table.remove(doc_ids=ids)
            table.insert_multiple(
                Document(_document(record), doc_id)
                for doc_id, record in zip(ids, records.values(), strict=True)
                if record is not None
            )
        assert isinstance(self.storage, StagedStorage)
        return self.storage.rendered()


def _document(record: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(record), type=dict[str, msgspec.Raw])
