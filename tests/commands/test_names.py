"""Parts of names, several at once, and words that a line may leave out."""

import pytest

from tui.commands.declare import VERBS
from tui.commands.parse import parse
from tui.commands.synonyms import SYNONYMS


@pytest.fixture
def cult(game):
    game("add Pell 61 pc", 'add "Lady Marrow" 70', "add Acolyte 42 count=3", "place ford 1mi north")
    return game


@pytest.mark.parametrize("typed", ["Lady", "Marrow", "marr", '"lady m"'])
def test_any_word_of_a_name_finds_it_whatever_traces_it_has_left(cult, typed):
    cult("cast Lady Glow 1")
    assert cult(f"show {typed}")["name"] == "Lady Marrow"


def test_a_later_word_never_beats_a_start_and_is_never_guessed(cult):
    cult('add "Old Marrowbone" 10')
    assert cult("show Marrow")["name"] == "Lady Marrow"
    assert "Lady Marrow or Old Marrowbone" in cult.refused("show Marr")
    cult('add "Lord Marrow" 10')
    assert "Lady Marrow or Lord Marrow" in cult.refused("show Marrow")
    cult("add Marrowby 10")
    assert cult("show Marrow")["name"] == "Marrowby"
    assert "no entry" in cult.refused("show arrow")
    assert "no entry" in cult.refused("show 2")


def test_words_follow_a_rename_an_undo_and_a_removal(cult):
    assert "whole name: Lady Marrow" in cult.refused("remove Marrow")
    cult('set Marrow name="Lady Ash"')
    assert "no entry" in cult.refused("show Marrow")
    assert cult("show Ash")["skill"] == 70
    assert cult("undo", "show Marrow")["skill"] == 70
    cult('remove "Lady Marrow"')
    assert "no entry" in cult.refused("show Marrow")


def test_a_name_without_its_quotes_is_not_taken_twice(cult):
    assert 'quotes: "Lady Marrow"' in cult.refused("identify Lady Marr")
    assert cult("group two Lady Marrow Pell")["members"] == ["Lady Marrow", "Pell"]


def test_a_number_may_be_joined_to_its_stem(cult):
    cult('add "Acolyte 21" 5', 'add "Acolyte 41" 5', "cast Acolyte2 Glow 1")
    assert cult("show acolyte2")["name"] == "Acolyte 2"
    assert "no entry" in cult.refused("show Acolyte4")


@pytest.mark.parametrize("typed", ["Acolyte", "Acolyte*", "aco*"])
def test_a_stem_stands_for_its_batch(cult, typed):
    acolytes = ["Acolyte 1", "Acolyte 2", "Acolyte 3"]
    cult("cast Acolyte1 Glow 1")
    assert cult(f"group cult Marrow {typed}")["members"] == ["Lady Marrow", *acolytes]
    cult(f"move {typed} ford", f"set {typed} skill=+2")
    moved = [row for row in cult("list")["rows"] if row["place"] == "ford"]
    assert [(row["name"], row["skill"]) for row in moved] == [(name, 44) for name in acolytes]
    assert len(cult.reopened()("list groups")["rows"]) == 1


def test_a_stem_is_no_batch_where_it_could_mean_another_or_one_is_wanted(cult):
    assert "could be" in cult.refused("show Acolyte")
    assert "could be" in cult.refused("away Aco")
    assert "several" in cult.refused("set Acolyte name=Monk")
    cult('add "Acolyte Master" 80')
    assert "could be" in cult.refused("away Acolyte")
    assert len(cult("away Acolyte*")["each"]) == 4


def test_a_spell_alone_is_enough_while_one_caster_has_it_running(cult):
    cult("add Warden 50", "cast Pell Ward 2 for=1min", "cast Pell Wrack 6", "cast Lady Wrack 3")
    assert cult("extend ward 1min")["seconds_left"] == 120
    assert "Pell and Lady Marrow each have Wrack" in cult.refused("end Wrack")
    cult("end Pell Wrack", "end Wrack", "end Ward")
    assert not cult("list spells")["rows"]
    assert "no caster named 'Wrack'" in cult.refused("end Wrack")


def test_forever_is_until_ended(cult):
    assert cult("cast Pell Ward 2 for=forever")["seconds_left"] is None


def test_set_takes_a_bare_number_and_a_signed_one_is_a_step(cult):
    lines = ["set Pell +3", "set Pell skill=-10", "set Pell 58", "set Pell +2%"]
    assert [cult(line)["skill"] for line in lines] == [64, 54, 58, 60]
    assert "would be -1" in cult.refused("set Pell -61")
    assert "from 0 to" in cult.refused("add Newt -5")
    assert cult("generate caster skill=+70")["skill"] == 70
    rehearse = cult.session.rehearse
    bare, keyed = (rehearse(f"set ford {key}5mi southeast")[0] for key in ("", "lies="))
    assert bare.distances == keyed.distances != cult.campaign.distances


