"""The one widget: Textual's Line API, sending only the lines that have changed."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.text import Line

if TYPE_CHECKING:
    from tui.widgets.app import TerminalApp

Painter = Callable[[int, int], Sequence[Line]]  # Given a width and a height.


class Lines(Widget):
    ALLOW_SELECT = False
    app: "TerminalApp"

    def __init__(self, id: str, paint: Painter) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._lines: Sequence[Line] = ()
        self._painted_at: Size | None = None
        self._strips: dict[int, tuple[Line, Strip]] = {}

    def repaint(self) -> None:
        size = self.size
        if not size or size != self._painted_at:
            self._painted_at = None
            self.refresh()
            return
        old, self._lines = self._lines, self.app.painted(self._paint, size)
        pairs = enumerate(zip_longest(old, self._lines))
        if changed := [Region(0, y, size.width, 1) for y, (was, now) in pairs if was != now]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        # It has no border, padding or tint, so Textual's styles cache would only cost time.
        if (size := self.size) != self._painted_at:
            self._lines, self._painted_at = self.app.painted(self._paint, size), size
            self._strips.clear()
        strips = map(self.render_line, crop.line_range)
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else ()
        if y not in self._strips or self._strips[y][0] != line:
            tones = self.app.tones
            strip = Strip([Segment(text, tones.get(tone)) for text, tone in line if text])
            self._strips[y] = line, strip.adjust_cell_length(self.size.width)
        return self._strips[y][1]
