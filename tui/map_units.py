"""The map's own measures, read as people write them: coordinates, hexes, bearings and paces."""

import re
from fractions import Fraction
from functools import lru_cache

from tui import units
from tui.errors import BadValue
from tui.text import clipped, fold

YARD = units.microns("1 yd")
COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")

_SIXTEENTHS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw"
_DEGREES = {letters: n * Fraction(45, 2) for n, letters in enumerate(_SIXTEENTHS.split())}
# Directions that no map can show, each with the way back.
_OFF_THE_MAP = {
    "up": "down",
    "above": "below",
    "uphill": "downhill",
    "upriver": "downriver",
    "upstream": "downstream",
    "upstairs": "downstairs",
    "inland": "seaward",
}
_OPPOSITES = {
    **dict(zip(COMPASS, COMPASS[4:] + COMPASS[:4], strict=True)),
    **_OFF_THE_MAP,
    **{back: way for way, back in _OFF_THE_MAP.items()},
}
BEARINGS = tuple(_OPPOSITES)
_PACE_NAMES = {"mph": "mi/h", "kph": "km/h", "kmh": "km/h"}


def nearest_yard(microns: float) -> int:
    return int((microns + YARD // 2) // YARD)


def length_of(yards: int) -> str:
    """The stored form of a length that was worked out."""
    miles, rest = divmod(yards, 1760)
    return f"{miles} mi" if miles and not rest else f"{yards} yd"


def read_coordinate(text: str) -> str:
    """The stored form of a length that may be negative, such as `-4 mi`."""
    typed = fold(text)
    unsigned = re.sub(r"^[-−–+] ?", "", typed)
    try:
        length = "0 mi" if unsigned == "0" else units.length(unsigned)
    except BadValue:
        raise BadValue(f"'{clipped(text)}' is not a length, such as 3mi or -400yd.") from None
    return f"-{length}" if typed[0] in "-−–" and units.microns(length) else length


def signed_microns(stored: str) -> int:
    return -units.microns(stored[1:]) if stored.startswith("-") else units.microns(stored)


def read_hex(text: str) -> tuple[int, int]:
    """A column and a row, run together as on a printed map or written apart."""
    typed = fold(text)
    if re.fullmatch(r"[0-9]{4}|[0-9]{6}", typed):
        return int(typed[: len(typed) // 2]), int(typed[len(typed) // 2 :])
    if match := re.fullmatch(r"(-?[0-9]{1,4})(?:[-./:]|[,;] ?| )(-?[0-9]{1,4})", typed):
        return int(match[1]), int(match[2])
    raise BadValue(f"'{clipped(text)}' is not a hex, such as 0304 for column 3, row 4.")


def written_hex(hex: tuple[int, int]) -> str:
    column, row = hex
    return f"{column:02}{row:02}" if min(hex) >= 0 and max(hex) < 100 else f"{column},{row}"


def read_bearing(text: str) -> str | None:
    """The stored form of a bearing: a word, or degrees as a bare number. None if it is neither."""
    typed = fold(text)
    if match := re.fullmatch(r"([-+−]?[0-9.,]+) ?(?:°|o|deg|degrees?)?", typed):
        angle = units.number(match[1])
        if not 0 <= angle <= 360:
            raise BadValue(f"'{clipped(text)}' is not from 0 to 360 degrees.")
    else:
        word = re.sub("[- ]", "", typed)
        if word in _OPPOSITES:
            return word
        letters = re.sub("north|south|east|west", lambda point: point[0][0], word)
        if letters not in _DEGREES:
            return None
        angle = _DEGREES[letters]
        if not angle % 45:
            return COMPASS[angle // 45]
    return units.decimal(angle % 360)


def degrees(stored: str) -> float | None:
    """Clockwise from north. None for a bearing such as `up`."""
    if stored in COMPASS:
        return 45.0 * COMPASS.index(stored)
    return float(stored) if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,9})?", stored) else None


def compass_point(angle: float) -> str:
    """The nearest of the eight. Halves, to a thousandth of a degree, go clockwise."""
    return COMPASS[(round(angle * 1000) + 22_500) // 45_000 % 8]


@lru_cache(maxsize=512)
def told_bearing(stored: str) -> str:
    return stored if (angle := degrees(stored)) is None else compass_point(angle)


def opposite(stored: str) -> str:
    """Empty for a bearing that only the GM could turn round."""
    if stored in _OPPOSITES or degrees(stored) is None:
        return _OPPOSITES.get(stored, "")
    return units.decimal((Fraction(stored) + 180) % 360)


def read_pace(text: str) -> str:
    """The stored form of a pace, such as `3 mi/h` or `10 km/2h`."""
    typed = re.sub("mph|kph|kmh", lambda name: _PACE_NAMES[name[0]], fold(text))
    try:
        length, time = re.split(r" ?/ ?| (?:per|an?) ", typed)
        stored = f"{units.length(length)}/{time}"
        if microns_a_second(stored, round_seconds=60):
            return stored
    except (ValueError, BadValue):
        raise BadValue(f"'{clipped(text)}' is not a pace, such as 3mi/h or 24mi/day.") from None
    raise BadValue("A pace must be more than zero.")


def microns_a_second(stored: str, round_seconds: int) -> Fraction:
    length, time = stored.split("/")
    seconds = units.seconds(f"1{time}" if time[:1].isalpha() else time, round_seconds)
    return Fraction(units.microns(length), seconds)
