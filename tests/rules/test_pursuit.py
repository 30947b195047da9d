"""Those sent off `meanwhile` keep going, and can be caught."""

import re

import pytest

MILE = 1760


@pytest.fixture
def chase(game, no_fsync):
    """Quill has a start of 300 yards on a road of 6 miles, at 5 miles an hour."""
    game("place docks", "place light span=10yd", "distance docks light 6mi bearing=east")
    game("add Koli 64 pc at=docks", "add Quill 57 at=docks")
    game("travel Quill light 300yd pace=5mi/h meanwhile")
    return game


def left(game, name):
    game("add Keeper 1 at=light")
    yards = game(f"odds Keeper {name}")["yards"]
    game("undo")
    return yards


@pytest.mark.parametrize("line", ["wait 12min", "next 144", "travel Koli light 0.6mi"])
def test_the_quarry_goes_on_however_the_clock_runs(chase, line):
    assert "Meanwhile Quill has gone on" in chase(line)["text"]
    assert left(chase, "Quill") == 5 * MILE - 300


def test_the_quarry_arrives_when_it_would_and_stays(chase):
    chase("date day 1 12:00", "wait 69min")  # 10,260 yards take just under 70 minutes.
    assert chase("show Quill")["place"] != "light"
    assert "Quill reached light, at day 1 13:09" in chase("wait 1h")["text"]
    assert chase("show Quill")["place"] == "light"
    assert "Quill" not in chase("wait 1h")["text"]


def test_a_leg_ends_where_the_party_catches_up(chase):
    answer = chase("travel party light pace=6mi/h")
    assert "Koli caught up with Quill here." in answer["text"]
    assert answer["clock"] == round(300 / MILE * 3600)  # It gains a mile an hour.
    assert chase("odds Koli Quill")["yards"] == 10
    assert "behind Koli" in chase("travel")["text"]


def test_a_leg_of_a_set_length_says_whom_it_overtook(chase):
    assert "Koli overtook Quill at" in chase("travel party light 3mi pace=6mi/h")["text"]
    assert chase("odds Koli Quill")["yards"] == MILE // 2 - 300


def test_a_hunter_makes_for_where_the_quarry_will_be(chase):
    chase("check Koli Quill roll=5")
    answer = chase("travel Koli Quill 5mi pace=6mi/h")
    assert answer["arrived"]
    assert answer["clock"] == pytest.approx(300 / MILE * 3600, abs=5)
    assert chase("odds Koli Quill")["yards"] == 10


def test_a_slower_hunter_falls_behind(chase):
    chase("check Koli Quill roll=5")
    assert chase("travel Koli Quill 1.5mi pace=3mi/h")["left"] == MILE + 300


def test_one_who_follows_the_party_makes_for_where_it_has_got_to(chase):
    chase("add Sefa 40 pc at=docks", "travel Koli light 1mi", "travel Sefa Koli 0.5mi meanwhile")
    assert chase("travel Koli light 1mi")["left"] == 4 * MILE
    assert chase("odds Koli Sefa")["yards"] == MILE // 2


def test_a_resumed_journey_keeps_its_pace_after_a_halt_and_a_reopening(chase):
    chase("travel Quill halt", "travel party light 100yd", "wait 1h")
    game = chase.reopened()
    assert left(game, "Quill") == 6 * MILE - 300
    assert "standing still" in game.refused("travel Quill halt")
    assert "in 12 minutes" in game("travel Quill light 1mi")["text"]


@pytest.mark.parametrize("line", ["move Quill docks", "away Quill", "remove Quill"])
def test_one_who_is_taken_off_the_road_goes_no_further(chase, line):
    assert "Quill" not in chase(line, "wait 2h")["text"]


def test_setting_out_from_the_edge_of_a_band_goes_further_than_a_step(chase):
    chase("travel party light 4mi")
    assert chase("travel party light")["left"] == MILE


def test_going_on_over_the_edge_of_a_band_says_why_it_stops(chase):
    chase("travel party light 4mi")
    assert "Koli steps to under 2 mi from light, where the chances" in chase("travel")["text"]


def test_rounds_are_counted_afresh_after_a_leg_but_not_after_a_dash(chase):
    chase("travel party light 22yd")  # Three rounds.
    assert chase("next")["round"] == 5
    chase("travel party light 400yd")
    assert chase("next")["round"] == 2


