"""One campaign's file: what it holds now, and the only way to change it."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tui import bundled, limits
from tui.errors import DamagedSave, Refusal, cause
from tui.rules.campaign import TABLES, Campaign, Changes, difference, new_campaign
from tui.save_reading import Pieces, Stamp, holds, read_again, size_of, stamp
from tui.store import folder
from tui.store.atomic import freed_afterwards, write_atomically
from tui.store.checkpoints import Checkpoints
from tui.store.format import JOURNAL, Contents, NewerSave, new_save
from tui.store.journal import Journal, StepChanges, farthest_first, size
from tui.store.last_played import LastPlayed
from tui.store.lock import locked
from tui.store.outside_changes import keep_replaced
from tui.store.storage import Database
from tui.text import quoted

_JUST_CHANGED = "Not saved, as another program has just changed the file. Try again."


class _TooLarge(Exception):
    def __init__(self, excess: int) -> None:
        self.excess = excess


class SaveFile:
    def __init__(self, path: Path, checkpoint_first: str = "") -> None:
        """`checkpoint_first` is the kind of checkpoint to make before the first change."""
        self.path = path
        self.checkpoints = Checkpoints(path)
        self.notice = ""  # Set when a change from outside has taken back commands.
        self.checkpoint_first = checkpoint_first
        # It is given each new campaign while the drive is at work. That save may still fail.
        self.while_saving: Callable[[Campaign], None] | None = None
        if checkpoint_first:
            self.checkpoints.expect_one()
        self._contents: Contents | None = None  # The last that were good.
        self._last_played = LastPlayed(path)
        self._unkept: list[Contents] = []  # Replaced from outside, and not yet in a checkpoint.
        self._stamp: Stamp | None = None
        self._last_played_stamp: Stamp | None = None
        self._has_lock = False

    @property
    def campaign(self) -> Campaign:
        return self._contents.campaign if self._contents else new_campaign()

    @property
    def journal(self) -> Journal:
        return self._contents.journal if self._contents else {}

    @property
    def pieces(self) -> Pieces:
        return self._contents.pieces if self._contents else ()

    @property
    def data(self) -> bytes:
        return b"".join(self.pieces)

    def read_checkpoint(self, name: str | None) -> tuple[str, Contents]:
        return self.checkpoints.read(name, like=self._contents)

    def database(self) -> Database:
        """For queries. Changes go through `commit`."""
        return self._contents.database if self._contents else Database()

    def prepare(self) -> None:
        """Do now what the first command would otherwise have to."""
        for name in {*TABLES, JOURNAL} - {"old_log"}:
            self.database().documents(name).lines()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock, and turn any trouble with the disk into a refusal."""
        if self._has_lock:
            yield
            return
        try:
            with locked(folder.side_folder(self.path) / "lock"):
                self._has_lock = True
                yield
        except OSError as error:
            where = error.filename or self.path
            raise Refusal(f"Not saved, so nothing has changed: {cause(error)} ({where}).") from None
        finally:
            self._has_lock = False

    def is_known(self) -> bool:
        """Whether the campaign is there, or was and can be recovered."""
        return self.path.exists() or bool(
            self._last_played.path.exists() or self.checkpoints.newest_first()
        )

    def create(self) -> None:
        """Start the campaign, unless it is known already."""
        if self.is_known():
            return
        with self.writing():
            if not self.is_known():
                is_sample = folder.is_sample(self.path)
                self._write([bundled.SAMPLE.read_bytes() if is_sample else new_save()], None)

    def looks_changed(self) -> bool:
        return stamp(self.path) != self._stamp

    def refresh(self) -> None:
        """See what is on the disk. Bytes are compared, since a timestamp can miss a change."""
        try:
            self._read()
        except NewerSave as fault:
            raise NewerSave(f"{self.path.name} was left untouched: {fault}.") from None
        except DamagedSave as fault:
            with suppress(OSError):
                if latest := self._latest_played(self._last_played.read()):
                    self._contents = latest
                    self.checkpoints.keep("last-good", latest.pieces)
            if not self.path.exists():
                raise DamagedSave(
                    f"{self.path.name} is missing. To start it afresh, "
                    f"delete {folder.side_folder(self.path, make=False)} as well."
                ) from None
            raise DamagedSave(f"{self.path.name} was left untouched: {fault}.") from None

    def commit(self, campaign: Campaign, changes: Changes, steps: StepChanges) -> None:
        """Call while writing, after a refresh."""
        assert self._contents
        if not os.access(self.path, os.W_OK):
            raise Refusal(f"Not saved, so nothing has changed: {self.path} is read-only.")
        if self.looks_changed() and read_again(self.path, self.data) != self.data:
            raise Refusal(_JUST_CHANGED)
        self._keep_unkept()
        if self.checkpoint_first:
            with suppress(OSError):  # A disk too full for it may still have room for the save.
                self.checkpoints.keep(self.checkpoint_first, self.pieces)
            self.checkpoint_first = ""
        self._write_changed(self._contents, campaign, changes, steps)

    def restore(self, checkpoint: Contents, campaign: Campaign) -> Path | None:
        """Replace a damaged save with `campaign` and the checkpoint's undo history.

        Call while writing. Gives the path at which the damaged file is kept.
        """
        aside = None
        if self.path.exists():
            aside = folder.side_folder(self.path) / f"damaged-{time.time_ns()}.json"
            self.path.rename(aside)
        try:
            self._write_changed(checkpoint, campaign, difference(checkpoint.campaign, campaign), {})
        except (OSError, Refusal):
            if aside:
                aside.rename(self.path)
            raise
        return aside

    def _read(self) -> None:
        self._stamp, played_stamp = stamp(self.path), stamp(self._last_played.path)
        known = self._contents
        # Another login may have played on before the file was put back to what this one knows.
        if known and played_stamp == self._last_played_stamp and holds(self.path, known.pieces):
            return None
        known_data = self.data
        data = read_again(self.path, known_data)
        is_same = known is not None and data == known_data
        if is_same and played_stamp == self._last_played_stamp:
            return None  # An editor has only added a byte-order mark.
        played = self._last_played.read(data)
        is_unexplained = played != data and bool(played or (known and not is_same))
        if is_unexplained and not self._has_lock:
            # Perhaps another login is in the middle of a command. Under the lock that is certain.
            try:
                with self.writing():
                    return self._read()
            except DamagedSave:
                raise
            except Refusal:
                played_stamp = (0,)  # No lock is to be had, so look again next time.
        new = known if known and is_same else Contents(data, like=known)
        latest = self._latest_played(played) if played != data else new
        # The copy may be missing, or have been replaced along with the save.
        if known and latest and known.header.revision >= latest.header.revision:
            self._note_replaced(known, data)
        if latest:
            self._note_replaced(latest, data)
        self._contents, self._last_played_stamp = new, played_stamp
        with suppress(OSError):
            if self._has_lock or not is_unexplained:
                self._keep_unkept()
            if self._has_lock and is_unexplained:
                self._last_played.replace(data)
        return None

    def _latest_played(self, played: bytes) -> Contents | None:
        known = self._contents
        if known and played == known.data:
            return known
        try:
            # Another login may have written it since this one looked.
            return Contents(played, like=known)
        except DamagedSave:
            return known

    def _note_replaced(self, old: Contents, data: bytes) -> None:
        if old.data != data and all(old.data != other.data for other in self._unkept):
            self._unkept.append(old)

    def _keep_unkept(self) -> None:
        while self._unkept and self._contents:
            notice = keep_replaced(self.checkpoints, self._unkept[0], self._contents)
            self.notice = notice or self.notice
            del self._unkept[0]

    def _write_changed(
        self, contents: Contents, campaign: Campaign, changes: Changes, steps: StepChanges
    ) -> None:
        journal = {key: step for key, step in (contents.journal | steps).items() if step}
        try:
            if contents.is_old:
                self.checkpoints.keep_original(f"format-{contents.header.format}", contents.pieces)
            header = contents.stage(campaign, changes, steps)
            data = self._flush(contents.database, journal, campaign)
        except BaseException:
            contents.database = Contents(contents.data).database  # Drop what was staged.
            raise
        contents.pieces, contents.header = data, header
        contents.campaign, contents.journal = campaign, journal
        self._contents = contents

    def _flush(self, database: Database, journal: Journal, campaign: Campaign) -> Pieces:
        """If the save would be too large, steps are shed from `journal` until it is not."""
        while True:
            try:
                return database.flush(lambda data: self._write(data, campaign))
            except _TooLarge as large:
                if not journal:
                    raise Refusal(
                        f"The save would pass the limit of {limits.SAVE_BYTES >> 20} MB, even with "
                        "no undo history. To free room, remove entries, or move the older half of "
                        f"the log to a checkpoint with: spellspoor trim {quoted(str(self.path))}"
                    ) from None
                shed, wanted = [], large.excess
                for step in farthest_first(journal):
                    if wanted > 0:
                        wanted -= size(journal.pop(step.id))
                        shed.append(step.id)
                database.stage({JOURNAL: dict.fromkeys(shed)})

    def _write(self, data: Pieces, campaign: Campaign | None) -> None:
        if (length := size_of(data)) > limits.SAVE_BYTES:
            raise _TooLarge(length - limits.SAVE_BYTES)
        side, replaced = folder.side_folder(self.path), stamp(self.path)

        def meanwhile() -> None:
            write_copy()
            if campaign and self.while_saving:
                self.while_saving(campaign)
            if stamp(self.path) != replaced:
                raise Refusal(_JUST_CHANGED)

        copy = self._last_played
        with freed_afterwards(self.path, copy.path), copy.becoming(data) as write_copy:
            write_atomically(self.path, data, side / "next.tmp", meanwhile=meanwhile)
        self._stamp, self._last_played_stamp = stamp(self.path), stamp(self._last_played.path)
