import pytest

from tests.support.city import city_lines


@pytest.fixture
def quiet(game):
    game("add Koli 64 pc", "add Rake 79", "add Thug 40", "skip all")
    return game


def test_who_is_prompted_under_each_ruling(game):
    game("add Rake 79", "add Thug 40")
    assert len(game.due()) == 2
    game("add Koli 64 pc")
    assert ("Rake", "Thug") not in game.due()
    game("rule prompts all")
    assert len(game.due()) == 6
    game("rule prompts potent", "cast Rake Bolt 4")
    assert game.due() == {("Koli", "Rake"): "potent"}


def test_a_quiet_round_prompts_nothing(quiet):
    quiet("next", "cast Rake Glow 3", "cast Rake Countermagic 9", "cast Thug Bolt 9 failed")
    assert quiet.due() == {}


def test_potent_comes_first_and_ignores_the_observers_own_spells(quiet):
    quiet("know Koli Thug", "cast Rake Ward 4 on=Koli")
    dues = quiet("due")["due"]
    assert [due["reason"] for due in dues] == ["potent", "potent", "rose", "rose"]
    assert quiet.due()["Rake", "Koli"] == "rose"


def test_a_power_switched_on_is_potent_at_its_bearer(quiet):
    quiet("item stave with=Rake", "power stave Frost 5")
    assert quiet.due() == {}
    quiet("power stave Frost on")
    assert quiet.due() == {("Koli", "Rake"): "potent"}


def test_the_gms_modifier_is_not_remembered(quiet):
    quiet("check Koli Rake roll=90 mod=-30")
    assert quiet.due() == {}


@pytest.mark.parametrize("line", ["next", "end Rake Bolt"])
def test_a_spell_that_goes_with_checks_due_names_them(quiet, line):
    assert "Koli → Rake 84%" in quiet("cast Rake Bolt 5 for=instant", line)["text"]


def test_a_scene_keeps_who_is_known_tuned_out_and_locked(quiet):
    quiet("know Rake Koli", "tune Koli Rake", "check Thug Koli roll=00", "scene")
    assert quiet.due() == {("Rake", "Koli"): "first", ("Koli", "Thug"): "first"}
    assert quiet.chance("Rake", "Koli") == 89


def test_roll_takes_the_npcs_and_sums_up(quiet):
    answer = quiet("scene", "roll roll=10,90")
    assert [(c["observer"], c["result"]) for c in answer["checks"]] == [
        ("Rake", "success"),
        ("Thug", "failure"),
    ]
    assert "Rake noticed Koli" in answer["text"]
    assert len(quiet("roll all")["checks"]) == 2
    assert quiet.due() == {}


def test_a_fumble_cancels_later_checks_on_the_same_casters_works(game):
    game("add Koli 64 pc", "add Rake 79", "item idol maker=Rake", "power idol Glow 1")
    checks = game("roll all roll=00")["checks"]
    assert [(c["observer"], c["target"]) for c in checks] == [("Koli", "Rake"), ("Rake", "Koli")]


def test_an_unknown_range_is_asked_for_only_at_the_party(game):
    game("place isle", "place moon", "add Rake 79 at=isle", "add Orm 92 at=moon")
    assert game("due")["distances"] == []
    assert game("add Koli 64 pc", "due")["distances"] == [["here", "isle"], ["here", "moon"]]
    assert "distance here isle" in game("odds Koli Rake")["text"]


def test_a_group_stands_for_its_members(game):
    game("place ruin", "add Koli 64 pc", "add Sefa 48 pc", "add Rake 79 at=ruin")
    game(
        "group party Koli Sefa", "move party ruin", "know party party", "cast Rake Ward 4 on=party"
    )
    assert game.chance("Koli", "Sefa") == 84
    checks = game("check party Rake roll=70,70")["checks"]
    assert [check["result"] for check in checks] == ["success", "failure"]
    game("undo", "undo", "undo", "undo")
    assert {row["place"] for row in game("list casters")["rows"] if row["pc"]} == {"here"}


def test_party_needs_no_group_and_companions_come_last(game):
    game("add Koli 64 pc", "add Sefa 48 pc", "add Rake 79", "cast party Glow 4")
    game("rule prompts all")
    assert [spell["caster"] for spell in game("list spells")["rows"]] == ["Koli", "Sefa"]
    assert set(list(game.due())[-2:]) == {("Koli", "Sefa"), ("Sefa", "Koli")}


def test_companions_and_what_they_carry_are_not_due_for_each_other(game):
    game("add Koli 64 pc", "add Porter art=none pc", "add Sefa 48 pc", "item orb with=Porter")
    game("power orb Glow 5", "cast Sefa Bolt 6")
    assert game.due() == {}
    game("rule prompts all")
    assert game.due()["Koli", "orb"] == "first"
    assert game.due()["Koli", "Sefa"] == "potent"


def test_a_city_opens_with_a_roll_for_each_player_and_one_for_the_npcs(game, no_fsync):
    rolls = game(*city_lines(), "scene", "due")["rolls"]
    players = [{"observer": name, "checks": 20} for name in ("Koli", "Sefa", "Tam", "Una")]
    assert rolls == [*players, {"observer": None, "checks": 80}]
    assert game("skip Tam all", "skip npcs", "due")["rolls"] == [*players[:2], players[3]]


def test_the_most_urgent_roll_is_first(quiet):
    rolls = quiet("scene", "cast Koli Bolt 5", "due")["rolls"]
    assert [roll["observer"] for roll in rolls] == [None, "Koli"]


