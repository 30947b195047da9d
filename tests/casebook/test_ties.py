"""Masters, ties and the clues that wait on them."""

import re

import pytest

from tui.listing import row_text
from tui.views.queue import checks


@pytest.fixture
def murder(party):
    party("trace murder sig=39", "identify Koli murder roll=10", "reveal", "add Vell 60 sig=39")
    return party


def rows(game):
    listing = checks(game.campaign)
    return [row_text(listing.row(key)) for key in listing.keys]


def lineage(game, name):
    return game(f"show {name}")["lineage"]


def test_a_held_clue_has_no_line_and_cannot_be_published_until_the_tie_is_answered(murder, told):
    answer = murder("identify Koli Vell")
    assert (answer["master"], answer["aloud"]) == (None, "")
    assert murder("reveal")["revealed"] == []
    assert murder("clues")["held"] == ["Vell"]
    aloud = murder("resolve murder Vell same")["aloud"]
    assert "Its master's signature is somewhat lower." in aloud
    assert murder("reveal")["revealed"] == [aloud]


def test_auto_publishes_a_held_clue_only_once_it_is_given(murder, told):
    murder("rule reveals auto", "identify Koli Vell")
    assert "stranger" not in told()
    murder("resolve murder Vell masters")
    assert "stranger A" in told()


def test_a_held_clue_takes_no_letter_out_of_turn(murder):
    murder("identify Koli Vell", "add Bo 50 sig=3")
    assert "stranger A" in murder("identify Koli Bo")["aloud"]


def test_the_tie_that_holds_a_clue_comes_first_even_in_a_later_scene(murder):
    murder("rule prompts party", "scene")
    assert not any("murder" in row for row in rows(murder))
    murder("identify Koli Vell", "identify Koli Vell")
    assert rows(murder)[0] == "murder and Vell are both 39"
    assert sum(row.startswith("held") for row in rows(murder)) == 1
    assert murder("due")["text"].startswith("? murder and Vell")


def test_a_master_that_is_fixed_or_typed_is_hinted_at_once(murder):
    murder("identify Koli Vell")
    assert murder("identify Koli Vell roll=41")["master"] == {"direction": "higher", "by": "close"}
    murder("add Twin 60 sig=39-90")
    assert murder("identify Koli Twin")["master"] == {"direction": "higher", "by": "far"}
    assert len(murder("reveal")["revealed"]) == 2
    assert len(murder("due")["questions"]) == 2


def test_an_npcs_hint_is_held_too(murder):
    murder("add Spy 90 sig=2")
    assert murder("identify Spy Vell")["master"] is None
    answer = murder("resolve murder Vell same")
    assert "lower" in answer["text"]
    assert answer["aloud"] == ""


def test_two_suspects_with_the_traces_number_have_no_master_rolled_until_it_is_answered(murder):
    murder("add Twin 60 sig=39")
    assert lineage(murder, "Vell") == lineage(murder, "Twin") == [39]
    assert rows(murder) == ["murder, Vell and Twin are all 39"]
    assert "Say which" in murder.refused("resolve murder same")
    murder("resolve murder Vell same roll=77")
    assert (lineage(murder, "Vell"), lineage(murder, "Twin")) == ([39, 10], [39, 77])
    assert rows(murder) == []


def test_masters_with_one_name_answers_none_of_them(murder):
    murder("add Twin 60 sig=39", "resolve murder masters roll=5,6")
    assert [lineage(murder, name)[1] for name in ("murder", "Vell", "Twin")] == [10, 5, 6]
    assert murder("due")["questions"] == []
    assert "no open tie" in murder.refused("resolve murder masters")


def test_chance_with_one_name_tries_each_in_turn(murder):
    murder("add Twin 60 sig=39", "resolve murder chance roll=4,5")
    assert murder("show murder")["by"] == "Twin"


def test_a_caster_has_one_row_for_all_their_traces_and_old_ties_stay_in_the_ledger(party):
    party("trace one sig=39-1", "trace two sig=39-2", "scene", "add Vell 60 sig=39")
    assert rows(party) == ["Vell, one and two are all 39"]
    party("scene")
    assert (rows(party), party("due")["questions"]) == ([], [])
    assert "In an open tie with one and two" in party("show Vell")["text"]
    assert party("resolve one Vell same")["same"]


