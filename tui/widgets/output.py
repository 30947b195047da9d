"""What is sent to the terminal: only the cells that differ, in ASCII where it has no UTF-8.

Textual sends each changed line whole, and every colour in it afresh. With a painted background
that is some 4 kB for a cursor key, and three times that when the panes change size.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import itemgetter, ne

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.color import Color
from textual.filter import LineFilter

from tui.text import in_ascii

Pen = tuple[str, str | None, str]  # The codes for effects, ink and paper. A blank needs no ink.
Cell = tuple[str, Pen]  # Its text is empty if a wide character to its left covers it.

_EFFECTS = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_PLAIN: Pen = ("", "39", "49")
_RUNS = re.compile(b"\1+(?:\0{1,2}\1+)*")
_text_of = itemgetter(0)
_UNKNOWN: Cell = ("\0", _PLAIN)
_STAND_INS = str.maketrans("╭╮╰╯┏┓┗┛━╸┃▐▌▎›▸▾◆", "++++++++=-||||>>v*")


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_as_ascii(text), style) for text, style, _ in segments]


@lru_cache(maxsize=4096)
def _as_ascii(text: str) -> str:
    """Every character keeps its width, so that columns stay in line."""
    return "".join(
        in_ascii(character)[: cell_len(character)].ljust(cell_len(character))
        for character in text.translate(_STAND_INS)
    )


class Sequences(CompositorUpdate):
    """Stands in for Textual's own update."""

    def __init__(self, sequences: str) -> None:
        self._sequences = sequences

    def render_segments(self, console: Console) -> str:
        return self._sequences


class TerminalCells:
    """What the terminal has been sent."""

    def __init__(self) -> None:
        self._sent: dict[int, list[Cell]] = {}

    def forget(self) -> None:
        self._sent.clear()

    def difference(self, update: LayoutUpdate | ChopsUpdate, console: Console) -> str:
        colours = COLOR_SYSTEMS.get(console.color_system or "", ColorSystem.STANDARD)
        out: list[str] = []
        pen, cursor = _PLAIN, (-1, -1)
        for left, y, segments in _stretches(update):
            cells: list[Cell] = []
            for text, style, _ in segments:
                cells += _cells(text, style, colours)
            sent, right = self._sent.setdefault(y, []), left + len(cells)
            sent += [_UNKNOWN] * (right - len(sent))
            if (old := sent[left:right]) == cells:
                continue
            sent[left:right] = cells
            # Terminals disagree about some wide characters, so nothing is placed from one.
            is_narrow = len("".join(map(_text_of, segments))) == len(cells)
            for start, end in _changed(old, cells):
                if cursor[1] == y and cursor[0] < left + start:
                    out.append(f"\x1b[{left + start - cursor[0]}C")
                elif (left + start, y) == (0, cursor[1] + 1) and y:
                    out.append("\r\n")
                elif cursor != (left + start, y):
                    out.append(f"\x1b[{y + 1};{left + start + 1}H")
                for text, wanted in cells[start:end]:
                    if wanted is not pen:
                        codes, pen = _change_of_pen(pen, wanted)
                        out.append(codes)
                    out.append(text)
                cursor = (left + end, y) if is_narrow else (-1, -1)
        return "".join(out) + ("\x1b[0m" if out else "")


def _stretches(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, list[Segment]]]:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, [segment for strip in line for segment in strip]
        return
    for y, start, end in update.spans:
        for right, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is not None and x < end and right > start:
                yield x, y, list(strip if right <= end else strip.crop(0, end - x))


def _changed(old: list[Cell], new: list[Cell]) -> Iterator[tuple[int, int]]:
    """The stretches to send. A short gap is sent again, being cheaper than a jump."""
    for run in _RUNS.finditer(bytes(map(ne, old, new))):
        start, end = run.span()
        while start and not new[start][0]:
            start -= 1
        while end < len(new) and not new[end][0]:
            end += 1
        yield start, end


@lru_cache(maxsize=1024)
def _cells(text: str, style: Style | None, colours: ColorSystem) -> tuple[Cell, ...]:
    pen, blank = _pens(style or Style(), colours)
    if cell_len(text) == len(text):
        return tuple([_cell(c, blank if c == " " else pen) for c in text])
    return ((text, pen), *[("", pen)] * (cell_len(text) - 1)) if cell_len(text) else ()


@lru_cache(maxsize=4096)
def _cell(character: str, pen: Pen) -> Cell:
    """Shared, to spare memory."""
    return character, pen


@cache
def _pens(style: Style, colours: ColorSystem) -> tuple[Pen, Pen]:
    effects = ";".join(code for name, code in _EFFECTS.items() if getattr(style, name))
    paper = _colour_code(style.bgcolor, colours, foreground=False)
    pen = (effects, _colour_code(style.color, colours, foreground=True), paper)
    return pen, pen if style.reverse or style.underline else ("", None, paper)


def _colour_code(colour: RichColor | None, colours: ColorSystem, foreground: bool) -> str:
    colour = colour or RichColor.default()
    if colour.triplet and colours != ColorSystem.STANDARD:
        colour = _numbered_colours().get(colour.triplet, colour)
    return ";".join(colour.downgrade(colours).get_ansi_codes(foreground))


@cache
def _numbered_colours() -> dict[object, RichColor]:
    """The fixed 240 of a 256-colour terminal. Their codes are half as long as a true colour's."""
    return {colour.get_truecolor(): colour for colour in map(RichColor.from_ansi, range(16, 256))}


@cache
def _change_of_pen(pen: Pen, wanted: Pen) -> tuple[str, Pen]:
    effects, ink, paper = wanted
    if ink is None and not {"4", "7"} & {*pen[0]}:
        effects = pen[0]
    codes: list[str] = []
    if effects != pen[0]:
        codes, pen = (["0", effects], _PLAIN) if pen[0] else ([effects], pen)
    ink = ink or pen[1]
    codes += [ink or ""] * (ink != pen[1]) + [paper] * (paper != pen[2])
    sequence = ";".join(filter(None, codes))
    now = (effects, ink, paper)
    return f"\x1b[{sequence}m" if sequence else "", wanted if now == wanted else now
