"""Sheets take the place of the panes for a moment: long text, and lists to choose from."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from tui.listing import Listing
from tui.rules.campaign import Campaign
from tui.ui.editor import Editor
from tui.ui.mode import Mode
from tui.widgets.table import Table
from tui.widgets.text import Line, fit, rule, wrapped

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor


class Sheet(Mode):
    def __init__(self, app: "Spellspoor") -> None:
        super().__init__(app)
        self.sheet = self.lines

    def lines(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if key in ("b", ":"):
            self.app.modes[0].press(key)
        else:
            super().press("escape" if key == "q" else key)

    def detail(self) -> list[str]:
        return []


class TextSheet(Sheet):
    def __init__(self, app: "Spellspoor", title: str, text: str, picture: bool = False) -> None:
        super().__init__(app)
        self._title, self._text, self._picture = title, text, picture
        self._top, self._page = 0, 1
        self._wrapped: tuple[int, list[Line]] = (0, [])

    def lines(self, width: int, height: int) -> list[Line]:
        if self._wrapped[0] != width:
            self._wrapped = width, list(self._at_width(width))
        lines, self._page = self._wrapped[1], height - 1
        self._top = top = max(0, min(self._top, len(lines) - self._page))
        shown = lines[top : top + self._page]
        place = f"{top + 1}-{top + len(shown)}/{len(lines)}" if len(lines) > self._page else ""
        return [rule(self._title, width, "focus", place), *shown]

    def _at_width(self, width: int) -> Iterable[Line]:
        if not self._picture:
            return wrapped(self._text, width)
        return (((" " + fit(line, width - 1).rstrip(), ""),) for line in self._text.split("\n"))

    def press(self, key: str) -> None:
        page, everything = self._page, len(self._wrapped[1])
        steps = {"up": -page // 2, "down": page // 2, "pageup": -page, "pagedown": page, " ": page}
        self._top += (steps | {"home": -everything, "end": everything}).get(key, 0)
        super().press("escape" if key in ("enter", "o", "?") else key)

    def keys(self) -> Iterable[tuple[str, str]]:
        return [("↑↓", "scroll")]


class ListSheet(Sheet):
    """`view` is called again whenever the campaign changes."""

    def __init__(
        self,
        app: "Spellspoor",
        view: Callable[[Campaign], Listing],
        action: str,
        choose: Callable[[Any], object],
    ) -> None:
        super().__init__(app)
        self._view, self._action, self._choose = view, action, choose
        self._campaign = app.campaign
        self.table = Table(view(app.campaign))

    def lines(self, width: int, height: int) -> list[Line]:
        if self._campaign is not self.app.campaign:
            self._campaign = self.app.campaign
            self.table.show(self._view(self._campaign))
        return self.table.lines(width, height)

    def press(self, key: str) -> None:
        if self.table.move(key):
            self.app.console_lines.attend_to_selection()
        elif key == "/":
            self.app.open(Filter(self.app, self.table))
        elif key == "enter" and self.table.keys:
            self._choose(self.table.selected)
        else:
            super().press(key)

    def detail(self) -> list[str]:
        return self.table.detail()

    def keys(self) -> Iterable[tuple[str, str]]:
        return [("↑↓", "move"), ("Enter", self._action), ("/", "find")]


class Filter(Mode):
    """Narrows a table as it is typed."""

    leave = ("Esc", "clear")

    def __init__(
        self,
        app: "Spellspoor",
        table: Table,
        changed: Callable[[], None] = lambda: None,
        finish: Callable[[str], None] = lambda _: None,
    ) -> None:
        super().__init__(app)
        self._table, self._changed, self._finish = table, changed, finish
        self._editor = Editor(table.query)

    def press(self, key: str) -> None:
        self.app.console_lines.attend_to_selection()
        if key in ("escape", "ctrl+c"):
            self._editor, key = Editor(), "escape"
        if key in ("home", "end") or not self._table.move(key):
            self._editor.press(key)
        self.paste("")
        if key in ("escape", "enter"):
            self.app.close(self)
            self._finish(key)

    def paste(self, text: str) -> bool:
        self._editor.insert(" ".join(text.split()))
        if self._editor.text != self._table.query:
            self._table.filter(self._editor.text)
        self._changed()
        return True

    def prompt(self, width: int) -> Line:
        return self._editor.line("/", width)

    def keys(self) -> Iterable[tuple[str, str]]:
        return [("type", "to narrow the list"), ("↑↓", "move"), ("Enter", "done")]
