"""What is sent to the terminal: only the cells that differ, in ASCII where it has no UTF-8.

Textual sends each changed line whole, and every colour in it afresh. With a painted background
that is some 4 kB for a cursor key, and three times that when the panes change size.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import itemgetter, ne

from msgspec import Struct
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
from tui.widgets.sliding import slide_between

Pen = tuple[str, str | None, str]  # The codes for effects, ink and paper. A blank needs no ink.
Cell = tuple[str, Pen]  # Its text is empty if a wide character to its left covers it.
_Stroke = tuple[int, int, str, int]  # A column and a line, then a text and its width in cells.

_EFFECTS = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_PLAIN: Pen = ("", "39", "49")
_RUNS = re.compile(b"\1+(?:\0{1,2}\1+)*")
_LOST = (-1, -1)  # Where the cursor is when that is not known.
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


class _Stretch(Struct, frozen=True):
    """A part of one line, as it is to be."""

    left: int
    y: int
    text: str
    cells: list[Cell]
    ends: list[int]  # Of each segment,
    pens: list[tuple[Pen, Pen]]  # with its pens for ink and for blanks.


class TerminalCells:
    """What the terminal has been sent."""

    def __init__(self) -> None:
        self._sent: dict[int, list[Cell]] = {}
        self._whole: dict[int, _Stretch] = {}  # The lines that were last sent in one piece.

    def forget(self) -> None:
        self._sent.clear()
        self._whole.clear()

    def difference(self, update: LayoutUpdate | ChopsUpdate, console: Console, width: int) -> str:
        """All that is in one pen is sent together, as a jump is shorter than a change of colour."""
        colours = COLOR_SYSTEMS.get(console.color_system or "", ColorSystem.STANDARD)
        stretches = [_stretch(*piece, colours) for piece in _pieces(update)]
        slid = self._slid(stretches, width)
        by_pen: dict[Pen, list[_Stroke]] = {}
        for pen, stroke in self._changes(stretches):
            by_pen.setdefault(pen, []).append(stroke)
        out = [slid] if slid else []
        pen, cursor = _PLAIN, _LOST
        for wanted, strokes in by_pen.items():
            codes, pen = _change_of_pen(pen, wanted)
            out.append(codes)
            for x, y, text, size in strokes:
                out += _jump(cursor, x, y), text
                # Terminals disagree about some wide characters, so nothing is placed from one.
                cursor = (x + size, y) if len(text) == size else _LOST
        return "".join(out) + ("\x1b[0m" if out else "")

    def _slid(self, stretches: list[_Stretch], width: int) -> str:
        """Move any lines that have scrolled. Those in between are then added to `stretches`."""
        old, new = self._whole, {each.y: each for each in stretches if len(each.cells) == width}
        in_parts = {each.y for each in stretches} - new.keys()
        kept = {y: each for y, each in old.items() if y not in in_parts}
        self._whole = kept | new
        if not (slide := slide_between(_texts(kept), _texts(new))):
            return ""
        sent = {y: self._sent[y] for y in slide.lines}
        self._sent |= {y: sent.get(y + slide.by, []) for y in slide.lines}
        stretches += (old[y] for y in slide.lines if y not in new)
        return slide.sequence

    def _changes(self, stretches: list[_Stretch]) -> Iterator[tuple[Pen, _Stroke]]:
        """They are noted as sent."""
        for stretch in stretches:
            left, y, cells = stretch.left, stretch.y, stretch.cells
            sent, right = self._sent.setdefault(y, []), left + len(cells)
            sent += [_UNKNOWN] * (right - len(sent))
            if (old := sent[left:right]) != cells:
                sent[left:right] = cells
                for start, end in _changed(old, cells):
                    for pen, text, width in _in_one_pen(stretch, start, end):
                        yield pen, (left + start, y, text, width)
                        start += width


def _texts(lines: dict[int, _Stretch]) -> dict[int, str]:
    return {y: each.text for y, each in lines.items()}


def _stretch(left: int, y: int, segments: list[Segment], colours: ColorSystem) -> _Stretch:
    cells: list[Cell] = []
    ends, pens = [], []
    for text, style, _ in segments:
        more, its_pens = _cells(text, style, colours)
        cells += more
        ends.append(len(cells))
        pens.append(its_pens)
    return _Stretch(left, y, "".join(map(_text_of, segments)), cells, ends, pens)


def _in_one_pen(stretch: _Stretch, start: int, end: int) -> Iterator[tuple[Pen, str, int]]:
    """A run of cells, cut wherever its pen must change. Each piece has its width in cells."""
    cells, ends, pens = stretch.cells, stretch.ends, stretch.pens
    segment, at, so_far = bisect_right(ends, start), start, ""
    pen = cells[start][1]
    while at < end:
        until = min(ends[segment], end)
        text = "".join(map(_text_of, cells[at:until]))
        wanted = pens[segment][not text.strip(" ")]
        if wanted is not pen and text:
            if not (both := _pen_for_both(pen, wanted)):
                yield pen, so_far, at - start
                start, so_far = at, ""
            pen = both or wanted
        segment, at, so_far = segment + 1, until, so_far + text
    yield pen, so_far, end - start


@cache
def _pen_for_both(one: Pen, other: Pen) -> Pen | None:
    """Blanks can be drawn with most pens that have the same paper."""
    inked, blank = (other, one) if one[1] is None else (one, other)
    suits = blank == ("", None, inked[2]) and not _shows_on_blanks(inked)
    return inked if suits or one == other else None


def _shows_on_blanks(pen: Pen) -> bool:
    return bool({_EFFECTS["underline"], _EFFECTS["reverse"]} & {*pen[0]})


def _jump(cursor: tuple[int, int], x: int, y: int) -> str:
    if cursor == (x, y):
        return ""
    if cursor[1] == y and cursor[0] < x:
        return f"\x1b[{x - cursor[0]}C"
    if (x, y) == (0, cursor[1] + 1) and y:
        return "\r\n"
    return f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"


def _pieces(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, list[Segment]]]:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            yield update.region.x, y, [segment for strip in line for segment in strip]
        return
    for y, start, end in update.spans:
        for right, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is not None and x < end and right > start:
                yield x, y, list(strip)


def _changed(old: list[Cell], new: list[Cell]) -> Iterator[tuple[int, int]]:
    """The stretches to send. A short gap is sent again, being cheaper than a jump."""
    for run in _RUNS.finditer(bytes(map(ne, old, new))):
        start, end = run.span()
        while start and not new[start][0]:
            start -= 1
        while end < len(new) and not new[end][0]:
            end += 1
        yield start, end


@lru_cache(maxsize=400)
def _cells(
    text: str, style: Style | None, colours: ColorSystem
) -> tuple[tuple[Cell, ...], tuple[Pen, Pen]]:
    pen, blank = pens = _pens(style or Style(), colours)
    if cell_len(text) == len(text):
        return tuple([_cell(c, blank if c == " " else pen) for c in text]), pens
    return ((text, pen), *[("", pen)] * (cell_len(text) - 1)) if cell_len(text) else (), pens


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
    if ink is None and not _shows_on_blanks(pen):
        effects = pen[0]
    codes: list[str] = []
    if effects != pen[0]:
        codes, pen = (["0", effects], _PLAIN) if pen[0] else ([effects], pen)
    ink = ink or pen[1]
    codes += [ink or ""] * (ink != pen[1]) + [paper] * (paper != pen[2])
    sequence = ";".join(filter(None, codes))
    now = (effects, ink, paper)
    return f"\x1b[{sequence}m" if sequence else "", wanted if now == wanted else now
