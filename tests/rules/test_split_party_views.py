"""What the roster and the map show while several journeys are unfinished."""

import pytest

from tui.views.map.looking import Looking
from tui.views.roster_places import by_place, heading


@pytest.fixture
def desert(game, no_fsync):
    game("place oasis", "place wadi span=10yd", "distance oasis wadi 6mi bearing=east")
    game("add Amira 72 pc at=oasis", "add Bashir 58 pc at=oasis", "add Jalal 66 at=wadi")
    return game


def test_the_roster_measures_from_the_place_marked_here(desert):
    desert("travel Bashir wadi 2mi")
    rows = (heading(desert.campaign, group, 1) for group in by_place(desert.campaign))
    assert ["".join(text for text, _ in row.across).strip() for row in rows] == [
        "4 mi short of wadi · here",
        "oasis · 2 mi west",
        "wadi · 4 mi east",
    ]


def test_the_map_does_not_close_in_on_the_journey_of_an_npc(desert):
    desert("place tomb 2mi east from=wadi", "travel Jalal tomb 1mi meanwhile", "travel Jalal halt")
    looking = Looking(desert.campaign, None)
    assert desert.campaign.name(looking.site) == "oasis"
    assert looking.picture.marker_of(looking.site)
