"""The who-senses-whom matrix, scrolling both ways. Only the cells in view are worked out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from textual.binding import Binding, BindingType

from tui.listing import Line, Listing, Row
from tui.rules.campaign import Campaign
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Thing
from tui.text import quoted
from tui.ui.pages import Opening
from tui.ui.pages.kinds import ListPage, TextPage
from tui.ui.requests import Open, RunLine
from tui.views.matrix import LEGEND, columns_in, matrix_heading, matrix_row
from tui.views.pictures import range_bands
from tui.views.working import modifier_label, working
from tui.widgets.text import fit


class Matrix(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "across(-1)", "move", key_display="←↑↓→"),
        Binding("right", "across(1)", show=False),
        Binding("home", "across(-10)", show=False),
        Binding("end", "across(10)", show=False),
        Binding("r", "roll", "roll"),
    ]

    def __init__(self, opening: Opening) -> None:
        super().__init__(self._listing, "working", self._explained)
        self.shows_cursor = False  # It is on one cell, not on the whole row.
        self._target, self._width = 1, 0

    @property
    def heading_lines(self) -> int:
        return 1

    def heading(self, width: int) -> str:
        return fit(matrix_heading(self.campaign, self._targets_in_view(), width), width)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        self._width = width - 2
        return super().lines(width, height)

    def action_across(self, steps: int) -> None:
        self._target = max(0, self._column() + steps)
        self.repaint()

    def action_roll(self) -> None:
        if self.rows.keys:
            observer, target = self._pair(self.rows.selected)
            self.post_message(RunLine(f"check {quoted(observer.name)} {quoted(target.name)}"))

    def _listing(self, campaign: Campaign) -> Listing:
        def detail(key: int) -> list[str]:
            pair = self._pair(key)
            return [working(campaign, *pair, senses(campaign).odds(*pair))]

        @lru_cache(maxsize=128)
        def chances(key: int, first: int, width: int) -> Line:
            targets = senses(campaign).targets[first:][: columns_in(width)]
            return tuple(matrix_row(campaign, campaign.get(key, Caster), targets, width))

        def cells(key: int) -> Row:
            column = self._column() % columns_in(self._width)
            spans = list(chances(key, self._column() - column, self._width))
            if key == self.rows.selected:
                spans[1 + column] = ("›" + spans[1 + column][0][1:], "cursor")
            return Row(across=tuple(spans))

        return Listing(
            "Who senses whom: each row's chance to sense each column",
            (),
            [observer.id for observer in senses(campaign).observers],
            cells,
            detail,
            words=campaign.name,
            empty="Nobody here can sense anything.",
            legend=LEGEND,
        )

    def _column(self) -> int:
        return min(self._target, len(senses(self.campaign).targets) - 1)

    def _targets_in_view(self) -> list[Thing]:
        across = columns_in(self._width)
        return senses(self.campaign).targets[self._column() // across * across :][:across]

    def _pair(self, key: int) -> tuple[Caster, Thing]:
        return self.campaign.get(key, Caster), senses(self.campaign).targets[self._column()]

    def _explained(self, key: int) -> Open:
        observer, target = self._pair(key)
        odds = senses(self.campaign).odds(observer, target)
        lines = [working(self.campaign, observer, target, odds), ""]
        if odds.range:
            lines += [
                f"{each.value:>+5}  {modifier_label(self.campaign, each)}"
                for each in odds.modifiers
            ]
            lines += ["", *range_bands(self.campaign, odds, self._width)]
        return Open(TextPage("Working", "\n".join(lines)))


page = Matrix
