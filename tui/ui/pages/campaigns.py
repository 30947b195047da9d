"""The campaigns in the saves folder, to switch to another."""

from functools import cache
from pathlib import Path

from tui.store import folder
from tui.store.checkpoints import summary_of
from tui.text import quoted
from tui.ui.pages import Opening
from tui.ui.pages.kinds import ListPage
from tui.ui.pages.saves import saves
from tui.ui.requests import RunLine


def page(opening: Opening) -> ListPage:
    advice = "To start another, type  :open NAME new"
    listing = saves("Campaigns", folder.campaigns(), cache(summary_of), advice)

    def switch(path: Path) -> RunLine:
        return RunLine(f"open {quoted(str(path))}", closes_pages=True)

    return ListPage(lambda _: listing, "open", switch)
