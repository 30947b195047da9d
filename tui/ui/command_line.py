"""The command line: history, completion, hints, and a preview of what a line would change."""

from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.reactive import var

from tui.commands.complete import Suggestions, suggest
from tui.commands.declare import Effect, Preview, verb_of
from tui.commands.parse import is_blank, parse
from tui.errors import Refusal
from tui.listing import Tone
from tui.rules.campaign import Campaign, new_campaign
from tui.rules.records import Entry
from tui.text import fold
from tui.ui.requests import Close, RunBlock, RunLine
from tui.widgets.line_input import LineInput

_HISTORY = 200
# With nothing typed, these keys belong to any page that is open.
_LEFT_TO_A_PAGE = ("recall", "submit_line", "cursor_left", "cursor_right", "home", "end")


class History:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def remember(self, line: str) -> None:
        if not is_blank(line):
            self.lines = [*(old for old in self.lines if old != line), line][-_HISTORY:]


class CommandLine(LineInput):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+j", "submit_line", "run"),
        Binding("tab", "complete(1)", "complete"),
        Binding("shift+tab", "complete(-1)", show=False),
        Binding("up", "recall(1)", "history", key_display="↑↓"),
        Binding("down", "recall(-1)", show=False),
        Binding("ctrl+p", "screen.page('palette')", "palette"),
        Binding("ctrl+o", "screen.whole_reply", show=False),
        Binding("escape,ctrl+c", "leave", "close"),
    ]
    campaign: var[Campaign] = var(new_campaign, init=False)

    def __init__(self, history: History, rehearse: Callable[[str], Campaign]) -> None:
        super().__init__(":")
        self.is_open = False
        self.is_typed = False  # Opened by `:`, not by a key that a stray word might hold.
        self.stays_open = False  # After a line has run.
        self.has_page_behind = False
        self.rest_of_block: RunBlock | None = None
        self.pasted = ""  # A pasted import, while the line that it was refused with is mended.
        self._history, self._rehearse = history, rehearse
        self._recalled, self._draft = 0, ""  # How far back in the history, and from what.
        self._cycle: tuple[Suggestions, int, str] | None = None
        self._completed = ""
        self._suggested: tuple[Campaign, str, Suggestions] | None = None
        self._previewed: tuple[Campaign | None, str, str] = (None, "", "")

    def open(self, is_typed: bool, stays_open: bool) -> None:
        self.is_open, self.is_typed, self.stays_open = True, is_typed, stays_open

    def close(self) -> None:
        """Up brings back whatever was on it."""
        self._history.remember(self.value)
        self.is_open, self.rest_of_block, self.pasted, self._recalled = False, None, "", 0
        self.set_text("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.value) or not self.has_page_behind or action not in _LEFT_TO_A_PAGE

    def take_key(self, key: str) -> bool:
        if not self.value and key == ":":
            self.is_typed = self.stays_open = True
            return True
        if not self.value and key == " ":
            self.is_typed = False  # A colon and then a space is how prose has them.
        return super().take_key(key)

    def action_leave(self) -> None:
        self.post_message(Close())

    def action_submit_line(self) -> None:
        self._history.remember(self.value)
        self._recalled = 0
        if is_blank(self.value):
            self._has_run()
        else:
            line = self.value.strip()
            self.post_message(RunLine(line, self.is_typed, pasted=self.pasted, then=self._has_run))

    def _has_run(self) -> None:
        self.set_text("")
        rest, self.rest_of_block = self.rest_of_block, None
        self.is_open, self.pasted = self.stays_open, ""
        if rest:
            self.screen.post_message(rest)

    def action_recall(self, step: int) -> None:
        lines = self._history.lines
        if not self._recalled:
            self._draft = self.value
        self._recalled = max(0, min(len(lines), self._recalled + step))
        self.set_text(lines[-self._recalled] if self._recalled else self._draft)

    def action_complete(self, step: int) -> None:
        """Take the first completion; pressed again, the next."""
        found, index, after = self._cycling() or (self._suggestions(), -(step > 0), self.after)
        if found.words:
            index = (index + step) % len(found.words)
            word = found.words[index]
            self.set_text(
                self.before[: found.start] + word + (" " if not word.endswith("=") else ""),
                after or found.tails.get(fold(word.strip('"')), ""),
            )
            self._cycle = (found, index, after) if len(found.words) > 1 else None
            self._completed = self.before

    def _cycling(self) -> tuple[Suggestions, int, str] | None:
        if self.before != self._completed:
            self._cycle = None
        return self._cycle

    def _suggestions(self) -> Suggestions:
        """The last are kept, or Enter would work them out again."""
        last = self._suggested
        if not last or last[0] is not self.campaign or last[1] != self.before:
            last = self._suggested = self.campaign, self.before, suggest(self.campaign, self.before)
        return last[2]

    def hints(self) -> list[tuple[str, Tone]]:
        if not self.value.strip() or self._is_about_the_last_reply():
            return []
        found = cycle[0] if (cycle := self._cycling()) else self._suggestions()
        hints: list[tuple[str, Tone]] = [
            (self._preview(), "loud"),
            (found.hint, "quiet"),
            (f"Tab: {'  '.join(found.words)}" if found.words else "", "accent"),
        ]
        return [hint for hint in hints if hint[0]] or [("", "")]

    def _is_about_the_last_reply(self) -> bool:
        """As the line that a key begins for `amend` is. That reply is then the best help."""
        with suppress(Refusal):
            return not self.is_typed and verb_of(self.value).effect is Effect.SESSION
        return False

    def _preview(self) -> str:
        """The last is kept, or Enter and each cursor key would work it out again."""
        campaign, line, _ = self._previewed
        if campaign is not self.campaign or line != self.value:
            self._previewed = self.campaign, self.value, self._chances_changed()
        return self._previewed[2]

    def _chances_changed(self) -> str:
        with suppress(Refusal):
            if verb_of(self.value).preview is Preview.CHANCES:
                from tui.views.preview import chance_changes

                given = parse(self.value, self.campaign)[1].values()
                named = [value for value in given if isinstance(value, Entry)]
                return chance_changes(self.campaign, self._rehearse(self.value), named)
        return ""
