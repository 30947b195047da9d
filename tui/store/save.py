"""One campaign's file: what it holds now, and the only way to change it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tui import bundled, limits
from tui.errors import DamagedSave, Refusal, cause
from tui.rules.campaign import TABLES, Campaign, Changes, new_campaign
from tui.save_reading import Stamp, read_save, stamp
from tui.store import folder
from tui.store.atomic import write_atomically
from tui.store.checkpoints import Checkpoints
from tui.store.format import FORMAT, HEADER, JOURNAL, decode, raw_tables
from tui.store.journal import Journal, StepChanges
from tui.store.lock import locked
from tui.store.storage import Database


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.checkpoints = Checkpoints(path)
        self.campaign = new_campaign()
        self.journal: Journal = {}
        self.data = b""  # The last good content.
        self._database: Database | None = None
        self._stamp: Stamp | None = None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock, and turn any trouble with the disk into a refusal."""
        try:
            with locked(folder.side_folder(self.path) / "lock"):
                yield
        except OSError as error:
            raise Refusal(
                f"Not saved, so nothing has changed: {cause(error)} ({self.path})."
            ) from None

    def create(self) -> None:
        """Start the campaign, unless it is there already."""
        if self.path.exists():
            return
        with self.writing():
            if self.path.exists():
                return
            if folder.is_sample(self.path):
                self._write(bundled.SAMPLE.read_bytes())
            else:
                tables = {name: getattr(new_campaign(), name) for name in TABLES}
                self._write(Database({}).stage({HEADER: {1: {"format": FORMAT}}, **tables}))

    def looks_changed(self) -> bool:
        return stamp(self.path) != self._stamp

    def refresh(self) -> None:
        """See what is on the disk. Bytes are compared, since a timestamp can miss a change."""
        self._stamp = stamp(self.path)
        try:
            data = read_save(self.path)
            if data != self.data or not data:
                self.campaign, self.journal = decode(data)
                self.data, self._database = data, None
        except DamagedSave as fault:
            if self.data:
                with suppress(OSError):
                    self.checkpoints.keep("last-good", self.data)
            raise DamagedSave(f"{self.path.name} was left untouched: {fault}.") from None

    def database(self) -> Database:
        if self._database is None:
            self._database = Database(raw_tables(self.data))
        return self._database

    def commit(self, campaign: Campaign, changes: Changes, steps: StepChanges) -> None:
        """Call while writing, after a refresh."""
        # If the write fails, what was staged is dropped.
        database, self._database = self.database(), None
        data = database.stage({**changes, JOURNAL: steps})
        if len(data) > limits.SAVE_BYTES:
            raise Refusal(f"The save would pass the limit of {limits.SAVE_BYTES >> 20} MB.")
        if not os.access(self.path, os.W_OK):
            raise Refusal(f"Not saved, so nothing has changed: {self.path} is read-only.")
        self._write(data)
        self.campaign, self.data, self._database = campaign, data, database
        self.journal = {key: step for key, step in (self.journal | steps).items() if step}
        self._stamp = stamp(self.path)

    def restore(self, data: bytes) -> str:
        """Put a checkpoint in the place of a damaged save, which is kept. Call while writing."""
        kept = ""
        if self.path.exists():
            aside = folder.side_folder(self.path) / f"damaged-{time.time_ns()}.json"
            aside.hardlink_to(self.path)
            kept = f" The damaged file is kept as {aside}"
        self._write(data)
        self.refresh()
        return kept

    def _write(self, data: bytes) -> None:
        write_atomically(self.path, data, temp=folder.side_folder(self.path) / "next.tmp")
