"""The names that the players hear, and what the GM's changes do to clues."""

import pytest

from tests.casebook.test_ties import rows
from tui.players.reading import read_published


def waiting(game):
    return [row["text"] for row in game("list waiting")["rows"]]


def board(game):
    return [[row.name for row in card.rows] for card in read_published(game.path).board.cards]


@pytest.fixture
def wound(party):
    party("add Bo 70 sig=19-2", "add Cy 70 sig=21-3", "trace wound by=Bo", "identify Koli wound")
    return party


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("set Odile called=baker", "baker"),
        ("set Odile pc", "Odile"),
        ("know Sefa Odile", "Odile"),
        ("check Sefa Odile roll=1", "Odile"),
        ("check Spy Odile roll=1", "stranger A"),
        ("know Spy Odile", "stranger A"),
    ],
)
def test_the_players_name_for_an_entry(party, subjects, line, name):
    party("add Sefa 90 pc sig=1", "add Spy 90 sig=2", "add Odile 50 sig=3", line)
    assert f" {name}." in party("identify Koli Odile")["aloud"]
    assert subjects()["Odile"]["called"] == name


def test_a_place_has_only_a_given_name_and_a_scene_only_its_number_and_date(party, told):
    party("place lair", 'place inn called="the inn"', "rule calendar glorantha", "wait 1d")
    party("scene Vell strikes", "trace one at=lair", "trace two at=inn")
    party("identify Koli one", "identify Koli two", "reveal")
    assert "## Scene 2, Sea 2, 00:00" in told()
    assert "Trace A: met in scene 2" in told()
    assert "Trace B: met at the inn in scene 2, Sea 2, 00:00." in told()
    assert not {"lair", "Vell"} & set(told().split())


def test_called_before_publishing_keeps_the_gms_name_from_being_shown(party, told):
    party("add Murderer 50 sig=3", "trace wound by=Murderer", "check Koli Murderer roll=1")
    party("identify Koli Murderer", "identify Koli wound")
    assert all("Murderer" in line for line in waiting(party))
    party('set Murderer called="the baron"')
    assert all("the baron" in line for line in waiting(party))
    party("reveal", 'set Murderer called=""', "reveal")
    assert "Murderer" not in told()


def test_dropping_an_identity_takes_the_name_back(party):
    party("add Odile 50 sig=3", "check Koli Odile roll=1", "identify Koli Odile", "drop 1")
    assert "stranger A" in waiting(party)[0]


def test_the_preview_points_out_each_new_name_once(party):
    party("add Bo 50 called=baker", "add Cy 50", "add Odile 50", "know Koli Odile")
    party(
        "identify Koli Bo", "reveal", "identify Koli Odile", "identify Koli Cy", "identify Koli Bo"
    )
    answer = party("list waiting")
    assert [row["new_names"] for row in answer["rows"]] == [["Odile"], [], []]
    assert "Names heard for the first time: Odile." in answer["text"]


@pytest.mark.parametrize(
    "naming", ["set Villain called=Odile", "set Villain name=Odile; know Koli Odile"]
)
def test_a_published_link_joins_two_names_on_the_board(party, told, naming):
    party("add Villain 50 sig=3", "identify Koli Villain", "reveal", *naming.split("; "))
    assert waiting(party) == ["Stranger A is Odile."]
    assert board(party) == [["stranger A"]]
    party("reveal")
    assert board(party) == [["Odile"]]
    assert " stranger A." in told()


def test_a_dropped_link_leaves_two_subjects_as_a_disguise_needs(party):
    party("add Villain 50 sig=3", "identify Koli Villain", "reveal", "set Villain called=Odil")
    party("identify Koli Villain", "drop 2", "set Villain called=Odile")
    (line,) = waiting(party)
    assert "same signature" in line
    party("reveal")
    assert board(party) == [["stranger A", "Odile"]]


def test_a_link_follows_the_name_and_waits_even_under_auto(party):
    party("rule reveals auto", "add Bo 50 called=baker", "identify Koli Bo")
    party("set Bo called=smith", "set Bo called=miller")
    assert waiting(party) == ["Baker is miller."]
    party("set Bo called=baker")
    assert waiting(party) == []


def test_an_identity_detail_queues_the_link(party):
    party("add Odile 50", "identify Koli Odile", "reveal", "check Koli Odile roll=1")
    assert waiting(party)[0] == "Stranger A is Odile."


