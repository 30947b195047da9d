"""Going from place to place."""

from __future__ import annotations

from typing import Annotated

from msgspec import UNSET

from tui.commands.declare import Game, Key, Topic, verb
from tui.commands.names import named
from tui.commands.signature import Spelt, Value
from tui.commands.values import Length, Obstructed
from tui.copying import replace
from tui.map_units import COMPASS, read_pace
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.entries import Maybe
from tui.rules.records import Entry, Group, Place, Thing
from tui.rules.travel import journeys
from tui.rules.travel.next_leg import Orders
from tui.rules.travel.travellers import as_a_band
from tui.rules.world import by_name, party_group
from tui.text import fold

_GOAL = named("place or target", Place, Thing)


def _goal_or_bearing(text: str, campaign: Campaign) -> object:
    is_point = fold(text) in COMPASS and fold(text) not in by_name(campaign)
    return fold(text) if is_point else _GOAL.read(text, campaign)


def _party_bound_for(text: str, campaign: Campaign) -> Group | None:
    return party_group(campaign) if isinstance(by_name(campaign).get(fold(text)), Place) else None


# A group travels as one, so the line is not run for each member.
_TRAVELLERS = replace(named("caster, item or source", Thing, Group), kinds=(Entry,))
Travellers = Annotated[
    Thing | Group, replace(_TRAVELLERS, in_company=True, implied=_party_bound_for)
]
Destination = Annotated[Place | Thing | str, replace(_GOAL, read=_goal_or_bearing)]
Pace = Annotated[str, Value("3mi/h", lambda text, _: read_pace(text), spaced=True)]


@verb(
    Topic.WORLD,
    example="travel party ruin 3mi",
    keys=[
        Key("J", "travel", "next stop"),
        Key("j", "travel {travellers} {place} |", "travel there", "Map"),
        Key("j", "travel {thing} |", "travel", "Roster"),
        Key("j", "travel |", "travel"),
    ],
)
def travel(
    game: Game,
    name: Travellers | None = None,
    goal: Annotated[Destination | None, Spelt("place")] = None,
    length: Length | None = None,
    *,
    pace: Pace | None = None,
    obstructed: Maybe[Obstructed] = UNSET,
    meanwhile: bool = False,
    halt: bool = False,
) -> Change:
    """Take an entry, a group or `party` toward a place, while the clock runs. Alone, it goes on
    with the last journey.

    goal: A place, a compass point, a companion, or a target that a traveller senses.
    length: How far; to where the chances next change if not given.
    pace: How fast, for this journey.
    obstructed: Whether anything is in the way of the destination.
    meanwhile: The clock stands, and they go whenever it runs. A length is their head start.
    halt: Stop those who were sent off meanwhile; with no name, all of them.
    """
    if halt:
        return journeys.halt(game.campaign, name)
    banded, name = as_a_band(game.campaign, name) if name else (Change(game.campaign), None)
    orders = Orders(length=length, pace=pace, obstructed=obstructed, meanwhile=meanwhile)
    if isinstance(goal, str):
        assert name  # It is the word before.
        return journeys.strike_out(banded.campaign, name, goal, orders).noting(*banded.events)
    return journeys.travel(banded.campaign, name, goal, orders).noting(*banded.events)
