"""Checkpoints: whole copies of a save, each in a file of its own."""

import re
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from tui import units
from tui.errors import DamagedSave, Refusal
from tui.save_reading import read_save
from tui.store.atomic import PRIVATE_FOLDER, write_atomically
from tui.store.folder import modified, safe_name, side_folder
from tui.store.format import decode, glance
from tui.text import did_you_mean, fold

# How many of each automatic kind are kept. Named checkpoints are never pruned.
KEPT = {
    "quick": 5,
    "opened": 10,
    "closed": 3,
    "script": 5,
    "before-load": 5,
    "replaced": 5,
    "last-good": 3,
}
_AUTOMATIC = re.compile(rf"({'|'.join(KEPT)})-([0-9]+)")


class SaveSummary(Struct, frozen=True):
    """A save or checkpoint as lists show it."""

    name: str
    real_time: str
    game_time: str
    scene: str

    def __str__(self) -> str:
        return f"{self.name:16} {self.real_time}  {self.game_time}  {self.scene}".rstrip()


def summary_of(path: Path) -> SaveSummary:
    state = None
    with suppress(DamagedSave):
        state = glance(read_save(path))
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(modified(path)))
    if state is None:
        return SaveSummary(path.stem, when, "unreadable", "")
    return SaveSummary(path.stem, when, units.moment(state.clock), state.scene)


class Checkpoints:
    def __init__(self, save: Path) -> None:
        self._save = save
        self._folder = side_folder(save, make=False) / "checkpoints"

    def newest_first(self) -> list[Path]:
        paths = self._folder.glob("*.json")
        return sorted(paths, key=lambda path: (modified(path), _serial(path)), reverse=True)

    def keep(self, kind: str, data: bytes) -> str:
        """Make an automatic checkpoint, unless the last of its kind is the same."""
        earlier = self._of_kind(kind)
        with suppress(OSError):
            if earlier and earlier[-1].read_bytes() == data:
                earlier[-1].touch()
                return earlier[-1].stem
        name = f"{kind}-{_serial(earlier[-1]) + 1 if earlier else 1}"
        self._write(name, data)
        for old in earlier[: max(0, len(earlier) + 1 - KEPT[kind])]:
            old.unlink(missing_ok=True)
        return name

    def keep_named(self, name: str, data: bytes) -> str:
        """Gives the name under which any checkpoint that it replaces is kept."""
        name = safe_name(name, "checkpoint")
        if _AUTOMATIC.fullmatch(fold(name)):
            raise Refusal(f"Names like {name} are for automatic checkpoints. Choose another.")
        old = self._named(name)
        kept = self.keep("replaced", old.read_bytes()) if old else ""
        self._write(old.stem if old else name, data)
        return kept

    def find(self, name: str | None) -> Path:
        if name and (found := self._named(safe_name(name, "checkpoint"))):
            return found
        if name and fold(name) not in KEPT:
            hint = did_you_mean(name, (path.stem for path in self.newest_first()))
            raise Refusal(f"There is no checkpoint '{name}'.{hint or ' Try: list checkpoints'}")
        kind = fold(name or "quick")
        if not (of_kind := self._of_kind(kind)):
            raise Refusal(f"There is no {kind} checkpoint yet. Try: list checkpoints")
        return of_kind[-1]

    def newest_good(self) -> Path | None:
        for path in self.newest_first():
            with suppress(DamagedSave):
                decode(read_save(path))
                return path
        return None

    def _named(self, name: str) -> Path | None:
        return next((p for p in self._folder.glob("*.json") if fold(p.stem) == fold(name)), None)

    def _of_kind(self, kind: str) -> list[Path]:
        named = ((_AUTOMATIC.fullmatch(path.stem), path) for path in self._folder.glob("*.json"))
        return sorted((path for match, path in named if match and match[1] == kind), key=_serial)

    def _write(self, name: str, data: bytes) -> None:
        side_folder(self._save)
        self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        write_atomically(self._folder / f"{name}.json", data)


def _serial(path: Path) -> int:
    match = _AUTOMATIC.fullmatch(path.stem)
    return int(match[2]) if match else 0
