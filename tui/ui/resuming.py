"""Keeping the pane, rows, half-typed line and history, for the next login."""

from threading import RLock
from typing import TYPE_CHECKING

from tui.copying import replace
from tui.store import folder
from tui.store.resume import Resume, read_resume, write_resume
from tui.ui.command_line import CommandLine

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor


class Resuming:
    def __init__(self, app: "Spellspoor") -> None:
        self._app = app
        self._writing = RLock()
        self._path = app.session.save.path
        self._noted = self._written = Resume()

    def restore(self) -> None:
        app = self._app
        self._noted = self._written = was = read_resume(self._path)
        app.history, app.covered, app.roster.marked = list(was.history), was.covered, was.marked
        for pane in app.panes:
            pane.table.filter("")
            if not pane.table.select(was.rows.get(pane.title)):
                pane.table.move("home")
        app.activate(next((i for i, pane in enumerate(app.panes) if pane.title == was.pane), 0))
        if was.line is not None and len(app.modes) == 1:
            app.open(
                CommandLine(app, was.line[: was.cursor], was.line[was.cursor :], was.keeps_keys)
            )

    def opened(self) -> None:
        folder.remember_last(self._path)

    def follow_campaign(self) -> None:
        """After `open`, each campaign has its own screen to come back to."""
        if (path := self._app.session.save.path) != self._path:
            write_resume(self._path, replace(self._noted, line=None))
            self._path = path
            self._app.campaign = self._app.session.campaign
            self.opened()
            self.restore()

    def note(self) -> None:
        """Cheap enough for every key. An empty line is not kept, as it would only trap keys."""
        app = self._app
        typing = next((m for m in app.modes if isinstance(m, CommandLine) and m.editor.text), None)
        self._noted = Resume(
            app.pane.title,
            {pane.title: pane.table.selected for pane in app.panes},
            app.roster.marked,
            typing.editor.text if typing else None,
            len(typing.editor.before) if typing else 0,
            typing.keeps_keys if typing else True,
            tuple(app.history),
            app.covered,
        )

    def write(self) -> None:
        """Called on a timer too, since a stale login is never told that its link has gone."""
        with self._writing:  # A hang-up calls this from a thread and from a signal, both at once.
            if (noted := self._noted) != self._written:
                write_resume(self._path, noted)
                self._written = noted
