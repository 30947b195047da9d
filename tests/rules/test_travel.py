"""Journeys: where they stop, how long they take, and what follows on the way."""

from random import Random

import pytest

from tests.support.drawing import draw_everything
from tests.support.game import Game
from tests.support.seeds import seeds
from tui.errors import Refusal, Unexpected
from tui.rules.records import Place
from tui.rules.world import every
from tui.store import integrity

MILE = 1760


@pytest.fixture
def road(game, no_fsync):
    """The ruin is 9 miles north of the camp, and the hill is 4 miles east of it."""
    game("place camp", "place ruin span=10yd", "place hill")
    game("distance camp ruin 9mi bearing=north", "distance camp hill 4mi bearing=east")
    game("add Koli 64 pc at=camp", "add Sefa 48 pc", "add Rake 79 at=ruin", "add Nim 70 at=hill")
    return game


def yards(game, observer, target):
    return game(f"odds {observer} {target}")["yards"]


def stops(game, first):
    lefts = [game(first)["left"]]
    while lefts[-1]:
        lefts.append(game("travel")["left"])
    return lefts


def waysides(game):
    return [place.name for place in every(game.campaign, Place) if place.wayside]


def test_it_stops_where_the_chances_change_and_takes_the_whole_ways_time(road):
    assert stops(road, "travel party ruin") == [
        8 * MILE - 1,
        4 * MILE - 1,
        2 * MILE - 1,
        MILE,
        30,
        0,
    ]
    assert road("show Sefa")["place"] == "ruin"
    assert road.campaign.now.clock == 3 * 3600
    assert "no journey" in road.refused("travel")


def test_the_stops_follow_the_rulings(road):
    road("rule first-mile 4km", "rule near-range 100m")
    assert stops(road, "travel party ruin") == [8748, 4374, 109, 0]


def test_the_pace_is_a_ruling_and_a_journey_keeps_its_own(road):
    road("rule pace 1 mph", "travel party ruin 1mi")
    assert road.campaign.now.clock == 3600
    road("travel party ruin 1mi pace=24mi/day", "rule pace 9mi/h", "travel party ruin 1mi")
    assert road.campaign.now.clock == 3 * 3600
    assert road("travel Nim camp 2 km pace=2 km per hour")["clock"] == 4 * 3600


def test_spells_run_out_on_the_way_but_not_meanwhile(road):
    road("cast Koli Glow 2 for=10min", "cast Nim Ward 2 for=30min")
    assert "Ran out: Koli's Glow." in road("travel party ruin 1mi")["text"]
    assert road("travel Nim camp 3mi meanwhile")["clock"] == 1200
    assert [row["spell"] for row in road("list spells")["rows"]] == ["Ward"]


def test_a_group_has_one_answer_and_one_spot_and_must_be_together(road):
    answer = road("travel party ruin 2mi")
    assert "each" not in answer
    assert answer["text"].startswith("Koli and Sefa are 7 mi from ruin")
    assert yards(road, "Koli", "Sefa") == 10
    road("travel Koli ruin 1mi")
    assert yards(road, "Koli", "Sefa") == MILE
    assert "travel Sefa Koli" in road.refused("travel party ruin")
    assert road("travel Sefa Koli 2mi")["arrived"]
    assert road("travel party ruin 1mi")["left"] == 5 * MILE


def test_those_who_stop_at_one_point_are_together(road):
    road("travel Koli ruin 1mi", "travel Sefa ruin 1mi meanwhile")
    assert road("travel party ruin 1mi")["left"] == 7 * MILE


def test_a_group_in_one_city_sets_out_together_without_those_who_are_away(road):
    road("place inn in=camp", "move Sefa inn", "add Orm pc away")
    road("travel party ruin 1mi")
    assert yards(road, "Koli", "Sefa") == 10
    assert road("show Orm")["away"]


