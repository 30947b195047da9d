"""The one table: a listing with a cursor, a filter and groups that fold."""

import re
from collections.abc import Hashable, Sequence
from typing import ClassVar

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.cache import LRUCache
from textual.geometry import Size
from textual.scroll_view import ScrollView

from tui.listing import Line, Listing, Span, Tone
from tui.widgets.columns import Widths, cell_spans, column_widths, headings
from tui.widgets.line_view import LineView
from tui.widgets.rows import Rows
from tui.widgets.text import fit, fit_line, width_of, wrapped

_MARGINS = 2  # One cell on the left for the cursor's mark, and one on the right for the scroll bar.
_ROWS_KEPT = 128


class Table(LineView, ScrollView):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "home", show=False),
        Binding("end", "end", show=False),
        Binding("minus", "fold", show=False),
        Binding("space", "fold_heading", show=False),
        Binding("left", "fold_heading(True)", show=False),
        Binding("right", "fold_heading(False)", show=False),
    ]
    keeps_rows = False  # For a table whose rows change only with its listing.

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id, classes)
        self.rows = Rows()
        self.shows_cursor = True
        self.pins_first_row = False  # If so, it stays in view while the rest scroll under it.
        self._page = 1
        self._follows_cursor = True  # False once the wheel has scrolled away from it.
        self._kept_for = self.rows.listing
        self._kept: LRUCache[Hashable, Line] = LRUCache(_ROWS_KEPT)

    def show(self, listing: Listing) -> None:
        """The selected row keeps its place on the screen, if it can."""
        rows, selected, index = self.rows, self.rows.selected, self.rows.index
        rows.show(listing)
        if rows.selected == selected and self.scroll_y:
            self._set_top(round(self.scroll_y) + rows.index - index)
        self.cursor_moved()

    def select(self, key: Hashable) -> bool:
        found = self.rows.select(key)
        self.cursor_moved()
        return found

    def filter(self, query: str) -> None:
        self.rows.filter(query)
        self.cursor_moved()

    def cursor_moved(self) -> None:
        self._follows_cursor = True
        self.repaint()

    @property
    def heading_lines(self) -> int:
        columns = self.rows.listing.columns
        return int(bool(self.rows.keys and columns and columns[0].title))

    def action_move(self, steps: int) -> None:
        self.rows.go(self.rows.index + steps)
        self.cursor_moved()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * self._page)

    def action_home(self) -> None:
        self.action_move(-len(self.rows.keys))

    def action_end(self) -> None:
        self.rows.find_all()
        self.action_move(len(self.rows.keys))

    def action_fold(self, shut: bool | None = None) -> None:
        rows = self.rows
        if (group := rows.group_of(rows.selected)) is not None:
            rows.fold(group, not rows.is_folded(group) if shut is None else shut)
            self.cursor_moved()

    def action_fold_heading(self, shut: bool | None = None) -> None:
        if self.rows.selected not in self.rows.listing.groups:
            raise SkipAction
        self.action_fold(shut)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y >= self.heading_lines:
            line = offset.y - self.heading_lines
            index = 0 if line < self._pinned_rows else round(self.scroll_y) + line
            if index < len(self.rows.keys):
                self.action_move(index - self.rows.index)
                if self.rows.selected in self.rows.listing.groups:
                    self.action_fold()

    @property
    def allow_vertical_scroll(self) -> bool:
        return True

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self._follows_cursor = False
        self.repaint()

    def caption(self, width: int) -> str:
        listing, query = self.rows.listing, self.rows.query
        title = self.title_text() + (f" /{query}" if query else "")
        if not self.rows.keys or self.heading_lines:
            return title
        # The border's title starts one cell further in than the first column.
        titles = headings(listing.columns, self._widths(width))[1:].rstrip()
        if titles[: width_of(title) + 2].strip() or not titles:
            return title
        # It also ends one cell sooner than the last.
        return title + _ruled(titles[width_of(title) + (len(titles) > width - 4) :])

    def heading(self, width: int) -> str:
        return headings(self.rows.listing.columns, self._widths(width + _MARGINS))

    def footnote(self) -> str:
        return self.rows.listing.legend

    def title_text(self) -> str:
        return self.rows.listing.title

    def lines(self, width: int, height: int) -> Sequence[Line]:
        rows = self.rows
        if not rows.keys:
            empty = f"Nothing matches '{rows.query}'." if rows.query else rows.listing.empty
            return [((" ", ""), *line) for line in wrapped(empty, width - _MARGINS, "quiet")]
        widths, lines = self._widths(width), list[Line]()
        if self.heading_lines:
            lines.append(((" " + self.heading(width - _MARGINS), "quiet"),))
        page = self._page = max(1, height - len(lines))
        top, total = self._scrolled(width), len(rows.keys)
        tone: Tone = "accent" if self.shows_cursor else "frame"
        thumb = range(-(-top * (page - 1) // total), (top + page) * (page - 1) // total + 1)
        pinned = self._pinned_rows
        if not self.keeps_rows or self._kept_for is not rows.listing:
            self._kept_for = rows.listing
            self._kept.clear()
        for y, key in enumerate([*rows.keys[:pinned], *rows.keys[top + pinned : top + page]]):
            bar: Span = ("▐", tone) if total > page and y in thumb else (" ", "")
            look = key, width, key == rows.selected and tone, rows.is_folded(key)
            if (line := self._kept.get(look)) is None:
                line = self._kept[look] = self._row(key, widths, width - _MARGINS)
            lines.append((*line, bar))
        return lines

    @property
    def _pinned_rows(self) -> int:
        return int(self.pins_first_row and self._page > 1)

    def _widths(self, width: int) -> Widths:
        return column_widths(tuple(self.rows.listing.columns), width - _MARGINS)

    def _scrolled(self, width: int) -> int:
        """The first row in view. It jumps by half pages, which sends fewer bytes than by lines."""
        rows, top, page = self.rows, round(self.scroll_y), self._page
        if self._follows_cursor and not top + self._pinned_rows <= rows.index < top + page:
            top = rows.index - page // 2
        rows.find_up_to(top + page)
        self.virtual_size = Size(width, len(rows.keys) + self.heading_lines)
        return self._set_top(min(top, len(rows.keys) - page))

    def _set_top(self, top: int) -> int:
        top = max(0, top)
        self.set_reactive(Table.scroll_y, float(top))
        self.set_reactive(Table.scroll_target_y, float(top))
        return top

    def _row(self, key: Hashable, widths: Widths, width: int) -> Line:
        listing, selected = self.rows.listing, key == self.rows.selected
        row, spans = listing.row(key), list[Span]()
        for index, size in () if row.across else widths:
            column = listing.columns[index]
            spans += cell_spans(row.cells[index], column, size, row.tone, listing.names)
            spans.append((" ", ""))
        if key in listing.groups:
            mark: Span = ("▸" if self.rows.is_folded(key) else "▾", "accent")
        else:
            mark = ("›" if selected else row.mark or " ", "accent")
        body = fit_line(row.across, width) if row.across else spans[:-1]
        if selected and self.shows_cursor:
            return ((fit("".join(text for text, _ in (mark, *body)), width + 1), "cursor"),)
        return (mark, *body, (" " * (0 if row.across else _spare(widths, width)), ""))


def _spare(widths: Widths, width: int) -> int:
    return width + 1 - sum(size + 1 for _, size in widths)


def _ruled(titles: str) -> str:
    """The gaps between headings, filled so that the border seems to run on behind them."""
    return re.sub(r" {3,}", lambda gap: f" {'─' * (len(gap[0]) - 2)} ", titles)
