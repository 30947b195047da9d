"""Where things stand. It opens by itself for a GM who has been away for hours."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from tui.ui.pages import Opening
from tui.ui.pages.kinds import TextPage
from tui.views.standing import standing


class Standing(TextPage):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter", "close", "to the panes")]
    gives_way = True

    def __init__(self, opening: Opening) -> None:
        super().__init__("Where things stand", ())

    def campaign_changed(self) -> None:
        self.paragraphs = standing(self.campaign)
        self.repaint()

    def footnote(self) -> str:
        return "W at the panes shows this again"


page = Standing
