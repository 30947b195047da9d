"""Numbers in cells, as spreadsheets write them in any country. A doubtful one is refused."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from tui.errors import Refusal
from tui.text import clipped, fold

Mark = Literal[".", ","]

_PLAIN = re.compile(r"[-+]?[0-9]{1,18}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]{1,18}([.,])[0-9]{0,20}|([.,])[0-9]{1,20})")
_EXPONENT = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,17})?e[-+]?[0-9]{1,2}")
_GROUPED = re.compile(
    r"([-+]?[1-9][0-9]{0,2}([., '])[0-9]{3}(?:\2[0-9]{3}){0,4})(?:(?!\2)([.,])([0-9]{1,20}))?"
)
_UNIT = re.compile(r" ?(?:%|[a-z]{1,10}\.?)$")


def _bare(cell: str) -> str:
    """Without a text marker, and with any minus sign as a hyphen."""
    text = re.sub(r"^[−–—-] ?", "-", fold(cell).removeprefix("'"))
    return f"-{text[1:-1]}" if text[:1] == "(" and text[-1:] == ")" else text


def _readings(text: str) -> dict[str, Fraction]:
    """Each value that `text` could have, by the decimal mark that gives it, if one is implied."""
    if _PLAIN.fullmatch(text) or _EXPONENT.fullmatch(text):
        return {"": Fraction(text.replace(",", "."))}
    found = {}
    if match := _DECIMAL.fullmatch(text):
        found[match[1] or match[2]] = Fraction(text.replace(",", "."))
    if match := _GROUPED.fullmatch(text):
        digits, between, mark, decimals = match.groups("")
        mark = mark or {".": ",", ",": "."}.get(between, "")
        found[mark] = Fraction(f"{digits.replace(between, '')}.{decimals}")
    return found


class Numbers(Struct, frozen=True):
    """Reads one table's numbers, knowing its decimal mark as far as that can be told."""

    shown: Mark | None = None  # By a number in the table that can be read only one way.
    usual: Mark | None = "."  # In tables of this form.

    @classmethod
    def of(cls, cells: Iterable[str], usual: Mark | None) -> "Numbers":
        marks: set[str] = set()
        for cell in cells:
            if "." in cell or "," in cell:
                readings = _readings(_bare(_UNIT.sub("", fold(cell))))
                marks.update(readings if len(readings) == 1 else ())
        if {".", ","} <= marks:
            return cls(None, None)
        return cls("." if "." in marks else "," if "," in marks else None, usual)

    def any(self, cell: str) -> Fraction:
        readings = _readings(_bare(cell))
        if not readings:
            raise Refusal(f"'{clipped(cell)}' is not a number.")
        return _one_of(readings, self.shown or self.usual, cell)

    def whole(self, cell: str, least: int, most: int) -> int:
        if cell.isascii() and cell.isdigit() and len(cell) < 12 and least <= int(cell) <= most:
            return int(cell)
        readings = _readings(_bare(cell).removesuffix("%").strip())
        if not readings:
            raise Refusal(f"'{clipped(cell)}' is not a number.")
        fitting = {m: n for m, n in readings.items() if n.denominator == 1 and least <= n <= most}
        if not fitting:
            raise Refusal(f"'{clipped(cell)}' is not a whole number from {least:,} to {most:,}.")
        # Nobody writes one as 1.000 unless the table's other numbers have decimals too.
        return int(_one_of(fitting, self.shown or (self.usual if "," in cell else None), cell))


def _one_of(readings: dict[str, Fraction], mark: Mark | None, cell: str) -> Fraction:
    if len(readings) == 1:
        return next(iter(readings.values()))
    if mark:
        return readings[mark]
    small, large = sorted(readings.values(), key=abs)
    raise Refusal(
        f"'{cell}' could be {float(small):g} or {large}. "
        "Write it with no thousands mark, and with more or fewer than three decimals."
    )
