"""Materials, searching, comparing, the tree, the board and the recaps."""

from pathlib import Path

import pytest


def marks(game, item):
    return game(f"show {item}")["marks"]


def test_reading_identifies_the_traces_of_spells_on_the_item(party, subjects):
    party("add Bo 70 sig=19-2", "add Lich 130 sig=39-4", "item ring", "item other")
    party("cast Bo Glow 1 on=ring", "cast Lich Ward 1 on=ring", "identify Koli Bo")
    answer = party("read ring by=Koli")
    assert [(t["name"], t["reveals"][-1]) for t in answer["traces"]] == [
        ("Bo@here", "master"),
        ("Lich@here", "theme"),
    ]
    assert "Spells have left two traces on it." in answer["aloud"]
    assert subjects()["Bo@here"]["same"] == ["Bo"]
    assert party("read other by=Koli")["traces"] == []
    assert [t["reveals"] for t in party("read ring level=1")["traces"]] == [["magic"], ["magic"]]


def test_a_maker_leaves_a_mark_after_the_sources(party):
    party("source well sig=42 away", "add Smith 50 sig=39", "add Strong 50 sig=7 strength=12")
    party("item sword maker=Smith from=well", "item axe maker=Strong")
    assert (marks(party, "sword"), marks(party, "axe")) == ("42(5), 39(5)", "7(12)")
    assert party("set sword maker=Strong")["marks"] == "42(5), 7(12)"
    party("rule maker-mark 2", "rule source-creates 3", "source pit sig=1 away")
    assert party("item cup from=pit maker=Smith")["marks"] == "1(3), 39(2)"


def test_a_saved_source_keeps_what_it_has_even_if_that_is_nothing(party):
    party("source dry sig=42 creates=0", "set dry rank=2")
    assert party("item cup from=dry")["marks"] == ""


@pytest.mark.parametrize(("strength", "last"), [(4, "theme"), (5, "signature"), (15, "master")])
def test_strength_narrows_the_level_gap(party, strength, last):
    party(f"add Lich 130 strength={strength}", f"trace burn level=13 strength={strength} sig=200")
    party("trace spoor by=Lich")
    for name in ("Lich", "burn", "spoor"):
        assert party(f"identify Koli {name}")["reveals"][-1] == last


def test_the_step_of_strength_is_a_ruling(party):
    party("rule strength-step 1", "add Lich 130 strength=3")
    assert party("identify Koli Lich")["reveals"][-1] == "master"


@pytest.mark.parametrize(
    ("level", "senses"), [(1, [1]), (2, [1, 2]), (3, [1, 2]), (4, [1, 2, 3, 4])]
)
def test_rounded_reading_takes_shares_to_the_nearest_part_halves_up(party, level, senses):
    party("rule reading rounded", 'item idol marks="1(4), 2(2), 3(1), 4(1)"')
    assert party(f"read idol level={level}")["senses"] == senses


def test_search_tells_every_trace_but_the_partys_in_one_passage(party, told):
    party("place mill", "add Bo 50 sig=19-2", "cast Koli Glow 1", "cast Bo Glow 1", "item Secret")
    party("trace murder sig=39", "trace elsewhere at=mill sig=4", "item carried with=Bo")
    answer = party("search Koli")
    assert [trace["name"] for trace in answer["traces"]] == ["Bo@here", "murder"]
    assert answer["items"] == ["Secret"]
    assert party("reveal")["revealed"] == [answer["aloud"]]
    assert "finds two traces" in told()
    assert "Secret" not in told()
    assert party("search Koli mill")["traces"][0]["name"] == "elsewhere"


def test_an_empty_search_is_answered_and_one_held_trace_holds_the_passage(party):
    nothing = "Koli searches the place, and finds no trace of any stranger's magic."
    assert party("search Koli")["aloud"] == nothing
    party("trace one sig=5", "trace murder sig=39", "add Vell 60 sig=39")
    assert party("search Koli")["aloud"] == ""
    assert "two traces" in party("resolve murder masters")["aloud"]
    party("away Koli")
    assert "say which place" in party.refused("search Koli")


