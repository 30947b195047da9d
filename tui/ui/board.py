"""The board: panes in columns, each as tall as it needs, or the page that is open over them."""

from collections.abc import Iterator, Sequence

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from tui.ui.panel import Page, Panel
from tui.ui.panes import Pane
from tui.widgets.line_view import LineView

_ACTIVE_SHARE = 3  # Lines for the active pane, to each one for another.


class Board(LineView):
    def __init__(self, panes: Sequence[Pane]) -> None:
        super().__init__()
        self.panes, self.active = panes, panes[0]
        self.pages: list[Page] = []
        self.pinned: Page | None = None  # It stands beside the panes, without the keys.
        self.zoomed = False
        self._placed: list[tuple[Panel, Region]] = []
        self._needs: list[object] = []
        self._columns_layout = _Columns()
        for number, pane in enumerate(panes, 1):
            pane.number = number

    @property
    def layout(self) -> Layout:
        return self._columns_layout

    @property
    def top(self) -> Panel:
        """Whichever has the keys, when no line is being typed."""
        return self.pages[-1] if self.pages else self.active

    def activate(self, active: Pane) -> None:
        self.active = active
        for pane in self.panes:
            pane.set_active(pane is active)

    def fit_content(self) -> None:
        """Laying out is slow, so it is done only if something would move."""
        needs: list[object] = [
            self.active,
            self.zoomed,
            self.pinned,
            *self.pages,
            *(pane.wanted_lines() for pane in self.panes),
        ]
        if needs == self._needs:
            return
        self._needs = needs
        if self.is_mounted and self.size and list(self._places(self.size)) != self._placed:
            self.active.refresh(layout=True, repaint=False)  # Its parent is then laid out afresh.

    def name_hidden_panes(self, is_small: bool) -> None:
        others = [
            pane.title_text().partition(" · ")[0] for pane in self.panes if pane is not self.active
        ]
        for pane in self.panes:
            pane.show_others(
                "  ".join(others) * (pane is self.active and (is_small or self.zoomed))
            )

    def place(self, size: Size) -> list[tuple[Panel, Region]]:
        self._placed = list(self._places(size))
        return self._placed

    def _places(self, size: Size) -> Iterator[tuple[Panel, Region]]:
        floating = [page for page in self.pages[-1:] if page.floats]
        whole = [page for page in self.pages if not page.floats and not self._is_beside(page)]
        if whole or self.zoomed:
            yield whole[-1] if whole else self.active, size.region
        else:
            yield from self._in_columns(size)
        for page in floating:
            width = page.floating_width(size.width)
            height = min(size.height, page.wanted_lines() + page.gutter.height)
            yield page, Region((size.width - width) // 2, size.height - height, width, height)

    def _is_beside(self, page: Page) -> bool:
        return bool(page.column) and self.screen.has_class("-wide") and not self.zoomed

    def _in_columns(self, size: Size) -> Iterator[tuple[Panel, Region]]:
        columns: dict[str, list[Panel]] = {}
        for panel in self.displayed_children:
            if isinstance(panel, Panel) and not isinstance(panel, Page):
                columns.setdefault(panel.column, []).append(panel)
        pages = filter(None, (self.pinned, *self.pages))
        columns |= {page.column: [page] for page in pages if self._is_beside(page)}
        # The stylesheet gives each column its share, as the width of its panes.
        shares = [width.value if (width := c[0].styles.width) else 1 for c in columns.values()]
        left = 0
        for index, panels in enumerate(columns.values(), 1):
            right, top = round(size.width * sum(shares[:index]) / sum(shares)), 0
            for panel, height in zip(panels, self._heights(panels, size.height), strict=True):
                yield panel, Region(left, top, right - left, height)
                top += height
            left = right

    def _heights(self, panels: list[Panel], room: int) -> list[int]:
        """Lines are dealt out in turn to those that want more. The fullest gets any left over."""
        wanted = [panel.wanted_lines() + panel.gutter.height for panel in panels]
        heights = [min(panel.gutter.height + 1, room // len(panels)) for panel in panels]
        turns = [
            i for i, p in enumerate(panels) for _ in range(_ACTIVE_SHARE if p is self.active else 1)
        ]
        while sum(heights) < room and heights != list(map(max, heights, wanted)):
            for index in turns:
                heights[index] += sum(heights) < room and heights[index] < wanted[index]
        heights[wanted.index(max(wanted))] += room - sum(heights)
        return heights


class _Columns(Layout):
    name = "columns"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, Board)
        return [
            WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, panel, order)
            for order, (panel, region) in enumerate(parent.place(size))
        ]
