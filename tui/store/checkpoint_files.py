"""A checkpoint on the disk. Its path ends in .json, even once the file has been compressed."""

import os
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tui import limits, save_reading
from tui.errors import DamagedSave
from tui.store.atomic import PRIVATE_FILE, write_atomically
from tui.store.folder import modified

# Memory sticks and shared drives refuse these in a file's name.
_ESCAPES = {character: f"%{ord(character):02X}" for character in '"*:<>?|'}
_GZIP, _BLOCK = zlib.MAX_WBITS + 16, 2**18
_ORDER = "order.txt"
_ORDER_BYTES = 16_000  # Past this, the lines of pruned checkpoints are cleared out.


def path_for(folder: Path, name: str) -> Path:
    stem = name.translate(str.maketrans(_ESCAPES))
    limits.within(len(stem.encode()), 2 * limits.NAME_LENGTH, "bytes in a file name")
    return folder / f"{stem}.json"


def name_of(path: Path) -> str:
    name = path.stem
    for character, escape in _ESCAPES.items():
        name = name.replace(escape, character)
    return name


def paths_in(folder: Path) -> set[Path]:
    return {*folder.glob("*.json"), *(path.with_suffix("") for path in folder.glob("*.json.gz"))}


def read(path: Path, most: int = limits.SAVE_BYTES) -> bytes:
    """The `most` first bytes of a save or a checkpoint."""
    try:
        return save_reading.read_save(path, most)
    except DamagedSave:
        if path.exists() or not _compressed(path).exists():
            raise
    import gzip

    try:
        with gzip.open(_compressed(path)) as file:
            return file.read(most)
    except (OSError, EOFError, zlib.error):
        raise DamagedSave("it cannot be unpacked") from None


def holds(path: Path, pieces: save_reading.Pieces) -> bool:
    if path.exists():
        return save_reading.holds(path, pieces)
    with suppress(DamagedSave):
        # The start has the revision, so it nearly always tells two states apart.
        start = b"".join(piece[:200] for piece in pieces)[:200]
        return read(path, 200) == start and read(path) == b"".join(pieces)
    return False


def size(path: Path) -> int:
    for file in (path, _compressed(path)):
        with suppress(OSError):
            return file.stat().st_size
    return 0


def compress(path: Path, level: int) -> None:
    if path.exists():
        was = path.stat()
        write_atomically(_compressed(path), _gzipped(path, level))
        os.utime(_compressed(path), ns=(was.st_atime_ns, was.st_mtime_ns))
        path.unlink()


def _gzipped(path: Path, level: int) -> Iterator[bytes]:
    packer = zlib.compressobj(level, wbits=_GZIP)
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            yield packer.compress(block)
    yield packer.flush()


def delete(path: Path) -> None:
    path.unlink(missing_ok=True)
    _compressed(path).unlink(missing_ok=True)


def note_made(path: Path) -> None:
    """Put a checkpoint last in the folder's order. Copying a folder loses its files' own times."""
    order = path.with_name(_ORDER)
    descriptor = os.open(order, os.O_WRONLY | os.O_CREAT | os.O_APPEND, PRIVATE_FILE)
    with os.fdopen(descriptor, "ab") as file:
        file.write(_order_line(path, time.time()))
    if size(order) > _ORDER_BYTES:
        lines = (_order_line(*made) for made in times_made(path.parent).items())
        write_atomically(order, b"".join(lines))


def times_made(folder: Path) -> dict[Path, float]:
    """When each checkpoint was made, oldest first. Any that were never noted count as oldest."""
    noted: dict[Path, float] = {}
    with suppress(OSError):
        for when, name in re.findall(rb"(?m)^(\d{1,11}) (.+)$", (folder / _ORDER).read_bytes()):
            path = folder / os.fsdecode(name)
            noted.pop(path, None)
            noted[path] = int(when)
    paths = paths_in(folder)
    others = {path: modified(path) or modified(_compressed(path)) for path in paths - noted.keys()}
    oldest_first = sorted(others, key=lambda path: (others[path], len(path.name), path.name))
    return {p: others[p] for p in oldest_first} | {p: t for p, t in noted.items() if p in paths}


def _order_line(path: Path, when: float) -> bytes:
    return b"%d %b\n" % (when, os.fsencode(path.name))


def _compressed(path: Path) -> Path:
    return path.with_name(f"{path.name}.gz")
