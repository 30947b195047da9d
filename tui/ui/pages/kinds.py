"""The two plain kinds of page: text to read, and a list to choose from."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size

from tui.listing import Line, Listing, Span
from tui.rules.campaign import Campaign
from tui.ui.panel import Page
from tui.ui.requests import Request
from tui.views.reply import Reply
from tui.widgets.reader import Reader
from tui.widgets.table import Table

_MOST_FLOATING = 0.4  # Of the terminal's lines.


class TextPage(Page, Reader):
    DEFAULT_CLASSES = "page text"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,o,question_mark", "close", show=False)]

    def __init__(self, title: str, text: str | Sequence[Span]) -> None:
        super().__init__(title)
        self.paragraphs = (
            [(line, "") for line in text.split("\n")] if isinstance(text, str) else text
        )


class ReplyPage(TextPage):
    """A reply in full, with its picture drawn again whenever the width changes.

    A short one leaves the top of the panes in view.
    """

    def __init__(self, title: str, reply: Reply) -> None:
        super().__init__(title, ())
        self.reply, self._width = reply, 0
        self._measured = Size(0, 0), 0

    @property
    def floats(self) -> bool:  # type: ignore[override]
        return self.wanted_lines() <= _MOST_FLOATING * self.app.size.height

    def floating_width(self, room: int) -> int:
        return room  # Or its edge would cut through the panes' numbers.

    def wanted_lines(self) -> int:
        if self._measured[0] != (size := self.app.size):
            width = size.width - self.gutter.width
            self._set_for(width)
            self._measured = size, self.get_content_height(size, size, width)
        return self._measured[1]

    def lines(self, width: int, height: int) -> Sequence[Line]:
        self._set_for(width)
        return super().lines(width, height)

    def set_paragraphs(self, width: int) -> None:
        reply = self.reply
        words = reply.text.split("\n") if reply.text else []
        drawn = reply.picture(width) if reply.picture else []
        aloud: list[Span] = [(f'"{reply.aloud}"', "aloud")] if reply.aloud else []
        self.paragraphs = [*((line, "") for line in words + drawn), *aloud]
        self.picture = range(len(words), len(words) + len(drawn))

    def _set_for(self, width: int) -> None:
        if width != self._width:
            self._width = width
            self.set_paragraphs(width)


class ListPage(Page, Table):
    """`view` is called again whenever the campaign changes. Enter asks for what `choose` gives."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("slash", "screen.filter", "find")]

    def __init__(
        self,
        view: Callable[[Campaign], Listing],
        label: str,
        choose: Callable[[Any], Request | None],
        start_at: Hashable = None,
    ) -> None:
        super().__init__()
        self._view, self._choose, self._start_at = view, choose, start_at
        self.bind("enter", "choose", label)

    def campaign_changed(self) -> None:
        self.show(self._view(self.campaign))
        if self._start_at is not None:
            self.select(self._start_at)
            self._start_at = None

    def detail(self) -> list[str]:
        return self.rows.listing.detail(self.rows.selected) if self.rows.keys else []

    def action_choose(self) -> None:
        if self.rows.keys and (request := self._choose(self.rows.selected)):
            self.post_message(request)
