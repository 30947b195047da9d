"""Checkpoints: whole copies of a save, each in a file of its own."""

import re
import time
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from threading import Thread

import msgspec
from msgspec import Struct

from tui.calendars import date_at
from tui.errors import DamagedSave, Refusal
from tui.rules.records import Choice
from tui.rulings import Rulings
from tui.save_reading import Pieces, size_of
from tui.store import checkpoint_files as files
from tui.store.atomic import PRIVATE_FOLDER, clear_litter, write_atomically
from tui.store.folder import modified, safe_name, side_folder
from tui.store.format import Contents
from tui.text import did_you_mean, fold

# How many of each automatic kind are kept. Other checkpoints are never pruned.
KEPT = {
    "quick": 5,
    "opened": 10,
    "closed": 3,
    "script": 5,
    "before-load": 5,
    "replaced": 5,
    "last-good": 3,
    "before-edit": 3,
    "taken-back": 5,
    "undone": 5,
}
# The automatic ones together take no more than this many saves' room, or the least room if more.
ROOM_IN_SAVES, LEAST_ROOM = 5, 2 * 2**20
# Only these are pruned to make room. Undo takes a load back too.
_ROUTINE = ("opened", "closed", "script", "before-edit", "before-load")
_AUTOMATIC = re.compile(rf"({'|'.join(KEPT)})-([0-9]+)")
_ORIGINAL = re.compile(r"(format-[0-9]+|before-trim)(-[0-9]+)?")
_START_BYTES = 8192


class SaveSummary(Struct, frozen=True):
    """A save or checkpoint as lists show it."""

    name: str
    real_time: str
    game_time: str
    scene: str

    def __str__(self) -> str:
        return f"{self.name:16} {self.real_time}  {self.game_time}  {self.scene}".rstrip()


class _When(Struct):
    """Only what a summary needs of the state, so that a save of any format can be read."""

    clock: int = 0
    scene: str = ""
    dates: tuple[tuple[int, int], ...] = ()


class _Start(Struct):
    """The tables that Spellspoor writes first."""

    state: dict[int, _When]
    rulings: dict[int, Choice] = {}


def summary_of(path: Path) -> SaveSummary:
    is_checkpoint = path.parent.name == "checkpoints"
    made = files.times_made(path.parent).get(path) if is_checkpoint else None
    return _summary(path, files.name_of(path) if made else path.stem, made or modified(path))


def _summary(path: Path, name: str, made: float) -> SaveSummary:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(made))
    try:
        start, found, _ = files.read(path, _START_BYTES).partition(b',\n"entries":{')
        # Another program may have laid the file out otherwise.
        tables = msgspec.json.decode(start + b"}" if found else files.read(path), type=_Start)
        state, ruled = tables.state[1], {each.name: each.value for each in tables.rulings.values()}
        date = Rulings(ruled).calendar.moment(date_at(state.dates, state.clock))
    except (Refusal, KeyError, msgspec.MsgspecError, UnicodeError, RecursionError):
        return SaveSummary(name, when, "unreadable", "")
    return SaveSummary(name, when, date, state.scene)


