"""Numbers, lengths and times, read as people write them and kept exact."""

import re
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tui import limits
from tui.errors import BadValue
from tui.text import clipped, count, fold

_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}(?![0-9])(?:\.[0-9]{1,9})?"
_NUMBER = rf"(?:{_GROUPED}|[0-9]{{1,18}}(?:[.,][0-9]{{1,9}})?|\.[0-9]{{1,9}})"
_MEASURE = rf"({_NUMBER}) ?([a-z]+)\.?"

_MICRONS = {"yd": 914_400, "ft": 304_800, "m": 10**6, "km": 10**9, "mi": 1_609_344_000}
_LENGTH_WORDS = {
    "yd": "yd yds yard yards",
    "ft": "ft foot feet",
    "m": "m metre metres meter meters",
    "km": "km kms kilometre kilometres kilometer kilometers",
    "mi": "mi mile miles",
}
DAY = 86_400
YEAR = 365 * DAY
_SECONDS = {"c": 100 * YEAR, "y": YEAR, "w": 7 * DAY, "d": DAY, "h": 3600, "min": 60, "s": 1}
_TIME_WORDS = {  # The singular and the plural come first.
    "r": "round rounds r rd rds",
    "s": "second seconds s sec secs",
    "min": "minute minutes min mins m",
    "h": "hour hours h hr hrs",
    "d": "day days d",
    "w": "week weeks w wk wks",
    "y": "year years y yr yrs",
    "c": "century centuries c",
}


class Duration(NamedTuple):
    seconds: int
    typed: str  # As the GM wrote it, to offer again.


def _unit(word: str, spellings: dict[str, str]) -> str | None:
    return next((unit for unit, words in spellings.items() if word in words.split()), None)


def number(text: str) -> Fraction:
    """A comma before three digits groups thousands; any other is a decimal point."""
    digits = fold(text).replace("−", "-").replace("–", "-")
    if not re.fullmatch(rf"[-+]?{_NUMBER}", digits):
        raise BadValue(f"'{clipped(text)}' is not a number.")
    return Fraction(digits.replace(",", "" if re.fullmatch(rf"[-+]?{_GROUPED}", digits) else "."))


def whole(text: str, least: int, most: int) -> int:
    value = number(text.removesuffix("%"))
    if value.denominator != 1 or not least <= value <= most:
        raise BadValue(f"'{clipped(text)}' is not a whole number from {least:,} to {most:,}.")
    return int(value)


def decimal(value: Fraction) -> str:
    units, billionths = divmod(round(value * 10**9), 10**9)
    return f"{units}.{billionths:09}".rstrip("0").rstrip(".")


def length(text: str) -> str:
    """The stored form of a length, such as `1.5 km`."""
    match = re.fullmatch(_MEASURE, fold(text))
    if not match or not (unit := _unit(match[2], _LENGTH_WORDS)):
        raise BadValue(f"'{clipped(text)}' is not a length, such as 30yd (yd, ft, m, km or mi).")
    return f"{decimal(number(match[1]))} {unit}"


@lru_cache(maxsize=4096)
def microns(text: str) -> int:
    amount, unit = length(text).split()
    return ceil(Fraction(amount) * _MICRONS[unit])


def times(text: str, factor: int) -> str:
    amount, unit = length(text).split()
    return f"{decimal(Fraction(amount) * factor)} {unit}"


def seconds(text: str, round_seconds: int) -> int:
    """A time such as `10r`, `15 min` or `1h 30min`."""
    folded = fold(text)
    parts = [(n, _unit(word, _TIME_WORDS)) for n, word in re.findall(_MEASURE, folded)]
    if not parts or re.sub(_MEASURE, "", folded).strip() or not all(u for _, u in parts):
        raise BadValue(
            f"'{clipped(text)}' is not a time. It needs a unit: r, s, min, h, d, w, y or c."
        )
    total = sum(number(n) * _SECONDS.get(str(unit), round_seconds) for n, unit in parts)
    if total.denominator != 1 or total < 1:
        raise BadValue(f"'{clipped(text)}' is not a whole number of seconds, from 1 up.")
    limits.within(int(total) // YEAR, limits.YEARS, "years")
    return int(total)


def spoken_time(total: int) -> str:
    """An exact time in words: `10 centuries 5 years`."""
    parts = []
    for unit, size in _SECONDS.items():
        amount, total = divmod(total, size)
        if amount:
            parts.append(count(amount, *_TIME_WORDS[unit].split()[:2]))
    return " ".join(parts) or "no time"


def time_left(total: int, round_seconds: int) -> str:
    """A time in a few characters: rounds while they can be counted, else rounded down."""
    if total < 120 or total <= 20 * round_seconds:
        return f"{-(-total // round_seconds)}r"
    return next(f"{total // n}{unit[0]}" for unit, n in _SECONDS.items() if total >= 2 * n)


@lru_cache(maxsize=64)
def moment(clock: int) -> str:
    years, rest = divmod(clock, YEAR)
    day = f"day {rest // DAY + 1} {rest % DAY // 3600:02}:{rest % 3600 // 60:02}"
    return f"year {years + 1:,} {day}" if years else day


def read_lineage(text: str) -> tuple[int, ...]:
    pieces = re.split(r"\s*[-–—]\s*", text.strip())
    if not all(pieces):
        raise BadValue(f"'{clipped(text)}' is not a signature, such as 39 or 39-5-9.")
    limits.within(len(pieces), limits.GENERATIONS, "generations")
    return tuple(whole(piece, 1, limits.NUMBER) for piece in pieces)