def test_the_gm_sees_the_truth_and_who_still_fits(party, told):
    party("trace murder sig=39-10", "add Vell 60 sig=39-12", "add Twin 60 sig=39-90")
    party("add Bo 60 sig=12-10", "identify Koli murder", "reveal")
    text = party("clues")["text"]
    assert "Truth: murder 39-10, with no owner." in text
    assert "Still fits: Vell." in text
    assert not {"Truth:", "fits:", "Vell"} & set(told().split())


def test_a_theme_alone_leaves_more_who_fit(party):
    party("trace murder sig=39-10 level=13", "add Vell 60 sig=39-12", "add Bo 60 sig=12-10")
    party("add Cy 60 sig=13", "identify Koli murder", "reveal")
    assert "Still fits: Vell and Bo." in party("clues")["text"]


def test_compare_takes_a_group_and_tells_who_taught_whom(party):
    party("add Orm 90 sig=5", "add Ash 50 sig=39 master=Orm", "add Bo 50 sig=41 master=Orm")
    party("add Idler art=none", "group all Orm Ash Bo Idler")
    answer = party("compare Ash all")
    assert [(each["b"], each["likeness"]) for each in answer["each"]] == [
        ("Orm", "far"),
        ("Bo", "close"),
    ]
    assert "Orm is Ash's master." in answer["text"]
    assert "They share a master, Orm." in answer["text"]
    assert "Orm is Ash's master." in party("compare Orm Ash")["text"]


def test_the_tree_has_masters_above_and_pupils_beneath_by_name(game):
    game("add Orm 90 sig=5-77", "add Bo 50 sig=41 master=Orm", "add Ash 50 sig=39 master=Orm")
    game("add Kit 20 sig=2 master=Ash", "add Lone 50 sig=60", "master Lone Bo ability=Glow")
    assert game("tree")["text"].split("\n")[:9] == [
        "unnamed 77",
        "└─ Orm 5",
        "   ├─ Ash 39",
        "   │  └─ Kit 2",
        "   └─ Bo 41",
        "      └─ Lone 60, for Glow",
        "",
        "With no master or pupil known:",
        "Lone 60",
    ]
    assert "no master" not in game("tree Kit")["text"]


def test_the_players_recap_goes_by_scene_with_dates_and_ends_with_the_board(party, told):
    party("trace murder sig=39", "identify Koli murder", "wait 26h", "scene Secret", "say Dawn.")
    party("reveal", "export gm gm.md")
    assert [line for line in told().splitlines() if line.startswith("#")] == [
        "# The story so far",
        "## Scene 1, day 1 00:00",
        "## Scene 2, day 2 02:00",
        "## The case board",
        "### Coarse and angry, in red streaks",
    ]
    assert "Truth: murder" in Path("gm.md").read_text(encoding="utf-8")


def test_a_search_of_a_place_where_the_observer_is_not_says_so(party):
    party("place gate 12mi east", "place cellar in=gate")
    assert "Koli is not there: your call" in party("search Koli gate")["text"]
    assert "not there" not in party("move Koli cellar", "search Koli gate")["text"]


def test_a_trace_that_would_frame_a_player_character_says_so(party):
    party("add Jalal 60 sig=58-90")
    assert "also match Koli, of the party" in party("trace murder by=Jalal")["text"]
    assert "Koli and Jalal (who left it)" in party("show murder")["text"]
    assert "murder (their own work)" in party("show Jalal")["text"]
    assert "also match" not in party("trace spark by=Koli")["text"]


def test_a_search_tells_only_the_gm_of_a_trace_planted_as_the_partys(party):
    nothing = party("add Bo 60 pc", "cast Bo Glow 1", "search Koli")
    assert "Passed over" not in nothing["text"]
    answer = party("trace murder by=Bo", "search Koli")
    assert (
        "Passed over, as their own side's: murder. To look: identify Koli murder" in answer["text"]
    )
    assert answer["aloud"] == nothing["aloud"]