def test_one_roll_is_judged_against_only_what_is_due(quiet):
    answer = quiet("add Nim 40", "add Orm 95", "check Koli due roll=50")
    results = {check["target"]: check["result"] for check in answer["checks"]}
    assert results == {"Nim": "success", "Orm": "failure"}
    assert "Combat Action" not in answer["text"]
    assert "Koli has no check due" in quiet.refused("check Koli due")
    assert "not both" in quiet.refused("check Koli Rake due")


@pytest.mark.parametrize("roll", ["90", "00"])
def test_a_due_roll_that_finds_nothing_tells_the_players_nothing(quiet, roll):
    assert quiet("scene", f"check Koli due roll={roll}")["aloud"] == ""
    assert not quiet.campaign.reveals


def test_a_fumbled_due_roll_locks_only_the_best_chance(quiet):
    quiet("know Koli Thug", "scene", "check Koli due roll=00")
    assert (quiet.chance("Koli", "Thug"), quiet.chance("Koli", "Rake")) == (None, 64)


def test_a_group_rolls_once_each_and_passes_over_one_with_nothing_due(quiet):
    checks = quiet("add Sefa 48 pc", "check party due roll=7")["checks"]
    assert [(check["observer"], check["roll"]) for check in checks] == [("Sefa", 7)] * 2


def test_the_npcs_reply_leads_with_who_has_newly_noticed_the_party(quiet):
    quiet("check Rake Koli roll=10", "cast Koli Bolt 5")
    answer = quiet("roll roll=10,10")
    assert answer["text"].startswith("Thug noticed Koli. ")
    assert (answer["noticed"], answer["aloud"]) == (["Thug"], "")
    assert quiet("cast Koli Bolt 6", "roll roll=10,10")["text"].startswith("Nobody noticed")


@pytest.mark.parametrize(
    ("then", "now", "due"),
    [("800yd", "400yd", True), ("800yd", "401yd", False), ("0yd", "0yd", False)],
)
def test_nearer_is_at_most_half_as_far(quiet, then, now, due):
    quiet(f"distance Koli Rake {then}", "skip Koli Rake", "skip all", f"distance Koli Rake {now}")
    assert quiet.due() == ({("Koli", "Rake"): "nearer"} if due else {})


def test_nearer_is_not_for_a_target_that_is_sensed(quiet):
    quiet("distance Koli Rake 800yd", "check Koli Rake roll=10", "distance Koli Rake 100yd")
    assert quiet.due() == {}


@pytest.fixture
def city(game):
    """Koli has been a day in a busy city with Mage0."""
    game(*city_lines(1, ["Koli"]), "wait 3d", "skip all", "wait 23h", "scene")
    assert len(game.due()) == 2
    game("skip all", "wait 1h", "scene")
    assert game.due() == {}
    return game


@pytest.mark.parametrize(
    "line",
    [
        "move Koli bazaar",
        "distance Koli Mage0 30yd",
        "track Koli Mage0",
        "tune Koli Mage0 in",
        "cast Mage0 Bolt 4",
        "set city quiet",
        "rule tune-after 2d",
        "set inn in=none x=0yd y=0yd",
    ],
)
def test_what_gets_through_the_noise_of_a_busy_place(city, line):
    city("set city x=0yd y=1mi", line)
    assert ("Koli", "Mage0") in city.due()


def test_a_newcomer_to_a_busy_place_gets_a_first_look(city):
    city("add Nim 40 at=docks")
    assert city.due() == {("Koli", "Nim"): "first", ("Nim", "Koli"): "first"}


def test_a_busy_place_within_another_has_its_own_day(city):
    city("set bazaar busy", "move Koli bazaar", "skip all", "scene")
    assert len(city.due()) == 2
    city("wait 1d")
    assert city.due() == {}


@pytest.mark.parametrize(
    "line",
    [
        "scene",
        "away Rake",
        "away Koli",
        "remove Rake",
        "move Koli isle",
        "distance Koli Rake 9000mi",
        "cast Rake Countermagic 9",
        "cast Rake Bolt 2",
        "rule prompts off",
        "set Rake pc",
        "skip all",
    ],
)
def test_whatever_takes_a_potent_check_away_names_it(quiet, line):
    assert "Koli → Rake 84%" in quiet("place isle", "cast Rake Bolt 5", line)["text"]


def test_a_lost_check_is_told_with_the_way_to_get_it_back(quiet):
    told = "Never rolled, and now too late: Koli → Rake 84%. To roll first, `undo` this line."
    assert told in quiet("cast Rake Bolt 5 for=instant", "next")["text"]


@pytest.mark.parametrize(
    "line", ["check Koli due", "check Koli Rake", "next", "cast Rake Bolt 6", "set Rake name=Rook"]
)
def test_a_potent_check_that_is_rolled_or_stays_is_not_named_as_lost(quiet, line):
    assert "Never rolled" not in quiet("cast Rake Bolt 5", line)["text"]


def test_a_lock_says_that_masks_do_not_lift_it(quiet):
    quiet("cast Rake Bolt 5", "check Koli Rake roll=00", "cast Rake Countermagic 6")
    assert "above rank 5. Masks do not count." in quiet("odds Koli Rake")["text"]


def test_a_leg_of_travel_that_takes_a_potent_check_away_names_it(quiet):
    quiet("place moor", "distance here moor 2000mi bearing=east", "cast Rake Bolt 5")
    assert "Koli → Rake 84%" in quiet("travel Koli moor 1500mi")["text"]


def test_many_lost_checks_are_counted_and_their_targets_named(game):
    game("add Koli 64 pc", "add Thug 50 count=6", "cast Koli Bolt 6 for=1r")
    assert "too late: 6 checks to sense Koli. To roll first" in game("next 2")["text"]
