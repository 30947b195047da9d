"""The base of all that is drawn: Textual's Line API, redrawing only the lines that change."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.listing import Line, Tone
from tui.text import printable
from tui.widgets.tones import TonedScreen


class LineView(ScrollView, inherit_bindings=False, inherit_css=False):
    """A subclass gives `lines`, and calls `repaint` when they may have changed."""

    ALLOW_SELECT = False
    virtual_size = var(Size(0, 0))  # The stock one lays the whole screen out when it changes.

    class Failed(Message):
        def __init__(self, error: Exception) -> None:
            super().__init__()
            self.error = error

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(LineView.auto_links, False)
        self._lines: Sequence[Line] = ()
        self._drawn_at: Size | None = None
        self._caption = self._footnote = ""
        self._styles_of: dict[Tone, Style] = {}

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
        size = self.size if self.is_mounted else None
        if not size or size != self._drawn_at:
            self._drawn_at = None
            self.refresh()
            return
        before = self._lines
        self._draw(size)
        pairs = enumerate(zip_longest(before, self._lines))
        if changed := [Region(0, y, size.width, 1) for y, (was, now) in pairs if was != now]:
            self.refresh(*changed)

    def _draw(self, size: Size) -> None:
        self._drawn_at = size
        try:
            self._lines, caption = self.lines(*size), self.caption(size.width)
        except Exception as error:
            self._lines, caption = (), self._caption
            self.post_message(self.Failed(error))
        if caption != self._caption:
            self._caption = caption
            self.border_title = _plain_content(caption)
        if (footnote := self.footnote()) != self._footnote:
            self._footnote = footnote
            self.border_subtitle = _plain_content(footnote)

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.size) != self._drawn_at:
            self._draw(size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else ()
        strip = Strip([Segment(text, self._style(tone)) for text, tone in line if text])
        width = self._drawn_at.width if self._drawn_at else 0
        return strip.adjust_cell_length(width, self._style(""))

    def _style(self, tone: Tone) -> Style:
        if tone not in self._styles_of:
            assert isinstance(self.screen, TonedScreen)
            self._styles_of[tone] = self.rich_style + self.screen.tone(tone)
        return self._styles_of[tone]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles_of = {}


def _plain_content(text: str) -> Content | None:
    """A bare string would be read as markup."""
    return Content(printable(text).replace("\n", " ")) if text else None
