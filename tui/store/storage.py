"""The save as a TinyDB database, at a cost that follows what a command changes."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from types import GenericAlias
from typing import Any

import msgspec
from msgspec import Raw
from tinydb import Storage, TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.table import Document, Table

from tui.save_reading import Pieces

Fields = dict[str, Any]
Text = bytes | memoryview
_FIRST = ("spellspoor", "state", "rulings")  # A list of saves reads no more than these.


class Documents(MutableMapping[str, Fields]):
    """One table. A document stays as its line of the file until TinyDB asks for it."""

    def __init__(self, text: Text = b"{}") -> None:
        self._text = text  # The whole table, unless it has changed since it was last written.
        self._lines: dict[str, bytes] | None = None
        self._handed_out: dict[str, Fields] = {}  # TinyDB updates these in place.

    def __getitem__(self, key: str) -> Fields:
        if key not in self._handed_out:
            line, self._text = self.lines()[key], b""
            self._handed_out[key] = msgspec.json.decode(line[line.index(b":") + 1 : -1])
        return self._handed_out[key]

    def __setitem__(self, key: str, fields: Fields) -> None:
        self.lines()[key] = _line(key, fields)
        self._handed_out.pop(key, None)
        self._text = b""

    def __delitem__(self, key: str) -> None:
        del self.lines()[key]
        self._handed_out.pop(key, None)
        self._text = b""

    def __contains__(self, key: object) -> bool:
        return key in self.lines()

    def __iter__(self) -> Iterator[str]:
        return iter(self.lines())

    def __len__(self) -> int:
        return len(self.lines())

    def lines(self) -> dict[str, bytes]:
        if self._lines is None:
            self._lines = dict(self._each_line())
        return self._lines

    def _each_line(self) -> Iterator[tuple[str, bytes]]:
        documents = msgspec.json.decode(self.text(), type=dict[str, Raw])
        return ((key, b'"%b":%b,' % (key.encode(), each)) for key, each in documents.items())

    def written(self) -> Text:
        """The table as the file has it, with one document to a line."""
        if self._text[:3] != b'{\n"':
            lines = self.lines()
            while self._handed_out:
                key, fields = self._handed_out.popitem()
                lines[key] = _line(key, fields)
            written = [b"{", *lines.values(), b"}"]
            written[-2] = written[-2].removesuffix(b",")
            self._text = b"\n".join(written)
        self._text = bytes(self._text)  # A view would keep all of the file that was first read.
        return self._text

    def is_same_as(self, other: "Documents") -> bool:
        ours, theirs = self.text(), other.text()
        return len(ours) == len(theirs) and bytes(ours).startswith(theirs)  # == is slow on views.

    def unlike(self, other: "Documents") -> tuple["Documents", list[int]]:
        """Those that the other lacks or has otherwise, and the ids that only the other has."""
        gone, lines = dict(other.lines()), []
        for key, line in self._each_line():
            if gone.pop(key, None) != line:
                lines.append(line)
        return Documents(b"{%b}" % b"".join(lines)[:-1]), list(map(int, gone))

    def records(self, kind: Any) -> dict[int, Any]:
        """All of them, decoded straight into records of this kind."""
        table_type: Any = GenericAlias(dict, (int, kind))
        records: dict[int, Any] = msgspec.json.decode(self.text(), type=table_type)
        return records

    def text(self) -> Text:
        return self._text or self.written()


def _line(key: str, fields: Fields) -> bytes:
    return b'"%b":%b,' % (key.encode(), msgspec.json.encode(fields))


class SaveStorage(Storage):
    """A TinyDB file with one document to a line, so that it can be read, edited and compared."""

    def __init__(self, data: bytes) -> None:
        self.pieces: Pieces = [data]
        self.write_file: Callable[[Pieces], None] = lambda data: None

    def read(self) -> dict[str, Any] | None:
        if not (data := b"".join(self.pieces)):
            return None
        tables = msgspec.json.decode(data, type=dict[str, Raw])
        return {name: Documents(memoryview(text)) for name, text in tables.items()}

    def write(self, data: dict[str, Any]) -> None:
        pieces: list[Text] = []
        for name, table in sorted(data.items(), key=lambda each: each[0] not in _FIRST):
            if not isinstance(table, Documents):
                table = Documents(msgspec.json.encode(table))
            heading = b"%b\n%b:" % (b"," if pieces else b"{", msgspec.json.encode(name))
            pieces += heading, table.written()
        pieces.append(b"\n}\n")
        self.write_file(pieces)
        self.pieces = pieces


class _ByNumber(MutableMapping[int, Fields]):
    """A table with numbers for ids, as TinyDB's operations expect."""

    def __init__(self, table: Documents) -> None:
        self._table = table

    def __getitem__(self, key: int) -> Fields:
        return self._table[str(key)]

    def __setitem__(self, key: int, fields: Fields) -> None:
        self._table[str(key)] = fields

    def __delitem__(self, key: int) -> None:
        del self._table[str(key)]

    def __contains__(self, key: object) -> bool:
        return str(key) in self._table

    def __iter__(self) -> Iterator[int]:
        return map(int, self._table)

    def __len__(self) -> int:
        return len(self._table)


class _Table(Table):
    """TinyDB copies a whole table twice for each operation. This changes it where it is."""

    def _update_table(self, updater: Callable[[Any], None]) -> None:
        tables: dict[str, Any] = self.storage.read() or {}
        updater(_ByNumber(tables.setdefault(self.name, Documents())))
        self.storage.write(tables)
        self.clear_cache()


class Database(TinyDB):
    """Changes gather in TinyDB's cache until `flush`, so a command is written in one step."""

    table_class = _Table

    def __init__(self, data: bytes = b"") -> None:
        self._cache: Any = CachingMiddleware(SaveStorage)  # type: ignore[no-untyped-call]
        super().__init__(data, storage=self._cache)

    def documents(self, name: str) -> Documents:
        found: Documents = (self._cache.read() or {}).get(name, Documents())
        return found

    def stage(self, changes: Mapping[str, Mapping[int, object]]) -> None:
        """Put in each record, or remove the document where the record is None."""
        for name, records in changes.items():
            table = self.table(name)
            table.remove(doc_ids=records)
            table.insert_multiple(
                Document(_fields(record), key)
                for key, record in records.items()
                if record is not None
            )

    def stage_tables(self, tables: Mapping[str, Mapping[int, object]]) -> None:
        """Put these in the place of whole tables."""
        whole = {name: Documents(msgspec.json.encode(table)) for name, table in tables.items()}
        self._cache.write((self._cache.read() or {}) | whole)
        for name in tables:
            self.table(name).clear_cache()

    def flush(self, write_file: Callable[[Pieces], None] = lambda data: None) -> Pieces:
        """Hand the file's new content to `write_file`. If that fails, the changes stay staged."""
        storage: SaveStorage = self._cache.storage
        storage.write_file = write_file
        self._cache.flush()
        return storage.pieces


def _fields(record: object) -> Fields:
    return msgspec.json.decode(msgspec.json.encode(record), type=dict[str, Raw])