@pytest.mark.parametrize("shown", [True, False])
def test_a_hint_rules_out_a_master_in_another_direction_or_band(party, shown):
    party("trace theft sig=27", "identify Koli theft roll=20", *["reveal"] * shown)
    party("add Up 50 sig=27-30", "add Low 50 sig=27-2", "add Fits 50 sig=27-24")
    for name in ("Up", "Low"):
        assert "does not fit the hint" in party.refused(f"resolve theft {name} same")
        answer = party(f"resolve theft {name} chance roll=6")
        assert (answer["same"], "unused" in answer["text"]) == (False, True)
    assert party("resolve theft Fits chance roll=6")["same"]
    assert not party("clues")["subjects"][0]["stale"]


def test_it_is_the_master_for_the_traces_spell_that_must_fit(party):
    party("trace burn sig=27 ability=Bolt", "identify Koli burn roll=20", "add Bo 50 sig=27-90")
    assert "does not fit" in party.refused("resolve burn Bo same")
    assert party("master Bo 22 ability=Bolt", "resolve burn Bo same")["same"]


def test_a_dropped_hint_rules_nobody_out_and_anyway_makes_a_shown_one_stale(murder):
    murder("set Vell sig=39-90")
    assert "murder (reveal 1) is now stale" in murder("resolve murder Vell same anyway")["text"]
    assert murder("undo", "drop 1", "resolve murder Vell same")["same"]


def test_the_dice_never_take_back_an_answer(party):
    party("trace one sig=39", "trace two sig=39", "add Vell 60 sig=39")
    party("resolve two Vell chance roll=1", "resolve one two same")
    assert not party("resolve one Vell chance roll=6")["same"]


def test_a_suspect_who_is_the_quarry_leaves_one_entry_with_all_that_was_theirs(party, subjects):
    party("place mill", "add Fox 60 sig=44-3 away", "add Suspect 60 at=mill chase=Fox roll=44")
    assert party("due")["questions"] == [{"a": "Suspect", "b": "Fox", "signature": 44}]
    party("item knife with=Suspect", "cast Suspect Glow 1", "identify Koli Suspect")
    aloud = party("resolve Suspect Fox same")["aloud"]
    assert "stranger A" in aloud
    assert [row["name"] for row in party("list")["rows"]] == ["Koli", "Fox"]
    assert (party("show knife")["with"], party("list traces")["rows"][0]["by"]) == ("Fox", "Fox")
    assert party("list spells")["rows"][0]["caster"] == "Fox"
    assert subjects()["Fox"]["master"] == {"direction": "lower", "by": "far"}


def test_a_quarry_met_before_is_linked_to_the_suspect_only_if_the_gm_publishes_it(party):
    party("add Fox 60 sig=44-3", "identify Koli Fox", "add Suspect 60 chase=Fox roll=44")
    party("identify Koli Suspect roll=5", "reveal", "resolve Suspect Fox same")
    assert party("list waiting")["rows"][0]["text"] == "Stranger B is stranger A."


@pytest.mark.parametrize(
    ("called", "face"), [('called="the monk"', "the monk"), ("", "stranger A")]
)
def test_a_quarry_whom_the_players_know_is_named_only_by_the_link(party, told, called, face):
    party(
        "add Vell 60 sig=39-80 away", "know Koli Vell", f"add Monk 50 chase=Vell roll=39 {called}"
    )
    answer = party("identify Koli Monk", "resolve Monk Vell same")
    assert face in answer["aloud"] and "Vell" not in answer["aloud"]
    assert f'"{face[0].upper()}{face[1:]} is Vell." To keep them two: drop 2' in answer["text"]
    assert "You know it for Vell" in party("reveal", "check Koli Vell roll=2")["aloud"]
    party("undo 2", "drop 2", "check Koli Vell roll=2", "reveal")
    assert "Vell" not in told() and f"You know it for {face}" in told()


def test_a_quarry_met_before_is_one_subject_or_two_as_the_link_goes(party, told):
    party("add Vell 60 sig=39-80", "know Koli Vell", "identify Koli Vell", "reveal")
    party("add Monk 50 chase=Vell roll=39", "identify Koli Monk", "resolve Vell Monk same")
    assert [each["called"] for each in party("reveal", "clues")["subjects"]] == ["Vell"]
    party("undo", "drop 3", "reveal")
    assert {each["called"] for each in party("clues")["subjects"]} == {"Vell", "stranger A"}
    assert "is Vell" not in told() and "Vell is" not in told()


