"""The base of all that is drawn: Textual's Line API, redrawing only the lines that change."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tui.listing import Line, Tone
from tui.text import printable
from tui.widgets.tones import TonedScreen


class LineView(Widget, inherit_bindings=False, inherit_css=False):
    """A subclass gives `lines`, and calls `repaint` when they may have changed."""

    ALLOW_SELECT = False
    virtual_size = var(Size(0, 0))  # The stock one lays the whole screen out when it changes.

    class Failed(Message):
        def __init__(self, error: Exception) -> None:
            super().__init__()
            self.error = error

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._lines: Sequence[Line] = ()
        self._outside, self._is_stale = Size(0, 0), True
        self._caption = self._footnote = ""
        self._forget_drawing()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        """Those in view."""
        raise NotImplementedError

    def caption(self, width: int) -> str:
        """For the top border."""
        return ""

    def footnote(self) -> str:
        """For the bottom border."""
        return ""

    def repaint(self) -> None:
        inside = self._inside
        if self._is_stale or not inside or not self.is_on_screen:
            self._is_stale = True
            self.refresh()
            return
        before = self._lines
        self._draw()
        pairs = enumerate(zip_longest(before, self._lines))
        if changed := [Region(0, y, inside.width, 1) for y, (was, now) in pairs if was != now]:
            self.refresh(*changed)

    def _draw(self) -> None:
        self._is_stale, size = False, self._inside.size
        try:
            self._lines, caption = self.lines(*size), self.caption(size.width)
        except Exception as error:
            self._lines, caption = (), self._caption
            self.post_message(self.Failed(error))
        if caption != self._caption:
            self._caption, self.border_title = caption, _plain_content(caption)
            self._frame.pop(0, None)
        if (footnote := self.footnote()) != self._footnote:
            self._footnote, self.border_subtitle = footnote, _plain_content(footnote)
            self._frame.pop(self._outside.height - 1, None)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual draws the border and padding once, and the lines are set into that frame.

        Left to itself it would draw the frame again for each, which doubles the time of a key.
        """
        if self.outer_size != self._outside:
            self._forget_drawing()
            self._outside = self.outer_size
            self._inside = self._outside.region.shrink(self.gutter)
        if self._is_stale:
            self._draw()
        return [self._framed(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return Strip.blank(self._inside.width, self._style(""))

    def _framed(self, y: int) -> Strip:
        inside = self._inside
        if not inside.y <= y < inside.bottom:
            return self._frame_line(y)
        line = self._lines[y - inside.y] if y - inside.y < len(self._lines) else ()
        if y not in self._strips or self._strips[y][0] != line:
            strip = Strip([Segment(text, self._style(tone)) for text, tone in line if text])
            strip = strip.adjust_cell_length(inside.width, self._style(""))
            for line_filter in self.app.get_line_filters():
                strip = strip.apply_filter(line_filter, self.styles.background)
            frame = self._frame_line(inside.y)
            parts = [*frame.crop(0, inside.x), *strip, *frame.crop(inside.right)]
            self._strips[y] = line, Strip(parts, self._outside.width)
        return self._strips[y][1]

    def _frame_line(self, y: int) -> Strip:
        if y not in self._frame:
            self._frame[y] = super().render_lines(Region(0, y, self._outside.width, 1))[0]
        return self._frame[y]

    def _style(self, tone: Tone) -> Style:
        if tone not in self._styles_of:
            assert isinstance(self.screen, TonedScreen)
            base = self._style("") if tone else self.rich_style
            self._styles_of[tone] = base + self.screen.tone(tone)
        return self._styles_of[tone]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._forget_drawing()

    def _forget_drawing(self) -> None:
        self._outside, self._inside, self._is_stale = Size(0, 0), Region(), True
        self._styles_of: dict[Tone, Style] = {}
        self._frame: dict[int, Strip] = {}
        self._strips: dict[int, tuple[Line, Strip]] = {}


def _plain_content(text: str) -> Content | None:
    """A bare string would be read as markup."""
    return Content(printable(text).replace("\n", " ")) if text else None
