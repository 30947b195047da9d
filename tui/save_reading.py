"""Reading a save's bytes, and noticing that they have changed."""

from contextlib import suppress
from pathlib import Path

from tui import limits
from tui.errors import DamagedSave, cause

Stamp = tuple[int, ...]
_BLOCK = 1 << 16


def stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return ()
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def read_again(path: Path, known: bytes) -> bytes:
    """As `read_save`, but gives `known` itself if the file holds that, which spares a copy."""
    with suppress(OSError):
        if known and path.is_file():
            with path.open("rb", buffering=0) as file:
                at = 0
                while (block := file.read(_BLOCK)) and known.startswith(block, at):
                    at += len(block)
                if not block and at == len(known):
                    return known
    return read_save(path)


def read_save(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.SAVE_BYTES:
            raise DamagedSave(f"it is past the limit of {limits.SAVE_BYTES >> 20} MB")
        if not path.is_file():
            raise DamagedSave("it is not a file")
        # Some editors add a byte-order mark to what they save.
        return path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise DamagedSave(f"it cannot be read ({cause(error)})") from None
