"""A screen as an SVG that lines up in any browser and fetches nothing.

Each letter is placed in its own cell. Lines and blocks are drawn as shapes, since a font's would
leave gaps between the rows.
"""

from collections import defaultdict
from collections.abc import Iterator
from html import escape

from rich.color import Color
from rich.segment import Segment
from rich.style import Style

WIDTH, HEIGHT, MARGIN = 10, 20, 10  # Of a cell, and around the screen.
FONTS = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
BASELINE = 15
# Paths from a cell's top left corner.
LINES = {
    "─": "m0 10h10",
    "│": "m5 0v20",
    "╭": "m10 10q-5 0-5 5v5",
    "╮": "m0 10q5 0 5 5v5",
    "╰": "m10 10q-5 0-5-5v-5",
    "╯": "m0 10q5 0 5-5v-5",
    "├": "m5 0v20m0-10h5",
    "┤": "m5 0v20m0-10h-5",
}
BLOCKS = {
    "━": "m0 8h10v4h-10z",
    "╸": "m0 8h5v4h-5z",
    "█": "h10v20h-10z",
    "▀": "h10v10h-10z",
    "▄": "m0 10h10v10h-10z",
    "▌": "h5v20h-5z",
    "▐": "m5 0h5v20h-5z",
}


def _hex(colour: Color | None) -> str:
    assert colour, "The pictures are of a theme that sets every colour."
    return colour.get_truecolor().hex


def _cells(rows: list[list[Segment]]) -> Iterator[tuple[int, int, str, Style]]:
    """Each cell's left, top, letter and style. No letter in the pictures is two cells wide."""
    for y, row in enumerate(rows):
        letters = ((letter, style or Style()) for text, style, _ in row for letter in text)
        for x, (letter, style) in enumerate(letters):
            yield x * WIDTH, y * HEIGHT, letter, style


def _parts(rows: list[list[Segment]], paper: str) -> Iterator[str]:
    # Shapes of one colour make one path, which shows no seams when it is scaled.
    backgrounds: dict[str, str] = defaultdict(str)
    shapes: dict[str, str] = defaultdict(str)
    words: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for left, top, letter, style in _cells(rows):
        corner = f"M{left} {top}"
        if (back := _hex(style.bgcolor)) != paper:
            backgrounds[f'fill="{back}"'] += corner + BLOCKS["█"]
        if letter in LINES:
            shapes[f'fill="none" stroke="{_hex(style.color)}"'] += corner + LINES[letter]
        elif letter in BLOCKS:
            shapes[f'fill="{_hex(style.color)}"'] += corner + BLOCKS[letter]
        elif letter != " ":
            look = f'y="{top + BASELINE}" fill="{_hex(style.color)}"'
            look += ' font-weight="bold"' * bool(style.bold)
            look += ' font-style="italic"' * bool(style.italic)
            words[look].append((left + WIDTH // 2, letter))
    for look, path in [*backgrounds.items(), *shapes.items()]:
        yield f'<path {look} d="{path}"/>'
    for look, placed in words.items():
        across = " ".join(str(x) for x, _ in placed)
        yield f'<text {look} x="{across}">{escape("".join(letter for _, letter in placed))}</text>'


def svg(rows: list[list[Segment]], paper: str) -> str:
    width = WIDTH * Segment.get_line_length(rows[0]) + 2 * MARGIN
    height = HEIGHT * len(rows) + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            f' width="{width}" height="{height}">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>',
            f'<g transform="translate({MARGIN} {MARGIN})" font-family="{FONTS}" font-size="16"'
            ' text-anchor="middle" style="font-variant-ligatures:none">',
            *_parts(rows, paper),
            "</g></svg>\n",
        ]
    )
