"""The lines beneath the board: the selected row's working, and the last reply."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size

from tui.listing import Line, Tone
from tui.views.reply import Reply
from tui.widgets.line_view import LineView
from tui.widgets.text import fit_line, fitted, line_width, wrapped


class Console(LineView):
    """Holds the reply, and beneath it any line that is being typed."""

    _height: int | None = None

    def set_height(self, height: int | None) -> None:
        """None gives it back the height that the stylesheet says. One line holds no reply."""
        if height != self._height:
            self._height = self.styles.height = height
            self.query_one(ReplyView).display = height is None or height > 1


class Paragraphs(LineView):
    """As many whole paragraphs as fit, or the start of one that does not."""

    _paragraphs: Sequence[str] = ()

    def show(self, paragraphs: Sequence[str]) -> None:
        if paragraphs != self._paragraphs:
            self._paragraphs = paragraphs
            self.repaint()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        lines: list[Line] = []
        for paragraph in self._paragraphs[:height]:
            lines += fitted([paragraph], width, height - len(lines))
        return lines


class Alarm(LineView):
    """What is wrong with the save. It takes no room until something is."""

    _text = ""

    def show(self, text: str) -> None:
        if text != self._text:
            self._text, self.display = text, bool(text)
            self.refresh(layout=True)
            self.repaint()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width, viewport.height // 3))

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return fitted([self._text], width, height, "error")


class _Setting(NamedTuple):
    paragraphs: list[str]  # As many as could be in view, and one more.
    spoken: int  # How many lines the read-aloud line takes.
    is_cut: bool


def _set_in(reply: Reply, width: int, height: int) -> _Setting:
    paragraphs = reply.text_at(width).split("\n", height + 1)[: height + 1]
    spoken = len(wrapped(f'"{reply.aloud}"', width, "aloud")) if reply.aloud else 0
    is_cut = len(fitted(paragraphs, width, height + 1)) + spoken > height
    return _Setting(paragraphs, spoken, is_cut)


class ReplyView(LineView):
    """The last reply or, while a line is being typed, help with that line. Never both."""

    def __init__(self) -> None:
        super().__init__()
        self.reply = Reply("")
        self.last = self.reply  # For `o`, even when it is no longer in view.
        self.is_news = False  # It came after the page that is open.
        self.needs_more_room = False  # Until the next key.
        self._more_key = "o"
        self._room = (76, 3)  # As last drawn, since a page may have its lines just now.
        self._tone: Tone = ""
        self._hints: Sequence[tuple[str, Tone]] = ()

    def show(self, reply: Reply, tone: Tone = "") -> None:
        self.reply, self._tone, self.is_news = reply, tone, bool(reply.text or reply.picture)
        self.last = reply if self.is_news else self.last
        self.needs_more_room = self.overflows(reply)
        self.repaint()

    def forget_refusal(self) -> None:
        if self._tone:
            self.show(Reply(""))

    def show_hints(self, hints: Sequence[tuple[str, Tone]], more_key: str) -> None:
        if (hints, more_key) != (self._hints, self._more_key):
            self._hints, self._more_key = hints, more_key
            self.repaint()

    def overflows(self, reply: Reply) -> bool:
        return _set_in(reply, *self._room).is_cut

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if not self.needs_more_room:
            self._room = width, height
        if self._hints and not self._tone:
            return self._hint_lines(width, height)
        # When it is too long, the read-aloud line keeps its place and the working gives way.
        aloud = f'"{self.reply.aloud}"' if self.reply.aloud else ""
        paragraphs, spoken, is_cut = _set_in(self.reply, width, height)
        paragraphs = [" ".join(paragraphs)] if is_cut and aloud else paragraphs
        lines = fitted(paragraphs, width, max(1, height - spoken), self._tone)
        lines += fitted([aloud] if aloud else [], width, height - len(lines), "aloud")
        if is_cut:
            more: Line = ((f" {self._more_key}", "key"), (" more", "quiet"))
            # It stands at the last cut.
            index = len(lines) - 1 - (spoken if spoken < height else 0)
            lines[index] = (*fit_line(lines[index], width - line_width(more)), *more)
        return lines

    def _hint_lines(self, width: int, height: int) -> list[Line]:
        """Each hint has one line, and the first any to spare. They sit close above the prompt."""
        (first, tone), *rest = self._hints[-height:]
        lines = fitted([first], width, height - len(rest), tone)
        lines += [fit_line([hint], width) for hint in rest]
        return [*[()] * (height - len(lines)), *lines]
