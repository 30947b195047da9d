"""Where a place is measured from when the line does not say, and people as stand-ins for places."""

import pytest


def apart(game, a, b):
    answer = game(f"distance {a} {b}")
    return answer["yards"], answer["bearing"]


def test_a_world_begun_with_a_city_is_measured_from_that_city(game):
    game("place city", "place ford 4mi north", "place barrow 3mi west")
    assert apart(game, "city", "ford") == (4 * 1760, "north")
    assert apart(game, "barrow", "ford") == (5 * 1760, "northeast")


def test_a_world_begun_with_a_distance_is_measured_from_here(game):
    game("place ford 4mi north", "place barrow 3mi west")
    assert apart(game, "here", "barrow") == (3 * 1760, "west")


def test_a_party_that_is_here_is_measured_from(game):
    game("place city", "add Ash 50 pc", "place ford 4mi north")
    assert apart(game, "Ash", "ford") == (4 * 1760, "north")


def test_a_place_within_another_is_measured_from_the_middle_of_that(game):
    game("add Ash 50 pc", "place city 9mi east")
    reply = game.session.run("place docks 600yd south in=city")
    game("place temple 400yd north in=city")
    assert "no effect" not in reply.text
    assert apart(game, "docks", "temple") == (1000, "north")


def test_a_correction_is_measured_from_where_the_place_first_was(game):
    game("add Ash 50 pc", "place ford 4mi north", "place tower 3mi east from=ford")
    game('set tower lies="2mi north"')
    assert apart(game, "here", "tower") == (6 * 1760, "north")
    assert "ford to tower: 2 mi" in game.session.run("show tower").text


@pytest.fixture
def split(game):
    game("add Ash 50 pc", "add Bree 50 pc", "place tower 9mi north", "add Rake 50 at=tower")
    game("travel party tower 2mi", "place camp here", "travel Bree tower 3mi")
    return game


def test_what_is_made_here_is_with_those_on_the_road(split):
    split("place gully here", "add Thug 40 at=gully")
    assert apart(split, "gully", "tower") == (4 * 1760, "north")
    assert apart(split, "Ash", "Bree") == (3 * 1760, "north")
    assert apart(split, "Thug", "Bree") == (100, None)


def test_a_newcomer_meets_those_on_the_road(split):
    split("add Thug 40")
    assert apart(split, "Thug", "Bree") == (10, None)


def test_a_person_can_stand_for_the_place_where_they_are(split):
    split("move Rake Bree", "place tent here from=Ash", "place cave 1mi east from=Bree")
    assert apart(split, "Rake", "Bree") == (10, None)
    assert apart(split, "tent", "tower") == (7 * 1760, "north")
    assert apart(split, "Bree", "cave") == (1760, "east")


def test_a_place_wins_over_a_person_who_begins_the_same(game):
    game("place tower", "add Tom 50", "add Ash 50", "move Ash to")
    assert "at tower" in game.session.run("show Ash").text
    assert "no place named 'moon'" in game.refused("move Ash moon")


def test_asking_a_distance_changes_nothing(game):
    game("place moon")
    before = game.campaign
    assert "Nothing says how far" in game.session.run("distance here moon").text
    assert "LENGTH is missing" in game.refused("distance here moon obstructed")
    assert game.campaign == before


def test_camps_stay_put_when_the_place_that_they_led_to_is_removed(game):
    game("add Ash 50 pc", "place tower 9mi north", "travel party tower 2mi", "place first here")
    game("travel party tower 2mi", "place second here", "place cave 3mi east", "remove tower")
    assert apart(game, "here", "cave") == (5 * 1760, "northeast")


def test_correcting_a_distance_leaves_its_obstruction_as_it_was(game):
    game("add Ash 50 pc", "place tower 3mi east", "add Rake 50 at=tower", "set here obstructed")
    game("set tower 1mi east")
    assert game.chance("Ash", "Rake") == 50


def test_the_first_place_made_here_takes_the_place_of_here(game):
    game("add Ash 50 pc", "cast Ash Bolt 2", "place oasis here span=300ft", "place gate 12mi east")
    assert "left at oasis" in game("show Ash@oasis")["text"]
    assert "here" not in game("list places")["text"]
    assert "at oasis" in game("show Ash")["text"]
    assert apart(game, "oasis", "gate") == (12 * 1760, "east")


def test_a_site_rolled_up_here_takes_the_place_of_here_too(game):
    name = game("add Ash 50 pc", "generate site here")["name"]
    assert game("show Ash")["place"] == name
    assert game("undo", "show Ash")["place"] == "here"


def test_a_metric_table_is_told_the_pace_in_kilometres(game):
    game("rule units metric", "add A 60", "place far 9km east")
    assert "at 4.83 km/h." in game("travel A far meanwhile")["text"]
    assert game("rule pace")["text"].startswith("pace = 4.83 km/h.")
