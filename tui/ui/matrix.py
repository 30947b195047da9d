"""The who-senses-whom matrix, scrolling both ways. Only the cells in view are worked out."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Thing
from tui.text import quoted
from tui.ui.sheets import Sheet, TextSheet
from tui.views.matrix import CELL_WIDTH, NAME_WIDTH, matrix_cell
from tui.views.pictures import range_bands
from tui.views.working import modifier_label, working
from tui.widgets.text import Line, Span, fit, rule, wrapped

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_STEPS |= {"pageup": (-10, 0), "pagedown": (10, 0), "home": (0, -10), "end": (0, 10)}
_LEGEND = "░ to 25%  ▒ to 50%  ▓ to 75%  █ above   ! senses  ~ tuned out  ? range unknown"


class Matrix(Sheet):
    def __init__(self, app: "Spellspoor") -> None:
        super().__init__(app)
        self._row, self._column = 0, 1

    def _pair(self) -> tuple[Caster, Thing] | None:
        now = senses(self.app.campaign)
        self._row = max(0, min(self._row, len(now.observers) - 1))
        self._column = max(0, min(self._column, len(now.targets) - 1))
        return (now.observers[self._row], now.targets[self._column]) if now.observers else None

    def lines(self, width: int, height: int) -> list[Line]:
        campaign, now, title = self.app.campaign, senses(self.app.campaign), "Who senses whom"
        if not (pair := self._pair()):
            return [rule(title, width, "focus"), *wrapped("Nobody here can sense anything.", width)]
        rows, columns = max(1, height - 2), max(1, (width - NAME_WIDTH - 1) // CELL_WIDTH)
        observers = now.observers[self._row // rows * rows :][:rows]
        targets = now.targets[self._column // columns * columns :][:columns]
        place = f"row {self._row + 1}/{len(now.observers)}"
        place += f", column {self._column + 1}/{len(now.targets)}"
        names = "".join(f" {fit(target.name, CELL_WIDTH - 1, right=True)}" for target in targets)
        lines = [
            rule(title, width, "focus", place),
            ((fit(" senses →", NAME_WIDTH + 1) + names, "title"),),
        ]
        for observer in observers:
            spans: list[Span] = [(" " + fit(observer.name, NAME_WIDTH), "")]
            for target in targets:
                chosen = (observer.id, target.id) == (pair[0].id, pair[1].id)
                cell = fit(matrix_cell(campaign, observer, target), CELL_WIDTH - 1, right=True)
                spans.append((f">{cell}", "cursor") if chosen else (f" {cell}", ""))
            lines.append(tuple(spans))
        return lines

    def press(self, key: str) -> None:
        self.app.console_lines.attend_to_selection()
        down, across = _STEPS.get(key, (0, 0))
        self._row, self._column = self._row + down, self._column + across
        pair = self._pair()
        if key == "enter" and pair:
            self._explain(*pair)
        elif key == "r" and pair:
            self.app.run_line(f"check {quoted(pair[0].name)} {quoted(pair[1].name)}")
        else:
            super().press(key)

    def _explain(self, observer: Caster, target: Thing) -> None:
        campaign = self.app.campaign
        odds = senses(campaign).odds(observer, target)
        lines = [working(campaign, observer, target, odds), ""]
        if odds.range:
            lines += [
                f"{each.value:>+5}  {modifier_label(campaign, each)}" for each in odds.modifiers
            ]
            lines += ["", *range_bands(campaign, odds, self.app.size.width)]
        self.app.open(TextSheet(self.app, "Working", "\n".join(lines)))

    def detail(self) -> list[str]:
        pair = self._pair()
        return (
            [working(self.app.campaign, *pair, senses(self.app.campaign).odds(*pair)), _LEGEND]
            if pair
            else []
        )

    def keys(self) -> Iterable[tuple[str, str]]:
        return [("←↑↓→", "move"), ("Enter", "working"), ("r", "roll")]
