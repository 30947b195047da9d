"""Numbers, lengths and times, read as people write them and kept exact."""

import re
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tui import limits
from tui.calendars import DAY, PLAIN, Calendar
from tui.dice_notation import DiceSum, read_dice
from tui.errors import BadValue, Refusal
from tui.text import clipped, count, fold

_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}(?![0-9])(?:\.[0-9]{1,9})?"
_NUMBER = rf"(?:{_GROUPED}|[0-9]{{1,18}}(?:[.,][0-9]{{1,9}})?|\.[0-9]{{1,9}})"
_MEASURE = rf"({_NUMBER}) ?([a-z]+)\.?"

_ROLLED = r"(?<![\w.,])([0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?) ?([a-z]*)\.?"
_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)

_MICRONS = {"yd": 914_400, "ft": 304_800, "m": 10**6, "km": 10**9, "mi": 1_609_344_000}
_LENGTH_WORDS = {
    "yd": "yd yds yard yards",
    "ft": "ft foot feet",
    "m": "m metre metres meter meters",
    "km": "km kms kilometre kilometres kilometer kilometers",
    "mi": "mi mile miles",
}
YEAR = PLAIN.year
_SECONDS = {"w": 7 * DAY, "d": DAY, "h": 3600, "min": 60, "s": 1}
TIME_UNITS = "r, s, min, h, d, w, month, season, y or c"
_TIME_WORDS = {  # The singular and the plural come first.
    "r": "round rounds r rd rds",
    "s": "second seconds s sec secs",
    "min": "minute minutes min mins m",
    "h": "hour hours h hr hrs",
    "d": "day days d",
    "w": "week weeks w wk wks",
    "month": "month months mo mth mths",
    "season": "season seasons",
    "y": "year years y yr yrs",
    "c": "century centuries c",
}


class Duration(NamedTuple):
    """A length of time as it was typed. Its seconds depend on the calendar, and on any dice."""

    parts: tuple[tuple[Fraction | DiceSum, str], ...]  # Each amount, and its unit.
    typed: str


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
    if whole_yards := re.fullmatch("([0-9]{1,18}) yd", text):  # As the map gives every range.
        return int(whole_yards[1]) * _MICRONS["yd"]
    amount, unit = length(text).split()
    return ceil(Fraction(amount) * _MICRONS[unit])


def rounded_length(size: int, metric: bool) -> str:
    """A length in microns, to three figures or to the whole unit, in a unit that suits it."""
    small, large = ("m", "km") if metric else ("yd", "mi")
    unit = large if size >= _MICRONS[large] else small
    amount = size / _MICRONS[unit]
    places = 0 if amount >= 100 or unit == "yd" else 1 if amount >= 10 else 2
    return f"{round(amount, places):,f}".rstrip("0").rstrip(".") + f" {unit}"


@lru_cache(maxsize=64)
def times(text: str, factor: int) -> str:
    amount, unit = length(text).split()
    return f"{decimal(Fraction(amount) * factor)} {unit}"


def read_duration(text: str) -> Duration:
    """A time such as `10r`, `15 min`, `1h 30min` or `1d6r`."""
    folded, said = fold(text), clipped(text)
    if re.match("[-−–]", folded):
        raise BadValue(f"'{said}' is less than no time. Time only goes on; `undo` goes back.")
    folded = re.sub("^half an? ", "0.5 ", re.sub("^(an?|one) ", "1 ", folded))
    rolled = [(read_dice(dice), word) for dice, word in re.findall(_ROLLED, folded)]
    rest = re.sub(_ROLLED, " ", folded)
    found: list[tuple[Fraction | DiceSum, str]] = [
        *rolled,
        *((number(amount), word) for amount, word in re.findall(_MEASURE, rest)),
    ]
    left_over = re.sub(_MEASURE, "", rest).replace(",", " ").replace(" and ", " ").strip()
    if re.fullmatch(_NUMBER, left_over) or not all(word for _, word in found):
        raise BadValue(f"'{said}' is not a time. It needs a unit: {TIME_UNITS}.")
    if left_over or not found:
        raise BadValue(f"'{said}' is not a time, such as 10r, 15min, 1h 30min or 1d6r.")
    parts = tuple((amount, _time_unit(word)) for amount, word in found)
    for amount, unit in parts:
        if isinstance(amount, DiceSum):
            _require_real_die(amount, unit)
    return Duration(parts, re.sub(r"(?<=[0-9]) (?=[a-z])", "", folded))


