"""The top line: the campaign, its scene and clock, and how the save stands."""

from collections.abc import Sequence

from textual.reactive import var

from tui.listing import Line, Span
from tui.rules.casebook.books import waiting as waiting_reveals
from tui.rules.rulings import round_number
from tui.ui.panel import Panel
from tui.views.measures import moment
from tui.widgets.text import fit, fit_line, line_width


class Header(Panel):
    _campaign_name, _is_saved = "", True
    is_sharing = var(False, init=False)
    progress = var("", init=False)  # Here it moves nothing else, and so costs few bytes.

    def watch_is_sharing(self) -> None:
        self.repaint()

    def watch_progress(self) -> None:
        self.repaint()

    def show(self, campaign_name: str, is_saved: bool) -> None:
        if (campaign_name, is_saved) != (self._campaign_name, self._is_saved):
            self._campaign_name, self._is_saved = campaign_name, is_saved
            self.repaint()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        now, waiting = self.campaign.now, len(waiting_reveals(self.campaign))
        status: list[Span] = [(f"  {waiting} to reveal (P)", "loud")] if waiting else []
        if self.is_sharing:
            status.append(("  sharing", "accent"))
        saved: Span = ("  saved ", "quiet") if self._is_saved else ("  CHECK THE SAVE ", "error")
        status += [(" ", ""), (f" {self.progress} ", "cursor")] if self.progress else [saved]
        clock: list[Span] = (
            [(f"  {moment(self.campaign, now.clock)} ·", "quiet")] if width >= 64 else []
        )
        clock.append((f" round {round_number(self.campaign)}", ""))
        if width >= 72 and (width > 90 or not waiting):
            clock.append((f" · {'signatures on ' * (width > 110)}d{now.die}", "quiet"))
        name = fit(self._campaign_name, width // 4).rstrip()
        title: Line = ((f" {name} ", "cursor"), (f" {now.scene}", "title"))
        return [(*fit_line(title, max(0, width - line_width(clock + status))), *clock, *status)]
