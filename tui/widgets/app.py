"""What both apps share: themes, keys in strict order, few bytes, and ending with the link."""

import os
import select
import signal
import threading
from collections.abc import Sequence
from typing import NoReturn

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.dom import DOMNode
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.theme import Theme

from tui import bundled, terminal
from tui.widgets import thrift
from tui.widgets.drawing import draw_if_settled, has_work_waiting
from tui.widgets.driver import DirectDriver
from tui.widgets.keyboard import mend_keyboard
from tui.widgets.output import AsciiOnly, Sequences, TerminalCells
from tui.widgets.routing import KeyedScreen, messages_handled, offer_key
from tui.widgets.themes import starting_theme, themes

POLL_SECONDS = 0.25


class TerminalApp(App[None], inherit_bindings=False, inherit_css=False):
    CSS_PATH = bundled.STYLESHEET
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, theme: str = "", mouse: bool = True) -> None:
        self._starting_theme = starting_theme(theme)
        super().__init__(DirectDriver)
        for ours in themes().values():
            self.register_theme(ours)
        self.set_reactive(App.theme, self._starting_theme)
        self.animation_level = "none"
        self._disable_tooltips = self._disable_notifications = True  # Each would slow the start.
        self.uses_mouse = mouse
        self._terminal = TerminalCells()
        self._widgets = 0  # How many there were after the last key.
        self._line_filters: list[LineFilter] = [NoColor()] if self.no_color else []
        self._line_filters += [AsciiOnly()] if terminal.ASCII_ONLY else []

    def get_theme(self, theme_name: str) -> Theme | None:
        # Textual asks for its own default as it starts, and would then style everything twice.
        return themes().get(theme_name) or themes()[self._starting_theme]

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        super().update_styles(node, animate=False)  # Or it looks for transitions in every rule.

    def use_mouse(self, wanted: bool) -> None:
        """Without it, the terminal selects text in its own way."""
        self.uses_mouse = wanted
        switch = "_enable_mouse_support" if wanted else "_disable_mouse_support"
        getattr(self._driver, switch, lambda: None)()

    def input_failed(self, error: Exception) -> None:
        raise error

    def input_done(self) -> None:
        """Called once all that a key, a paste or a click set off has been done."""

    def hanging_up(self) -> None:
        """The last thing done when the link drops. It may be called from another thread."""

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            if not event.is_forwarded and isinstance(self.screen, KeyedScreen):
                await self._route(event, self.screen)
        elif isinstance(event, events.MouseEvent):
            if self.uses_mouse and (event.button or not isinstance(event, events.MouseMove)):
                await super().on_event(event)
                under_it = self.screen.get_widgets_at(*event.screen_offset)
                await self._finish_input([widget for widget, _ in under_it])
        elif not isinstance(event, events.AppBlur | events.AppFocus):
            await super().on_event(event)

    async def _route(self, event: events.Key | events.Paste, screen: KeyedScreen) -> None:
        path: list[DOMNode] = []
        try:
            screen.before_input(event.key if isinstance(event, events.Key) else "")
            takers = screen.key_takers()
            # Messages bubble, so each taker is waited for before what it stands in.
            path = [node for taker in takers for node in taker.ancestors_with_self[:-2]]
            if isinstance(event, events.Paste):
                screen.take_paste(event.text)
            else:
                await offer_key(event, [*takers, self])
            screen.after_input()
            draw_if_settled(screen)
        except Exception as error:
            self.input_failed(error)
        await self._finish_input(path)

    async def _finish_input(self, path: list[DOMNode]) -> None:
        # The first screen comes twice, since what it does for one message may post it another.
        first = self.screen_stack[0]
        await messages_handled([*path, *reversed(self.screen_stack), first])
        self.input_done()
        if not (has_work_waiting(self) or self.is_headless):
            # A closed page is full of circles, and too old for a quick collection.
            widgets, self._widgets = self._widgets, len(self._registry)
            thrift.tidy_up(thoroughly=self._widgets < widgets)

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, LayoutUpdate | ChopsUpdate):
            if self._batch_count or self.is_headless:
                return
            difference = self._terminal.difference(renderable, self.console, self.size.width)
            renderable = Sequences(difference) if difference else None  # type: ignore[assignment]
        super()._display(screen, renderable)

    def on_resize(self) -> None:
        self._terminal.forget()

    def action_redraw(self) -> None:
        """For when something else has written on the terminal."""
        self._terminal.forget()
        self.screen.refresh()

    def on_ready(self) -> None:
        if not self.uses_mouse:
            self.use_mouse(False)
        self.keep_loaded()

    def keep_loaded(self) -> None:
        if not self.is_headless:
            thrift.keep_for_good()

    def run_in_terminal(self) -> int:
        mend_keyboard()
        thrift.leave_out_openssl()
        signal.signal(signal.SIGHUP, lambda *_: self._hang_up())
        signal.signal(signal.SIGTERM, lambda *_: self.exit())
        threading.Thread(target=self._await_hang_up, daemon=True).start()
        self.run()
        return self.return_code or 0

    def _await_hang_up(self) -> None:
        """SIGHUP may be ignored, or never come."""
        link = select.poll()
        link.register(0, select.POLLHUP)
        if not link.poll()[0][1] & select.POLLNVAL:  # Some systems cannot poll a terminal.
            self._hang_up()

    def _hang_up(self) -> NoReturn:
        # All is saved, and an orderly exit would only block on the dead terminal.
        try:
            self.hanging_up()
        finally:
            os._exit(0)