def test_a_spot_on_the_way_to_another_is_told_by_a_named_place(chase):
    chase("add Sefa 40 pc at=docks", "travel Koli light 2mi", "travel Sefa Koli 1mi")
    assert "5 mi from light" in chase("show Sefa")["text"]


def test_a_working_does_not_name_a_spot_on_the_road(chase):
    chase("add Sefa 40 pc at=docks", "travel party light 2mi")
    assert "(10 yd, on the road)" in chase("odds Koli Sefa")["text"]


def test_the_verb_chase_says_what_it_did_and_points_to_a_pursuit(chase):
    text = chase("set Quill sig=40", "chase Quill")["text"]
    assert "by signature: new suspects get 1 to 100" in text
    assert "travel Quill PLACE meanwhile" in text
    assert "travel NAME PLACE meanwhile" in chase("help chase")["text"]


@pytest.mark.parametrize("line", ["next", "travel Koli light 1mi"])
def test_with_no_length_one_sent_off_only_sets_out(chase, line):
    chase("add Orm 50 at=docks", line)
    assert "Orm sets out for light" in chase("travel Orm light pace=6mi/h meanwhile")["text"]
    assert chase("show Orm")["place"] == "docks"
    chase("wait 10min")
    assert left(chase, "Orm") == 5 * MILE


def test_a_group_from_several_rooms_sets_out_whole(chase):
    chase("place inn in=docks", "add Orm 50 at=inn", "add Nim 50 at=docks", "group gang Orm Nim")
    chase("travel gang light meanwhile", "wait 20min")
    assert left(chase, "Orm") == left(chase, "Nim") == 5 * MILE


def test_a_split_party_matches_the_time_of_a_leg_once(chase):
    chase("add Sefa 40 pc at=docks", "travel Koli light 3mi")
    assert chase("travel Sefa light pace=2mi/h meanwhile")["left"] == 4 * MILE
    assert chase("travel Sefa meanwhile")["left"] == 4 * MILE


@pytest.mark.parametrize("line", ["next", "scene Ambush"])
def test_a_leg_is_not_matched_once_play_has_moved_on(chase, line):
    chase("add Sefa 40 pc at=docks", "travel Koli light 3mi", line)
    assert chase("travel Sefa light meanwhile")["left"] == 6 * MILE


def test_those_who_match_a_leg_on_the_same_road_end_together(chase):
    chase("add Sefa 40 pc at=docks", "travel Koli light 100yd", "travel Sefa light meanwhile")
    assert chase("travel party light 100yd")["left"] == 6 * MILE - 200


def test_travel_alone_does_not_move_an_npc_who_is_under_way(chase):
    assert "travel Quill" in chase.refused("travel")
    chase("place inn 100yd north from=docks", "travel Koli inn 100yd")
    assert "travel Quill" in chase.refused("travel")


@pytest.mark.parametrize("pace", [6, 7, 8, 9, 11])
def test_a_hunt_stops_once_at_the_near_range_and_halts_the_quarry(chase, pace):
    chase("check Koli Quill roll=5")
    assert 10 < chase(f"travel Koli Quill pace={pace}mi/h")["left"] <= 30
    assert chase("travel")["arrived"]
    assert "no journey" in chase.refused("travel")
    chase("wait 1min")
    assert chase("odds Koli Quill")["yards"] == 10


def test_a_round_tells_of_those_under_way_only_when_a_band_changes(chase):
    assert "Quill" not in chase("next")["text"]
    chase("wait 590s")  # He is now 5 yards short of a mile from Koli.
    assert "Meanwhile Quill" in chase("next")["text"]
    assert "Quill" not in chase("next")["text"]


def test_one_travel_too_many_does_not_move_the_scouts(chase):
    chase("add Sefa 40 pc at=docks", "place inn 100yd north from=docks")
    chase("travel Sefa light meanwhile")
    assert chase("travel Koli inn 100yd")["arrived"]
    before = chase.campaign
    assert "travel Sefa" in chase.refused("travel")
    assert chase.campaign is before
    assert chase("add Thug 40")["place"] == "inn"


