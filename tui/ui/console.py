"""The lines under the panes: the selected row's working, the last reply, and the prompt."""

from collections.abc import Sequence
from itertools import islice

from tui.ui.mode import Mode
from tui.views.reply import Reply
from tui.widgets.text import Line, fitted, rule, wrapped


class Console:
    def __init__(self) -> None:
        self.reply = Reply("")
        self.last_aloud = ""
        self._tone = ""
        self._fresh = False  # Until the cursor moves, the reply has first call on the room.

    def show(self, reply: Reply, tone: str = "") -> None:
        self.reply, self._tone, self._fresh = reply, tone, True
        self.last_aloud = reply.aloud or self.last_aloud

    def attend_to_selection(self) -> None:
        self._fresh = False
        if self._tone:
            self.reply = Reply("")

    def overflows(self, width: int, room: int) -> bool:
        return len(list(islice(wrapped(self.reply.in_full, width), room + 1))) > room

    def lines(self, modes: Sequence[Mode], fault: str, width: int, height: int) -> list[Line]:
        prompt = [line] if (line := modes[-1].prompt(width)) else []
        room = height - 1 - len(prompt)
        help_lines = modes[-1].help(width)[:room]
        room -= len(help_lines)
        about = next(lines for mode in reversed(modes) if (lines := mode.detail()) is not None)
        about = [fault] if fault else about
        reserved = 0 if self._fresh else len(fitted(about, width, room))
        reply, cut = self._reply(width, room - reserved)
        if help_lines and (self._tone or not self._fresh):
            reply, cut = [], False
        elif reply:
            about = [line for line in about if line not in self.reply.text[:1000]]
        tone = "error" if fault else "quiet" if reply and self._fresh else ""
        selection = fitted(about, width, room - len(reply), tone)
        gap: list[Line] = [()] * (room - len(selection) - len(reply))
        top = rule("", width, note="Esc, o: more" if cut and prompt else ("o: more" if cut else ""))
        return [top, *selection, *gap, *reply, *help_lines, *prompt]

    def _reply(self, width: int, room: int) -> tuple[list[Line], bool]:
        """When it is too long, the read-aloud line keeps its place and the working gives way."""
        reply = self.reply
        if not reply.text or room <= 0:
            return [], False
        text = list(islice(wrapped(reply.text, width, self._tone), room + 1))
        quotation = f'"{reply.aloud}"'
        aloud = list(islice(wrapped(quotation, width, "aloud"), room * bool(reply.aloud)))
        if len(text) + len(aloud) <= room:
            return text + aloud, False
        if not self._fresh:
            return [], False
        paragraphs = reply.text.split("\n", room)
        text = fitted(paragraphs, width, max(1, room - len(aloud)), self._tone)
        return text + fitted([quotation] if aloud else [], width, room - len(text), "aloud"), True
