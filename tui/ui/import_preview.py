"""An import, shown before it is applied."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tui.ui.sheets import TextSheet

if TYPE_CHECKING:
    from tui.ui.app import Spellspoor

_LONG = 200  # Rows. From here on the work can be seen to take time.


class ImportPreview(TextSheet):
    leave = ("Esc", "cancel")

    def __init__(self, app: "Spellspoor", line: str, pasted: str) -> None:
        """Raises Refusal if the import could not be done."""
        reply = app.session.rehearse(line, pasted)[1]
        super().__init__(app, "Import preview: nothing has changed yet", reply.text)
        app.say("")
        self._line, self._pasted = line, pasted
        self._rows = reply.text.count("\n")
        self._can_update = bool(reply.facts["passed"])

    def press(self, key: str) -> None:
        if key == "enter":
            self.app.close(self)
            if self._rows < _LONG:
                self._apply()
            else:
                self.app.after_showing(f"Importing {self._rows:,} rows…", self._apply)
        elif key == "!" and self._can_update:
            self.app.close(self)
            self.app.run_line(f"{self._line} update", self._pasted)
        elif key in ("escape", "q", "ctrl+c"):
            self.app.close(self)
            self.app.say("Nothing was imported.")
        elif key not in ("o", "?"):
            super().press(key)

    def _apply(self) -> None:
        self.app.run_line(self._line, self._pasted, confirmed=True)

    def keys(self) -> Iterable[tuple[str, str]]:
        update = [("!", "overwrite those passed over")] if self._can_update else []
        return [("Enter", "import"), *update, ("↑↓", "scroll")]