def test_every_range_on_the_map_follows_the_travellers(road):
    road("add Cook 50 at=camp", "travel party ruin 3mi")
    seen = {name: road(f"odds Koli {name}") for name in ("Cook", "Rake", "Nim")}
    assert {name: (odds["yards"], odds["bearing"]) for name, odds in seen.items()} == {
        "Cook": (3 * MILE, "south"),
        "Rake": (6 * MILE, "north"),
        "Nim": (5 * MILE, "southeast"),
    }
    assert road("travel party hill 1mi")["left"] == 4 * MILE


def test_it_stops_at_its_closest_to_someone_in_a_nearer_band(road):
    road("place hut", "distance ruin hut 5mi bearing=south", "place cave")
    road(
        "distance hut cave 500yd bearing=west", "add Hermit 60 at=cave", "add Goat art=none at=hut"
    )
    assert stops(road, "travel party ruin")[:3] == [8 * MILE - 1, 5 * MILE, 4 * MILE - 1]
    road("move party camp")
    answer = road("travel party ruin 8mi")
    assert (answer["left"], answer["passed"]) == (MILE, ["Hermit"])
    assert "Hermit (500 yd)" in answer["text"]


def test_it_does_not_stop_for_someone_whose_band_stays_the_same(road):
    road("place cave", "distance hill cave 3mi bearing=north", "move Nim cave")
    assert stops(road, "travel party ruin")[:2] == [8 * MILE - 1, 4 * MILE - 1]


def test_it_arrives_within_the_span_of_the_city_that_holds_an_inn(road):
    road("set ruin span=1mi", "place inn in=ruin span=10yd")
    assert stops(road, "travel party inn")[-2:] == [2 * MILE - 1, 0]
    assert road("show Koli")["place"] == "inn"
    road("move party camp")
    assert road("travel party inn 8mi")["arrived"]


def test_travellers_stay_inside_a_place_that_holds_both_ends(road):
    road("place city span=1mi obstructed", "place inn in=city", "place dock in=city span=10yd")
    road("distance city hill 2mi", "move party inn", "move Rake dock", "add Cook 50 at=city")
    assert road("travel party dock 760yd")["left"] == 1000
    assert [yards(road, "Koli", name) for name in ("Rake", "Cook", "Nim")] == [1000, MILE, 2 * MILE]


def test_traces_stay_where_they_were_cast_and_no_other_spot_is_kept(road):
    road("travel party ruin 1mi", "cast Koli Glow 1")
    cast_at = road("list traces")["rows"][0]["place"]
    for _ in range(5):
        road("travel party hill 100yd", "travel party ruin 100yd")
    assert road("travel party ruin 99mi")["arrived"]
    assert waysides(road) == [cast_at]
    assert [row["name"] for row in road("list places")["rows"]] == ["here", "camp", "ruin", "hill"]
    road(f'remove "Koli@{cast_at}"', "travel party camp 1mi", "move party hill")
    assert waysides(road) == []


def test_a_spot_does_not_get_in_the_way_of_a_shortened_name(road):
    road("remove Rake", "travel party ruin 1mi")
    assert road("travel party r 1mi")["left"] == 7 * MILE


def test_a_camp_on_the_road_keeps_the_journey_and_its_place_on_the_map(road):
    road("travel party ruin 3mi", "add Guide 30", "cast Koli Glow 1")
    assert "6 mi short of ruin" in road("show Guide")["text"]
    assert "Moved in: Koli, Sefa and Guide." in road("place rest here")["text"]
    assert waysides(road) == []
    assert road("show Koli@rest")["place"] == "rest"
    road("place well", "distance rest well 4mi bearing=east", "add Orm at=well")
    assert yards(road, "Orm", "Nim") == 3 * MILE
    assert road("travel")["left"] == 4 * MILE - 1
    assert yards(road, "Koli", "Guide") == 2 * MILE + 1
    assert "new place" in road.refused("set rest here")


def test_a_spot_that_is_given_a_name_stays_as_a_place(road):
    road("travel party ruin 3mi", "set roadside name=ford", "move party camp")
    assert road("list places")["rows"][-1]["name"] == "ford"
    assert road("travel party ford 1mi")["left"] == 2 * MILE


