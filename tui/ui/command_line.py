"""The command line: history, completion, hints, and a preview of what a line would change."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from tui.commands.complete import Suggestions, suggest
from tui.commands.declare import Preview, verb_of
from tui.commands.parse import is_blank, parse
from tui.errors import Refusal
from tui.rules.records import Entry
from tui.text import fold
from tui.ui.editor import Editor
from tui.ui.mode import Mode
from tui.widgets.text import Line, fit, fitted, wrapped

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor

_SHEET_KEYS = ("up", "down", "left", "right", "home", "end", "enter")


class CommandLine(Mode):
    leave = ("Esc", "close")

    def __init__(
        self, app: "Spellspoor", text: str = "", after_cursor: str = "", keeps_keys: bool = True
    ) -> None:
        super().__init__(app)
        self.editor = Editor(text, after_cursor)
        self.keeps_keys = keeps_keys
        self._recalled = 0  # How far back in the history.
        self._draft = ""
        self._cycle: tuple[Suggestions, int, str] | None = None
        self.refused = False
        self.then: Callable[[], None] | None = None  # The rest of a pasted block.

    def press(self, key: str) -> None:
        sheet = self.app.sheet_mode
        if key not in ("tab", "shift+tab"):
            self._cycle = None
        self.refused = False
        if key in ("escape", "ctrl+c"):
            self.app.close_all()
        elif sheet and (key.startswith("page") or (key in _SHEET_KEYS and not self.editor.text)):
            sheet.press(key)
        elif key in ("enter", "ctrl+j"):
            self._run()
        elif key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key == "ctrl+p":
            self.app.show_screen("palette")
        elif key != ":" or self.editor.text:
            self.editor.press(key)

    def paste(self, text: str) -> bool:
        if "\n" not in text:
            self.editor.insert(text)
        return "\n" not in text

    def _run(self) -> None:
        line = self.editor.text
        if not is_blank(line):
            self.app.remember(line)
            self._recalled = 0
            self.refused = not self.app.run_line(line)
        if not self.refused:
            self.editor = Editor()
            if not self.keeps_keys:
                self.app.close(self)
            then, self.then = self.then, None
            if then:
                then()

    def _recall(self, step: int) -> None:
        lines = self.app.history
        if not self._recalled:
            self._draft = self.editor.text
        self._recalled = max(0, min(len(lines), self._recalled + step))
        self.editor = Editor(lines[-self._recalled] if self._recalled else self._draft)

    def _complete(self, step: int) -> None:
        """Take the first completion; pressed again, the next."""
        editor = self.editor
        found, index, after = self._cycle or (self._suggestions(), -(step > 0), editor.after)
        if not found.words:
            return
        index = (index + step) % len(found.words)
        word = found.words[index]
        editor.before = (
            editor.before[: found.start] + word + (" " if not word.endswith("=") else "")
        )
        editor.after = after or found.tails.get(fold(word.strip('"')), "")
        self._cycle = (found, index, after) if len(found.words) > 1 else None

    def _suggestions(self) -> Suggestions:
        return suggest(self.app.campaign, self.editor.before)

    def help(self, width: int) -> list[Line]:
        if not self.editor.text.strip() or self.refused:
            return []
        found = self._cycle[0] if self._cycle else self._suggestions()
        preview = self._preview()
        lines = fitted([preview] if preview else [], width, 2, "loud")
        if found.words:
            lines.append(((" Tab ", "key"), (fit("  ".join(found.words), width - 5).rstrip(), "")))
        if found.hint:
            lines += islice(wrapped(found.hint, width, "quiet"), 1 if lines else 2)
        return lines

    def _preview(self) -> str:
        line, campaign = self.editor.text, self.app.campaign
        with suppress(Refusal):
            if verb_of(line).preview is Preview.CHANCES:
                from tui.views.preview import chance_changes

                named = [v for v in parse(line, campaign)[1].values() if isinstance(v, Entry)]
                return chance_changes(campaign, self.app.session.rehearse(line)[0], named)
        return ""

    def prompt(self, width: int) -> Line:
        return self.editor.line(":", width)

    def keys(self) -> Iterable[tuple[str, str]]:
        if self.app.sheet_mode and not self.editor.text:
            return [("↑↓", "scroll"), ("type", "the next line")]
        return [("Enter", "run"), ("Tab", "complete"), ("↑↓", "history"), ("ctrl+u", "clear")]
