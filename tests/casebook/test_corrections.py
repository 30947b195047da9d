"""After a correction, no comparison that is false stays on the players' page."""

import re

import pytest

from tests.casebook.oracle import Truth, band, hint, listen, theme
from tests.casebook.test_properties import DIE, random_game
from tests.support.game import Game
from tui.copying import replace
from tui.players.casebook import Casebook, as_published, casebook_of
from tui.players.reading import read_published
from tui.players.reveals import Reveal

pytestmark = pytest.mark.usefixtures("no_fsync")


def page(game):
    return [told.text for told in read_published(game.path).lines]


def accused(game):
    return [n for n in ("Quill", "Corvin") for t in page(game) if n in t and "same signature" in t]


@pytest.fixture
def murder(party):
    party("add Quill 57 sig=19-2 called=Quill", "add Corvin 63 sig=70-3 called=Corvin")
    party("trace murder by=Quill called=scorch", "identify Koli murder", "identify Koli Quill")
    party("reveal")
    assert accused(party) == ["Quill"]
    return party


@pytest.mark.parametrize("number", [1, 2])
def test_a_match_with_a_corrected_trace_is_flagged_and_withdrawn(murder, number):
    assert "So are the comparisons in reveal 2" in murder("set murder by=Corvin")["text"]
    assert "taken out of reveal 2" in murder(f"drop {number} stale")["text"]
    assert len(page(murder)) == 1
    assert "scorch" not in page(murder)[0]
    murder("undo")
    assert accused(murder) == ["Quill"]


def test_observing_again_leaves_one_man_accused(murder):
    murder("set murder by=Corvin", "identify Koli murder", "identify Koli Corvin", "reveal")
    assert [text for text in page(murder) if "same signature" in text] == page(murder)[-1:]


def test_a_match_that_is_let_stand_stays(murder):
    before = page(murder)
    murder("set murder by=Corvin", "keep 1")
    assert page(murder) == before


@pytest.mark.parametrize("line", ["drop 1", "reword 1 A burn."])
def test_no_line_stays_matched_with_a_clue_that_left_the_board(murder, line):
    murder(line)
    assert accused(murder) == []


def test_a_new_skill_names_the_lines_that_told_of_the_old_one(murder):
    before = page(murder)
    assert "history" not in murder("set Quill skill=58")["text"]
    said = murder("set Quill skill=140")["text"]
    assert "reveal 2 was of Quill's old strength" in said
    assert "drop 2" in said
    assert page(murder) == before
    assert murder("due")["stale"] == []


@pytest.fixture
def crown(murder):
    murder("source well sig=42", "item crown maker=Quill from=well called=crown")
    return murder


def test_withdrawing_a_mark_keeps_the_other_with_its_date(crown, subjects, told):
    crown("read crown by=Koli", "reveal", "wait 2d")
    before = read_published(crown.path).lines[-1]
    assert "two marks" in before.text
    crown("set crown maker=Corvin", "drop 3 stale")
    after = read_published(crown.path).lines[-1]
    assert after.text.startswith("In crown, Koli senses a mark that is tidy")
    assert after.when == before.when
    assert [name for name in subjects() if "crown" in name] == ["crown:42"]
    assert not any(word in told() for word in ("two marks", "strong", "weak"))


def test_a_reading_that_loses_every_mark_keeps_its_traces_and_denies_no_mark(crown, subjects):
    crown("cast Corvin hex 1 on=crown for=instant", "read crown by=Koli", "reveal")
    crown("set well sig=9", "set crown maker=Corvin", "drop 3 stale")
    assert "Trace A is" in page(crown)[-1]
    assert "mark" not in page(crown)[-1]
    assert len(subjects()) == 3


@pytest.mark.parametrize("number", [1, 3])
def test_every_line_that_an_edit_makes_untrue_is_named(murder, number):
    murder("search Koli", "reveal")
    said = murder("set murder by=Corvin")["text"]
    assert "murder (reveals 1 and 3) is now stale: drop 3 stale" in said
    assert "reveals 1 and 3, with the comparisons in reveal 2" in murder("list stale")["text"]
    assert "from reveals 1 and 3" in murder(f"drop {number} stale")["text"]
    assert len(page(murder)) == 1


