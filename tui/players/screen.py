"""The players' screen. It reads published reveals alone, and no key leads anywhere else."""

import tui.widgets  # noqa: F401 - it sets Textual up, and so must be imported first

# isort: split
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from tui.lazy import Mapped
from tui.listing import Line, Span
from tui.players.board_view import BoardView
from tui.players.published import Published, Told, scene_title
from tui.players.reading import read_published
from tui.save_reading import Stamp, stamp
from tui.widgets.app import POLL_SECONDS, TerminalApp
from tui.widgets.key_bar import KeyBar
from tui.widgets.line_view import LineView
from tui.widgets.reader import Reader
from tui.widgets.routing import KeyedScreen, shown_bindings
from tui.widgets.themes import themes

_WIDTHS = [(0, "-slim"), (130, "-broad")]
_HEIGHTS = [(0, "-low"), (24, "-roomy")]


class _Story(Reader):
    _drawn_size = (0, 0)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        """The newest line stays in view when the board takes some of the room."""
        if (width, height) != self._drawn_size and not self._more_below:
            self._first, self._skipped = len(self.paragraphs), 0
        self._drawn_size = width, height
        return super().lines(width, height)


class PlayersScreen(KeyedScreen):
    """The story above the board, or beside it on a wide terminal. Tab gives the board the room."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "switch", "story or board"),
        Binding("V", "app.next_theme", "theme"),
        Binding("q,ctrl+c", "app.quit", "quit"),
    ]
    BLANK = True  # Its widgets cover it.
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def __init__(self) -> None:
        super().__init__()
        self._views = LineView("views")
        self._story = _Story("What you have learnt", "story")
        self._board = BoardView("Case board", "No signature has been met yet.", "case-board")

    def compose(self) -> ComposeResult:
        with self._views:
            yield self._story
            yield self._board
        yield (bar := KeyBar())
        bar.show([*shown_bindings(self._story), *shown_bindings(self)])

    def key_takers(self) -> Sequence[DOMNode]:
        return [self._board if self._views.has_class("-on-board") else self._story, self]

    def show(self, published: Published) -> None:
        lines = published.lines
        story = Mapped(partial(_paragraph, lines), range(2 * len(lines)))
        self._story.paragraphs = story or [("Nothing yet.", "quiet")]
        self._story.action_end()
        self._board.show(published.board)
        self.set_class(bool(published.board.groups), "-met")

    def action_switch(self) -> None:
        self._views.toggle_class("-on-board")


def _paragraph(lines: Sequence[Told], index: int) -> Span:
    """Each line has one before it: blank, a new time, or the title of the scene that it opens."""
    number, is_line = divmod(index, 2)
    told = lines[number]
    if is_line:
        return told.text, "aloud" if told.newest else ""
    if number and lines[number - 1].scene == told.scene:
        is_later = told.when and told.when != lines[number - 1].when
        return (f"\n{told.when}", "quiet") if is_later else ("", "")
    return "\n" * bool(number) + scene_title(told.scene, told.when), "accent"


class Watch(TerminalApp):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._stamp: Stamp | None = None
        self._published = Published()

    def get_default_screen(self) -> PlayersScreen:
        self._players = PlayersScreen()
        return self._players

    def on_mount(self) -> None:
        self._players.show(self._published)
        self._poll()
        self.set_interval(POLL_SECONDS, self._poll)

    def action_next_theme(self) -> None:
        names = [] if self.no_color else list(themes())
        self.theme = names[(names.index(self.theme) + 1) % len(names)] if names else self.theme

    def _poll(self) -> None:
        """An unreadable save leaves the screen as it is."""
        if (now := stamp(self._path)) != self._stamp:
            self._stamp, published = now, read_published(self._path)
            if published is not None and published != self._published:
                self._published = published
                self._players.show(published)
