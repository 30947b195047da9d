"""The players' screen. It reads published reveals alone, and no key leads anywhere else."""

from pathlib import Path

from textual.app import ComposeResult

from tui.players.published import read_published
from tui.players.reveals import Reveal
from tui.players.story import published, sighting_line, signatures_met
from tui.save_reading import Stamp, stamp
from tui.widgets.app import POLL_SECONDS, TerminalApp
from tui.widgets.line_view import Lines
from tui.widgets.text import Line, key_hints, rule, wrapped


class Watch(TerminalApp):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._stamp: Stamp | None = None
        self._reveals: list[Reveal] = []
        self._back = 0  # Lines scrolled back from the newest.
        self._all_signatures = False
        self._page = Lines("page", self._paint)
        self._read()

    def compose(self) -> ComposeResult:
        yield self._page

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def pressed(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self.exit()
        if key == "tab":
            self._all_signatures, self._back = not self._all_signatures, 0
        self._back += {"up": 3, "down": -3, "pageup": 15, "pagedown": -15}.get(key, 0)
        self._page.repaint()

    def _poll(self) -> None:
        if self._read():
            self._back = 0
            self._page.repaint()

    def _read(self) -> bool:
        """Whether anything has changed. An unreadable save leaves the screen as it is."""
        if (now := stamp(self._path)) == self._stamp:
            return False
        self._stamp, was = now, self._reveals
        if (reveals := read_published(self._path)) is not None:
            self._reveals = published(reveals)
        return self._reveals != was

    def _paint(self, width: int, height: int) -> list[Line]:
        met = [
            row for s in signatures_met(self._reveals) for row in wrapped(sighting_line(*s), width)
        ]
        footer = key_hints([("↑↓", "scroll"), ("Tab", "signatures")], width, ("q", "quit"))
        if self._all_signatures:
            return [*self._scrolled("Signatures met", met, width, height - 1), footer]
        learnt: list[Line] = []
        for reveal in self._reveals:
            newest = reveal.published == self._reveals[-1].published
            learnt += [*wrapped(reveal.text, width, "title" if newest else ""), ()]
        met = [rule("Signatures met", width), *met[-(height // 3) :]] if met else []
        story = self._scrolled("What you have learnt", learnt, width, height - 1 - len(met))
        return [*story, *met, footer]

    def _scrolled(self, title: str, lines: list[Line], width: int, height: int) -> list[Line]:
        lines, room = lines or list(wrapped("Nothing yet.", width)), max(1, height - 1)
        self._back = max(0, min(self._back, len(lines) - room))
        shown = lines[: len(lines) - self._back][-room:]
        return [rule(title, width, "focus"), *shown, *[()] * (room - len(shown))]
