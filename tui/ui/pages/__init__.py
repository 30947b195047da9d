"""Pages take the place of the panes for a moment. Each one's code loads when it is first opened."""

from collections.abc import Callable
from importlib import import_module

from msgspec import Struct

from tui.session import Session
from tui.ui.panel import Page


class Opening(Struct, frozen=True):
    """What a page may want to know as it opens. The campaign is bound to it afterwards."""

    session: Session
    pane: str  # The active pane's title.
    chosen: int | None = None  # The entry that the roster has selected,
    named: int | None = None  # and the one that the line named.
    query: str = ""


def page_named(name: str, opening: Opening) -> Page:
    """A page is a module here, with a function `page`."""
    make: Callable[[Opening], Page] = import_module(f"{__name__}.{name}").page
    return make(opening)
