"""Text pasted where no line has been begun: part of a line, a block of lines, or an import."""

from tui.commands.parse import is_blank
from tui.commands.verbs.files import PASTED
from tui.exchange.importing import looks_importable
from tui.ui.requests import OfferLine, Request, RunBlock, RunLine


def meaning_of_paste(text: str) -> Request | None:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not (lines := [line for line in text.split("\n") if not is_blank(line)]):
        return None
    if looks_importable(text):
        return RunLine(f"import {PASTED}", pasted=text)
    return RunBlock(lines) if "\n" in text else OfferLine(text)