@pytest.fixture
def town(game, no_fsync):
    game("place town here span=1mi", "place inn in=town span=10yd")
    game("place cove 4mi south from=town")
    return game


def test_one_who_flees_an_inn_is_as_far_off_as_he_has_run(town):
    town("add Ann 70 pc at=inn", "add Hob 60 at=inn", "add Bo 60 at=town")
    town("travel Hob cove meanwhile", "wait 1min")
    assert town("odds Ann Hob")["yards"] == town("odds Hob Ann")["yards"] == 3 * MILE // 60
    assert town("odds Bo Hob")["yards"] == MILE  # Bo may be anywhere in the town.


def test_a_hunt_from_a_wide_place_has_only_the_head_start_to_make_up(town):
    town("add Ann 70 pc at=town", "add Hob 60 at=town", "travel Hob cove 118yd meanwhile")
    town("check Ann Hob roll=5")
    # She gains 88 yards a minute, and stops 30 yards short.
    assert town("travel Ann Hob pace=6mi/h")["clock"] == pytest.approx(60, abs=1)


def test_a_typed_distance_grows_as_one_flees_until_the_map_says_more(game):
    game("add Ann 70 pc", "add Hob 60", "place cove 4mi south", "distance Ann Hob 20yd obstructed")
    game("travel Hob cove meanwhile", "wait 15s")  # 22 yards.
    assert (game("odds Ann Hob")["yards"], game.chance("Ann", "Hob")) == (42, 60)
    game("wait 105s")
    assert game("odds Ann Hob")["yards"] == 176
    assert "Ann" not in game("list distances")["text"]


@pytest.mark.parametrize("waits", [["wait 2h"], ["wait 5min"], ["wait 1min"] * 3, ["next 6"] * 6])
def test_a_hunt_ends_at_the_same_spot_however_the_time_is_cut(game, no_fsync, waits):
    game("place abbey 8mi east", "add Cato 60 pc", "add Hask 70", "check Cato Hask roll=10")
    game("travel Hask abbey 220yd meanwhile pace=6mi/h", "travel Cato Hask meanwhile pace=9mi/h")
    said = " ".join(game(line)["text"] for line in waits)
    # He gains 88 yards a minute, and Hask runs twice that.
    assert "Cato reached Hask, at day 1 00:02" in said and "Halted: Hask" in said
    assert "came within" not in said
    game("add Monk 50 at=abbey")
    assert game("odds Monk Hask")["yards"] == pytest.approx(8 * MILE - 3 * 220, abs=5)
    assert game("odds Cato Hask")["yards"] == 10


def test_a_slower_hunter_stops_where_the_chances_at_the_quarrys_goal_change(chase):
    chase("check Koli Quill roll=5")
    assert not chase("travel Koli Quill pace=3mi/h")["arrived"]
    assert left(chase, "Koli") == pytest.approx(4 * MILE, abs=3)
    assert any(chase("travel")["arrived"] for _ in range(6))


@pytest.mark.parametrize(("start", "yards"), [("", 176), ("50yd", 226)])
def test_one_who_flees_by_the_compass_keeps_running(game, start, yards):
    game("add Cato 60 pc", "add Lisk 70", f"travel Lisk north {start} meanwhile", "wait 2min")
    assert (game("odds Cato Lisk")["yards"], game("odds Cato Lisk")["bearing"]) == (yards, "north")


def test_taking_a_scout_along_says_that_their_own_journey_is_off(game):
    game("place abbey 8mi east", "place barrow 8mi south", "add A 60 pc", "add B 70 pc")
    game("travel B barrow meanwhile")
    assert "No longer going to barrow: B." in game("travel party abbey")["text"]
    assert "No longer" not in game("travel")["text"]


def test_one_who_comes_the_other_way_is_told_by_bearing(game):
    game("add Koli 90 pc", "place ruin 6mi north", "add Rake 60 at=ruin")
    assert "north of Koli" in game("travel Rake here meanwhile", "travel Koli ruin")["text"]


@pytest.fixture
def hunted(game, no_fsync):
    """Rake is a mile behind, and gains a mile an hour."""
    game("place tower 10mi north", "add Koli 64 pc", "add Rake 79", "check Rake Koli roll=10")
    game("travel Koli tower 1mi", "travel Rake Koli pace=4mi/h meanwhile", "add Keeper 1 at=tower")
    return game


