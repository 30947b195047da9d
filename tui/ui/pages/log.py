"""The log, to search, to read, to correct, and to go back to a line of."""

from tui.commands.editing import correction
from tui.rules.log import log_line
from tui.text import count, unaccented
from tui.ui.pages import Opening
from tui.ui.pages.kinds import ListPage, TextPage
from tui.ui.requests import Close, OfferLine, Open, Request, RunLine, Say
from tui.views.log import log, log_lines


class Log(ListPage):
    def __init__(self, opening: Opening) -> None:
        super().__init__(log, "go back to it", self._going_back)
        self.bind("o", "read", "read")
        self.bind("e", "correct", "retype")
        self.rows.filter(opening.query, as_phrase=True)
        self._steps_back_to = opening.session.steps_back_to

    def detail(self) -> list[str]:
        """There is room for only a line or two, so a search shows those that it found."""
        lines = super().detail()
        found = [line for line in lines if any(t in unaccented(line) for t in self.rows.terms)]
        return found or lines

    def _going_back(self, key: int) -> Request:
        steps = self._steps_back_to(key)
        if not steps:
            why = (
                "That is the last line already." if steps == 0 else "Undo does not reach that far."
            )
            return Say(f"{why} o reads it in full, and l at the panes lists the checkpoints.")
        warnings = [
            f"Go back to just after: {log_line(self.campaign, key).line}",
            f"Take back {count(steps, 'command')}. To bring them back: redo {steps}",
        ]
        return RunLine(f"undo {steps}", warnings=warnings, closes_pages=True)

    def action_correct(self) -> None:
        if self.rows.keys:
            self.post_message(Close())
            line = log_line(self.campaign, self.rows.selected).line
            self.post_message(OfferLine(correction(line)))

    def action_read(self) -> None:
        if self.rows.keys:
            lines = log_lines(self.campaign, log_line(self.campaign, self.rows.selected))
            self.post_message(Open(TextPage("Log", "\n".join(lines))))


page = Log
