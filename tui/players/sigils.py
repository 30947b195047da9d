"""A signature's sigil: a small mirrored picture, from which the number cannot be read off."""

from functools import lru_cache
from zlib import crc32

from msgspec import Struct

WIDTH, HEIGHT = 9, 6
_HALF = WIDTH // 2 + 1
_CELLS = _HALF * HEIGHT
_FINE = (12, 28)  # Two cells tell a run of four numbers apart,
_COARSE = [cell for cell in range(_CELLS) if cell not in _FINE]  # and one of these turns per run.
_FIRST = "01001 10110 01101 11010 00111 10100".replace(" ", "")


class Sigil(Struct, frozen=True):
    cells: tuple[tuple[bool, ...], ...]  # HEIGHT rows of WIDTH squares.

    def lines(self) -> list[str]:
        """Two rows to a line, in characters that each have an ASCII stand-in."""
        return [
            "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*rows, strict=True))
            for rows in zip(self.cells[::2], self.cells[1::2], strict=True)
        ]

    def svg_path(self) -> str:
        """The `d` of a path, in a view box of WIDTH by HEIGHT."""
        return "".join(
            f"M{x} {y}h1v1h-1z"
            for y, row in enumerate(self.cells)
            for x, filled in enumerate(row)
            if filled
        )


@lru_cache(maxsize=1024)
def sigil_of(signature: int) -> Sigil:
    """Each next number turns one cell over, so the nearer two numbers are, the more cells agree."""
    run, place = divmod(signature - 1, 4)
    lap, steps = divmod(run, len(_COARSE))
    # Each lap turns every coarse cell, in an order of its own, so that sigils seldom come again.
    order = sorted(_COARSE, key=lambda cell: crc32(f"{cell * (lap + 7) * 7919}".encode()))
    turned = set(order[steps:] if lap % 2 else order[:steps])
    place = 3 - place if run % 2 else place
    gray_code = place ^ place >> 1
    turned.update(cell for bit, cell in enumerate(_FINE) if gray_code >> bit & 1)
    half = [(_FIRST[cell] == "1") != (cell in turned) for cell in range(_CELLS)]
    rows = (half[start : start + _HALF] for start in range(0, _CELLS, _HALF))
    return Sigil(tuple((*row, *row[-2::-1]) for row in rows))
