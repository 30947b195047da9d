"""Where places lie, and the ranges and bearings that follow."""

import shutil
from pathlib import Path

import pytest

from tests.support.game import Game

FIXTURES = Path(__file__).parents[1] / "fixtures"


def between(game, start, end):
    """The yards and bearing from one place to another, as two sorcerers in them have it."""
    game(f"move Ash {start}", f"move Bree {end}")
    odds = game("odds Ash Bree")
    return odds["yards"], odds["bearing"]


@pytest.fixture
def land(game, no_fsync):
    game("add Ash 50 pc", "add Bree 50", *(f"place {name} span=10yd" for name in "abcd"))
    return game


@pytest.mark.parametrize(
    ("typed", "there", "back"),
    [
        ("NE", "northeast", "southwest"),
        ("north-west", "northwest", "southeast"),
        ("0", "north", "south"),
        ("360", "north", "south"),
        ("095°", "east", "west"),
        ("22.499", "north", "south"),
        ("22.4996", "northeast", "southwest"),
        ("22.5", "northeast", "southwest"),
        ("nnw", "north", "south"),
    ],
)
def test_a_bearing_is_told_as_the_nearest_point_and_halves_go_clockwise(land, typed, there, back):
    land(f"distance a b 2mi bearing={typed}", f"distance b c 1mi bearing={typed}")
    assert between(land, "a", "b") == (3520, there)
    assert between(land, "a", "c") == (5280, there)
    assert between(land, "c", "a") == (5280, back)


@pytest.mark.parametrize(
    "line", ["2mi bearing=up", '2mi bearing="past the mill"', "2mi", "2mi bearing=north oneway"]
)
def test_only_a_two_way_distance_with_a_compass_bearing_is_a_survey_line(land, line):
    land(f"distance a b {line}", "distance b c 1mi bearing=north")
    assert between(land, "a", "b")[0] == 3520
    assert between(land, "a", "c") == (None, None)


def test_a_distance_between_people_puts_no_place_on_the_map(land):
    land("move Ash a", "move Bree b", "distance Ash b 2mi bearing=north", "add Cade at=c")
    land("distance b c 1mi bearing=north")
    assert land("odds Ash Cade")["yards"] is None


def test_a_one_way_obstruction_leaves_the_survey_line_standing(land):
    land("distance a b 3mi bearing=north", "distance b c 4mi bearing=east")
    land("distance a b 3mi obstructed oneway")
    assert between(land, "a", "c") == (8800, "northeast")
    assert between(land, "a", "b") == (5280, "north")


def test_a_line_within_one_map_moves_nothing_and_a_correction_keeps_its_turn(land):
    land("distance a b 3mi bearing=north", "distance a c 4mi bearing=east")
    land("distance c d 1mi bearing=east")
    reply = land("distance b c 9mi")["text"]
    assert "4 mi off the map, which has 5 mi southeast" in reply
    land("distance b c 9mi bearing=southeast")
    assert between(land, "b", "c") == (9 * 1760, "southeast")
    assert between(land, "a", "d") == (5 * 1760, "east")
    land("distance c a 7mi")  # It is still older than the line from b.
    assert between(land, "a", "d") == (8 * 1760, "east")


def test_a_distance_within_a_tenth_of_the_map_draws_no_remark(land):
    land("distance a b 3mi bearing=north", "distance a c 4mi bearing=east")
    assert "off the map" not in land("distance b c 5.5mi")["text"]
    assert "off the map" not in land("distance b c 5mi bearing=southeast")["text"]
    assert "off the map" in land("distance b c 5mi bearing=north")["text"]
    assert "off the map" in land("distance b c 4.4mi bearing=southeast")["text"]


def test_hexes_are_flat_topped_and_follow_the_ruling(land):
    land("set a hex=0101", "set b hex=0102", "set c hex=0201", "set d hex=0301")
    assert between(land, "a", "b") == (10560, "south")
    assert between(land, "b", "c") == (10560, "northeast")
    assert between(land, "a", "d") == (round(10560 * 3**0.5), "east")
    land("rule hex 1mi", "set d x=0 y=-4mi")
    assert between(land, "b", "d") == (5280, "south")


def test_a_place_has_one_position_and_can_lose_it(land):
    land("set a hex=0101", "set b hex=0102", "set b x=-3mi")
    assert "x -3 mi, y 0 mi" in land("show b")["text"]
    assert between(land, "a", "b") == (5280, "west")
    assert (land("show a")["hex"], land("show b")["x"]) == ("0101", "-3 mi")
    land("set b x=none")
    assert between(land, "a", "b") == (None, None)