@pytest.mark.parametrize("legs", [["1mi"] * 5, ["5mi"], ["9mi"]])
def test_a_hunter_reaches_the_party_at_one_spot_however_its_legs_are_cut(hunted, legs):
    said = " ".join(hunted(f"travel Koli tower {leg}")["text"] for leg in legs)
    assert re.search("Rake reached Koli, at day 1 01:(19|20)", said)
    assert hunted("odds Keeper Rake")["yards"] == pytest.approx(6 * MILE, abs=10)


def test_a_leg_with_no_length_ends_where_a_hunter_catches_up(hunted):
    assert "reached" not in hunted("travel Koli tower")["text"]
    assert "Rake reached Koli" in hunted("travel")["text"]
    assert hunted("odds Keeper Koli")["yards"] == pytest.approx(6 * MILE, abs=10)
    assert hunted("odds Rake Koli")["yards"] == 10


@pytest.fixture
def bazaar(game, no_fsync):
    game("place bazaar here span=300yd obstructed", "add Koli 64 pc", "add Rake 79")
    game("distance Koli Rake 50yd", "check Koli Rake roll=10", "check Rake Koli roll=10")
    return game


@pytest.mark.parametrize("rounds", [["next 6"], ["next 2"] * 3])
def test_a_crowd_stays_between_hunter_and_quarry(bazaar, rounds):
    bazaar("travel Rake north pace=20yd/r meanwhile", "travel Koli Rake pace=15yd/r meanwhile")
    answer = bazaar(*rounds, "odds Koli Rake")
    assert (answer["yards"], answer["chance"]) == (80, 54)


def test_a_short_run_by_the_compass_adds_to_a_typed_distance(bazaar):
    assert bazaar("travel Rake north 20yd", "odds Koli Rake")["yards"] == 70


@pytest.mark.parametrize(("way", "yards"), [("south", 90), ("north", 50)])
def test_two_who_run_keep_or_widen_their_gap(bazaar, way, yards):
    bazaar("travel Rake north pace=20yd/r meanwhile", f"travel Koli {way} pace=20yd/r meanwhile")
    answer = bazaar("next", "odds Koli Rake")
    assert (answer["yards"], answer["chance"]) == (yards, 54)


def test_a_runner_who_turns_back_closes_the_gap(bazaar):
    bazaar("travel Rake north pace=20yd/r meanwhile", "next 2", "travel Rake Koli meanwhile")
    assert [bazaar("next", "odds Koli Rake")["yards"] for _ in range(4)] == [70, 50, 30, 10]


def test_one_who_gives_chase_draws_away_from_a_companion(bazaar):
    bazaar("add Sefa 50 pc", "distance Sefa Koli 5yd", "travel Rake north pace=20yd/r meanwhile")
    bazaar("travel Koli Rake pace=20yd/r meanwhile")
    ranges = [bazaar("next", "odds Sefa Koli") for _ in range(2)]
    assert [(each["yards"], each["bearing"]) for each in ranges] == [(25, "north"), (45, "north")]


def test_a_typed_distance_is_gone_once_a_hunter_is_far_from_a_companion(bazaar):
    bazaar("add Sefa 50 pc", "distance Sefa Koli 5yd", "travel Rake north pace=20yd/r meanwhile")
    bazaar("travel Koli Rake pace=20yd/r meanwhile", *["next 5"] * 10)
    assert bazaar("odds Sefa Koli")["yards"] == pytest.approx(1000, abs=50)


def test_a_wait_says_when_someone_passed_the_camp(game):
    game(
        "add Koli 64 pc", "place tower 10mi north", "add Rake 79 at=tower", "travel Koli tower 2mi"
    )
    game("place camp here", "travel Rake here meanwhile")
    assert "They passed Koli (100 yd) at day 1 03:20" in game("wait 4h")["text"]


def test_a_new_scene_names_the_hunter_who_needs_a_fresh_roll(hunted):
    assert "Rake will halt unless they sense Koli again" in hunted("scene Night")["text"]
    assert "Rake reached Koli" in hunted("check Rake Koli roll=10", "wait 8h")["text"]


