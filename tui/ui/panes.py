"""The panes. Each is bound to the one campaign, and holds only its own cursor."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, get_args

from textual.binding import BindingType

from tui.copying import replace
from tui.listing import Listing
from tui.rules.campaign import Campaign
from tui.ui.keys import ROSTER_KEYS
from tui.ui.panel import Panel
from tui.ui.requests import Say
from tui.views.ledger import ledger
from tui.views.queue import checks
from tui.views.roster import Order, Viewpoint, counterpart, roster
from tui.views.spells import spells
from tui.widgets.table import Table


def default_panes() -> list["Pane"]:
    """In the order of their numbers. A new pane is one more line here."""
    return [
        RosterPane(),
        Pane("Spells", spells, footer="x c : n u s / z"),
        Pane(
            "Checks",
            checks,
            footer="r enter x s t R p n u :",
            most_urgent_first=True,
            first_view=partial(checks, brief=True),
        ),
        Pane("Ledger", ledger, footer="i r B v = e h / : u z", lists_entries=True),
    ]


class Pane(Panel, Table):
    """`footer` lists the keys to show, of those that apply to the selected row.

    `first_view` is a quicker one, for the first frame alone.
    """

    keeps_rows = True

    def __init__(
        self,
        title: str,
        view: Callable[[Campaign], Listing],
        footer: str = ": / z",
        column: str = "side",
        most_urgent_first: bool = False,
        lists_entries: bool = False,
        first_view: Callable[[Campaign], Listing] | None = None,
    ) -> None:
        super().__init__(title.lower(), f"pane {column}")
        self.title, self.column, self.footer = title, column, tuple(footer.split())
        self.number, self._others = 0, ""
        self.lists_entries = lists_entries  # If so, it selects the entry that a reply is about.
        self.shows_cursor = False
        self._view, self._most_urgent_first = view, most_urgent_first
        self._first_view = first_view
        self._detailed: tuple[Listing | None, object, list[str]] = None, None, []
        self.pins_first_row = most_urgent_first

    def campaign_changed(self) -> None:
        self.show((self._first_view or self._view)(self.campaign))
        if self._most_urgent_first:
            self.rows.forget_folds_of_gone_groups()  # A roll that comes due again starts shut.
            if (self.rows.index or self.scroll_y) and not self.shows_cursor:
                self.action_home()

    def fill_in(self) -> None:
        if self._first_view:
            self._first_view, was_at_start = None, not self.rows.index
            self.show(self._view(self.campaign))
            if was_at_start:
                self.go_to_start()

    def go_to_start(self) -> None:
        self.action_home()

    def show_others(self, titles: str) -> None:
        """While it is the only pane in view."""
        if titles != self._others:
            self._others = titles
            self.repaint()

    def footnote(self) -> str:
        return self._others or super().footnote()

    def set_active(self, active: bool) -> None:
        if active != self.shows_cursor:
            self.shows_cursor = active
            self.set_class(active, "-active")
            self.repaint()

    def wanted_lines(self) -> int:
        return len(self.rows.listing.keys and self.rows.keys) + self.heading_lines or 1

    def title_text(self) -> str:
        return f"{self.number} {self.rows.listing.title}"

    def detail(self) -> list[str]:
        """The last is kept, as each letter that is typed on a line asks for it."""
        rows = self.rows
        if self._detailed[0] is not rows.listing or self._detailed[1] != rows.selected:
            detail = rows.listing.detail(rows.selected) if rows.keys else []
            self._detailed = rows.listing, rows.selected, detail
        return self._detailed[2]

    def fields(self) -> dict[str, str]:
        return self.rows.listing.fields(self.rows.selected) if self.rows.keys else {}


class RosterPane(Pane):
    """Its chances are those of the selected row, and its working is with the marked one."""

    BINDINGS: ClassVar[list[BindingType]] = [*ROSTER_KEYS]

    def __init__(self) -> None:
        footer = ": a c m r n u H J e s / G z f"
        super().__init__(
            "Roster", lambda now: roster(now, self.viewpoint), footer, "main", lists_entries=True
        )
        self.viewpoint = Viewpoint()

    def cursor_moved(self) -> None:
        rows = self.rows
        if self.viewpoint.chosen not in self.campaign.entries:
            self._leave_heading()
        if isinstance(rows.selected, int) and rows.selected != self.viewpoint.chosen:
            self.look_from(replace(self.viewpoint, chosen=rows.selected))
        super().cursor_moved()

    def go_to_start(self) -> None:
        self.rows.go(0)
        self._leave_heading()
        self.cursor_moved()

    def _leave_heading(self) -> None:
        """For a row whose chances can be shown."""
        rows = self.rows
        rows.select(next((key for key in rows.keys[rows.index :] if isinstance(key, int)), None))

    def look_from(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self.rows.show(roster(self.campaign, viewpoint, self.rows.listing), same_rows=True)

    def action_mark(self) -> None:
        if self._on_a_heading():
            self.action_fold()
        else:
            self._mark(self.rows.selected)

    def action_mark_next(self, step: int) -> None:
        others = [k for k in self.rows.keys if isinstance(k, int) and k != self.rows.selected]
        if self._on_a_heading():
            self.action_fold(step < 0)
        elif others and (now := counterpart(self.campaign, self.viewpoint)):
            index = others.index(now.id) if now.id in others else 0
            self._mark(others[(index + step) % len(others)])

    def action_sort(self) -> None:
        orders: tuple[Order, ...] = get_args(Order)
        order = orders[(orders.index(self.viewpoint.order) + 1) % len(orders)]
        self.viewpoint = replace(self.viewpoint, order=order, sorted_for=self.viewpoint.chosen)
        self.show(roster(self.campaign, self.viewpoint))
        name = (
            self.campaign.name(self.viewpoint.chosen) if self.rows.keys else "the selected caster"
        )
        ways = {"place": "place, nearest first", "chance": f"{name}'s chance to sense each"}
        self.post_message(Say(f"Sorted by {ways.get(order, order)}."))

    def _on_a_heading(self) -> bool:
        return self.rows.selected in self.rows.listing.groups

    def _mark(self, key: int | None) -> None:
        self.look_from(replace(self.viewpoint, marked=key))
        self.repaint()
