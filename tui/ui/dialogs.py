"""The two screens that shut out all else: a question, and the cover."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import ModalScreen

from tui.listing import Span
from tui.text import clipped
from tui.ui.keys import CONFIRM
from tui.widgets.key_bar import KeyBar
from tui.widgets.reader import Reader
from tui.widgets.routing import KeyedScreen, shown_bindings


class Dialog(KeyedScreen, ModalScreen[None]):
    def key_bar(self) -> KeyBar:
        bar = KeyBar()
        bar.show(shown_bindings(self))
        return bar


class Question(Dialog):
    """Shows what a line would do. Enter says no, since a sentence typed by mistake ends in it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(CONFIRM, "answer(True)", "yes, do it"),
        Binding("escape,enter,ctrl+c", "answer(False)", "no"),
    ]

    def __init__(
        self, title: str, consequences: Sequence[str], answer: Callable[[bool], object]
    ) -> None:
        super().__init__()
        self._answer = answer
        self._text = Reader(clipped(title, 60))
        self._text.border_subtitle = f"{CONFIRM} yes · Esc no"
        paragraphs: list[Span] = [(f"  {line}", "loud") for line in consequences]
        self._text.paragraphs = [("This would:", "title"), *paragraphs]

    def compose(self) -> ComposeResult:
        yield self._text
        yield self.key_bar()

    def key_takers(self) -> Sequence[DOMNode]:
        return [self, self._text]

    def action_answer(self, agreed: bool) -> None:
        self.dismiss()
        self._answer(agreed)


class Cover(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("b", "app.cover", "uncover")]

    def compose(self) -> ComposeResult:
        yield self.key_bar()
