"""The checkpoints, to load one."""

from tui.text import quoted
from tui.ui.keys import CONFIRM
from tui.ui.pages import Opening
from tui.ui.pages.kinds import ListPage
from tui.ui.pages.saves import saves
from tui.ui.requests import RunLine

_ADVICE = f"s saves a checkpoint. {CONFIRM} loads one, and u takes that back."


class Checkpoints(ListPage):
    def __init__(self, opening: Opening) -> None:
        found = {seen.name: seen for seen in opening.session.save.checkpoints.summaries()}
        listing = saves("Checkpoints", list(found), found.__getitem__, _ADVICE)
        quick = next((name for name in found if name.startswith("quick-")), None)
        super().__init__(lambda _: listing, "ask, then load", self._loading, start_at=quick)
        self.bind(CONFIRM, "load", "load")

    def _loading(self, name: str, confirmed: bool = False) -> RunLine:
        return RunLine(f"load {quoted(name)}", confirmed=confirmed, closes_pages=True)

    def action_load(self) -> None:
        if self.rows.keys:
            self.post_message(self._loading(self.rows.selected, confirmed=True))


page = Checkpoints
