"""The widgets around the panes, and which of them a terminal of this size shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.widget import Widget

from tui.ui import margins
from tui.widgets.line_view import Lines
from tui.widgets.text import Line, key_hints

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor


class Layout:
    def __init__(self, app: "Spellspoor") -> None:
        self._app = app
        self._board = Widget(*app.panes, id="board")
        self._sheet = Lines("sheet", self._paint_sheet)
        self.console = Lines("console", self._paint_console)
        self.widgets = (
            Lines("header", self._paint_header),
            self._board,
            self._sheet,
            self.console,
            Lines("footer", self.paint_footer),
            Lines("side", lambda *size: margins.recent_log(app.campaign, *size)),
        )

    def arrange(self) -> None:
        width, height = self._app.size
        small = width < 76 or height < 20
        wanted = {"small": small, "tall": height >= 36 and not small, "wide": width >= 170}
        for name, on in wanted.items():
            self._app.screen.set_class(on, name)
        sheet_shown = small or self._app.sheet_mode is not None
        if self._board.display == sheet_shown:
            self._board.display, self._sheet.display = not sheet_shown, sheet_shown

    def repaint(self) -> None:
        """All but the panes, which follow the campaign and their own cursors."""
        self.arrange()
        for widget in self.widgets:
            if isinstance(widget, Lines):
                widget.repaint()

    def _paint_sheet(self, width: int, height: int) -> Sequence[Line]:
        paint = mode.sheet if (mode := self._app.sheet_mode) else None
        return (paint or self._app.pane.alone)(width, height)

    def _paint_header(self, width: int, _: int) -> list[Line]:
        session = self._app.session
        return margins.header(self._app.campaign, session.name, session.fault, width)

    def _paint_console(self, width: int, height: int) -> list[Line]:
        app = self._app
        return app.console_lines.lines(app.modes, app.session.fault, width, height)

    def paint_footer(self, width: int, _: int) -> list[Line]:
        mode = self._app.modes[-1]
        return [key_hints(mode.keys(), width, mode.leave)]
