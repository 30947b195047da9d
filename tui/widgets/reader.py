"""Text of any length. Only the paragraphs in view are wrapped."""

from collections.abc import Container, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size

from tui.listing import Line, Span
from tui.widgets.line_view import LineView
from tui.widgets.text import fit, toned, wrapped

_WHEEL_LINES = 3


class Reader(LineView):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "turn(-0.5)", "scroll", key_display="↑↓"),
        Binding("down", "turn(0.5)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown,space", "turn(1)", show=False),
        Binding("home", "home", show=False),
        Binding("end", "end", show=False),
    ]

    def __init__(self, title: str = "", id: str | None = None) -> None:
        super().__init__(id)
        self._title = title
        self.paragraphs: Sequence[Span] = ()
        self.picture: Container[int] = ()  # The paragraphs that are cut rather than wrapped.
        self._first = self._skipped = 0  # The top paragraph in view, and its lines above the view.
        self._height, self._more_below = 1, False

    def action_turn(self, pages: float) -> None:
        self._scroll_lines(round(pages * self._height) or (1 if pages > 0 else -1))

    def action_home(self) -> None:
        self._first = self._skipped = 0
        self.repaint()

    def action_end(self) -> None:
        self._first, self._skipped = len(self.paragraphs), 0
        self.repaint()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self._scroll_lines(-_WHEEL_LINES)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self._scroll_lines(_WHEEL_LINES)

    def _scroll_lines(self, lines: int) -> None:
        self._skipped += lines
        self.repaint()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        shown = range(min(len(self.paragraphs), viewport.height))
        return sum(len(self._lines_of(index, width)) for index in shown)

    def caption(self, width: int) -> str:
        more = "↑" * bool(self._first or self._skipped) + "↓" * self._more_below
        return f"{self._title} · more {more}" if more else self._title

    def lines(self, width: int, height: int) -> Sequence[Line]:
        self._height = height
        lines = self._from_top(width, height + 1)
        if len(lines) < height and (self._first or self._skipped):
            self._skipped -= height - len(lines)
            lines = self._from_top(width, height + 1)
        self._more_below = len(lines) > height
        return lines[:height]

    def _from_top(self, width: int, wanted: int) -> list[Line]:
        total = len(self.paragraphs)
        self._first = min(self._first, total)
        while self._skipped < 0 and self._first:
            self._first -= 1
            self._skipped += len(self._lines_of(self._first, width))
        while self._first < total and self._skipped >= (
            size := len(self._lines_of(self._first, width))
        ):
            self._first, self._skipped = self._first + 1, self._skipped - size
        self._skipped = max(0, self._skipped) if self._first < total else 0
        lines: list[Line] = []
        for index in range(self._first, total):
            lines += self._lines_of(index, width)
            if len(lines) >= self._skipped + wanted:
                break
        return lines[self._skipped :]

    def _lines_of(self, index: int, width: int) -> Sequence[Line]:
        text, tone = self.paragraphs[index]
        return (
            [toned(fit(text, width), tone)] if index in self.picture else wrapped(text, width, tone)
        )
