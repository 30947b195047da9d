"""The four panes. Each is bound to the app's one campaign, and holds only its own cursor."""

from collections.abc import Callable

from textual.reactive import var

from tui.listing import Listing
from tui.rules.campaign import Campaign, new_campaign
from tui.views.roster import counterpart, roster
from tui.widgets.line_view import Lines
from tui.widgets.table import Table
from tui.widgets.text import Line


class Pane(Lines):
    campaign: var[Campaign] = var(new_campaign, init=False)

    def __init__(
        self, title: str, number: int, view: Callable[[Campaign], Listing], campaign: Campaign
    ) -> None:
        super().__init__(title.lower(), self._in_grid)
        self.title, self.number, self._view = title, number, view
        self.table = Table()
        self.active = False
        self._shown: Campaign | None = None
        self.set_reactive(Pane.campaign, campaign)
        self.watch_campaign(campaign)

    def watch_campaign(self, campaign: Campaign) -> None:
        if campaign is not self._shown:
            self._shown = campaign
            self.table.show(self._view(campaign))
            self.selection_changed()

    def selection_changed(self) -> None:
        if self.is_mounted:
            self.repaint()

    def move(self, key: str) -> bool:
        if moved := self.table.move(key):
            self.selection_changed()
        return moved

    def alone(self, width: int, height: int) -> list[Line]:
        return self.table.lines(width, height, label=f"{self.number}/4 ")

    def _in_grid(self, width: int, height: int) -> list[Line]:
        return self.table.lines(width, height, self.active, f"{self.number} ", self.number % 2 == 0)


class RosterPane(Pane):
    """Its chance columns depend on the cursor, and its working on the marked row too."""

    marked: int | None = None

    def __init__(self, campaign: Campaign) -> None:
        super().__init__("Roster", 1, lambda now: roster(now, None, None), campaign)

    def selection_changed(self) -> None:
        self.table.listing = roster(self.campaign, self.table.selected, self.marked)
        super().selection_changed()

    def move(self, key: str) -> bool:
        selected = self.table.selected
        others = [row for row in self.table.keys if row != selected and isinstance(row, int)]
        if key == " ":
            self.marked = selected
        elif key in ("left", "right") and others:
            now = counterpart(self.campaign, selected, self.marked)
            index = others.index(now) if now in others else 0
            self.marked = others[(index + (1 if key == "right" else -1)) % len(others)]
        else:
            return super().move(key)
        self.selection_changed()
        return True