def test_a_place_that_was_located_from_the_road_stays_on_the_map(road):
    road("travel party ruin 3mi", "place cave 4mi east", "add Bat at=cave", "move party camp")
    assert yards(road, "Koli", "Bat") == 5 * MILE


def test_a_camp_made_in_a_place_is_inside_it(road):
    assert road("place tent here")["in"] == "camp"
    assert road("show Sefa")["place"] == "tent"


def test_correcting_the_map_changes_what_is_left(road):
    road("add Cook 50", "travel party ruin 3mi", "distance camp ruin 5mi bearing=east")
    assert (yards(road, "Koli", "Rake"), yards(road, "Koli", "Nim")) == (2 * MILE, MILE)
    assert yards(road, "Koli", "Cook") == 3 * MILE
    road("distance camp ruin 1mi")
    before = road.campaign.now.clock
    assert road("travel")["arrived"]
    assert road.campaign.now.clock == before


def test_a_distance_to_the_destination_sets_what_is_left(road):
    road("distance Koli ruin 7mi", "distance Koli Nim 5yd")
    assert road("travel party ruin 1mi")["left"] == 6 * MILE
    assert yards(road, "Koli", "Nim") == 5 * MILE
    assert "2 mi short of ruin" in road("distance Sefa ruin 2mi")["text"]
    assert yards(road, "Koli", "Rake") == 2 * MILE
    assert road("travel")["left"] == 2 * MILE - 1


def test_they_keep_their_obstruction_toward_the_destination(road):
    road("distance camp ruin 9mi obstructed", "travel party ruin 8mi")
    assert (road.chance("Koli", "Rake"), road.chance("Rake", "Koli")) == (54, 69)
    road("travel party ruin 1yd clear", "travel party ruin 1yd")
    assert road.chance("Rake", "Koli") == 79


def test_with_a_distance_but_no_map_the_ranges_along_the_way_still_change(road):
    road("place isle", "distance camp isle 5mi", "add Eel 50 at=isle", "add Cook 50 at=camp")
    road("travel party isle 1mi", "travel Koli isle 2mi", "travel Eel camp 1mi")
    ranges = [yards(road, "Koli", name) for name in ("Cook", "Sefa", "Eel", "Nim")]
    assert ranges == [3 * MILE, 2 * MILE, MILE, None]
    assert road("travel Koli camp 1mi")["left"] == 2 * MILE
    assert yards(road, "Koli", "Eel") == 2 * MILE


def test_removing_an_end_of_the_road_leaves_the_travellers_where_they_are(road):
    road("travel party ruin 3mi", "move Rake hill", "remove ruin")
    assert yards(road, "Koli", "Nim") == 5 * MILE
    assert "Say where to" in road.refused("travel")
    assert road.reopened()("travel party hill 1mi")["left"] == 4 * MILE


def test_a_bloodhound_follows_only_what_it_senses_and_arrives_beside_it(road):
    road("set hill span=1mi obstructed")
    assert "without sensing" in road.refused("travel party Nim")
    road("check Koli Nim roll=1")
    assert road("travel party Nim 1mi")["left"] == 3 * MILE
    road("move Nim camp")
    assert road("travel party Nim 760yd")["left"] == 1000
    road("move Nim hill")
    assert stops(road, "travel") == [2 * MILE - 1, 0]
    assert (road("show Koli")["place"], yards(road, "Sefa", "Nim")) == ("hill", 10)


def test_a_bloodhound_closes_in_within_one_place(road):
    road("move Rake camp", "distance Koli Rake 3mi bearing=west", "check Koli Rake roll=1")
    assert stops(road, "travel Koli Rake") == [2 * MILE - 1, MILE, 30, 0]
    assert (yards(road, "Koli", "Rake"), road.campaign.now.clock) == (10, 3600)


