"""A mode is whatever has the keys. The app keeps a stack of them, with the panes at the bottom."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tui.widgets.line_view import Painter
from tui.widgets.text import Line

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor


class Mode:
    sheet: Painter | None = None  # What it shows in the place of the panes.
    leave = ("Esc", "back")  # The last hint in the footer.

    def __init__(self, app: "Spellspoor") -> None:
        self.app = app

    def press(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.app.close(self)

    def paste(self, text: str) -> bool:
        """False leaves the text to the command line."""
        return False

    def detail(self) -> list[str] | None:
        """Lines about its selected row. None leaves that to the mode beneath."""
        return None

    def help(self, width: int) -> list[Line]:
        """Lines to show just above its prompt."""
        return []

    def prompt(self, width: int) -> Line | None:
        return None

    def keys(self) -> Iterable[tuple[str, str]]:
        return ()