def test_the_trace_of_a_spell_goes_with_its_victim(party, subjects):
    party("add Odo art=none", "add Hob 60 sig=19-2", "add Bo 60 sig=70-3")
    assert "no signature" in party.refused("identify Koli Odo")
    party("cast Hob Curse 6 on=Odo", "cast Hob Curse 6 on=Bo", "place inn 2mi east")
    party("move Odo inn", "move Bo inn", "move Koli inn")
    assert (
        "people here: Odo and Hob@here. To look: identify Koli Odo" in party("search Koli")["text"]
    )
    aloud = party("set Odo called=Odo", "identify Koli Odo")["aloud"]
    assert aloud.startswith("Koli looks Odo over. Spells have left a trace. Trace A is")
    assert subjects()["Hob@here"]["signature"] == 19
    party("add Late 60 pc at=inn")
    assert party("identify Late Hob@here")["occasion"] == "a detection at the place"
    assert "Also on Bo: Hob@here." in party("identify Koli Bo")["text"]


def test_those_who_learn_the_same_are_read_it_once(party):
    party("add Low 10 pc", "add Bo 90 pc", "trace murder sig=44-3 level=9")
    for line in ("search party", "identify party murder"):
        aloud = party(line)["aloud"]
        assert aloud.count("You would know it again.") == 1
        assert "Low learns the same" not in aloud
        assert aloud.endswith(" Bo learns the same as Koli.")


@pytest.mark.parametrize(("back", "found"), [("1mi", 1), ("1700yd", 0)])
def test_a_search_on_the_way_back_finds_what_was_left_at_that_spot(party, back, found):
    party("place ruin 6mi north", "travel Koli ruin 3mi", "add Rake 60", "cast Rake Bolt 2")
    party("away Rake", "travel Koli ruin 1mi", f"travel Koli here {back}")
    assert len(party("search Koli")["traces"]) == found


def test_the_gm_is_told_when_a_clue_is_on_one_whom_a_fumble_hides(party):
    party("add Rake 60", "cast Rake Bolt 2")
    assert "locked out" not in party("search Koli")["text"]
    party("check Koli Rake roll=100")
    for line in ("search Koli", "identify Koli Rake"):
        assert "Koli is locked out of Rake by a fumble: your call." in party(line)["text"]


def test_a_part_that_is_away_is_not_read(party):
    party('item sword marks="42(5)"', 'item gem part-of=sword marks="3(4)" called="the gem"')
    assert "In the gem" in party("read sword by=Koli")["aloud"]
    answer = party("away gem", "read sword by=Koli")
    assert "In the gem" not in answer["aloud"] and answer["parts"] == []


def test_one_who_is_made_a_bystander_has_no_signature_to_identify(party):
    party("add Rake 60", "set Rake art=none")
    assert party.refused("identify Koli Rake") == "Rake has no signature to identify."


def test_two_marks_of_one_theme_have_names_of_their_own(party):
    party('item ring marks="61(11), 16(9)" called="the ring"', "read ring by=Koli")
    party("source well sig=61", "source forge sig=16")
    for source, mark in (("well", "deft mark"), ("forge", "second deft mark")):
        match = party(f"identify Koli {source}")["aloud"].split(". ")[1]
        assert "same signature" in match and f"the {mark} in the ring" in match


def test_reading_an_item_from_afar_is_pointed_out(party):
    party("place abbey 20mi north", "add Morwen 90 at=abbey", "item bell with=Morwen marks=7(5)")
    assert "bell is not near Koli: your call." in party("read bell by=Koli")["text"]
    party("give bell Koli")
    assert "your call" not in party("read bell by=Koli")["text"]


def test_a_search_points_to_the_places_within_that_have_traces(party):
    party("place bazaar in=here", "place stall in=bazaar", "add Yusuf 60 at=stall")
    party("cast Yusuf Fire 4")
    assert "with traces: stall. To look: search Koli stall" in party("search Koli")["text"]
