"""Writing a file so that it is either all old or all new, whenever the process dies."""

import errno
import fcntl
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Thread, get_ident

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
_LONGEST_WRITE = 60  # Seconds.


def write_atomically(
    path: Path,
    data: bytes | Iterable[bytes | memoryview],
    temp: Path | None = None,
    mode: int = PRIVATE_FILE,
    sync: bool = True,
    meanwhile: Callable[[], object] | None = None,
) -> None:
    """A caller that holds a lock can name a fixed `temp`, so that crashes leave no litter.

    `meanwhile` is called while the drive is at work, and before the file is replaced.
    """
    temp = temp or path.with_name(f".spellspoor-{os.getpid()}-{get_ident()}.tmp")
    try:
        temp.unlink(missing_ok=True)
        with os.fdopen(os.open(temp, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            if meanwhile:
                _flush_during(meanwhile, file.fileno())
            elif sync:
                _flush_to_drive(file.fileno())
        temp.replace(path)
    except Exception as error:
        with suppress(OSError):
            temp.unlink()
        if isinstance(error, OSError):
            error.filename = str(path)  # The temporary file's name would mean nothing to the GM.
        raise
    if sync:
        _sync_folder(path.parent)


def clear_litter(folder: Path) -> None:
    """A process that is killed as it writes, as by a dropped link, leaves its temporary file."""
    for temp in folder.glob(".spellspoor-*.tmp"):
        with suppress(OSError):
            if time.time() - temp.stat().st_mtime > _LONGEST_WRITE:
                temp.unlink()


@contextmanager
def freed_afterwards(*paths: Path) -> Iterator[None]:
    """Wrap the replacing of files. Freeing the old ones is slow, and waits while they are open."""
    held = ExitStack()
    # This kind of opening is Linux's own, and a network disk never hears of it.
    for path in paths if (only_its_name := getattr(os, "O_PATH", 0)) else ():
        with suppress(OSError):
            held.callback(os.close, os.open(path, only_its_name))
    try:
        yield
    finally:
        Thread(target=held.close).start()


def _flush_during(work: Callable[[], object], descriptor: int) -> None:
    failures: list[Exception] = []

    def flush() -> None:
        try:
            _flush_to_drive(descriptor)
        except Exception as error:
            failures.append(error)

    flushing = Thread(target=flush)
    flushing.start()
    try:
        work()
    finally:
        flushing.join()
    if failures:
        raise failures[0]


def _flush_to_drive(descriptor: int) -> None:
    # On macOS, fsync stops at the drive's own cache. Network disks there have nothing better.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        _flush_to_drive(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Some disks cannot sync a folder.
            raise
    finally:
        os.close(descriptor)