def test_an_edit_works_a_waiting_clue_out_again_and_names_it(wound, subjects):
    wound("identify Koli Bo")
    assert "same signature" in waiting(wound)[1]
    assert "The waiting clue on wound (reveal 1)" in wound("set wound by=Cy")["text"]
    assert "same signature" not in waiting(wound)[1]
    assert (subjects()["wound"]["signature"], subjects()["wound"]["stale"]) == (21, False)
    wound("add Lich 200 sig=5", "set wound by=Lich")
    assert subjects()["wound"]["signature"] is None


def test_a_hand_edit_cannot_make_publishing_tell_a_falsehood(wound):
    wound.path.write_text(wound.path.read_text().replace('"lineage":[19,2]', '"lineage":[22,2]'))
    assert "plain and restless" in wound("reveal")["revealed"][0]


def test_a_shown_clue_stays_as_told_and_is_stale_for_the_gm_only(wound, told):
    wound("reveal")
    before = told()
    assert "wound (reveal 1) is now stale" in wound("set Bo sig=20")["text"]
    assert told() == before
    assert rows(wound) == ["stale:  the clue on wound"]
    wound("set Bo sig=19")
    assert rows(wound) == []


@pytest.mark.parametrize(
    ("answer", "signature", "stale"),
    [("identify Koli wound", 21, False), ("keep 2", 19, True), ("drop 2 stale", None, None)],
)
def test_the_three_answers_to_a_stale_clue(wound, subjects, answer, signature, stale):
    wound("reveal", "identify Koli wound", "reveal", "set wound by=Cy", answer, "reveal")
    subject = subjects().get("wound", {})
    assert (subject.get("signature"), subject.get("stale")) == (signature, stale)
    assert not any("stale" in row for row in rows(wound))


def test_withdrawing_one_trace_leaves_the_rest_of_a_search(wound, subjects):
    wound("drop 1", "trace burn by=Cy", "search Koli", "reveal", "set Bo sig=5", "drop 1 stale")
    assert list(subjects()) == ["burn"]
    assert "Nothing in reveal 1 is stale" in wound.refused("keep 1")


def test_changing_a_master_or_a_player_character_makes_clues_stale(party, subjects):
    party("add Orm 90 sig=95", "add Dagg 50 sig=27 master=Orm", "add Twin 50 sig=58-90")
    party("identify Koli Dagg", "identify Koli Twin", "reveal")
    assert "Dagg (reveal 1)" in party("set Orm sig=26")["text"]
    assert "Twin (reveal 2)" in party("set Koli sig=57")["text"]


def test_reading_again_takes_back_a_mark_that_an_edit_took_out(party, subjects):
    party("source well sig=42", "item crown from=well", "read crown by=Koli", "reveal")
    assert "crown:42" in party("set well sig=9")["text"]
    assert "tidy mark in item A is not there" in party("read crown by=Koli")["aloud"]
    assert list(subjects()) == ["crown:9"]


@pytest.mark.parametrize("shown", [True, False])
def test_a_dropped_clue_was_never_learnt(wound, subjects, shown):
    wound(*["reveal"] * shown, "identify Koli Bo", "drop 1")
    assert "same signature" not in waiting(wound)[0]
    assert {name: each["same"] for name, each in subjects().items()} == {"Bo": []}


def test_a_dropped_clue_leaves_no_gap_in_the_letters(wound):
    assert "trace A" in wound("drop 1", "trace burn", "identify Koli burn")["aloud"]


def test_a_reworded_clue_gives_only_its_words(wound, told):
    wound("identify Koli Bo", "reword 1 Something is amiss.", "reveal")
    assert board(wound) == [["stranger A"]]
    assert "Something is amiss." in told()
    assert "trace" not in told()


def test_load_publishes_no_clue_and_no_link(wound, told):
    wound("reveal", "set wound called=cut", "identify Koli Bo", "reveal", "save all", "undo 3")
    before = told()
    wound("load all")
    assert told() == before
    assert len(waiting(wound)) == 2


def test_an_npcs_roll_has_no_line_to_read_aloud(wound):
    assert wound("check Bo Koli roll=1")["aloud"] == wound("search Cy")["aloud"] == ""


def test_a_waiting_reading_does_not_tell_of_a_later_mark(party, told):
    party("add Rake 60 sig=71", "source well sig=7 away", 'item sword marks="42(5)" from=well')
    party("read sword by=Koli", "wait 1y")
    assert "is now" not in party("mark sword Rake 5")["text"]
    party("set well sig=9", "reveal")
    assert {subject["name"] for subject in party("clues")["subjects"]} == {"sword:42", "sword:9"}
    assert "year 2" not in told().lower()


