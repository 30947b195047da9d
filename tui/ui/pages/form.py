"""A form for any entry, built from its verb's declaration. Saving it runs one `set` line."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from tui.commands.complete import beginning
from tui.commands.editing import settings
from tui.commands.tokens import tokens
from tui.listing import Column, Listing, Row
from tui.rules.campaign import Campaign
from tui.rules.records import Entry
from tui.text import quoted
from tui.ui.pages.kinds import ListPage
from tui.ui.requests import Close, Request, RunLine
from tui.widgets.line_input import LineInput, one_line

_COLUMNS = (Column("", 11), Column("", 16, grow=1), Column("", 30, grow=3, needs=64))


class Form(ListPage):
    def __init__(self, campaign: Campaign, entry: Entry) -> None:
        fields = settings(campaign, entry)
        self._entry, self._params = entry, [param for param, _ in fields]
        self._was = [one_line(text) for _, text in fields]
        self.values = list(self._was)
        self._field_line = _FieldLine(self)
        listing = Listing(
            f"Edit {entry.name}", _COLUMNS, range(len(fields)), self._field, self._help
        )
        super().__init__(lambda _: listing, "save", lambda _: self._saving())

    def line(self) -> LineInput:
        return self._field_line

    def cursor_moved(self) -> None:
        super().cursor_moved()
        if self._field_line.is_mounted:
            self._field_line.start(self.rows.index)

    def is_flag(self, index: int) -> bool:
        return self._params[index].role == "flag"

    def next_choice(self, index: int) -> str:
        typed, words = self.values[index], self._params[index].value.choices(self.campaign, {})
        choices = [tokens(word)[0].text for word in words]
        if typed in choices:
            return choices[(choices.index(typed) + 1) % len(choices)]
        return next(iter(beginning(typed, choices)), typed)

    def _field(self, index: int) -> Row:
        param, text = self._params[index], self.values[index]
        changed = text != self._was[index]
        label = param.name + "*" * changed
        return Row(((label, "accent"), (text, "loud" if changed else ""), param.help), "quiet")

    def _help(self, index: int) -> list[str]:
        return [f"{self._params[index].usage.strip('[]')}  {self._params[index].help}"]

    def _saving(self) -> Request:
        words = []
        for param, was, typed in zip(self._params, self._was, self.values, strict=True):
            if (text := typed.strip()) == was.strip():
                continue
            if param.role == "flag":
                words.append(text and quoted(text))
            else:
                value = "none" if not text and param.value.clearable else quoted(text)
                words.append(f"{param.name}={value}")
        line = f"set {quoted(self._entry.name)} {' '.join(words)}"
        return RunLine(line, closes_pages=True) if any(words) else Close(self)


class _FieldLine(LineInput):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "field(-1)", "field", key_display="↑↓"),
        Binding("down", "field(1)", show=False),
        Binding("tab", "next_choice", "choices"),
        Binding("enter", "save", "save"),
        Binding("escape,ctrl+c", "cancel", "cancel"),
    ]

    def __init__(self, form: Form) -> None:
        super().__init__(">")
        self._form, self._index = form, -1

    def on_mount(self) -> None:
        self.start(self._form.rows.index)

    def start(self, index: int) -> None:
        """The value starts selected, so that typing replaces it, as in a spreadsheet."""
        if index != self._index:
            self._index, self.value = index, self._form.values[index]
            self.select_all()

    def watch_value(self, value: str) -> None:
        if self._index >= 0:
            self._form.values[self._index] = value
            self._form.repaint()

    def take_key(self, key: str) -> bool:
        if key == " " and self._form.is_flag(self._index):
            self.action_next_choice()
            return True
        return super().take_key(key)

    def action_field(self, step: int) -> None:
        self._form.action_move(step)

    def action_next_choice(self) -> None:
        self.set_text(self._form.next_choice(self._index))

    def action_save(self) -> None:
        self._form.action_choose()

    def action_cancel(self) -> None:
        self._form.action_close()
