import pytest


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
    assert [spell["caster"] for spell in game("list spells")["rows"]] == ["Koli", "Sefa"]
    assert set(list(game.due())[-2:]) == {("Koli", "Sefa"), ("Sefa", "Koli")}
