"""The mode in which single keys act on the selected row of a pane."""

from collections.abc import Iterable

from tui.commands.declare import Key
from tui.rules.detection.senses import senses
from tui.rules.records import Entry
from tui.text import quoted
from tui.ui.command_line import CommandLine
from tui.ui.keys import ACTIONS, SCREEN_KEYS, applicable, filled, key_name, verb_keys
from tui.ui.mode import Mode

# After a pane's own keys, the footer shows as many of these as fit.
_FOOTER = {
    "Roster": ":acmrnues/",
    "Spells": "xc:nus/",
    "Checks": ("r", "enter", "x", "t", "R", "p", "n", "u", ":"),
    "Ledger": "iv=eh/:u",
}


class Board(Mode):
    leave = ("?", "help")

    def press(self, key: str) -> None:
        app, pane = self.app, self.app.pane
        if pane.move(key):
            app.console_lines.attend_to_selection()
        elif binding := self._applicable().get(key):
            line, *after_cursor = filled(binding, self._fields())
            if after_cursor:
                app.open(CommandLine(app, line, after_cursor[0], keeps_keys=False))
            else:
                app.run_line(line)
        elif action := ACTIONS.get(key):
            getattr(self, action)(key)
        elif any(binding.key == key for binding, _ in verb_keys()):
            app.say(f"{key_name(key)} does not apply to this row. ? lists the keys.")

    def detail(self) -> list[str]:
        return self.app.pane.table.detail()

    def keys(self) -> Iterable[tuple[str, str]]:
        labels = {key: entry.label for entry in SCREEN_KEYS for key in entry.keys}
        labels |= {key: binding.label for key, binding in self._applicable().items()}
        return [
            (key_name(key), labels[key]) for key in _FOOTER[self.app.pane.title] if key in labels
        ]

    def _fields(self) -> dict[str, str]:
        observers = senses(self.app.campaign).observers
        selected = self.app.roster.table.selected
        players = [caster for caster in observers if caster.pc] or observers
        reader = next((c for c in players if c.id == selected), players[0] if players else None)
        return self.app.pane.table.fields() | ({"pc": quoted(reader.name)} if reader else {})

    def _applicable(self) -> dict[str, Key]:
        return applicable(self.app.pane.title, self._fields())

    def type_lines(self, _: str) -> None:
        self.app.open(CommandLine(self.app))

    def next_pane(self, _: str) -> None:
        self.app.activate(self.app.pane.number % 4)

    def previous_pane(self, _: str) -> None:
        self.app.activate(self.app.pane.number - 2)

    def numbered_pane(self, key: str) -> None:
        self.app.activate(int(key) - 1)

    def edit(self, _: str) -> None:
        from tui.ui.form import Form

        if "name" in self._fields():
            entry = self.app.campaign.get(self.app.pane.table.selected, Entry)
            self.app.open(Form(self.app, entry))
        else:
            self.press("c" if self.app.pane.title == "Spells" else "enter")

    def filter(self, _: str) -> None:
        from tui.ui.sheets import Filter

        pane = self.app.pane
        self.app.open(Filter(self.app, pane.table, pane.selection_changed))

    def unfilter(self, _: str) -> None:
        self.app.pane.table.filter("")
        self.app.pane.selection_changed()

    def checkpoints(self, _: str) -> None:
        self.app.show_screen("checkpoints")

    def palette(self, _: str) -> None:
        self.app.show_screen("palette")

    def show_keys(self, _: str) -> None:
        self.app.show_screen("keys")

    def whole_reply(self, _: str) -> None:
        self.app.show_reply()

    def copy(self, _: str) -> None:
        if aloud := self.app.console_lines.last_aloud:
            self.app.copy_to_clipboard(aloud)
        self.app.say(f'Copied: "{aloud}"' if aloud else "There is no read-aloud line yet.")

    def cover(self, _: str) -> None:
        self.app.toggle_cover()

    def quit(self, _: str) -> None:
        self.app.exit()
