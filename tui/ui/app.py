"""The GM's app: it opens the main screen, watches the save, and keeps things for the next login."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from tui.commands.requests import Share
from tui.copying import replace
from tui.session import Session
from tui.store import folder
from tui.store.preferences import read_preferences, write_preferences
from tui.ui.main_screen import MainScreen
from tui.ui.panes import Pane, default_panes
from tui.ui.resuming import Resuming
from tui.views.reply import Reply
from tui.widgets.app import POLL_SECONDS, TerminalApp
from tui.widgets.themes import TERMINAL

if TYPE_CHECKING:
    from tui.sharing import Sharing

_SHARE_AGAIN = "The players' page was on at your last login. `share` opens it at the same link."
_WELCOME = (
    "Beside each name are the selected caster's chances to sense them, and to be sensed by them. "
    "↑↓ selects another; Tab goes to the next pane."
)


class Spellspoor(TerminalApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit"),
        Binding("ctrl+r", "redraw"),
        # Escape and a quick b arrive as alt+b. A line keeps that as an editing key.
        Binding("ctrl+l,alt+b", "cover"),
    ]

    def __init__(self, session: Session, panes: Sequence[Pane] = ()) -> None:
        self._preferences = read_preferences()
        super().__init__(self._preferences.theme, self._preferences.mouse)
        self.session = session
        self._panes = panes
        self._resuming = Resuming(session.save.path)
        self._covered = self._is_typing = False
        self._sharing: Sharing | None = None
        session.share = self._share

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen(self.session, self._panes or default_panes())
        self.main.set_size_classes(self.size)
        return self.main

    async def on_mount(self) -> None:
        self._resume()
        self.main.say(_WELCOME if self.main.roster.rows.keys else "", "quiet")
        if self._resuming.found.sharing:
            self.main.say(_SHARE_AGAIN)
        if self._resuming.found.covered:
            await self.action_cover()
        self.set_interval(POLL_SECONDS, self._poll)

    def on_ready(self) -> None:
        self.session.checkpoint("opened")
        folder.remember_last(self.session.save.path)
        self.main.fill_in()
        self.set_timer(POLL_SECONDS, self._prepare)  # After any keys that were typed ahead.

    def _prepare(self) -> None:
        self.session.prepare()
        self.keep_loaded()

    def on_unmount(self) -> None:
        if self._sharing:
            self._sharing.stop()
        self._resuming.write()
        self.session.checkpoint("closed")

    def hanging_up(self) -> None:
        self._resuming.write()

    def input_failed(self, error: Exception) -> None:
        self.main.report("on the screen", error)

    def input_done(self) -> None:
        self._is_typing = True
        if self.session.save.path != self._resuming.save:
            self._resuming = self._resuming.switched_to(self.session.save.path)
            self._resume()
        self._follow_sharing()
        seen, sharing = self.main.remembered(), self.main.header.is_sharing
        self._resuming.note(replace(seen, covered=self._covered, sharing=sharing))

    def _resume(self) -> None:
        self.main.restore(self._resuming.found)
        self.main.follow_session()
        if self._resuming.was_long_away and self.session.campaign.log:
            self.main.action_page("standing")

    def _poll(self) -> None:
        if self.session.save.looks_changed():
            try:
                self.session.refresh()
                self.main.follow_session()
            except Exception as error:
                self.input_failed(error)
        if not self._is_typing:  # The write would hold up the next key.
            self._resuming.write()
        self._is_typing = False
        self._follow_sharing()

    def _share(self, request: Share, by_key: bool) -> Reply:
        from tui.sharing import Sharing
        from tui.ui.share import answer

        self._follow_sharing()
        self._sharing = self._sharing or Sharing(self.session.save.path)
        text, screen = answer(self._sharing, request, by_key, self.main.say)
        if screen:
            self.push_screen(screen)
        return Reply(text)

    def _follow_sharing(self) -> None:
        """It stops when another campaign is opened. Another login can stop it too."""
        if not (sharing := self._sharing):
            return
        if sharing.save != self.session.save.path:
            sharing.stop()
            self._sharing = None
        self.main.header.is_sharing = sharing.is_on

    async def action_cover(self) -> None:
        from tui.ui.dialogs import Cover

        self._covered = not self._covered
        if self._covered:
            await self.push_screen(Cover())
        else:
            self.pop_screen()

    def action_choose_theme(self, name: str) -> None:
        if self.no_color and name != TERMINAL:
            self.main.say("NO_COLOR is set, so the screen keeps to the terminal's own colours.")
            return
        self.theme = name
        self._preferences = replace(self._preferences, theme=name)
        write_preferences(self._preferences)

    def action_choose_mouse(self, wanted: bool) -> None:
        self.use_mouse(wanted)
        self.main.say("The mouse is on." if wanted else "The mouse is off, and selects text.")
        self._preferences = replace(self._preferences, mouse=wanted)
        write_preferences(self._preferences)