def test_a_hunt_of_someone_who_will_leave_the_map_asks_for_the_distance(game):
    game("place ford 3mi east", "place far", "distance here far 2mi", "add B 80 pc at=ford")
    game("add C 80 pc at=here", "travel C far meanwhile")
    assert "Give it: distance ford far LENGTH" in game.refused("travel B C")
    assert "no longer knowing the way to go: B" in game("travel B C meanwhile", "wait 5min")["text"]


@pytest.mark.parametrize("line", ["wait 2h", "travel Ann ford 6mi"])
@pytest.mark.parametrize(("hunter", "quarry"), [("Bob", "Foe"), ("Foe", "Bob")])
def test_a_catch_halts_the_quarry_whatever_runs_the_clock(game, no_fsync, line, hunter, quarry):
    game("add Ann 70 pc", "add Bob 70 pc", "add Foe 50", "place abbey 20mi north")
    game("place ford 9mi east", f"check {hunter} {quarry} roll=5", "add Keeper 1 at=abbey")
    game(f"travel {quarry} abbey 1mi meanwhile", f"travel {hunter} {quarry} meanwhile pace=5mi/h")
    assert f"Halted: {quarry}" in game(line)["text"]
    game("wait 1h")
    # A mile closes in half an hour, in which the quarry goes a mile and a half more.
    assert game(f"odds Keeper {quarry}")["yards"] == pytest.approx(17.5 * MILE, abs=10)
    assert game(f"odds {hunter} {quarry}")["yards"] == 10


def test_a_quarry_halts_when_the_other_half_of_a_split_party_catches_him(game):
    game("add Koli 90 pc", "add Sefa 80 pc", "add Rake 60", "check Koli Rake roll=30")
    game("place tower 5mi north", "place ford 3mi east", "travel Rake tower 300yd meanwhile")
    game("travel Sefa ford 1mi", "travel Koli Rake meanwhile pace=6mi/h", "wait 10min")
    assert game.chance("Koli", "Rake") == 90 + 10  # Still within 30 yards.


def test_a_scene_names_those_who_would_walk_on_through_it(game):
    game("add Pike 50 pc", "place Weir 6mi north", "add Rake 50 at=Weir")
    game("travel Rake here meanwhile", "travel Pike Weir meanwhile", "wait 1h")
    assert "Still under way: Pike and Rake." in game("scene Ambush")["text"]
    game("travel halt", "next 10")
    assert game.chance("Pike", "Rake") == 50 + 10
    assert "under way" not in game("scene")["text"]


@pytest.mark.parametrize(
    "rake",
    [
        ["add Rake 50 at=Weir", "travel Rake here meanwhile"],
        ["place ford 9mi north from=here span=10yd", "add Rake 50 at=ford"],
    ],
)
def test_a_leg_ends_when_the_other_half_of_the_party_meets_someone(game, rake):
    game("add Pike 50 pc", "add Yso 50 pc", "place Weir 12mi north")
    game("travel Pike Weir 6mi meanwhile", *rake)
    answer = game("travel Yso Weir")
    assert answer["clock"] == 3600  # Pike has three miles to go, at three miles an hour.
    assert "Rake" in answer["text"]
    assert "no stop to roll" not in answer["text"]
    assert game.chance("Pike", "Rake") == 50 + 10
    assert game("travel")["left"] < 8 * 1760


def test_a_spell_cast_from_the_next_spot_on_the_road_was_not_cast_elsewhere(game):
    game("place mill 6mi north", "add Ana 70 pc", "add Wolf 50 at=mill")
    game("travel Wolf here meanwhile", "travel Ana mill", "travel", "travel Wolf halt")
    text = game("cast Wolf Bolt 3 on=Ana", "search Ana")["text"]
    assert "Wolf@roadside" in text and "elsewhere" not in text


@pytest.mark.parametrize("copies", [2, 3])
def test_halting_one_of_a_group_lets_the_rest_go_on(game, copies):
    game("place mill 6mi north", "add Ana 70 pc", f"add Imp 30 count={copies} at=mill")
    game("travel Imp here meanwhile", "wait 30min")
    text = game("travel Imp 2 halt")["text"]
    assert "Halted: Imp 2" in text and ("Imp 1 and Imp 3 are now the group" in text) == (copies > 2)
    game("wait 30min")
    assert [game(f"odds Ana Imp {n}")["yards"] for n in (1, 2)] == [3 * MILE, 4.5 * MILE]
    game("travel Imp 2 meanwhile", "wait 30min")
    assert [game(f"odds Ana Imp {n}")["yards"] for n in (1, 2)] == [1.5 * MILE, 3 * MILE]