@pytest.mark.parametrize("mend", ["reveal", "drop 1 stale"])
def test_a_clue_stays_flagged_while_the_second_look_waits(murder, mend):
    murder("set murder by=Corvin", "identify Koli murder")
    assert accused(murder) == ["Quill"]
    assert murder("due")["stale"] == [{"name": "murder", "reveal": 1}]
    assert "A new look waits" in murder("list stale")["text"]
    murder(mend)
    assert accused(murder) == []
    assert murder("due")["stale"] == []


@pytest.mark.parametrize("seed", range(310, 313))
def test_amending_a_casebook_gives_what_adding_it_up_afresh_does(game, seed):
    def added_up(reveals):
        book = Casebook()
        for reveal in reveals:
            book.add(reveal)
        return book

    def contents(book):
        public = {name: index for name, index in vars(book).items() if not name.startswith("_")}
        return public, list(book.subjects)

    game, amended = Game(game.path, seed), 0
    for turn, _ in enumerate(random_game(game, seed, 120)):
        if turn % 8 == 0:
            game("reveal")
    told = as_published(game.campaign.reveals.values())
    for at, old in enumerate(told):
        hintless = tuple(replace(clue, master=None) for clue in old.clues)
        for new in (None, replace(old, clues=hintless), replace(old, clues=old.clues[1:])):
            if (book := added_up(told)).amend(old, new):
                afresh = added_up(filter(None, [*told[:at], new, *told[at + 1 :]]))
                assert contents(book) == contents(afresh)
                amended += bool(old.clues)
    assert amended
    # In a long campaign, one early reveal may go back to wait and then be told last.
    padding = [Reveal(10_000 + n, "A line.", told[-1].published + 1) for n in range(80)]
    for at, old in enumerate(told):
        casebook_of([*told, *padding])
        moved = [*told[:at], *told[at + 1 :], *padding, replace(old, published=10**6)]
        assert contents(casebook_of(moved)) == contents(added_up(moved))


def numbers_of(truth, label):
    """The signatures that a name in a line may stand for. None if its entry has been removed."""
    if not (entry := truth.named(label.split()[-1])):
        return None
    return set(truth.marks(entry)) if " " in label else {truth.signature(entry)}


def check_comparisons(truth, heard):
    if (ours := numbers_of(truth, heard.label)) is None:
        return 0
    claims = [(name, "same") for name in heard.same + heard.own] + heard.near
    for name, said in claims:
        if (theirs := numbers_of(truth, name)) is not None:
            assert said in {band(DIE, one, other) for one in ours for other in theirs}, name
    for theirs in filter(None, (numbers_of(truth, name) for name in heard.twins)):
        assert any(a != b and theme(a) == theme(b) for a in ours for b in theirs)
    entry = truth.named(heard.name)
    if heard.hint:
        assert heard.hint == hint(DIE, truth.signature(entry), truth.master(entry))
    for other in filter(None, map(truth.named, heard.other_master)):
        assert truth.master(other) != truth.master(entry)
    return len(claims)


@pytest.mark.parametrize("seed", range(300, 306))
def test_withdrawing_all_that_is_flagged_leaves_only_true_comparisons(game, seed):
    game, checked = Game(game.path, seed), 0
    for turn, _ in enumerate(random_game(game, seed, 160, without="keep")):
        if turn % 8:  # Corrections pile up, and some subjects are observed again first.
            continue
        game("reveal")
        while flagged := game("due")["stale"]:
            game(f"drop {flagged[0]['reveal']} stale")
        truth = Truth(game.path)
        checked += sum(check_comparisons(truth, h) for text in page(game) for h in listen(text))
    assert checked


