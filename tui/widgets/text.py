"""Lines of toned text, measured in terminal cells. Nothing here is ever read as markup."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from rich.cells import cell_len, chop_cells, set_cell_size

from tui.listing import Line, Span, Tone
from tui.text import printable

_NOTABLE = re.compile(r"(?P<title>-?\d+%)|(?P<accent>[█▓▒░]+)|(?P<frame>[─│├└┬┌]+)")


def width_of(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def line_width(line: Iterable[Span]) -> int:
    return sum(width_of(text) for text, _ in line)


@lru_cache(maxsize=1024)
def fit(text: str, width: int, right: bool = False) -> str:
    """Exactly `width` cells."""
    text = printable(text).replace("\n", " ")
    spare = width - width_of(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    return " " * spare + text if right else text + " " * spare


def fit_line(line: Iterable[Span], width: int) -> Line:
    """Exactly `width` cells. The last spans give way first."""
    spans: list[Span] = []
    rest = list(line)
    while rest:
        text, tone = rest.pop(0)
        size = min(width, width_of(printable(text)))
        if size and size == width:  # Even a cut that falls between two spans is marked.
            text += "".join(later for later, _ in rest).rstrip()
        spans.append((fit(text, size), tone))
        width -= size
    return (*spans, (" " * width, ""))


@lru_cache(maxsize=512)
def wrapped(text: str, width: int, tone: Tone = "") -> tuple[Line, ...]:
    lines = (line for part in text.split("\n") for line in _wrapped(printable(part), max(8, width)))
    return tuple(toned(line, tone) for line in lines)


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


def toned(text: str, tone: Tone = "") -> Line:
    """In plain text, chances and the strokes of pictures are picked out."""
    if tone:
        return ((text, tone),)
    tones: tuple[Tone, ...] = ("", "title", "accent", "frame")
    pieces = enumerate(_NOTABLE.split(text))
    return tuple((piece, tones[index % 4]) for index, piece in pieces if piece)


def fitted(paragraphs: Iterable[str], width: int, room: int, tone: Tone = "") -> list[Line]:
    """At most `room` lines. Half a working could be misread, so a cut is marked."""
    every_line = (line for paragraph in paragraphs for line in wrapped(paragraph, width, tone))
    lines = list(islice(every_line, max(0, room) + 1))
    if len(lines) > room:
        del lines[max(0, room) :]
        lines[-1:] = [fit_line((*last, (" …", tone)), width)[:-1] for last in lines[-1:]]
    return lines
