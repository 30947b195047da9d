"""Dates, times and lengths in the campaign's own calendar and units."""

from tui import units
from tui.rules.campaign import Campaign
from tui.rules.durations import date_of
from tui.rules.rulings import rulings


def moment(campaign: Campaign, clock: int) -> str:
    return rulings(campaign).calendar.moment(date_of(campaign, clock))


def time_words(campaign: Campaign, seconds: int) -> str:
    return units.spoken_time(seconds, rulings(campaign).calendar)


def length_words(campaign: Campaign, length: str) -> str:
    """A stored length, such as `7 mi`. It shows as it was typed unless it must be made metric."""
    if rulings(campaign).units != "metric" or length.endswith((" m", " km")):
        return length
    sign = "-" if length.startswith("-") else ""
    return sign + units.rounded_length(units.microns(length.removeprefix("-")), metric=True)


def pace_words(campaign: Campaign, pace: str) -> str:
    length, _, time = pace.partition("/")
    return f"{length_words(campaign, length)}/{time}"


def yards_words(campaign: Campaign, yards: int) -> str:
    """A length that was worked out, rounded to be read."""
    metric = rulings(campaign).units == "metric"
    return units.rounded_length(yards * units.microns("1 yd"), metric)
