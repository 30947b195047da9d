"""Copying from the last export what a new one would only word again, such as the old log."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from io import BytesIO
from pathlib import Path
from typing import Annotated, BinaryIO
from zlib import crc32

import msgspec
from msgspec import Meta, Struct

from tui.lazy import Reusable
from tui.store.atomic import write_atomically

_Bytes = Annotated[int, Meta(ge=0, lt=2**31)]


class _Index(Struct):
    export: bytes = b""  # Its path.
    # By key: the start, the length and a checksum.
    texts: dict[str, tuple[_Bytes, _Bytes, int | None]] = {}


class ReusedTexts:
    def __init__(self, side_folder: Path) -> None:
        self._path, self._last, self._new = side_folder / "last-export.json", _Index(), _Index()
        with suppress(OSError, msgspec.MsgspecError, UnicodeError):
            self._last = msgspec.json.decode(self._path.read_bytes(), type=_Index)

    def encoded(self, pieces: Iterable[str | Reusable]) -> Iterator[bytes]:
        with ExitStack() as closing:
            last: BinaryIO = BytesIO()
            with suppress(OSError, ValueError):
                if (export := Path(os.fsdecode(self._last.export))).is_file():
                    last = closing.enter_context(export.open("rb", buffering=0))
            start = 0
            for piece in pieces:
                data = piece.encode() if isinstance(piece, str) else self._text(piece, last, start)
                start += len(data)
                yield data

    def written_to(self, export: Path) -> None:
        if self._new.texts:
            self._new.export = bytes(export)
            write_atomically(self._path, msgspec.json.encode(self._new), sync=False)

    def _text(self, piece: Reusable, last: BinaryIO, start: int) -> bytes:
        was_at, length, checksum = self._last.texts.get(piece.key, (0, 0, None))
        last.seek(was_at)
        if crc32(data := last.read(length)) != checksum:  # The GM may have edited it since.
            checksum = crc32(data := piece.make().encode())
        self._new.texts[piece.key] = start, len(data), checksum
        return data