def _time_unit(word: str) -> str:
    if not (unit := _unit(word, _TIME_WORDS)):
        raise BadValue(f"'{clipped(word)}' is not a unit of time. They are {TIME_UNITS}.")
    return unit


def _require_real_die(dice: DiceSum, unit: str) -> None:
    """`1d6h` is a die, but `1d30min` is as likely a day and a half hour."""
    throw = dice.throws[0]
    if unit in ("h", "min", "s") and throw.sides not in _REAL_DICE and dice.written[0] != "d":
        raise BadValue(
            f"'{dice.written}{unit}' could be dice or days. "
            f"Write {throw.count}d {throw.sides}{unit}, or d{throw.sides}{unit} for the die."
        )


def seconds_in(unit: str, round_seconds: int, calendar: Calendar) -> int:
    if unit in ("month", "season"):
        if days := calendar.month_days if unit == "month" else calendar.season_days:
            return days * DAY
        raise Refusal(f"This calendar has no {unit}s. Give weeks or days, or see: rule calendar")
    return {"r": round_seconds, "y": calendar.year, "c": 100 * calendar.year, **_SECONDS}[unit]


def whole_seconds(total: Fraction | int, typed: str) -> int:
    if total.denominator != 1 or total < 1:
        raise BadValue(f"'{clipped(typed)}' is not a whole number of seconds, from 1 up.")
    limits.within(int(total) // YEAR, limits.YEARS, "years")
    return int(total)


def seconds(text: str, round_seconds: int, calendar: Calendar = PLAIN) -> int:
    """A time that is always the same, so it can hold no dice."""
    total = Fraction(0)
    for amount, unit in read_duration(text).parts:
        if isinstance(amount, DiceSum):
            raise BadValue(f"'{clipped(text)}' holds dice, and a fixed time is wanted here.")
        total += amount * seconds_in(unit, round_seconds, calendar)
    return whole_seconds(total, text)


def _largest_first(calendar: Calendar) -> list[tuple[str, int]]:
    sizes = ((unit, seconds_in(unit, 0, calendar)) for unit in ("c", "y", *_SECONDS))
    return sorted(sizes, key=lambda each: -each[1])


def spoken_time(total: int, calendar: Calendar = PLAIN) -> str:
    """An exact time in words: `10 centuries 5 years`."""
    parts = []
    for unit, size in _largest_first(calendar):
        if unit == "w" and total // DAY % 7:
            continue  # A month is 30 days, not 4 weeks 2 days.
        amount, total = divmod(total, size)
        if amount:
            parts.append(count(amount, *_TIME_WORDS[unit].split()[:2]))
    return " ".join(parts) or "no time"


def time_left(total: int, round_seconds: int, calendar: Calendar) -> str:
    """A time in a few characters: rounds while they can be counted, else rounded down."""
    if total < 120 or total <= 20 * round_seconds:
        return f"{-(-total // round_seconds)}r"
    if 2 * 3600 <= total < 10 * 3600 and (minutes := total // 60 % 60):
        return f"{total // 3600}h{minutes:02}"
    return next(f"{total // n}{unit[0]}" for unit, n in _largest_first(calendar) if total >= 2 * n)


def read_lineage(text: str) -> tuple[int, ...]:
    pieces = re.split(r"\s*[-–—]\s*", text.strip())
    if not all(pieces):
        raise BadValue(f"'{clipped(text)}' is not a signature, such as 39 or 39-5-9.")
    limits.within(len(pieces), limits.GENERATIONS, "generations")
    return tuple(whole(piece, 1, limits.NUMBER) for piece in pieces)