def test_a_long_zigzag_is_no_deeper_than_python_can_go(road):
    road("rule prompts off")
    for _ in range(110):
        road("travel Koli ruin 1yd", "travel Koli hill 1yd")
    assert 0 < yards(road.reopened(), "Koli", "Sefa") < 220


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("travel", "no journey"),
        ("travel Koli", "Say where to"),
        ("travel Koli here", "range is unknown"),
        ("travel Koli camp", "already"),
        ("travel Koli ruin 0mi", "more than zero"),
        ("travel Koli ruin pace=fast", "'fast' is not a pace"),
        ("travel Koli ruin pace=3mi", "'3mi' is not a pace"),
        ("travel Koli ruin pace=0mi/h", "more than zero"),
        ("travel Koli ruin pace=0.000000001yd/c", "limit"),
        ("travel ring ruin", "goes where Koli does"),
        ("rule pace brisk", "not a pace"),
    ],
)
def test_a_journey_that_cannot_be_made_is_refused_with_the_cause(road, line, cause):
    road("item ring with=Koli")
    assert cause in road.refused(line)


def test_a_source_marks_what_is_within_its_reach(road):
    road("source well sig=7 rate=1/h at=hill reach=4mi", "item ring with=Koli", "item cup at=ruin")
    road("wait 2h")
    assert (road("show ring")["marks"], road("show cup")["marks"]) == ("7(2)", "")
    road("set well reach=none", "wait 2h")
    assert road("show ring")["marks"] == "7(2)"


def test_a_typed_distance_decides_first_against_the_reach_or_the_span(road):
    road("source well sig=7 rate=1/h at=camp", "item ring with=Koli", "item cup at=ruin")
    road("distance Koli well 101yd", "distance well cup 100yd", "wait 1h")
    assert (road("show ring")["marks"], road("show cup")["marks"]) == ("", "7(1)")
    road("set well reach=101yd", "wait 1h")
    assert (road("show ring")["marks"], road("show cup")["marks"]) == ("7(1)", "7(2)")


def test_an_item_is_marked_only_for_the_part_of_a_leg_that_was_within_reach(road):
    road("item ring with=Koli", "source left sig=1 rate=1/min at=camp")
    road("source there sig=2 rate=1/min at=ruin", "source wide sig=3 rate=1/min at=hill reach=5mi")
    assert "ring 3(60)" in road("travel party ruin 9mi")["text"]  # For the first three miles.
    road("wait 5min")
    assert road("show ring")["marks"] == "3(60), 2(5)"


def test_a_travelling_source_marks_what_it_passes(road):
    road("item stone at=hill", "source wisp sig=3 rate=1/min at=camp reach=5mi")
    road("travel wisp ruin 9mi")
    assert road("show stone")["marks"] == "3(60)"


def _world(random):
    lines = ["place p0", "add Koli 64 pc at=p0", "item ring with=Koli"]
    lines.append(f"cast Koli Glow 5 for={random.randint(1, 200)}min")
    for n in range(1, 6):
        way = f"{random.randint(500, 15000)}yd bearing={random.randrange(360)}"
        lines += [
            f"place p{n} span={random.choice([10, 100, 400])}yd",
            f"distance p{random.randrange(n)} p{n} {way} {random.choice(['clear', 'obstructed'])}",
            f"add N{n} 60 at=p{n} sig={n}",
            f"source S{n} sig={10 + n} rate=1/s at=p{n} reach={random.randint(1, 8)}km",
        ]
    return [*lines, f"rule pace {random.randint(1, 9)}km/h"]


@pytest.mark.parametrize("seed", seeds(8))
def test_a_journey_in_pieces_equals_the_same_journey_whole(saves, no_fsync, seed):
    random = Random(seed)
    whole, pieces = (Game(saves / f"{name}.json") for name in ("whole", "pieces"))
    for lines in [_world(random)]:
        whole(*lines)
        pieces(*lines)
    metres = 0
    while metres < 9000 and pieces("show Koli")["place"] != "p5":
        leg = random.randint(1, 3000)
        metres += leg
        pieces(f"travel Koli p5 {leg}m")
    whole(f"travel Koli p5 {metres}m")
    questions = ["show ring", "list spells", *(f"odds N{n} Koli" for n in range(1, 6))]
    for _ in ("part way", "and by stops to the end"):
        assert whole.campaign.now.clock == pieces.campaign.now.clock
        assert [whole(line) for line in questions] == [pieces(line) for line in questions]
        if whole("show Koli")["place"] != "p5":
            whole("travel Koli p5 99mi")
            stops(pieces, "travel")


