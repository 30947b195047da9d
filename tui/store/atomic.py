"""Writing a file so that it is either all old or all new, whenever the process dies."""

import os
from pathlib import Path

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700


def write_atomically(
    path: Path, data: bytes, temp: Path | None = None, mode: int = PRIVATE_FILE, sync: bool = True
) -> None:
    """A caller that holds a lock can name a fixed `temp`, so that crashes leave no litter."""
    temp = temp or path.with_name(f".spellspoor-{os.getpid()}.tmp")
    try:
        temp.unlink(missing_ok=True)
        with os.fdopen(os.open(temp, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        temp.replace(path)
    except OSError:
        if temp.exists():
            temp.unlink()
        raise
    if sync:
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
