"""Dice as players write them: `2d6+3`, `d%`, `3d6x10 - 1d4`."""

import re

from msgspec import Struct

from tui import limits
from tui.errors import BadValue
from tui.text import clipped, fold

_TERM = re.compile(r"([-+])(?:(\d{0,9})d(\d{1,9}|%)|(\d{1,9}))(?:[x*×](\d{1,9}))?")


class Throw(Struct, frozen=True):
    count: int
    sides: int
    times: int = 1  # Negative for dice that are taken away.


class DiceSum(Struct, frozen=True):
    throws: tuple[Throw, ...]
    plus: int
    written: str


def read_dice(text: str) -> DiceSum:
    written = re.sub(r"(?<![\d%]) | (?![\dd])", "", fold(text)).replace("−", "-")
    signed = written if written.startswith(("+", "-")) else f"+{written}"
    throws, plus = [], 0
    for sign, amount, sides, number, times in _TERM.findall(signed):
        factor = int(sign + (times or "1"))
        if number:
            plus += factor * int(number)
        else:
            throws.append(Throw(int(amount or 1), 100 if sides == "%" else int(sides), factor))
    if _TERM.sub("", signed) or not throws or any(t.count < 1 or t.sides < 2 for t in throws):
        raise BadValue(f"'{clipped(text)}' is not dice, such as 2d6+3, d100 or 3d6x10.")
    limits.within(sum(throw.count for throw in throws), limits.DICE, "dice in one roll")
    limits.within(max(throw.sides for throw in throws), limits.DIE_FACES, "faces on a die")
    return DiceSum(tuple(throws), plus, written)