class Checkpoints:
    def __init__(self, save: Path) -> None:
        self._save = save
        self._folder = side_folder(save, make=False) / "checkpoints"
        self._shrinking: Thread | None = None

    def newest_first(self) -> list[Path]:
        return list(reversed(files.times_made(self._folder)))

    def summaries(self) -> list[SaveSummary]:
        """Newest first."""
        made = reversed(files.times_made(self._folder).items())
        return [_summary(path, files.name_of(path), when) for path, when in made]

    def keep(self, kind: str, data: Pieces) -> str:
        """Make an automatic checkpoint, unless the last of its kind is the same."""
        earlier = self._of_kind(kind)
        if earlier and files.holds(earlier[-1], data):
            files.note_made(earlier[-1])
            return earlier[-1].stem
        name = f"{kind}-{_serial(earlier[-1]) + 1 if earlier else 1}"
        self._write(files.path_for(self._folder, name), data)
        for old in earlier[: max(0, len(earlier) + 1 - KEPT[kind])]:
            files.delete(old)
        self._make_room(_room_for(size_of(data)))
        return name

    def keep_named(self, name: str, data: Pieces) -> str:
        """Gives the name under which any checkpoint that it replaces is kept."""
        name = safe_name(name, "checkpoint")
        if _AUTOMATIC.fullmatch(fold(name)) or _ORIGINAL.fullmatch(fold(name)):
            raise Refusal(f"Names like {name} are for automatic checkpoints. Choose another.")
        old = self._named(name)
        kept = self.keep("replaced", [old.read_bytes()]) if old and old.exists() else ""
        self._write(old or files.path_for(self._folder, name), data)
        return kept

    def keep_original(self, name: str, data: Pieces) -> str:
        """Keep a save that is about to be rewritten for good. It is never pruned or replaced."""
        for number in count(1):
            path = files.path_for(self._folder, name if number == 1 else f"{name}-{number}")
            if not path.exists():
                self._write(path, data)
            if files.holds(path, data):
                break
        return path.stem

    def find(self, name: str | None) -> Path:
        if name and (found := self._named(safe_name(name, "checkpoint"))):
            return found
        if name and fold(name) not in KEPT:
            hint = did_you_mean(name, map(files.name_of, self.newest_first()))
            raise Refusal(f"There is no checkpoint '{name}'.{hint or ' Try: list checkpoints'}")
        kind = fold(name or "quick")
        if not (of_kind := self._of_kind(kind)):
            raise Refusal(f"There is no {kind} checkpoint yet. Try: list checkpoints")
        return of_kind[-1]

    def read(self, name: str | None, like: Contents | None = None) -> tuple[str, Contents]:
        """The checkpoint's full name, and what it holds."""
        path = self.find(name)
        try:
            return files.name_of(path), Contents(files.read(path), like)
        except DamagedSave as fault:
            raise Refusal(f"Checkpoint {files.name_of(path)} cannot be loaded: {fault}.") from None

    def newest_good(self) -> SaveSummary | None:
        for path in self.newest_first():
            with suppress(DamagedSave):
                Contents(files.read(path))
                return summary_of(path)
        return None

    def expect_one(self) -> None:
        """Start any compressing that one more checkpoint will call for, to be done the sooner."""
        size = files.size(self._save)
        self._make_room(_room_for(size) - size, may_prune=False)

    def wait(self) -> None:
        """Until any compressing is done. The process does not end before then either."""
        if self._shrinking:
            self._shrinking.join()

    def _make_room(self, room: int, may_prune: bool = True) -> None:
        automatic = [p for p in files.times_made(self._folder) if _AUTOMATIC.fullmatch(p.stem)]
        if sum(map(files.size, automatic)) > room:
            # zlib lets other threads run, so play goes on meanwhile.
            work = partial(self._shrink, automatic, room, may_prune, self._shrinking)
            self._shrinking = Thread(target=work)
            self._shrinking.start()

    def _shrink(
        self, oldest_first: list[Path], room: int, may_prune: bool, earlier_run: Thread | None
    ) -> None:
        def is_over() -> bool:
            return sum(map(files.size, oldest_first)) > room

        if earlier_run:
            earlier_run.join()
        clear_litter(self._folder)
        routine = [self._of_kind(kind) for kind in _ROUTINE]
        for path in oldest_first:
            if is_over():
                # Routine ones come often, so are packed quickly. The rest must fit, so tightly.
                level = 1 if any(path in of_kind for of_kind in routine) else 6
                with suppress(OSError):  # The disk is full, or another login got there first.
                    files.compress(path, level)
        for path in oldest_first if may_prune else ():
            if any(path in of_kind[:-1] for of_kind in routine) and is_over():
                with suppress(OSError):
                    files.delete(path)

    def _named(self, name: str) -> Path | None:
        paths = files.paths_in(self._folder)
        return next((p for p in paths if fold(name) in map(fold, (files.name_of(p), p.stem))), None)

    def _of_kind(self, kind: str) -> list[Path]:
        named = ((_AUTOMATIC.fullmatch(path.stem), path) for path in files.paths_in(self._folder))
        return sorted((path for match, path in named if match and match[1] == kind), key=_serial)

    def _write(self, path: Path, data: Pieces) -> None:
        side_folder(self._save)
        self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        write_atomically(path, data)
        files.note_made(path)


def _room_for(save_size: int) -> int:
    return max(LEAST_ROOM, ROOM_IN_SAVES * save_size)


def _serial(path: Path) -> int:
    match = _AUTOMATIC.fullmatch(path.stem)
    return int(match[2]) if match else 0