@pytest.mark.parametrize("between", [[], ["drop 1"], ["reveal", "scene"]])
def test_a_trend_is_not_measured_from_a_range_that_was_corrected(party, between):
    party("place tower 3mi north", "add Orm 60 at=tower", "track Koli Orm")
    party("check Koli Orm roll=30", *between, "set tower 7mi north", "travel party tower 2mi")
    assert "than before" not in party("check Koli Orm roll=30")["aloud"]
    party("travel party tower 2mi")
    assert "stronger than before" in party("check Koli Orm roll=30")["aloud"]


def test_a_roll_made_while_a_link_waits_does_not_tie_the_two_faces(party):
    party('add Vell 60 called="the beggar"', "track Koli Vell", "check Koli Vell roll=10", "reveal")
    party('set Vell called="the duchess"')
    assert "before" not in party("check Koli Vell roll=10")["aloud"]
    party("drop 2")
    assert "as strong as before" in party("check Koli Vell roll=10")["aloud"]


def test_a_suspect_with_no_name_yet_can_stay_unknown_as_the_quarry(party, told):
    party('add Thief 60 sig=42 called="the thief" away', "chase Thief closer")
    party("add Baker 50 chase=Thief roll=37")
    assert "To keep them two: drop 1" in party("resolve Thief Baker same")["text"]
    party("drop 1", "identify Koli Thief", "reveal")
    assert "stranger A" in told()
    assert "thief" not in told()


def test_a_new_level_names_a_clue_that_still_waits(party):
    party("add Vell 60", "identify Koli Vell")
    assert "If that was a mistake: drop 1" in party("set Vell level=20")["text"]


def test_a_clue_on_one_who_is_made_a_bystander_goes_or_is_stale(party, subjects):
    party("add Dagg 60", "add Vell 60", "identify Koli Dagg", "reveal", "identify Koli Vell")
    assert "clue on Vell is dropped" in party("set Vell art=none")["text"]
    assert "now stale" in party("set Dagg art=none")["text"]
    assert {name: each["stale"] for name, each in subjects().items()} == {"Dagg": True}
    party("set Dagg art=sorcery")
    assert not subjects()["Dagg"]["stale"]


def test_the_party_remembers_the_signature_of_one_who_leaves_it(party):
    party("add Sefa 60 pc sig=30-4", "item ring maker=Sefa", "read ring by=Koli", "reveal")
    party("set Sefa npc", "read ring by=Koli", "reveal")
    assert ["the same signature as Sefa's own" in text for text in page(party)] == [True, True]


def test_a_disguise_is_not_named_by_a_match_with_a_former_companion(party):
    party("add Sefa 60 pc sig=30-4", "identify Koli Sefa", "reveal", "set Sefa npc")
    party('set Sefa called="the beggar"', "drop 2", "trace theft by=Sefa")
    aloud = party("identify Koli theft")["aloud"]
    assert "Sefa's own" in aloud
    assert "beggar" not in aloud
    party("set Sefa sig=31")
    assert "Sefa's own" not in party("identify Koli theft")["aloud"]


def test_a_stand_in_is_not_shown_once_the_players_have_the_name(party):
    party("item Bell marks=7(5)", "read Bell by=Koli", "reveal")
    assert "(to the players, item A)" in party("show Bell")["text"]
    party("power Bell Drown 6 on", "check Koli Bell roll=3", "reveal")
    assert "item A" not in party("show Bell")["text"]


def test_a_casting_follows_its_trace_to_another_caster(party):
    party("add Aldous 50", "add Corvin 70", "add Sedge 60", "cast Corvin Curse 7 on=Aldous")
    assert "Curse on Aldous is now Sedge's" in party("set Corvin@here by=Sedge")["text"]
    assert [row["name"] for row in party("list traces")["rows"]] == ["Sedge@here"]
    assert "Corvin" in party.refused("end Corvin Curse")
    party("end Sedge Curse")


def test_a_companion_who_is_turned_and_disguised_in_one_line_keeps_their_own_rolls(party):
    party("add Bo 60 pc", "add Rake 70", "check Bo Rake roll=30")
    assert "To keep them two: drop 2" in party('set Bo npc called="the beggar"')["text"]
    party("drop 2", "reveal")
    assert [text.split()[0] for text in page(party)] == ["Bo"]


