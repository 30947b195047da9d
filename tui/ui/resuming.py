"""Keeping the pane, rows, half-typed line and history, for the next login."""

import time
from pathlib import Path
from threading import RLock

from tui.copying import replace
from tui.store import folder
from tui.store.resume import Resume, last_played, read_resume, write_resume

_HOURS_AWAY = 3


class Resuming:
    """Only a login's own keys are noted, so that one left open never overwrites a later one's."""

    def __init__(self, save: Path) -> None:
        self.save = save
        self.found = read_resume(save)
        self.was_long_away = time.time() - last_played(save) > _HOURS_AWAY * 3600
        self._unwritten: Resume | None = None
        self._writing = RLock()

    def note(self, resume: Resume) -> None:
        self._unwritten = resume

    def write(self) -> None:
        """Called on a timer too, since a stale login is never told that its link has gone."""
        with self._writing:  # A hang-up calls this from a thread and from a signal, both at once.
            if (noted := self._unwritten) is not None:
                write_resume(self.save, noted)
                self.found, self._unwritten = noted, None

    def switched_to(self, save: Path) -> "Resuming":
        """The line that opened the other campaign is not one to come back to."""
        self.note(replace(self._unwritten or self.found, line=None))
        self.write()
        folder.remember_last(save)
        return Resuming(save)
