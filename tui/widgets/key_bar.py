"""The footer: the keys that work just now. Textual's own mounts a widget for each, too slowly."""

from collections.abc import Iterable, Sequence

from textual import events
from textual.binding import Binding
from textual.keys import format_key

from tui.listing import Line, Span
from tui.widgets.line_view import LineView

_NAMES = {"space": "Space", "enter": "Enter", "escape": "Esc", "tab": "Tab"}


def key_name(key: str) -> str:
    """One of Textual's names for a key, as the manual writes it."""
    return _NAMES.get(key) or (
        shown if len(shown := format_key(key)) == 1 and shown.isascii() else key
    )


class KeyBar(LineView):
    def __init__(self) -> None:
        super().__init__()
        self._bindings_shown: Sequence[Binding] = ()
        self._ends: list[tuple[int, Binding]] = []

    def show(self, bindings: Iterable[Binding]) -> None:
        """As many as fit are drawn, and always the last."""
        if (listed := list(bindings)) != self._bindings_shown:
            self._bindings_shown = listed
            self.repaint()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        hints = [
            (
                binding,
                f" {binding.key_display or key_name(binding.key)}",
                f" {binding.description} ",
            )
            for binding in self._bindings_shown
        ]
        spans: list[Span] = []
        self._ends, used = [], 0
        kept = sum(len(key + label) for _, key, label in hints[-1:])
        for number, (binding, key, label) in enumerate(hints, 1):
            if number == len(hints) or used + len(key + label) + kept <= width + 1:
                spans += [(key, "key"), (label, "")]
                used += len(key + label)
                self._ends.append((used, binding))
        return [tuple(spans)]

    def on_click(self, event: events.Click) -> None:
        if clicked := next((binding for end, binding in self._ends if event.x < end), None):
            # A binding knows a sign such as ? by its name, and a pane's key by the sign itself.
            name = next(iter(Binding.make_bindings([clicked]))).key
            self.app.post_message(events.Key(name, clicked.key if len(clicked.key) == 1 else None))