def test_list_stale_gives_the_clues_that_an_edit_has_made_untrue(game):
    game("add Pell 90 pc sig=5", "add Quill 20 sig=40", "identify Pell Quill", "reveal")
    assert not game("list stale")["rows"]
    game("set Quill sig=77")
    assert [row["name"] for row in game("list stale")["rows"]] == ["Quill"]


def test_the_hint_about_quotes_is_given_once(game):
    assert game.refused("place Eel Inn").count("quotes") == 1


def test_an_everyday_word_points_to_its_verb(game):
    assert "`place Camp here`" in game.refused("camp")
    assert "`item`" in game.refused("Relic Bell")
    for word, meant in SYNONYMS.items():
        assert word not in VERBS
        assert parse(meant.line, game.campaign, finished=False)[0].name == meant.line.split()[0]


def test_help_says_that_sharing_asks_before_it_opens_to_the_network(game):
    assert "asks whether to open the page to the local network" in game("help share")["text"]


def test_short_answers_for_a_group_share_a_line(cult):
    moved = cult("move Acolyte ford")
    assert moved["text"].startswith("Acolyte 1 is at ford. Acolyte 2 is at ford. Acolyte 3 is at")
    assert len(moved["each"]) == 3


def test_a_whole_name_with_spaces_needs_no_quotes(game):
    game("add Ash 50 pc", "add Raider 40 count=3", 'place "Salt Gate" 3mi east')
    game("set Raider 2 runes=1", "move Raider 3 Salt Gate", "cast Ash Bolt 4 on=Raider 2 for=1h")
    game("remove Raider 1")
    assert [game(f"show Raider {n}")["skill"] for n in (2, 3)] == [40, 40]
    assert game("distance Raider 2 Raider 3")["yards"] == 3 * 1760
    assert "Bolt" in game("show Raider 2")["text"]
    assert "Raider 1" not in game("list casters")["text"]


def test_two_names_stay_two_though_a_third_is_made_of_them(game):
    game("add Old 50", "add Hakim 60", 'add "Old Hakim" 70')
    assert game("odds Old Hakim")["chance"] == 50


def test_removing_a_group_says_that_its_members_stay(game):
    game("add Reaver 50 count=2", "group reavers Reaver")
    assert game("remove reavers")["text"] == "Removed the group reavers. Its members stay."
    assert len(game("list")["rows"]) == 2


@pytest.mark.parametrize("typed", ["trace A", '"Trace a"', "the beggar", '"the beggar"'])
def test_the_players_name_finds_an_entry(game, typed):
    game("add Pike 70 pc", "add Aldous 50", 'add Corvin 70 called="the beggar"')
    game("trace murder by=Corvin", "search Pike")
    meant = "Corvin" if "beggar" in typed else "murder"
    assert game(f"identify Pike {typed}")["text"].startswith(f"Pike identifies {meant}")
    assert game.refused(f"remove {typed}")


def test_a_players_name_that_two_share_is_not_guessed(game):
    game("add Ada 50 called=monk", "add Bors 50 called=monk")
    assert "could be Ada or Bors" in game.refused("show monk")


def test_any_signed_number_in_set_is_a_step(game):
    game("add Dalia 72 pc runes=3 strength=4", "source well rank=2")
    game("set Dalia runes=+1 level=+1 strength=-1", "set well rank=+3")
    dalia, well = (each for each in game.campaign.entries.values() if each.name != "here")
    assert (dalia.runes, dalia.level, dalia.strength, well.rank) == (4, 72 // 10 + 1, 3, 5)
    assert "no sign" in game.refused("set Dalia sig=+3")
    assert "runes would be -1" in game.refused("set Dalia runes=-5")


def test_the_number_of_one_who_is_gone_is_not_taken_for_a_skill(cult):
    cult('remove "Acolyte 3"')
    assert cult.refused("set Acolyte 3 away").startswith("There is no Acolyte 3.")
    cult("set Acolyte 2 55", "set Acolyte +1")
    assert [row["skill"] for row in cult("list")["rows"]][-2:] == [43, 56]


def test_a_removed_copys_number_is_not_the_start_of_another(game):
    game("add Guard 40 count=10", "remove Guard 1")
    assert "There is no" in game.refused('away "Guard 1"')
