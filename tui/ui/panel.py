"""What panes and pages have in common: each follows the campaign, and fills part of the board."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.reactive import var

from tui.rules.campaign import Campaign, new_campaign
from tui.ui.keys import layout_hint
from tui.ui.requests import Clicked, Close, Say
from tui.widgets.line_input import LineInput
from tui.widgets.line_view import LineView
from tui.widgets.table import Table


class Panel(LineView):
    campaign: var[Campaign] = var(new_campaign, init=False)
    column = ""  # Which of the board's columns it stands in. With none, it has the whole board.

    _followed: Campaign | None = None

    def start_from(self, campaign: Campaign) -> None:
        self.set_reactive(Panel.campaign, campaign)
        self.watch_campaign()

    def watch_campaign(self) -> None:
        """Binding tells it again of the campaign that it started from."""
        if self.campaign is not self._followed:
            self._followed = self.campaign
            self.campaign_changed()

    def campaign_changed(self) -> None:
        self.repaint()

    def wanted_lines(self) -> int:
        """How many it would take to show all that it holds."""
        return 1000

    def detail(self) -> list[str]:
        """About whatever is selected, for the lines beneath the board."""
        return []

    def on_click(self, event: events.Click) -> None:
        self.post_message(Clicked(self))


class Page(Panel):
    """It takes the keys until it is closed."""

    DEFAULT_CLASSES = "page"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("colon", "screen.type_lines", show=False),
        Binding("b", "app.cover", show=False),
        Binding("escape,q,ctrl+c", "close", "back"),
    ]
    floats = False  # Over the panes, at the size that the stylesheet gives it.
    must_be_answered = False  # If so, it takes the keys even from an open command line.
    stays_open = False  # Only its own keys close it, so that lines can be run beside it.
    gives_way = False  # Any key but its own closes it, and goes on to the panes.

    def floating_width(self, room: int) -> int:
        return min(room, int(most.value)) if (most := self.styles.max_width) else room

    def line(self) -> LineInput | None:
        """A line of its own, to be typed on for as long as the page is open."""
        return None

    def take_over_from(self, old: "Page") -> None:
        """A page that stays open is replaced when it is asked for again, and may keep its view."""

    def look_from(self, chosen: int | None) -> None:
        """While it is pinned, it is told which entry the roster has selected."""

    def bind(self, key: str, action: str, label: str) -> None:
        """A key of this one page. Those of all its kind go in BINDINGS."""
        self._bindings.key_to_bindings[key] = [Binding(key, action, label)]

    def has_binding(self, key: str) -> bool:
        return key in self._bindings.key_to_bindings

    def take_key(self, key: str) -> bool:
        if hint := layout_hint(key):
            self.post_message(Say(hint, "loud"))
        return False

    def action_close(self) -> None:
        self.post_message(Close(self))


class FilterLine(LineInput):
    """Narrows a table as it is typed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "move", key_display="↑↓"),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("enter", "finish", "done"),
        Binding("escape,ctrl+c", "clear", "clear"),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__("/", table.rows.query)
        self.table = table

    def watch_value(self, value: str) -> None:
        self.table.filter(value)

    def action_move(self, steps: int) -> None:
        self.table.action_move(steps)

    def action_finish(self) -> None:
        self.post_message(Close(self))

    def action_clear(self) -> None:
        self.value = ""
        self.action_finish()


def hints_in_order(bindings: Sequence[Binding]) -> list[Binding]:
    """The way out comes last, where the footer always has room for it."""
    return sorted(bindings, key=lambda binding: binding.key == "escape")
