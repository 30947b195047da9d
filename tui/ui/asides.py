"""What a wide terminal shows beside the panes: the latest lines of the log, and a picture."""

from collections.abc import Sequence
from itertools import islice

from tui.listing import Line
from tui.rules.detection.senses import senses
from tui.rules.records import Caster
from tui.ui.panel import Panel
from tui.views.measures import moment
from tui.views.pictures import range_bands
from tui.views.roster import Viewpoint, briefly, chosen_pair
from tui.views.working import arrow
from tui.widgets.text import fit_line, fitted, toned


class Aside(Panel):
    DEFAULT_CLASSES = "pane aside"
    column = "aside"


class RecentLog(Aside):
    def caption(self, width: int) -> str:
        return "Log, newest first"

    def lines(self, width: int, height: int) -> Sequence[Line]:
        lines: list[Line] = []
        clock = None
        for record in islice(reversed(self.campaign.log.values()), height):
            when = f" {moment(self.campaign, record.clock)}" if record.clock != clock else ""
            clock = record.clock
            typed = fit_line([(record.line, "accent" if record.scene else "")], width - len(when))
            lines.append((*typed, (when, "quiet")))
            said = [] if record.note else record.text.split("\n", 3)
            lines += [(("  ", ""), *line) for line in fitted(said, width - 2, 3, "quiet")]
            if len(lines) >= height:
                break
        return lines[:height]


class Bands(Aside):
    """The chance of the roster's pair at each range."""

    _viewpoint = Viewpoint()

    def look_from(self, viewpoint: Viewpoint) -> None:
        if viewpoint != self._viewpoint:
            self._viewpoint = viewpoint
            self.repaint()

    def wanted_lines(self) -> int:
        return 10

    def caption(self, width: int) -> str:
        return "Chance by range"

    def lines(self, width: int, height: int) -> Sequence[Line]:
        campaign, pair = self.campaign, chosen_pair(self.campaign, self._viewpoint)
        if not pair or not isinstance(pair[0], Caster):
            return []
        odds = senses(campaign).odds(pair[0], pair[1])
        bands = range_bands(campaign, odds, width) if odds.range else ["No chance at any range."]
        title: Line = ((arrow(*(briefly(campaign, end) for end in pair)), "title"),)
        return [fit_line(line, width) for line in (title, *map(toned, bands))][:height]
