"""What lies behind a roll's passage, kept so that a correction can word it again."""

from typing import Literal

from tui.players.reveals import Count, Part

Trend = Literal["stronger", "fainter", "steady"]
Potency = Literal["immense", "strong", "a master's, at rest", "slight", "at rest"]
Working = tuple[str, int | None]  # The name of some magic, and its caster if it is a spell.


class SpokenRange(Part, frozen=True, array_like=True, order=True):
    """A range as roughly as it is said, so that its order tells no more than its words."""

    microns: int
    at_most: bool
    words: str


class Impression(Part, frozen=True, array_like=True):
    """What one success lets an observer tell. Each field is None unless it was earned."""

    direction: str | None = None  # Empty if there is no bearing to name.
    distance: SpokenRange | None = None
    type: tuple[str, str] | None = None  # The singular and the plural.
    element: str | None = None  # Empty if none stands out.
    identity: int | None = None
    spell: str | None = None  # It comes with the identity.
    potency: Potency | None = None
    trend: Trend | None = None
    name: str | None = None  # Of the identity. Several may go by one.


class Success(Part, frozen=True, array_like=True):
    """One check in a roll's passage."""

    target: int
    details: Count  # How many it earned.
    felt: Impression
    places: tuple[int, ...]  # Where the two stood. A spot on a road is given as the road's ends.
    workings: tuple[Working, ...]  # The target's active magic, strongest first.


class Sensing(Part, frozen=True):
    id: int  # Its reveal's.
    observer: int
    successes: tuple[Success, ...]
