"""Calendars: how long a year is, what its days are called, and how a date is read and written.

A date is a number of seconds since the start of year 1.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from tui import limits
from tui.errors import BadValue, Refusal
from tui.text import clipped, fold, listed, plain

DAY = 86_400
_HOURS = {"midnight": 0, "dawn": 6, "noon": 12, "midday": 12, "dusk": 18}
_TIME_OF_DAY = re.compile(
    rf"(?:\bat )?\b(?:({'|'.join(_HOURS)})|(\d\d?)(?:[:.h](\d\d))? ?([ap]m)|(\d\d?)[:h](\d\d))\b"
)
_DATE_FORMS = "18:00, day 40, or year 3 day 40 6pm"


class Month(Struct, frozen=True):
    """A named stretch of the year. In Glorantha they are the seasons."""

    name: str
    days: int


class Calendar(Struct, frozen=True):
    months: tuple[Month, ...]  # With none, days are numbered through the year.
    year_days: int
    month_days: int | None  # What a month and a season count for in a length of time, if anything.
    season_days: int | None

    @property
    def year(self) -> int:
        return self.year_days * DAY

    def moment(self, date: int) -> str:
        return f"{_day_before_an_hour(self, date // DAY)} {_hour(date % DAY // 60)}"

    def day(self, date: int) -> str:
        """Year 1 goes unsaid."""
        years, day = divmod(date // DAY, self.year_days)
        if not self.months:
            return f"year {years + 1:,} day {day + 1}" if years else f"day {day + 1}"
        index, day = self._month_of(day)
        return f"{self.months[index].name} {day + 1}" + (f", {years + 1}" if years else "")

    def days_in_months(self, amount: int, date: int) -> int:
        """From `date`, the days until it is as far into a month that is `amount` later.

        If that month is too short, they end on its last day.
        """
        if not self.months:
            return amount * (self.month_days or 0)
        years, rest = divmod(amount, len(self.months))
        first, day = self._month_of(date // DAY % self.year_days)
        too_far = max(0, day + 1 - self.months[(first + rest) % len(self.months)].days)
        following = (self.months * 2)[first : first + rest]
        return years * self.year_days + sum(month.days for month in following) - too_far

    def read_date(self, text: str, now: int, future: bool = False) -> int:
        """What the text leaves out is as it is `now`. With `future`, the next time that fits."""
        words, seconds = _time_of_day(plain(text))
        year, day = self._year_and_day(words, text)
        if (seconds, year, day) == (None, None, None):
            raise self._not_a_date(text)
        date = (now // self.year if year is None else year - 1) * self.year
        date += (now // DAY % self.year_days if day is None else day) * DAY
        date += now % DAY if seconds is None else seconds
        if future and date <= now and year is None:
            date += DAY if day is None else self.year
        return date

    def _month_of(self, day: int) -> tuple[int, int]:
        index = 0
        while day >= self.months[index].days:
            index, day = index + 1, day - self.months[index].days
        return index, day

    def _year_and_day(self, words: str, typed: str) -> tuple[int | None, int | None]:
        """The day is counted from the start of the year, from 0."""
        words = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=\d)(st|nd|rd|th)\b", "", words).replace(",", " ")
        labelled = re.search(r"\byear ?(\d{1,9})\b", words)
        words = words.replace(labelled[0], " ") if labelled else words
        numbers = [int(digits[:12]) for digits in re.findall(r"\d+", words)]
        name = " ".join(word for word in re.sub(r"\d+", " ", words).split() if word != "of")
        if not name and not numbers:
            return (_year(int(labelled[1])) if labelled else None), None
        first, month = self._month_named(name, typed)
        if not 1 <= len(numbers) <= (1 if labelled else 2):
            raise self._not_a_date(typed)
        if not 1 <= numbers[0] <= month.days:
            raise Refusal(f"{month.name} has days 1 to {month.days}, and no day {numbers[0]}.")
        years = [int(labelled[1])] if labelled else numbers[1:]
        return (_year(years[0]) if years else None), first + numbers[0] - 1

    def _month_named(self, name: str, typed: str) -> tuple[int, Month]:
        """The month, and the day of the year before its first."""
        if name == "day":
            return 0, Month("A year", self.year_days)
        name = name.removesuffix(" season")
        begun = [month for month in self.months if name and plain(month.name).startswith(name)]
        found = [month for month in begun if plain(month.name) == name] or begun
        if len(found) > 1:
            raise BadValue(f"'{name}' could be {listed((month.name for month in found), 'or')}.")
        if not found:
            raise self._not_a_date(typed)
        return sum(month.days for month in self.months[: self.months.index(found[0])]), found[0]

    def _not_a_date(self, text: str) -> BadValue:
        if not self.months:
            return BadValue(f"'{clipped(text)}' is not a date, such as {_DATE_FORMS}.")
        first = self.months[0].name
        return BadValue(
            f"'{clipped(text)}' is not a date, such as 18:00, {first} 2, or {first} 2 1625 6pm. "
            f"This calendar has {listed((month.name for month in self.months), most=14)}."
        )


@lru_cache(maxsize=64)
def _day_before_an_hour(calendar: Calendar, day: int) -> str:
    return calendar.day(day * DAY) + "," * bool(calendar.months)


@cache
def _hour(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


PLAIN = Calendar((), 365, month_days=30, season_days=None)
GLORANTHA = Calendar(
    (*(Month(s, 56) for s in ("Sea", "Fire", "Earth", "Dark", "Storm")), Month("Sacred Time", 14)),
    294,
    month_days=None,
    season_days=56,
)
NAMED = {"plain": PLAIN, "glorantha": GLORANTHA}


@lru_cache(maxsize=8)
def read_calendar(text: str) -> Calendar:
    """`plain`, `glorantha`, or months such as `Frost 30, Thaw 31`."""
    if named := NAMED.get(fold(text)):
        return named
    months = []
    for part in filter(str.strip, re.split("[,;]", text)):
        month = re.fullmatch(r"\s*(\D+?)[\s:=(]*([1-9][0-9]{0,3})(?: days?)?\)?\s*", part)
        if not month or plain(month[1]) in ("", "day", "year", *_HOURS):
            raise BadValue(
                f"'{clipped(part.strip())}' is not plain, glorantha, or a month and its days, "
                "as in: Frost 30, Thaw 31"
            )
        limits.within(len(month[1]), limits.NAME_LENGTH, "characters in a name")
        months.append(Month(" ".join(month[1].split()), int(month[2])))
    limits.within(len(months), limits.MONTHS, "months")
    if not months or len({plain(month.name) for month in months}) < len(months):
        raise Refusal("A calendar needs months, each with a name of its own.")
    days = sum(month.days for month in months)
    return Calendar(tuple(months), days, days // len(months), max(1, days // 4))


def date_at(settings: Sequence[tuple[int, int]], clock: int) -> int:
    """`settings` has each clock time at which a date was set, with that date."""
    for set_at, date in reversed(settings):
        if set_at <= clock:
            return date + clock - set_at
    return clock


def _year(number: int) -> int:
    if not 1 <= number <= limits.YEARS:
        raise Refusal(f"Years run from 1 to {limits.YEARS:,}.")
    return number


def _time_of_day(words: str) -> tuple[str, int | None]:
    """The words without their time of day, and that time in seconds."""
    if not (found := _TIME_OF_DAY.search(words)):
        return words, None
    named, half_day = found[1], found[4]
    hour = _HOURS[named] if named else int(found[2] or found[5])
    minute = int(found[3] or found[6] or 0)
    if minute > 59 or not (1 <= hour <= 12 if half_day else hour <= 23):
        raise BadValue(f"'{found[0]}' is not a time of day, from 00:00 to 23:59.")
    if half_day:
        hour = hour % 12 + 12 * (half_day == "pm")
    return words.replace(found[0], " ", 1), hour * 3600 + minute * 60