def test_a_companion_who_is_turned_and_renamed_in_one_line_keeps_their_name(party):
    party("add Bo 60 pc", "add Rake 70", "check Bo Rake roll=30", "reveal", "set Bo npc name=Spy")
    party("identify Koli Spy", "reveal")
    assert "Bo" in page(party)[-1]
    assert not any("Spy" in text for text in page(party))


@pytest.mark.parametrize("leaving", [["remove Bo"], ["set Bo npc", "remove Bo"]])
def test_the_party_remembers_the_signature_of_a_companion_who_is_removed(party, leaving):
    party("add Bo 60 pc", "add Rake 70", "cast Bo Curse 2", "check Bo Rake roll=30", "reveal")
    assert "the same signature as Bo's own" in party(*leaving, "search Koli")["aloud"]


def test_correcting_what_is_left_of_a_journey_is_a_correction_of_the_map(party):
    party("place tower 5mi north", "add Rake 70 at=tower", "track Koli Rake")
    party("travel Koli tower 2mi", "check Koli Rake roll=10")
    assert "about 4 miles" in party("distance Koli tower 4mi")["text"]
    assert "before" not in party("check Koli Rake roll=10")["aloud"]


def test_namesakes_are_told_apart_by_the_order_in_which_they_were_studied(party, subjects):
    party("add Raider 45 count=3", "know Koli Raider")
    party('set "Raider 1" sig=20-1', 'set "Raider 2" sig=90-1', 'set "Raider 3" sig=20-2')
    assert "second" not in party("identify Koli Raider 2")["aloud"]
    assert "the second Raider." in party("identify Koli Raider 3")["aloud"].split("It")[0]
    party("reveal", "identify Koli Raider 1", "identify Koli Raider 3", "reveal")
    assert [each["called"] for each in subjects().values()] == [
        "Raider", "the second Raider", "the third Raider",
    ]  # fmt: skip
    assert re.search("same signature.* the second Raider", page(party)[2])
    party("drop 2", "drop 4")
    assert not any("second" in text for text in page(party))


def test_a_companion_who_is_made_a_bystander_matches_nothing(party):
    party("add Sefa 45 pc sig=90-3", "trace murder sig=90-20")
    assert "Sefa's own" in party("identify Koli murder")["aloud"]
    party("set Sefa art=none", "reveal")
    assert "Sefa" not in page(party)[0]


@pytest.fixture
def guards(party):
    party("add Guard 40 count=2")
    return party


def test_the_second_namesake_is_so_named_in_a_roll_and_in_a_link(guards):
    guards("know Koli Guard*", "identify Koli Guard*", "reveal")
    assert "know it for the second Guard" in guards("check Koli Guard 2 roll=2")["aloud"]
    guards("reveal", "set Guard 2 called=Bert", "reveal")
    assert page(guards)[-1] == "The second Guard is Bert."


def test_strangers_who_prove_to_be_namesakes_are_told_apart(guards):
    guards("identify Koli Guard*", "reveal", "know Koli Guard*", "reveal")
    assert page(guards)[-2:] == ["Stranger A is Guard.", "Stranger B is the second Guard."]
    assert "the second Guard." in guards("identify Koli Guard 2")["aloud"].split("It")[0]


def test_a_dropped_namesake_leaves_no_gap(guards):
    guards("know Koli Guard*", "identify Koli Guard*", "drop 1", "reveal")
    assert "second" not in page(guards)[0]
    guards("identify Koli Guard 1", "reveal", "drop 2")
    assert "second" not in guards("identify Koli Guard 2")["aloud"].split(".")[0]


def test_searches_that_wait_follow_a_trace_that_is_put_elsewhere(party):
    party("place mill", "trace murder sig=40-2", "search Koli", "search Koli mill")
    party("set murder at=mill", "reveal")
    assert ["finds a trace" in text for text in page(party)] == [False, True]
    assert "trace A" in page(party)[1].replace("Trace", "trace")