def test_a_matched_leg_sets_out_when_the_other_did(game):
    game("place mill 3mi north", "place tower 12mi east", "add Ana 70 pc", "add Bram 50 pc")
    game("source Well sig=42 rate=1/h", "source Rift sig=7 rate=1/h at=mill")
    game("item sword with=Bram", "travel Ana tower 12mi", "travel Bram mill meanwhile")
    assert game("show sword")["marks"] == "7(3)"  # He walks for one hour of the four.


@pytest.mark.parametrize("distance", ["6mi", "4mi"])
def test_a_matched_leg_meets_those_who_were_under_way_in_that_time(game, distance):
    game("place mill 6mi north", "place tower 12mi east", "add Ana 70 pc", "add Bram 50 pc")
    game("add Rake 60 at=mill", "travel Rake here meanwhile", f"travel Ana tower {distance}")
    assert "Bram met Rake at day 1 01:00" in game("travel Bram mill meanwhile")["text"]


def test_a_hunter_who_left_an_inn_stays_near_it_leg_after_leg(game):
    game("place town span=800yd here", "place inn in=town span=20yd", "place ford 5mi north")
    game("add Ana 70 pc at=inn", "add Bram 55 pc at=inn", "add Wick 50 at=inn")
    game("check Ana Wick roll=3", "travel Wick ford 100yd meanwhile", *["travel Ana Wick 20yd"] * 2)
    assert game("odds Bram Ana")["yards"] == pytest.approx(40, abs=2)


def test_one_of_the_hunters_goes_on_after_the_quarry_at_their_pace(game):
    game("place abbey 9mi north", "add Ana 70 pc", "add Bram 55 pc", "add Wick 50")
    game("check Bram Wick roll=2", "travel Wick abbey 1mi meanwhile")
    game("travel party Wick pace=6mi/h meanwhile", "wait 5min", "travel Bram halt")
    text = game("travel Bram meanwhile")["text"]
    assert "sets out for Wick" in text and "6 mi/h" in text


def test_a_leg_ends_when_the_other_half_of_the_party_is_hunted_down(game):
    game("place abbey 7mi north", "place mill 4mi east", "add Ana 70 pc", "add Bram 55 pc")
    game("add Thug 60 at=mill", "travel Bram mill meanwhile", "check Thug Bram roll=2")
    reply = game("travel Thug Bram pace=6mi/h meanwhile", "travel Ana abbey")
    assert "Thug reached Bram" in reply["text"]
    assert reply["clock"] == pytest.approx(4 / 9 * 3600, abs=2)  # They close at 9 miles an hour.


def test_the_gm_hears_of_one_who_walks_through_the_camp_from_close_by(game):
    game("place mill 6mi east", "add Ana 70 pc", "add Wick 50 at=mill", "travel Ana mill 5mi")
    text = game("place camp here", "travel Wick here meanwhile", "wait 8h")["text"]
    assert "passed Ana" in text


def test_a_quarry_who_comes_head_on_is_not_behind_the_hunter(game):
    game("place mill 6mi east", "add Ana 70 pc", "add Wick 50 at=mill", "check Ana Wick roll=2")
    assert "east of Ana" in game("travel Wick here meanwhile", "travel Ana Wick")["text"]


@pytest.mark.parametrize("line", ["group gang Thug 1 Thug 2", "remove gang"])
def test_one_who_leaves_a_group_that_is_under_way_is_said_to_halt(game, line):
    game("place mill 6mi east", "add Ana 70 pc", "add Thug 40 count=3 at=mill", "group gang Thug*")
    text = game("travel gang here meanwhile", "wait 20min", line)["text"]
    assert "Thug 3" in text.partition("Halted")[2]
    game("travel Thug 3 meanwhile", "wait 20min")
    assert game("odds Ana Thug 3")["yards"] == 4 * MILE
