"""Keeping the process small, and its garbage collector out of the way of a key."""

import gc
import sys
from importlib.util import find_spec

from rich.cells import cached_cell_len

_WIDTHS_KEPT = 1000


def leave_out_openssl() -> None:
    """It takes 4 MB. Most builds of Python have hashes of their own, and then use those."""
    if find_spec("_sha1") and (find_spec("_sha256") or find_spec("_sha2")):
        sys.modules.setdefault("_hashlib", None)  # type: ignore[arg-type]


def keep_for_good() -> None:
    """Call it once much has been loaded. The collector then never looks at that again."""
    gc.freeze()
    gc.set_threshold(20_000)  # Only a long command comes to this.
    gc.enable()


def tidy_up(thoroughly: bool) -> None:
    """Call it after a frame is sent, while that is being read."""
    if cached_cell_len.cache_info().currsize > _WIDTHS_KEPT:
        cached_cell_len.cache_clear()  # It would keep thousands of lines that were drawn once.
    gc.collect(2 if thoroughly else 1)