def test_the_board_does_not_call_a_later_name_the_first(party, told):
    party('add Rake 60 called="the beggar"', "identify Koli Rake", "reveal")
    party('set Rake called="the duke"', "drop 2", "identify Koli Rake", "reveal")
    party('set Rake called="the beggar"', "reveal")
    assert "Also known as the duke." in told()
    party("set Rake called=Rake", "reveal")
    assert "Also known as the beggar and the duke." in told()


def test_what_waited_keeps_the_old_name_when_the_link_is_dropped(party, told):
    party('add Rake 60 sig=71 called="the beggar"', "identify Koli Rake", "reveal")
    party("check Koli Rake roll=6", "scene", 'set Rake called="the duke"', "drop 3", "reveal")
    assert "You know it for the beggar" in told()
    assert "duke" not in told()
    assert "the duke." in party("identify Koli Rake")["aloud"]


def test_a_name_that_the_players_have_had_is_not_taken_back(party, told):
    party("add Sefa 60 pc", "add Rake 60", "know Koli Rake", "identify Koli Rake", "reveal")
    party("check Sefa roll=97", "set Sefa npc", "forget Koli Rake", "identify Koli Rake", "reveal")
    assert "Sefa senses nothing new." in told()
    assert "stranger" not in told().lower()


def test_a_second_look_says_that_the_first_was_wrong_only_if_it_was(party):
    party("trace murder sig=4", "identify Koli murder", "reveal")
    assert "mistaken" not in party("identify Koli murder")["aloud"]
    party("reveal", "set murder sig=70")
    assert "The earlier reading of it was mistaken." in party("identify Koli murder")["aloud"]


@pytest.fixture
def monk(party):
    party('add Rake 60 sig=39-80 called="the monk"', "identify Koli Rake")
    return party


def test_a_new_face_before_publishing_says_that_what_waits_has_it_too(monk):
    assert "still waiting, the monk is now the count" in monk('set Rake called="the count"')["text"]


def test_rewording_a_link_says_that_it_joins_nothing(monk):
    monk("reveal", 'set Rake called="the count"')
    assert "no longer joins the two" in monk("reword 2 He pulls back his hood.")["text"]


def test_a_stale_clue_on_an_old_face_is_not_to_be_observed_again(monk):
    said = monk("reveal", 'set Rake called="the count"', "drop 2", "set Rake sig=41")["text"]
    assert "as the monk, is now stale" in said and "observe it again" not in said


def test_renaming_someone_known_offers_to_keep_the_players_name(party):
    party("add Vell 60", "know Koli Vell", "identify Koli Vell", "reveal")
    assert "set Traitor called=Vell" in party("set Vell name=Traitor")["text"]
    assert party("set Traitor called=Vell", "list waiting")["rows"] == []


def test_tracking_does_not_compare_a_new_face_with_the_old(monk):
    monk("track Koli Rake", "check Koli Rake roll=10", "reveal", 'set Rake called="the count"')
    assert "than before" not in (aloud := monk("drop 3", "check Koli Rake roll=10")["aloud"])
    assert "as before" not in aloud
    assert "as strong as before" in monk("check Koli Rake roll=10")["aloud"]


def test_a_link_that_waits_is_not_given_away_by_a_clue_on_something_else(monk):
    monk("reveal", 'set Rake called="the count"', "trace murder by=Rake")
    aloud = monk("identify Koli murder")["aloud"]
    assert "the monk" in aloud and "count" not in aloud


def test_a_corrected_master_is_told_as_a_mistake_and_the_gm_hears_of_the_trace(party):
    party("add Hi 90 sig=99", "add Lo 90 sig=5", "add Cor 70 sig=50 master=Hi")
    party("trace murder by=Cor", "identify Koli murder", "identify Koli Cor", "reveal")
    answer = party("set Cor master=Lo", "identify Koli Cor")
    assert "The earlier reading of it was mistaken." in answer["aloud"]
    assert "murder is Cor's own, left under another master" in answer["text"]


def test_putting_a_trace_elsewhere_names_the_searches_that_it_outdates(party):
    party("place inn 1mi north", "place mill 2mi east", "trace murder at=inn", "search Koli")
    party("reveal")
    assert "reveal" not in party("set murder at=mill")["text"]
    assert "The search in reveal 1 had murder where it was" in party("set murder at=here")["text"]
