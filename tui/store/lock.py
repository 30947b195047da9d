"""One writer at a time. The lock is held for one command, and dies with its process."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tui.errors import Refusal
from tui.store.atomic import PRIVATE_FILE

_PATIENCE = 3.0  # Seconds for which one holder may keep us waiting.


@contextmanager
def locked(path: Path) -> Iterator[None]:
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, PRIVATE_FILE)
    try:
        _acquire(descriptor)
        os.pwrite(descriptor, f"{os.getpid():<10}{time.monotonic_ns():<22}".encode(), 0)
        yield
    finally:
        os.close(descriptor)


def _acquire(descriptor: int) -> None:
    holder, deadline = None, 0.0
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            # A busy script takes the lock afresh for each line; only a stuck holder stays the same.
            if (seen := os.pread(descriptor, 32, 0)) != holder:
                holder, deadline = seen, time.monotonic() + _PATIENCE
            elif time.monotonic() > deadline:
                pid = seen[:10].decode(errors="replace").strip()
                raise Refusal(
                    f"Another Spellspoor (process {pid or 'unknown'}) holds this campaign's lock "
                    "and seems to be stopped. Resume or end it, then try again."
                ) from None
            time.sleep(0.001)
        else:
            return