def _any_line(random):
    """One of the lines that shape the map or move people over it."""
    one, other = (f"p{n}" for n in random.sample(range(6), 2))
    one = random.choice([one] * 5 + ["roadside"])
    who, whom = random.sample(["Ash", "Bree", "Cade", "party", "orb"], 2)
    length = random.choice(["5yd", "300yd", "1mi", "2.5km", "7mi"])
    return random.choice(
        [
            *[f"travel {who} {other} {length}", f"travel {who} {other}", "travel"] * 3,
            f"travel {who} {whom} {length}",
            f"travel {who} {random.choice([other, whom])} pace={random.randint(1, 9)}mph meanwhile",
            random.choice(["next", "wait 10min", f"travel {who} halt", f"travel {who} {whom}"]),
            f"distance {one} {other} {length} bearing={random.randrange(360)}",
            f"distance {random.choice([one, who])} {other} {length} oneway={random.random() < 0.3}",
            f"set {one} in={random.choice([other, 'none'])}",
            f"set {other} in={one}",
            f"set {one} {random.choice(['hex=0102', 'x=1mi', 'x=none', f'span={length}'])}",
            f"place {other} {random.choice(['here', '2mi east'])}",
            f"remove {one}",
            f"move {who} {one}",
            f"cast {who} Glow 4 for=1h",
            f"check {who} {whom} roll=1",
            f"risk {who} {other}",
            f"map {who}",
        ]
    )


@pytest.mark.parametrize("seed", seeds(3))
def test_any_mix_of_travel_and_corrections_leaves_a_sound_map(game, no_fsync, seed):
    random, legs = Random(seed), 0
    game("add Ash 60 pc", "add Bree 50 pc", "add Cade 70", "item orb with=Ash")
    game("source well rate=1/h reach=1mi", *(f"place p{n} {n + 1}mi {n * 70}" for n in range(4)))
    for _ in range(200):
        try:
            answer = game(line := _any_line(random))
        except Refusal as refusal:
            assert not isinstance(refusal, Unexpected), line
            continue
        legs += "arrived" in answer
        assert answer.get("arrived", True) or answer["left"] > 0, line
        integrity.check(game.campaign)
        draw_everything(game.campaign, random)
    assert legs > 10
    assert game.reopened()("odds Ash Cade") == game("odds Ash Cade")


def test_walking_by_the_compass_closes_on_what_lies_that_way(game):
    game("place inn in=here span=10yd", "place barrow x=4mi y=3mi", "set here x=0 y=0")
    game("add Koli 64 pc at=inn", "add Wight 50 at=barrow")
    assert game("travel party north 3mi")["clock"] == 3600
    odds = game("odds Koli Wight")
    assert (odds["yards"], odds["bearing"]) == (4 * 1760, "east")
    assert game("travel party east", "odds Koli Wight")["yards"] == 3 * 1760


@pytest.mark.parametrize("legs", [("Sefa ruin 6mi", "Koli tower"), ("Koli tower 6mi", "Sefa ruin")])
def test_a_matched_leg_marks_items_as_if_it_had_run_the_clock(game, legs):
    game("add Koli 64 pc", "add Sefa 50 pc", "item sword with=Koli", "place tower 10mi north")
    game("place ruin 10mi east", "place shrine 3mi north")
    game("source well at=shrine reach=1mi rate=1/min sig=7")
    game(f"travel {legs[0]}", f"travel {legs[1]} meanwhile")
    assert game("show sword")["marks"] == "7(40)"  # Two miles at 3 miles an hour.


def test_a_distance_from_someone_elses_stop_does_not_keep_a_traveller_from_arriving(game):
    game("place far", "distance here far 2mi", "add A 80 pc", "add Y 80", "travel A far")
    game("set far 5mi east")
    assert [game("travel Y far")["left"] for _ in range(2)] == [1760, 0]
