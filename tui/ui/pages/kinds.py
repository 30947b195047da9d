"""The two plain kinds of page: text to read, and a list to choose from."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from tui.listing import Line, Listing, Span
from tui.rules.campaign import Campaign
from tui.ui.panel import Page
from tui.ui.requests import Request
from tui.views.reply import Reply
from tui.widgets.reader import Reader
from tui.widgets.table import Table


class TextPage(Page, Reader):
    DEFAULT_CLASSES = "page text"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,o,question_mark", "close", show=False)]

    def __init__(self, title: str, text: str | Sequence[Span]) -> None:
        super().__init__(title)
        self.paragraphs = (
            [(line, "") for line in text.split("\n")] if isinstance(text, str) else text
        )


class ReplyPage(TextPage):
    """A reply in full, with its picture drawn again whenever the width changes."""

    def __init__(self, title: str, reply: Reply) -> None:
        super().__init__(title, ())
        self._reply, self._width = reply, 0

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if width != self._width:
            self._width, reply = width, self._reply
            words = reply.text.split("\n") if reply.text else []
            drawn = reply.picture(width) if reply.picture else []
            aloud: list[Span] = [(f'"{reply.aloud}"', "aloud")] if reply.aloud else []
            self.paragraphs = [*((line, "") for line in words + drawn), *aloud]
            self.picture = range(len(words), len(words) + len(drawn))
        return super().lines(width, height)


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
