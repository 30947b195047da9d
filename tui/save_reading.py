"""Reading a save's bytes, and noticing that they have changed."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tui import limits
from tui.errors import DamagedSave, cause

Stamp = tuple[int, ...]
Pieces = Sequence[bytes | memoryview]  # A file's content. A large one is slow to join.
_BLOCK = 1 << 16


def stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return ()
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def holds(path: Path, pieces: Pieces) -> bool:
    """Whether the file is these, one after another. It is never all in memory at once."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size == size_of(pieces):
            with path.open("rb", buffering=_BLOCK) as file:
                views = (memoryview(piece) for piece in pieces)
                blocks = (v[at : at + _BLOCK] for v in views for at in range(0, len(v), _BLOCK))
                return all(file.read(len(block)).startswith(block) for block in blocks)
    return False


def size_of(pieces: Pieces) -> int:
    return sum(map(len, pieces))


def read_again(path: Path, known: bytes) -> bytes:
    """As `read_save`, but gives `known` itself if the file holds that, which spares a copy."""
    return known if known and holds(path, [known]) else read_save(path)


def read_save(path: Path, most: int = limits.SAVE_BYTES) -> bytes:
    try:
        if (size := path.stat().st_size) > limits.SAVE_BYTES:
            raise DamagedSave(f"it is past the limit of {limits.SAVE_BYTES >> 20} MB")
        if not path.is_file():
            raise DamagedSave("it is not a file")
        with path.open("rb") as file:
            # Some editors add a byte-order mark to what they save.
            return file.read(most if most < size else -1).removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise DamagedSave(f"it cannot be read ({cause(error)})") from None
