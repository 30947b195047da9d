"""What both screens share: plain colours, keys in strict order, and ending with the link."""

import gc
import os
import select
import signal
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, NoReturn

from rich.style import Style
from textual import events
from textual.app import App
from textual.geometry import Size
from textual.screen import Screen

from tui import bundled
from tui.widgets.keyboard import mend_keyboard
from tui.widgets.line_view import Painter
from tui.widgets.text import Line

POLL_SECONDS = 0.25
_TONES = ("frame", "quiet", "title", "focus", "key", "cursor", "marked", "loud", "aloud", "error")


class _Toned(Screen[None]):
    # Declared once here: on each widget, they would be worked out for each at start-up.
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"tone--{tone}" for tone in _TONES}


class TerminalApp(App[None], inherit_bindings=False):
    CSS_PATH = bundled.STYLESHEET
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def __init__(self) -> None:
        super().__init__(ansi_color=True)

    def get_default_screen(self) -> Screen[None]:
        return _Toned(id="_default")

    @cached_property
    def tones(self) -> dict[str, Style]:
        tones = {}
        for tone in _TONES:
            rules = self.screen.get_component_styles(f"tone--{tone}")
            coloured = rules.has_rule("color") and not self.no_color
            tones[tone] = rules.text_style + Style(
                color=rules.color.rich_color if coloured else None
            )
        return tones

    def painted(self, paint: Painter, size: Size) -> Sequence[Line]:
        return paint(*size)[: size.height]

    def pressed(self, key: str) -> None:
        """`key` is the character typed, or a name such as `enter` or `ctrl+p`."""

    def pasted(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def hanging_up(self) -> None:
        """The last thing done when the link drops. It may be called from another thread."""

    async def on_event(self, event: events.Event) -> None:
        # Textual's focus moves later than the keys typed ahead on a slow link, so keys are not
        # routed by it: each is dealt with in full before the next.
        if isinstance(event, events.Key):
            self.pressed(event.character if event.is_printable and event.character else event.key)
        elif isinstance(event, events.Paste):
            self.pasted(event.text)
        elif not isinstance(event, events.AppBlur | events.AppFocus):
            await super().on_event(event)

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

    def run_in_terminal(self) -> int:
        mend_keyboard()
        signal.signal(signal.SIGHUP, lambda *_: self._hang_up())
        signal.signal(signal.SIGTERM, lambda *_: self.exit())
        threading.Thread(target=self._await_hang_up, daemon=True).start()
        self.run(mouse=False)
        return self.return_code or 0

    def _await_hang_up(self) -> None:
        """SIGHUP may be ignored, or never come."""
        terminal = select.poll()
        terminal.register(0, select.POLLHUP)
        if not terminal.poll()[0][1] & select.POLLNVAL:  # Some systems cannot poll a terminal.
            self._hang_up()

    def _hang_up(self) -> NoReturn:
        # All is saved, and an orderly exit would only block on the dead terminal.
        try:
            self.hanging_up()
        finally:
            os._exit(0)
