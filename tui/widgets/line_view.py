"""The base of all that is drawn: Textual's Line API, redrawing only the lines that change."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.css.styles import RulesMap
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tui.listing import GROUNDED, Line, Span, Tone
from tui.text import printable
from tui.widgets.tones import Drawn, TonedScreen, WholeStrip, ready_to_show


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
        self._caption = self._footnote = ""
        self._outside, self._inside, self._is_stale = Size(0, 0), Region(), True
        self._strips: list[Strip] = []
        self._sheet: object = None
        self._rules_by_case: dict[Hashable, RulesMap] = {}
        # It finds out its size as it is drawn, so these would only be time spent.
        self.disable_messages(events.Resize, events.Show, events.Hide)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        """Those in view. One that only holds other widgets has none."""
        return ()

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
            if self.display:
                self.refresh()
            return
        before = self._lines
        self._draw()
        pairs = enumerate(zip_longest(before, self._lines))
        if changed := [Region(0, y, inside.width, 1) for y, (was, now) in pairs if was != now]:
            self.refresh(*changed)

    def _draw(self) -> None:
        self._is_stale, self._strips, size = False, [], self._inside.size
        try:
            self._lines, caption = self.lines(*size), self.caption(size.width)
        except Exception as error:
            self._lines, caption = (), self._caption
            self.post_message(self.Failed(error))
        if caption != self._caption:
            self._caption, self.border_title = caption, _plain_content(caption)
        if (footnote := self.footnote()) != self._footnote:
            self._footnote, self.border_subtitle = footnote, _plain_content(footnote)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual draws the border and padding once, and the lines are set into that frame.

        It asks every widget for all its lines at each key, so the answer is kept.
        """
        if self.outer_size != self._outside:
            if self.outer_size.width != self._outside.width or not self._inside:
                self._forget_drawing()
            self._outside, self._is_stale = self.outer_size, True
            self._inside = self._outside.region.shrink(self.gutter)
            if not self._inside:
                vars(self).pop("_drawn", None)
        if self._is_stale:
            self._draw()
        if not self._strips:
            self._strips = [self._framed(y) for y in range(self._outside.height)]
        if crop.size == self._outside:
            return self._strips
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    def render_line(self, y: int) -> Strip:
        return Strip.blank(self._inside.width, self._style(""))

    def _framed(self, y: int) -> Strip:
        inside, drawn = self._inside, self._drawn.lines
        if not inside.y <= y < inside.bottom:
            return self._frame_line(y)
        line = self._lines[y - inside.y] if y - inside.y < len(self._lines) else ()
        if (strip := drawn.get(line)) is None:
            segments = [Segment(text, self._style(tone)) for text, tone in _joined(line)]
            segments = ready_to_show(self, segments, inside.width, self._style(""))
            left, right = self._sides
            strip = drawn[line] = WholeStrip([*left, *segments, *right], self._outside.width)
        return strip

    @cached_property
    def _sides(self) -> tuple[list[Segment], list[Segment]]:
        frame = self._frame_line(self._inside.y)
        return [*frame.crop(0, self._inside.x)], [*frame.crop(self._inside.right)]

    def _frame_line(self, y: int) -> Strip:
        """Each is known by its distance from the nearer edge, so any height can share them."""
        drawn, key = self._drawn.frame, (y, self._caption * (y < self._inside.y))
        if y >= self._inside.bottom:
            key = y - self._outside.height, self._footnote
        if (strip := drawn.get(key)) is None:
            strip = drawn[key] = super().render_lines(Region(0, y, self._outside.width, 1))[0]
        return strip

    @cached_property
    def _drawn(self) -> Drawn:
        assert isinstance(self.screen, TonedScreen)
        look = frozenset(self.styles.get_rules().items()), self.rich_style, self.background_colors
        # One with no room inside its frame is drawn in a way of its own.
        return self.screen.drawn((look, self._outside.width if self._inside else self._outside))

    def _style(self, tone: Tone) -> Style:
        styles = self._drawn.styles
        if tone not in styles:
            assert isinstance(self.screen, TonedScreen)
            styles[tone] = (self._style("") if tone else self.rich_style) + self.screen.tone(tone)
        return styles[tone]

    def update_node_styles(self, animate: bool = True) -> None:
        """A class has changed. The same ones come round again, so the rules for each are kept."""
        for view in self.walk_children(with_self=True):
            if isinstance(view, LineView) and view.is_mounted:
                view._restyle()
            else:
                self.app.stylesheet.apply(view)

    def _restyle(self) -> None:
        if self._sheet is not (sheet := self.app.stylesheet.rules):  # As after a change of theme.
            self._sheet, self._rules_by_case = sheet, {}
        case = tuple(node.classes for node in self.ancestors_with_self)
        if (rules := self._rules_by_case.get(case)) is None:
            self.app.stylesheet.apply(self)
            self._rules_by_case[case] = self.styles.base.get_rules()
        elif rules != (was := self.styles.base.get_rules()):
            for name in rules.keys() | was.keys():
                if rules.get(name) != was.get(name):
                    setattr(self.styles.base, name, rules.get(name))
            self.notify_style_update()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._forget_drawing()

    def _forget_drawing(self) -> None:
        self._outside, self._inside, self._is_stale = Size(0, 0), Region(), True
        vars(self).pop("_drawn", None)
        vars(self).pop("_sides", None)


def _joined(line: Line) -> list[Span]:
    """Each later step costs by the span, and a blank looks the same in most tones."""
    spans: list[Span] = []
    for span in line:
        if spans and (span[1] == spans[-1][1] or _is_bare_blank(span, spans[-1][1])):
            spans[-1] = spans[-1][0] + span[0], spans[-1][1]
        elif span[0]:
            spans.append(span)
    return spans


def _is_bare_blank(span: Span, beside: Tone) -> bool:
    return span[0].isspace() and span[1] not in GROUNDED and beside not in GROUNDED


def _plain_content(text: str) -> Content | None:
    """A bare string would be read as markup."""
    return Content(printable(text).replace("\n", " ")) if text else None
