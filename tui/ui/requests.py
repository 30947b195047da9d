"""What widgets ask of the main screen. Each is a message that bubbles up to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget

from tui.listing import Tone


class Request(Message):
    pass


@dataclass(eq=False, repr=False)
class RunLine(Request):
    """Run one line, or ask first if it might be a slip."""

    line: str
    typed: bool = False  # Begun with `:`, so it cannot be prose that was taken for keys.
    confirmed: bool = False  # By a key that prose lacks, or in a preview.
    warnings: Sequence[str] = ()  # Reasons to ask first, whatever the line would do.
    agreed: Sequence[str] = ()  # The consequences that the GM has said yes to.
    pasted: str = ""
    previewed: bool = False
    closes_pages: bool = False
    then: Callable[[], object] | None = None  # Called once it has run.


@dataclass(eq=False, repr=False)
class RunBlock(Request):
    """Run pasted lines in turn."""

    lines: Sequence[str]
    agreed: Sequence[str] = ()
    done: Sequence[str] = ()  # The replies to the lines before these.


@dataclass(eq=False, repr=False)
class OfferLine(Request):
    """Put a line on the command line, to be finished between its two halves."""

    before: str
    after: str = ""
    selected: str = ""  # It ends the first half, and typing replaces it.


@dataclass(eq=False, repr=False)
class Say(Request):
    """Show this in the place of the last reply."""

    text: str
    tone: Tone = ""


@dataclass(eq=False, repr=False)
class Open(Request):
    """Open a page over the panes."""

    page: Widget


@dataclass(eq=False, repr=False)
class Close(Request):
    """With no widget, every page and the command line."""

    widget: Widget | None = None


@dataclass(eq=False, repr=False)
class Pin(Request):
    """Give the keys back to the panes, and leave the page beside them if there is room."""

    page: Widget


@dataclass(eq=False, repr=False)
class Act(Request):
    """Do what one of the screen's keys does."""

    action: str


@dataclass(eq=False, repr=False)
class Clicked(Request):
    """The mouse has chosen a pane or a page."""

    panel: Widget