def test_a_suspect_who_is_not_the_quarry_gets_another_master(party):
    party("add Fox 60 sig=44", "add Suspect 60 chase=Fox roll=44")
    assert not party("resolve Suspect Fox chance roll=4,1,2")["same"]
    assert (lineage(party, "Fox"), lineage(party, "Suspect")) == ([44, 1], [44, 2])


def test_a_trace_keeps_its_level_and_master_and_follows_a_corrected_signature(party):
    party("add Orm 90 sig=5", "add Bo 30 sig=70 master=Orm", "cast Bo Glow 1", "cast Bo Bolt 1")
    party("set Bo skill=80 master=none sig=71-9", "cast Bo Glow 1", "cast Bo Glow 2")
    traces = {row["name"]: (row["level"], row["lineage"]) for row in party("list traces")["rows"]}
    assert traces == {"Bo@here": (3, [71, 5]), "Bo@here 2": (8, [71, 9])}
    assert party("set Orm sig=6", "remove Orm", "remove Bo", "show Bo@here")["lineage"] == [71, 6]


def test_a_master_who_was_a_mistake_can_be_corrected_on_the_trace(party):
    party("add Rake 60 sig=71", "trace murder by=Rake", "search Koli roll=90", "reveal")
    assert "was a mistake: set murder by=Rake" in party("set Rake sig=71-10")["text"]
    assert "is now stale" in party("set murder by=Rake")["text"]
    assert lineage(party, "murder") == [71, 10]


def test_castings_with_two_masters_leave_two_traces(party):
    party("add Bo 30 sig=70-4", "master Bo 9 ability=Bolt", "cast Bo Glow 1", "cast Bo Bolt 1")
    assert [row["lineage"] for row in party("list traces")["rows"]] == [[70, 4], [70, 9]]


@pytest.mark.parametrize("first", ["Bo", "Bo@here"])
def test_a_caster_and_their_trace_share_the_first_master_rolled(party, first):
    party("add Bo 30 sig=70", "cast Bo Glow 1", f"identify Koli {first} roll=8")
    assert lineage(party, "Bo") == lineage(party, "Bo@here") == [70, 8]


def test_the_old_tie_only_with_those_as_old(party):
    party("add Ash 50 sig=39", "add Elder 50 sig=39 back=2", "trace rune sig=39 back=2")
    assert party("due")["questions"] == [{"a": "rune", "b": "Elder", "signature": 39}]
    assert lineage(party, "Ash") == [39]
    assert "generations" in party.refused("resolve rune Ash same")
    party("add Heir 50 sig=3-4-39", "identify Koli rune roll=1")
    assert "a forebear of Heir" in party("clues")["text"]


@pytest.mark.parametrize(
    "line",
    [
        "add Elder 50 back=2 master=Orm",
        "set Pupil back=2",
        "set Orm back=0",
        "master Pupil Young ability=Glow",
    ],
)
def test_a_master_is_never_younger_than_the_pupil(party, line):
    party("add Orm 90 back=1", "add Pupil 30 back=1 master=Orm", "add Young 30")
    assert "never younger" in party.refused(line)


@pytest.mark.parametrize("gone", ["Vell", "Koli", "murder"])
def test_a_held_clue_outlasts_a_removal(murder, gone):
    murder("identify Koli Vell", f"remove {gone}", *["resolve murder masters"] * (gone == "Koli"))
    (line,) = murder("reveal")["revealed"]
    assert re.match(r"Koli [\w ]+ stranger A\.", line)


def test_a_held_clue_on_one_who_is_removed_keeps_the_players_name(murder):
    murder("set Vell called=baker", "identify Koli Vell")
    assert " baker." in murder("remove Vell")["aloud"]


def test_a_bystander_ties_with_nothing(party):
    party("add Rake 70 sig=40", "trace theft sig=40")
    assert not party("search Koli")["aloud"]
    assert "gives Koli the clue" in party("set Rake art=none")["text"]
