"""What the screen was showing, so that a new login comes back to it."""

from contextlib import suppress
from pathlib import Path

import msgspec

from tui.store.atomic import write_atomically
from tui.store.folder import modified, side_folder

RowKey = int | tuple[str | int, ...] | None


class Resume(msgspec.Struct, frozen=True):
    pane: str = "Roster"
    rows: dict[str, RowKey] = {}
    marked: int | None = None
    line: str | None = None  # None while the command line is closed.
    cursor: int = 0
    keeps_keys: bool = True  # Whether the line was begun with `:`.
    history: tuple[str, ...] = ()
    covered: bool = False
    sharing: bool = False  # The players' page was on. It is never opened again unasked.


def read_resume(save: Path) -> Resume:
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        return msgspec.json.decode(_path(save).read_bytes(), type=Resume)
    return Resume()


def write_resume(save: Path, resume: Resume) -> None:
    with suppress(OSError, UnicodeError):
        side_folder(save)
        write_atomically(_path(save), msgspec.json.encode(resume), sync=False)


def last_played(save: Path) -> float:
    return max(modified(save), modified(_path(save)))


def _path(save: Path) -> Path:
    return side_folder(save, make=False) / "screen"
