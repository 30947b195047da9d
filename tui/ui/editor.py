"""One line of text being typed, with the shell's editing keys."""

import re

from tui import limits
from tui.terminal import displayable
from tui.widgets.text import Line, width_of


class Editor:
    def __init__(self, text: str = "", after_cursor: str = "") -> None:
        self.before, self.after = text, after_cursor

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert(self, text: str) -> None:
        # One past the limit, so that the line is refused rather than quietly cut.
        self.before += text[: max(0, limits.LINE_LENGTH + 1 - len(self.text))]

    def press(self, key: str) -> bool:
        """False if the key is not an editing key."""
        before, after = self.before, self.after
        match key:
            case "left":
                self.before, self.after = before[:-1], before[-1:] + after
            case "right":
                self.before, self.after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                self.before, self.after = "", self.text
            case "end" | "ctrl+e":
                self.before, self.after = self.text, ""
            case "backspace":
                self.before = before[:-1]
            case "delete":
                self.after = after[1:]
            case "ctrl+w":
                self.before = re.sub(r"\S*$", "", before.rstrip())
            case "ctrl+u":
                self.before = ""
            case "ctrl+k":
                self.after = ""
            case _ if len(key) == 1:
                self.insert(key)
            case _:
                return False
        return True

    def line(self, prompt: str, width: int) -> Line:
        """Scrolled so that the cursor is in view."""
        before, room = displayable(self.before[-width:]), width - len(prompt) - 2
        while before and width_of(before) > room:
            before = before[1:]
        return (
            (prompt, "key"),
            (before, ""),
            (displayable(self.after[:1]) or " ", "cursor"),
            (displayable(self.after[1:width]), ""),
        )
