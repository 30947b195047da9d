"""The GM's screen. A key becomes a line, the session saves it, and the panes follow one value."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.geometry import Size
from textual.reactive import var

from tui.commands.declare import Effect, Preview, verb_of
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign, new_campaign
from tui.session import Session
from tui.ui.board import Board
from tui.ui.command_line import CommandLine
from tui.ui.console import Console
from tui.ui.layout import Layout
from tui.ui.mode import Mode
from tui.ui.panes import Pane, RosterPane
from tui.ui.resuming import Resuming
from tui.views.ledger import ledger
from tui.views.queue import checks
from tui.views.reply import Reply
from tui.views.spells import spells
from tui.widgets.app import POLL_SECONDS, TerminalApp
from tui.widgets.line_view import Painter
from tui.widgets.text import Line, key_hints, wrapped

_HISTORY = 200


class Spellspoor(TerminalApp):
    campaign: var[Campaign] = var(new_campaign, init=False, always_update=True)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.set_reactive(Spellspoor.campaign, campaign := session.campaign)
        self.pane: Pane
        self.pane = self.roster = RosterPane(campaign)
        self.panes = [
            self.roster,
            Pane("Spells", 2, spells, campaign),
            Pane("Checks", 3, checks, campaign),
            Pane("Ledger", 4, ledger, campaign),
        ]
        self.modes: list[Mode] = [Board(self)]
        self.console_lines = Console()
        self.history: list[str] = []
        self.covered = False
        self._deferred: list[Callable[[], None]] | None = None  # Input that waits for a long job.
        self._frame = Layout(self)
        self._resuming = Resuming(self)
        self._resuming.restore()

    def compose(self) -> ComposeResult:
        for pane in self.panes:
            pane.data_bind(Spellspoor.campaign)
        yield from self._frame.widgets

    def on_mount(self) -> None:
        self._frame.arrange()
        self.set_interval(POLL_SECONDS, self._poll)

    def on_ready(self) -> None:
        self.session.checkpoint("opened")
        self._resuming.opened()
        self.session.save.database().stage({})  # Now, rather than under the first command.

    def on_resize(self) -> None:
        if self.screen_stack:
            self.call_later(self._frame.arrange)

    def on_unmount(self) -> None:
        self._resuming.write()
        self.session.checkpoint("closed")

    def hanging_up(self) -> None:
        self._resuming.write()

    # Input. Whatever it does, `_guarded` then brings the screen into line with the save.

    def pressed(self, key: str) -> None:
        if key == "ctrl+q":
            self.exit()
        elif key == "ctrl+l" or (self.covered and key == "b"):
            self._guarded(self.toggle_cover)
        else:
            self._guarded(lambda: None if self.covered else self.modes[-1].press(key))

    def pasted(self, text: str) -> None:
        from tui.ui.pasting import take_paste

        self._guarded(lambda: None if self.covered else take_paste(self, text))

    def _poll(self) -> None:
        if self.session.save.looks_changed():
            self._guarded(self.session.refresh)
        self._resuming.write()

    def _guarded(self, action: Callable[[], None]) -> None:
        if self._deferred is not None:
            self._deferred.append(action)
            return
        try:
            action()
            self._publish()
        except Exception as error:
            self.say(str(self.session.log_error("on the screen", error)), "error")
        self._frame.repaint()
        self._resuming.note()

    def _publish(self) -> None:
        self._resuming.follow_campaign()
        if self.campaign is not self.session.campaign:
            self.campaign = self.session.campaign
            if self.pane is not self.panes[2]:
                self.panes[2].move("home")  # Where the most urgent is.

    def after_showing(self, message: str, job: Callable[[], None]) -> None:
        """Do a long job once the message is on the screen, keeping later keys in order."""

        def resume() -> None:
            waiting, self._deferred = self._deferred or [], None
            for action in waiting:
                self._guarded(action)

        self.say(message)
        self._deferred = [job]
        self.set_timer(0.03, resume)

    # What modes ask of the app.

    def run_line(self, line: str, pasted: str = "", confirmed: bool = False) -> bool:
        """False if the line was refused."""
        known = self.campaign.entries
        try:
            if (verb := verb_of(line)).preview is Preview.CONFIRM and not confirmed:
                from tui.ui.import_preview import ImportPreview

                self.open(ImportPreview(self, line, pasted))
                return True
            reply = self.session.run(line, pasted)
        except Refusal as refusal:
            self.say(str(refusal), "error")
            return False
        self._publish()
        top = self.modes[-1]
        line_after_line = isinstance(top, CommandLine) and top.keeps_keys
        if line_after_line:
            self.modes[1:-1] = []
        if reply.page:
            self.show_screen(reply.page.name.lower())
            return True
        self.console_lines.show(replace(reply, text=reply.text_at(self._width), picture=None))
        if reply.picture and verb.effect is Effect.ASKS:
            self.show_reply(line, picture=True)
        elif verb.effect is Effect.ASKS and self._reply_overflows():
            self.show_reply(line)
        elif reply.about:
            is_new = reply.about not in known and not line_after_line and self.pane is self.roster
            self._select(reply.about, self.panes[::3] if is_new else self.panes[3:])
        return True

    @property
    def _width(self) -> int:
        return self._frame.console.size.width or 80

    def _select(self, entry: int, panes: list[Pane]) -> None:
        for pane in panes:
            pane.table.select(entry)
            pane.selection_changed()

    def _reply_overflows(self) -> bool:
        return self.console_lines.overflows(self._width, self._frame.console.size.height - 2)

    def say(self, text: str, tone: str = "") -> None:
        self.console_lines.show(Reply(text), tone)

    def show_reply(self, title: str = "", picture: bool = False) -> None:
        from tui.ui.sheets import TextSheet

        reply = self.console_lines.reply
        self._show(TextSheet(self, title or "The last reply", reply.in_full, picture))
        if title:
            self.say("")

    def show_screen(self, name: str) -> None:
        from tui.ui.screens import SCREENS

        self.say("")
        if sheet := SCREENS[name](self):
            self._show(sheet)

    def _show(self, sheet: Mode) -> None:
        """Under the command line, if that is open: it keeps the keys."""
        self.modes.insert(len(self.modes) - isinstance(self.modes[-1], CommandLine), sheet)

    def open(self, mode: Mode) -> None:
        self.modes.append(mode)

    def close(self, mode: Mode) -> None:
        self.modes = [other for other in self.modes if other is not mode]

    def close_all(self) -> None:
        del self.modes[1:]

    def offer(self, text: str, keeps_keys: bool = False) -> CommandLine:
        """Put a line on the command line, to be finished."""
        line = self.modes[-1]
        if not isinstance(line, CommandLine):
            self.open(line := CommandLine(self, keeps_keys=keeps_keys))
        line.editor.before, line.editor.after = text, ""
        return line

    def remember(self, line: str) -> None:
        self.history = [*(old for old in self.history if old != line), line][-_HISTORY:]

    def activate(self, index: int) -> None:
        self.pane = self.panes[index]
        self.console_lines.attend_to_selection()
        for pane in self.panes:
            pane.active = pane is self.pane
            pane.selection_changed()

    def toggle_cover(self) -> None:
        self.covered = not self.covered
        for pane in self.panes:
            pane.repaint()

    @property
    def sheet_mode(self) -> Mode | None:
        return next((mode for mode in reversed(self.modes) if mode.sheet), None)

    def painted(self, paint: Painter, size: Size) -> Sequence[Line]:
        if self.covered:
            is_footer = paint == self._frame.paint_footer
            return [key_hints((), size.width, ("b", "uncover"))] if is_footer else []
        try:
            return super().painted(paint, size)
        except Exception as error:
            fault = self.session.log_error("drawing", error)
            return list(wrapped(str(fault), size.width, "error"))[: size.height]
