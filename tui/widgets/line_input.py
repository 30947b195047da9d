"""Textual's Input, with a shell's editing keys and a sign in front."""

import re
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widgets import Input
from textual.widgets.input import Selection

from tui import limits
from tui.text import printable
from tui.widgets.tones import TonedScreen, WholeStrip, ready_to_show

EDITING_KEYS = [
    Binding("left,ctrl+b", "cursor_left", show=False, tooltip="Back a character."),
    Binding("right,ctrl+f", "cursor_right", show=False, tooltip="Forward a character."),
    Binding("alt+b,alt+left,ctrl+left", "word_left", show=False, tooltip="Back a word."),
    Binding("alt+f,alt+right,ctrl+right", "word_right", show=False, tooltip="Forward a word."),
    Binding("home,ctrl+a", "home", show=False, tooltip="To the start."),
    Binding("end,ctrl+e", "end", show=False, tooltip="To the end."),
    Binding("backspace", "delete_left", show=False, tooltip="Delete the character before."),
    Binding("delete,ctrl+d", "delete_right", show=False, tooltip="Delete this character."),
    Binding(
        "alt+backspace,ctrl+backspace", "cut_word_left", show=False, tooltip="Cut a word back."
    ),
    Binding("ctrl+w", "cut_to_space", show=False, tooltip="Cut back to a space."),
    Binding("alt+d", "cut_word_right", show=False, tooltip="Cut a word forward."),
    Binding("ctrl+u", "cut_to_start", show=False, tooltip="Cut to the start."),
    Binding("ctrl+k", "cut_to_end", show=False, tooltip="Cut to the end."),
    Binding("ctrl+y", "put_back", show=False, tooltip="Put back what was last cut."),
]
_WORD = re.compile(r"[\W_]*[^\W_]*")
_UP_TO_A_SPACE = re.compile(r"\s*\S*")


def one_line(text: str) -> str:
    return printable(" ".join(text.splitlines()))


class LineInput(Input, inherit_bindings=False, inherit_css=False, can_focus=False):
    """The app hands it keys in order, so it always shows its cursor and never takes the focus."""

    BINDINGS: ClassVar[list[BindingType]] = [*EDITING_KEYS]
    COMPONENT_CLASSES: ClassVar[set[str]] = Input.COMPONENT_CLASSES
    virtual_size = var(Size(0, 0))  # The stock one lays the whole screen out at every key.

    def __init__(self, sign: str, text: str = "") -> None:
        super().__init__(select_on_focus=False, validate_on=())
        self.set_reactive(Input.cursor_blink, False)  # A blink would never let the link rest.
        self.set_reactive(Input.has_focus, True)
        self.disable_messages(Input.Changed)  # Nothing waits for it.
        self.sign = sign
        self._starting_text, self._last_cut = text, ""

    def on_mount(self) -> None:
        if self._starting_text:
            self.set_text(self._starting_text)

    def set_text(self, before: str, after: str = "") -> None:
        """The cursor goes between the two."""
        before = one_line(before)
        self.value = before + one_line(after)
        self.cursor_position = len(before)

    def select_back(self, characters: int) -> None:
        self.selection = Selection(self.cursor_position - characters, self.cursor_position)

    @property
    def before(self) -> str:
        return self.value[: self.cursor_position]

    @property
    def after(self) -> str:
        return self.value[self.cursor_position :]

    def take_key(self, key: str) -> bool:
        if is_character := len(key) == 1:
            self.take_text(key)
        return is_character

    def take_text(self, text: str) -> None:
        # One past the limit, so that the line is refused rather than quietly cut.
        room = max(0, limits.LINE_LENGTH + 1 - len(self.value))
        self.replace(one_line(text[:room]), *self.selection)

    def action_word_left(self) -> None:
        self.cursor_position = self._back(_WORD)

    def action_word_right(self) -> None:
        self.cursor_position = self._forward(_WORD)

    def action_cut_word_left(self) -> None:
        self._cut_to(self._back(_WORD))

    def action_cut_to_space(self) -> None:
        self._cut_to(self._back(_UP_TO_A_SPACE))

    def action_cut_word_right(self) -> None:
        self._cut_to(self._forward(_WORD))

    def action_cut_to_start(self) -> None:
        self._cut_to(0)

    def action_cut_to_end(self) -> None:
        self._cut_to(len(self.value))

    def action_put_back(self) -> None:
        self.take_text(self._last_cut)

    def _back(self, step: re.Pattern[str]) -> int:
        return self.cursor_position - len(step.findall(self.before[::-1])[0])

    def _forward(self, step: re.Pattern[str]) -> int:
        return self.cursor_position + len(step.findall(self.after)[0])

    def _cut_to(self, position: int) -> None:
        start, end = sorted((position, self.cursor_position))
        self._last_cut = self.value[start:end] or self._last_cut
        self.delete(start, end)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        vars(self).pop("_looks", None)

    @cached_property
    def _looks(self) -> tuple[Style, Style, Style, Style]:
        """Of plain text and the sign, and what the selection and the cursor add."""
        assert isinstance(self.screen, TonedScreen)
        part = self.get_component_rich_style
        sign = self.rich_style + self.screen.tone("key")
        return self.rich_style, sign, part("input--selection"), part("input--cursor")

    def render_lines(self, crop: Region) -> list[Strip]:
        """Input's own takes several times as long. The sign stands in the left padding."""
        (plain, sign, selection, cursor), padding = self._looks, self.styles.padding
        text, at, (start, end) = f"{self.value} ", self.cursor_position, sorted(self.selection)
        segments = [
            Segment(
                text[left:right],
                Style.chain(plain, *[selection] * (start <= left < end), *[cursor] * (left == at)),
            )
            for left, right in pairwise(sorted({0, start, end, at, at + 1, len(text)}))
        ]
        width, scrolled = self.outer_size.width, self.scroll_offset.x
        in_view = Strip(segments).crop(scrolled, scrolled + width - padding.width + 1)
        segments = [Segment(self.sign.rjust(padding.left), sign), *in_view]
        segments = ready_to_show(self, segments, width, plain)
        return [WholeStrip(segments, width).crop(crop.x, crop.right)]