@pytest.mark.parametrize(
    "line", ["identify party Vell", "search party", "read ring by=party", "cast party Ward 2"]
)
def test_a_companion_who_is_away_takes_no_part_in_what_the_party_does(game, line):
    game("add Tam 60 pc", "add Ilsa 60 pc away", "add Vell 60", 'item ring marks="7(5)"')
    reply = game(line)
    assert "Tam" in reply["text"] and "Ilsa" not in reply["text"] + reply["aloud"]


def test_a_group_that_is_all_away_still_casts(game):
    game("add Cultist 50 count=2 away", "cast Cultist Ward 2")
    assert len(game("list spells")["rows"]) == 2


def test_a_mark_is_not_ranked_against_one_that_was_not_there_after_all(game):
    def notes():
        cards = read_published(game.path).board.cards
        return [note for card in cards for row in card.rows for note in row.notes]

    game("add Tam 60 pc", "source well sig=42 rate=1/day", 'item ring with=Tam marks="7(5)"')
    game("wait 10 days", "read ring Tam", "reveal")
    assert any("The weaker" in note for note in notes())
    game("set well rate=1/year", "wait 1 day", "read ring Tam", "reveal")
    assert notes() == []


def test_a_companions_new_name_stays_secret_once_its_link_is_dropped(game):
    game("add Tam 60 pc", "add Wren 50 pc", "identify Tam Wren", "reveal", "identify Tam Wren")
    assert "To keep the old name: drop 3" in game('set Wren name="Wren the Traitor"')["text"]
    game("drop 3", "set Wren npc", "cast Wren Kill 3", "search Tam", "reveal")
    assert "Wren's own" in page(game)[-1] and "Traitor" not in " ".join(page(game))


def test_a_waiting_match_with_a_companion_keeps_their_name_if_the_link_is_dropped(game):
    game("add Tam 60 pc", "add Wren 50 pc sig=40", "add Vell 50 sig=7", "identify Wren Vell")
    game("identify Tam Wren", "reveal", "trace blood by=Wren", "identify Tam blood")
    game("set Wren called=Fox", "drop 4", "reveal")
    assert "Wren's own" in page(game)[-1]


def test_the_guard_who_was_sensed_first_keeps_the_name(guards):
    guards("check Koli Guard 1 roll=1", "reveal", "know Koli Guard 2")
    assert "the second Guard" in guards("identify Koli Guard 2")["aloud"].split(".")[0]
    assert "second" not in guards("identify Koli Guard 1")["aloud"].split(".")[0]


def test_a_link_says_which_of_two_sensed_guards_is_meant(guards):
    guards("check Koli Guard 1 roll=1", "check Koli Guard 2 roll=1", "reveal")
    guards("set Guard 2 called=Bram", "set Guard 1 called=Hugo", "reveal")
    assert page(guards)[-2:] == ["The second Guard is Bram.", "Guard is Hugo."]


def test_two_guards_in_one_passage_are_told_apart(guards):
    guards("place gate 50yd north", "move Guard 2 gate")
    assert "the second Guard" in guards("check Koli roll=1")["aloud"]


def test_an_impostor_is_not_given_away_by_an_ordinal(party):
    party("add Vell 50", "add Orm 50 called=Vell", "check Koli Orm roll=1", "reveal")
    assert "second" not in party("check Koli Vell roll=1")["aloud"]


@pytest.mark.parametrize("line", ["set Guard 1 name=Brill", "remove Guard 1"])
def test_no_guard_takes_over_the_name_of_one_who_has_lost_it(guards, line):
    guards("check Koli Guard 1 roll=1", "reveal", line, "reveal")
    assert "know it for the second Guard" in guards("check Koli Guard 2 roll=1")["aloud"]


def test_a_link_does_not_change_the_names_that_were_read_aloud(guards):
    guards("identify Koli Guard 1", "reveal")
    aloud = [guards(f"check Koli Guard {n} roll=1")["aloud"] for n in (2, 1)]
    guards("reveal")
    assert page(guards)[1:] == ["Stranger A is the second Guard.", *aloud]


