"""Lines of toned text, measured in terminal cells. Nothing here is ever read as markup."""

from collections.abc import Iterable, Iterator
from itertools import islice

from rich.cells import cell_len, chop_cells, set_cell_size

from tui.terminal import displayable

Span = tuple[str, str]  # text, tone
Line = tuple[Span, ...]


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def fit(text: str, width: int, right: bool = False) -> str:
    """Exactly `width` cells."""
    text = displayable(text).replace("\n", " ")
    spare = width - width_of(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + displayable("…") if width > 0 else ""
    return " " * spare + text if right else text + " " * spare


def wrapped(text: str, width: int, tone: str = "") -> Iterator[Line]:
    for paragraph in text.split("\n"):
        for line in _wrapped(displayable(paragraph), max(8, width - 1)):
            yield ((f" {line}", tone),)


def _wrapped(text: str, width: int) -> Iterator[str]:
    if width_of(text) <= width:
        yield text
        return
    hang = min(len(text) - len(text.lstrip()) + 2, width // 2)
    line, used = "", -1
    for word in text.split(" "):
        for piece in chop_cells(word, width - hang) if width_of(word) > width - hang else [word]:
            if used + 1 + width_of(piece) > width:
                yield line
                line, used = " " * (hang - 1), hang - 1
            line, used = f"{line} {piece}" if used >= 0 else piece, used + 1 + width_of(piece)
    yield line


def rule(title: str, width: int, tone: str = "title", note: str = "", lead: str = "─") -> Line:
    """A horizontal line with a title near its left end, and a note at its right."""
    title = fit(f" {title} ", min(width - 2, width_of(displayable(title)) + 2)) if title else ""
    spare = width - len(lead) - width_of(title)
    note = displayable(f" {note} ─") if note and len(note) + 4 < spare else ""
    fill = displayable("─") * (spare - len(note))
    return (displayable(lead), "frame"), (title, tone), (fill + note, "frame")


def key_hints(keys: Iterable[tuple[str, str]], width: int, last: tuple[str, str]) -> Line:
    """As many as fit, and always `last`."""
    spans: list[Span] = []
    room = width - sum(map(len, last)) - 2
    for key, label in keys:
        if (size := len(key) + len(label) + 3) <= room:
            spans += [(f" {displayable(key)}", "key"), (f" {label} ", "")]
            room -= size
    return (*spans, (f" {last[0]}", "key"), (f" {last[1]}", ""))


def fitted(paragraphs: list[str], width: int, room: int, tone: str = "") -> list[Line]:
    """At most `room` lines. Half a working could be misread, so a cut is marked."""
    lines: list[Line] = []
    for paragraph in paragraphs:
        if len(lines) >= room:
            break
        lines += islice(wrapped(paragraph, width, tone), room + 1)
    if len(lines) > room:
        cut = fit(lines[room - 1][0][0] + displayable(" …"), width).rstrip()
        lines[room - 1 :] = [((cut, tone),)]
    return lines