def test_the_range_is_never_less_than_a_span_and_one_point_has_no_bearing(land):
    land("set a x=0 y=0 span=1mi", "set b x=300yd y=0", "set c x=300yd y=0 span=20yd")
    assert between(land, "b", "a") == (1760, "west")
    assert between(land, "b", "c") == (20, None)


def test_the_map_wins_over_a_record_only_in_fewer_steps(land):
    land("set c in=a x=0 y=0", "set d in=b x=0 y=2mi", "distance a b 9mi bearing=east")
    assert between(land, "c", "d") == (3520, "north")
    assert between(land, "a", "b") == (15840, "east")
    land("distance c d 1mi")
    assert between(land, "c", "d") == (1760, "north")


def test_any_place_left_in_either_chain_obstructs_the_map(land):
    land("set a x=0 y=0", "set b x=1mi y=0", "set c in=b obstructed", "set d in=c")
    between(land, "a", "b")
    assert land.chance("Ash", "Bree") == 50
    between(land, "a", "d")
    assert (land.chance("Ash", "Bree"), land.chance("Bree", "Ash")) == (40, 40)


def test_a_bearing_comes_from_a_record_further_up_when_nothing_nearer_has_one(land):
    land("distance a b 1mi bearing=up", "move Ash a", "move Bree b", "distance Ash Bree 50yd")
    assert (land("odds Ash Bree")["bearing"], land("odds Bree Ash")["bearing"]) == ("up", "down")


def test_a_place_is_made_and_located_in_one_line_and_corrected_by_set(land):
    land("place inn in=a", "move Ash inn", "place e 3 mi north", "place f 4mi 90 from=e obstructed")
    assert between(land, "a", "f") == (8800, "northeast")
    land('set f lies="4mi west" from=e')
    assert between(land, "a", "f") == (8800, "northwest")
    assert between(land, "e", "f") == (7040, "west")
    assert land.chance("Ash", "Bree") == 50 - 30 - 10


def test_a_save_of_the_first_format_gains_a_map_unasked(saves):
    saves.mkdir()
    shutil.copy(FIXTURES / "format-1.json", saves / "old.json")
    game = Game(saves / "old.json")
    game("place ford 7mi east from=city", "add Ferry at=ford", "add Lookout at=tower")
    assert game("odds Ferry Lookout")["bearing"] == "northwest"


def test_a_rounded_range_is_never_shown_in_another_band(land):
    land("set a x=0 y=0", "set b x=7039yd y=0")
    between(land, "a", "b")
    assert "-20 at under 4 mi" in land("odds Ash Bree")["text"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("distance a b 1mi bearing=nroth", "'nroth' is not a bearing"),
        ("distance a b 1mi bearing=400", "0 to 360 degrees"),
        ("distance a b 1mi bearing=-10", "0 to 360 degrees"),
        ("place e hex=304", "'304' is not a hex"),
        ("place e hex=C4", "'C4' is not a hex"),
        ("place old mill", "A name with spaces goes in quotes"),
        ("place e 3mi", "not a distance with its bearing"),
        ("place e from=a", "how far it is from a"),
        ("place e x=3", "'3' is not a length"),
        ("place e hex=0304 x=1mi", "not both"),
    ],
)
def test_a_position_that_cannot_be_read_is_refused_with_the_cause(land, line, cause):
    assert cause in land.refused(line)


def test_a_walled_city_obstructs_however_its_neighbour_was_typed(game):
    game("set here obstructed x=0 y=0", "add Ash 70", "place ford 4mi east", "place fen x=-4mi y=0")
    game(
        "place hill 4mi north clear",
        *(f"add {at.title()}er 50 at={at}" for at in ("ford", "fen", "hill")),
    )
    assert [game.chance("Ash", name) for name in ("Forder", "Fener", "Hiller")] == [30, 30, 40]


def test_the_map_misses_the_first_place_only_once_it_is_used(game):
    game("place town hex=0304", "add A 60 pc at=town")
    assert "On no map" not in game("map")["text"]
    assert "On no map: here." in game("add B 50 at=here", "map")["text"]


def test_a_party_that_is_added_after_the_map_starts_on_it(game):
    game("place Town", "place Weir 12mi north", "add Pike 48 pc", "add Rake 50 at=Weir")
    assert game.chance("Pike", "Rake") == 48 - 40  # Beyond 1, 2, 4 and 8 miles.


def test_a_position_that_a_distance_outranks_is_pointed_out(game):
    game("place Qasr here", "place Well 10mi east")
    assert "still 10 mi from Qasr" in game("set Well x=3mi")["text"]
    assert "still" not in game("place Tomb x=5mi y=0", "set Tomb x=4mi")["text"]
