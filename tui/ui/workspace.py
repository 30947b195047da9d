"""The main screen's widgets, and which of them has the keys: a pane, a page or a line."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget

from tui.copying import replace
from tui.rules.campaign import Campaign, new_campaign
from tui.store.resume import Resume
from tui.ui.asides import Bands, RecentLog
from tui.ui.board import Board
from tui.ui.command_line import CommandLine, History
from tui.ui.console import Alarm, Console, Paragraphs, ReplyView
from tui.ui.header import Header
from tui.ui.keys import footer_keys
from tui.ui.panel import Page, Panel, hints_in_order
from tui.ui.panes import Pane, RosterPane
from tui.views.roster import Viewpoint
from tui.widgets.key_bar import KeyBar
from tui.widgets.line_input import LineInput
from tui.widgets.routing import KeyedScreen, shown_bindings

Bound = TypeVar("Bound", bound=Panel | CommandLine)

# The classes by which the stylesheet knows the terminal's size.
_WIDTHS = [(0, "-narrow"), (76, "-medium"), (150, "-wide")]
_HEIGHTS = [(0, "-short"), (20, "-middling"), (36, "-tall")]
_WORKING_WIDTH = 80


class Workspace(KeyedScreen):
    BLANK = True  # Its widgets cover it.
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    campaign: var[Campaign] = var(new_campaign, init=False, always_update=True)

    def __init__(
        self, campaign: Campaign, panes: Sequence[Pane], rehearse: Callable[[str], Campaign]
    ) -> None:
        super().__init__()
        self.set_reactive(Workspace.campaign, campaign)
        self.history = History()
        self.header, self.alarm, self.board = Header(), Alarm(), Board(panes)
        self.roster = next(pane for pane in panes if isinstance(pane, RosterPane))
        self.bands, self._foot = Bands(), Console()
        self.working, self.replies, self.key_bar = Paragraphs("working"), ReplyView(), KeyBar()
        self.command_line = CommandLine(self.history, rehearse)
        self.other_lines: dict[Panel, LineInput] = {}  # A filter, or a page's own line.
        self._is_filled_in = False
        for pane in panes:
            pane.start_from(campaign)

    def compose(self) -> ComposeResult:
        yield self.bound(self.header)
        yield self.alarm
        with self.board:
            yield from map(self.bound, (*self.board.panes, RecentLog(), self.bands))
        yield self.working
        with self._foot:
            yield self.replies
            yield self.bound(self.command_line)
        yield self.key_bar

    def set_size_classes(self, size: Size) -> None:
        """Textual sets them only after a first layout, which would then be done for nothing."""
        for room, points in zip(size, (_WIDTHS, _HEIGHTS), strict=True):
            self.add_class(max(point for point in points if point[0] <= room)[1], update=False)

    def bound(self, widget: Bound) -> Bound:
        """Textual binds only once a widget is running, and it must be right from its first line."""
        if isinstance(widget, Panel):
            widget.start_from(self.campaign)
        else:
            widget.set_reactive(CommandLine.campaign, self.campaign)
        widget.data_bind(Workspace.campaign)
        return widget

    @property
    def line(self) -> LineInput | None:
        """The one being typed on."""
        is_held_up = any(page.must_be_answered for page in self.board.pages)
        command_line = self.command_line if self.command_line.is_open and not is_held_up else None
        return self.other_lines.get(self.board.top) or command_line

    def key_takers(self) -> Sequence[DOMNode]:
        line, page = self.line, self.board.pages[-1:]
        if line:
            return [line, *self._page_behind_the_line()] if line is self.command_line else [line]
        if page:
            return page
        return [self.board.active, self]

    def _page_behind_the_line(self) -> list[Page]:
        """It shares the keys with an empty command line. One that stays open does not."""
        return [page for page in self.board.pages[-1:] if not page.stays_open]

    async def open_page(self, page: Page) -> None:
        for old in filter(None, (self.board.pinned, *self.board.pages)):
            if page.stays_open and type(old) is type(page):
                page.take_over_from(old)
                self.close(old)
        self.board.pages.append(page)
        self.replies.is_news = False
        await self.board.mount(self.bound(page))
        if line := page.line():
            await self.open_line(line)

    async def open_line(self, line: LineInput) -> None:
        self.other_lines[self.board.top] = line
        await self._foot.mount(line)

    def close(self, widget: Widget) -> None:
        """A page takes its line with it."""
        for panel, line in list(self.other_lines.items()):
            if widget in (panel, line):
                del self.other_lines[panel]
                self._discard(line)
        if widget is self.board.pinned:
            self.board.pinned = None
            self._discard(widget)
        if isinstance(widget, Page) and widget in self.board.pages:
            self.board.pages.remove(widget)
            self._discard(widget)

    def close_pages(self) -> None:
        for page in [page for page in self.board.pages if not page.stays_open]:
            self.close(page)

    def pin(self, page: Page) -> None:
        """Where there is no room beside the panes, it waits out of sight."""
        if page in self.board.pages:
            self.board.pages.remove(page)
            self.board.pinned = page
            page.add_class("-pinned")

    def _discard(self, widget: Widget) -> None:
        """It goes once the key that closed it is done, as it may have more to ask."""
        widget.display = False
        self.app.call_later(widget.remove)

    def follow_selection(self) -> None:
        """Bring all that depends on a cursor, or on who has the keys, into line."""
        line, top = self.line, self.board.top
        self.command_line.has_page_behind = bool(self._page_behind_the_line())
        for each in (self.command_line, *self.other_lines.values()):
            if each.display != (each is line):
                each.display = each is line
        self.board.fit_content()
        self.board.name_hidden_panes(self._is_small)
        self.bands.look_from(self.roster.viewpoint)
        if self.board.pinned:
            self.board.pinned.look_from(self.roster.viewpoint.chosen)
        self.working.show(detail := top.detail())
        self._share_out_lines(has_detail=bool(detail))
        if line is self.command_line:
            self.replies.show_hints(self.command_line.hints(), more_key="ctrl+o")
        else:
            self.replies.show_hints((), more_key="o")
        if self._is_filled_in:
            self.key_bar.show(self._footer())

    def fill_in(self) -> None:
        """The first frame leaves out what is slow, such as the footer, which imports every verb."""
        if not self._is_filled_in:
            self._is_filled_in = True
            for pane in self.board.panes:
                pane.fill_in()
            self.follow_selection()

    def _share_out_lines(self, has_detail: bool) -> None:
        """A page that fills the board also gets the lines beneath, while they would be empty.

        A long reply gets those of the working, so that the board stays still.
        """
        fills_board = any(not (page.floats or page.column) for page in self.board.pages)
        has_working = has_detail or not fills_board
        if has_working and self.replies.needs_more_room:
            heights = (each.styles.base.height for each in (self.working, self._foot))
            self.working.display = False
            self._foot.set_height(round(sum(height.value for height in heights if height)))
            return
        self.working.display = has_working
        is_idle = fills_board and not (self.replies.is_news or self.line is self.command_line)
        self._foot.set_height(int(self.line is not None) if is_idle else None)

    @property
    def _is_small(self) -> bool:
        return self.has_class("-narrow") or self.has_class("-short")

    def on_resize(self, event: events.Resize) -> None:
        # What a working leaves of its line is for its two names.
        name_room = max(Viewpoint().name_room, (event.size.width - _WORKING_WIDTH) // 2)
        self.roster.look_from(replace(self.roster.viewpoint, name_room=name_room))
        self.call_later(self.follow_selection)

    def _footer(self) -> list[Binding]:
        if self.line or self.board.pages:
            takers = (taker for taker in reversed(self.key_takers()) if taker is not self)
            shown = {key.key: key for taker in takers for key in shown_bindings(taker)}
            return hints_in_order(
                [k for k in shown.values() if not (self.line and self._is_text(k))]
            )
        pane = self.board.active
        first = ("tab",) if self._is_small else ()
        return footer_keys(pane.title, (*first, *pane.footer), frozenset(pane.fields()))

    def _is_text(self, binding: Binding) -> bool:
        """A page's letters go to the line, while that is open."""
        return len(binding.key) == 1 or binding.key in ("slash", "exclamation_mark", "ctrl+y")

    def remembered(self) -> Resume:
        """An empty line is not kept, as it would only trap keys."""
        line = self.command_line
        return Resume(
            self.board.active.title,
            {pane.title: pane.rows.selected for pane in self.board.panes},
            self.roster.viewpoint.marked,
            line.value or None,
            line.cursor_position,
            line.is_typed,
            tuple(self.history.lines),
        )

    def restore(self, was: Resume) -> None:
        board = self.board
        self.history.lines = list(was.history)
        for pane in board.panes:
            if pane.title == was.pane:
                pane.fill_in()
            pane.rows.folds.clear()
            pane.filter("")
            if not pane.select(was.rows.get(pane.title)):
                pane.go_to_start()
        self.roster.look_from(replace(self.roster.viewpoint, marked=was.marked))
        board.activate(next((p for p in board.panes if p.title == was.pane), board.panes[0]))
        if was.line and not self.command_line.is_open:
            self.command_line.open(was.keeps_keys, was.keeps_keys)
            self.command_line.set_text(was.line[: was.cursor], was.line[was.cursor :])
