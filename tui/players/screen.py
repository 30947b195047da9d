"""The players' screen. It reads published reveals alone, and no key leads anywhere else."""

import tui.widgets  # noqa: F401 - it sets Textual up, and so must be imported first

# isort: split
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from tui.listing import Span
from tui.players.published import read_published
from tui.players.reveals import Reveal
from tui.players.story import published, sighting_line, signatures_met
from tui.save_reading import Stamp, stamp
from tui.widgets.app import POLL_SECONDS, TerminalApp
from tui.widgets.key_bar import KeyBar
from tui.widgets.reader import Reader
from tui.widgets.routing import KeyedScreen, shown_bindings
from tui.widgets.themes import themes


class PlayersScreen(KeyedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "switch", "signatures"),
        Binding("V", "app.next_theme", "theme"),
        Binding("q,ctrl+c", "app.quit", "quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._story = Reader("What you have learnt", "story")
        self._signatures = Reader("Signatures met", "signatures")

    def compose(self) -> ComposeResult:
        yield self._story
        yield self._signatures
        yield (bar := KeyBar())
        bar.show([*shown_bindings(self._story), *shown_bindings(self)])

    def key_takers(self) -> Sequence[DOMNode]:
        return [self._signatures if self.has_class("-signatures") else self._story, self]

    def show(self, reveals: Sequence[Reveal]) -> None:
        story: list[Span] = []
        for reveal in reveals:
            is_newest = reveal.published == reveals[-1].published
            story += [("", ""), (reveal.text, "aloud" if is_newest else "")]
        self._story.paragraphs = story[1:] or [("Nothing yet.", "quiet")]
        met: list[Span] = [(sighting_line(*seen), "") for seen in signatures_met(reveals)]
        self._signatures.paragraphs = met or [("None yet.", "quiet")]
        self.set_class(bool(met), "-met")
        self._story.action_end()
        self._signatures.action_end()
        self._signatures.refresh(layout=True)

    def action_switch(self) -> None:
        self.toggle_class("-signatures")


class Watch(TerminalApp):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._stamp: Stamp | None = None
        self._reveals: list[Reveal] | None = None

    def get_default_screen(self) -> PlayersScreen:
        self._players = PlayersScreen()
        return self._players

    def on_mount(self) -> None:
        self._players.show([])
        self._poll()
        self.set_interval(POLL_SECONDS, self._poll)

    def action_next_theme(self) -> None:
        names = [] if self.no_color else list(themes())
        self.theme = names[(names.index(self.theme) + 1) % len(names)] if names else self.theme

    def _poll(self) -> None:
        """An unreadable save leaves the screen as it is."""
        if (now := stamp(self._path)) != self._stamp:
            self._stamp, reveals = now, read_published(self._path)
            if reveals is not None and reveals != self._reveals:
                self._reveals = reveals
                self._players.show(published(reveals))
