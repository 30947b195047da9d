"""A form for any entry, built from its verb's declaration. Saving it runs one `set` line."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tui.commands.complete import beginning
from tui.commands.editing import settings
from tui.commands.tokens import tokens
from tui.listing import Column, Listing, Row
from tui.rules.records import Entry
from tui.text import quoted
from tui.ui.editor import Editor
from tui.ui.sheets import Sheet
from tui.widgets.table import Table
from tui.widgets.text import Line

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor


class Form(Sheet):
    leave = ("Esc", "cancel")

    def __init__(self, app: "Spellspoor", entry: Entry) -> None:
        super().__init__(app)
        self._entry = entry
        fields = settings(app.campaign, entry)
        self._params = [param for param, _ in fields]
        self._was = [text for _, text in fields]
        self._editors = [Editor(text) for text in self._was]
        self._untouched = True  # Typing then replaces the value, as in a spreadsheet.
        columns = (Column("", 11), Column("", 16, grow=1), Column("", 30, grow=3, needs=64))
        self._table = Table(Listing(f"Edit {entry.name}", columns, range(len(fields)), self._row))

    def _row(self, index: int) -> Row:
        param, text = self._params[index], self._editors[index].text
        changed = text != self._was[index]
        return Row(
            (param.name + ("*" if changed else ""), text, param.help), "loud" if changed else ""
        )

    def lines(self, width: int, height: int) -> list[Line]:
        return self._table.lines(width, height)

    def press(self, key: str) -> None:
        index = self._table.selected
        self.app.console_lines.attend_to_selection()
        if key in ("escape", "ctrl+c"):
            self.app.close(self)
        elif key == "enter":
            self._save()
        elif key in ("up", "down"):
            self._table.move(key)
        elif key == "tab" or (key == " " and self._params[index].role == "flag"):
            self._next_choice(index)
        elif len(key) == 1:
            self.paste(key)
        else:
            self._editors[index].press(key)
        self._untouched = key in ("up", "down")

    def paste(self, text: str) -> bool:
        if self._untouched:
            self._editors[self._table.selected], self._untouched = Editor(), False
        self._editors[self._table.selected].insert(text.replace("\n", " "))
        return True

    def _next_choice(self, index: int) -> None:
        typed = self._editors[index].text
        words = self._params[index].value.choices(self.app.campaign, {})
        choices = [tokens(word)[0].text for word in words]
        if typed in choices:
            typed = choices[(choices.index(typed) + 1) % len(choices)]
        else:
            typed = next(iter(beginning(typed, choices)), typed)
        self._editors[index] = Editor(typed)

    def _save(self) -> None:
        words = []
        for param, was, editor in zip(self._params, self._was, self._editors, strict=True):
            text = editor.text.strip()
            if text == was.strip():
                continue
            if param.role == "flag":
                words.append(text and quoted(text))
            else:
                value = "none" if not text and param.value.clearable else quoted(text)
                words.append(f"{param.name}={value}")
        if not any(words) or self.app.run_line(f"set {quoted(self._entry.name)} {' '.join(words)}"):
            self.app.close(self)

    def detail(self) -> list[str]:
        param = self._params[self._table.selected]
        return [f"{param.usage.strip('[]')}  {param.help}"]

    def prompt(self, width: int) -> Line:
        index: int = self._table.selected
        return self._editors[index].line(f" {self._params[index].name}: ", width)

    def keys(self) -> Iterable[tuple[str, str]]:
        return [("↑↓", "field"), ("type", "to replace"), ("Tab", "choices"), ("Enter", "save")]