def test_copies_that_share_a_called_are_told_apart_in_a_roll(party):
    party('add Guard 40 count=2 called="the guard"', "identify Koli Guard 1", "reveal")
    assert "know it for the second guard" in party("check Koli Guard 2 roll=1")["aloud"]


def test_a_guard_who_is_removed_keeps_the_name_that_waits(guards):
    guards("identify Koli Guard 1", "reveal", "check Koli Guard 1 roll=1", "remove Guard 1")
    aloud = guards("check Koli Guard 2 roll=1")["aloud"]
    guards("reveal")
    assert "the second Guard" in aloud and page(guards)[-1] == aloud


def test_an_impostor_is_studied_under_the_borrowed_name(party):
    party("add Vell 50 sig=10", "know Koli Vell", "identify Koli Vell", "reveal")
    aloud = party("add Orm 50 sig=95 called=Vell", "identify Koli Orm")["aloud"]
    assert "second" not in aloud and "far from Vell as studied before" in aloud


def test_a_new_guard_does_not_take_a_name_that_is_linked_to_another(guards):
    guards("check Koli Guard 1 roll=1", "reveal", "set Guard 1 name=Hobb", "reveal")
    assert "the second Guard" in guards("add Guard 40", "check Koli Guard roll=1")["aloud"]


@pytest.mark.parametrize(
    "lines",
    [
        "identify Koli Assassin; reveal; ROLL; drop 3; reveal; identify Koli Assassin",
        "identify Koli Assassin; reveal; ROLL; remove Assassin; drop 2",
        "ROLL; identify Koli Assassin; remove Assassin; drop 1",
    ],
)
def test_a_name_that_a_roll_gave_stays_secret_once_it_is_dropped(party, lines):
    party("add Assassin 50", *lines.replace("ROLL", "check Koli Assassin roll=1").split("; "))
    party("reveal")
    assert "stranger A" in page(party)[-1] and "Assassin" not in " ".join(page(party))


def test_the_gm_is_told_when_a_drop_renumbers_a_guard(guards):
    guards("check Koli Guard 1 roll=1", "check Koli Guard 2 roll=1")
    assert "the second Guard is now Guard" in guards("drop 1")["text"]


def test_the_gm_is_told_how_to_have_a_former_companions_new_signature_known(party):
    party("add Bo 70 pc sig=33", "identify Bo Koli", "reveal", "set Bo npc")
    assert "set Bo pc, and then set Bo npc" in party("set Bo sig=77")["text"]
    party("set Bo pc", "set Bo npc", "trace murder by=Bo")
    assert "same signature as Bo's own" in party("search Koli")["aloud"]


def test_two_of_one_feel_are_each_given_their_own_likeness(game):
    game("add Ana 80 pc sig=12", "add Al 60 sig=51 called=Al", "add Bert 60 sig=96 called=Bert")
    aloud = game("add Cat 60 sig=60", "identify Ana Al Bert", "identify Ana Cat")["aloud"]
    assert "a different signature, close to Al and far from Bert." in aloud


def test_one_who_passes_for_a_companion_does_not_frame_them(party):
    party("add Bo 70 pc sig=33", "add Double 50 sig=60 called=Bo")
    assert "It is not Bo's own signature." in party("identify Koli Double")["aloud"]
    party("reveal", 'set Double called="the changeling"', "reveal")
    assert page(party)[-1] == "The one you took for Bo is the changeling."


@pytest.mark.parametrize("dead", [1, 2])
def test_a_survivor_does_not_take_the_name_of_a_removed_copy(guards, dead):
    guards("cast Guard 1 Fireball 5", "cast Guard 2 Bolt 4")
    aloud = guards("check Koli roll=1")["aloud"]
    guards(f"remove Guard {dead}", "reveal")
    assert "the second Guard" in aloud and page(guards)[-1] == aloud
