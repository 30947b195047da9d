"""What a clue holds, how subjects match, and the lines that are read aloud."""

import json
import re
from itertools import combinations
from statistics import mean

import pytest

from tui.players.reading import read_published
from tui.players.sigils import HEIGHT, WIDTH, sigil_of
from tui.text import in_ascii


def stored_reveals(game):
    return list(json.loads(game.path.read_bytes())["reveals"].values())


def test_a_clue_is_stored_as_facts_and_only_those_that_were_earned(party):
    party("place inn called=Inn", "move Koli inn", "wait 2h", "add Lich 130 sig=39-5")
    party("identify Koli Lich", "reveal")
    (reveal,) = stored_reveals(party)
    assert "text" not in reveal
    assert (reveal["observer"][1], reveal["place"][1], reveal["date"]) == ("Koli", "Inn", 7200)
    assert reveal["clues"][0]["feel"][:2] == [3, "coarse"]
    assert not reveal["clues"][0].keys() & {"signature", "master"}


def test_identify_takes_a_source_an_item_and_a_mark(party, subjects):
    party("add Novice 10 pc sig=2", "source well sig=42", "item crown from=well")
    answer = party("identify Novice well")
    assert answer["reveals"] == ["magic", "theme", "signature"]
    assert "master" not in answer
    assert (
        party("identify Koli crown")["senses"] == party("identify Koli crown:42")["senses"] == [42]
    )
    assert subjects()["crown:42"]["same"] == ["well"]
    assert subjects()["crown:42"]["called"] == "the tidy mark in item A"


def test_the_party_shares_a_casebook_and_each_npc_has_its_own(party, subjects):
    party("add Sefa 90 pc sig=7", "add Spy 90 sig=8", "add Sage 90 sig=9", "add Bo 50 sig=19-2")
    party("trace wound by=Bo", "identify Koli wound", "identify Spy wound")
    assert party("identify Sefa Bo")["alike"] == [{"name": "wound", "likeness": "same"}]
    assert party("identify Sage Bo")["alike"] == []
    answer = party("identify Spy Bo")
    assert (answer["alike"], answer["aloud"]) == ([{"name": "wound", "likeness": "same"}], "")
    assert list(subjects("clues Sage")) == ["Bo"]
    assert "wound: met at here in scene 1" in party("clues Spy")["text"]
    assert len(party("reveal")["revealed"]) == 2


def test_the_partys_own_signatures_match_but_are_no_subjects(party, subjects, told):
    party("add Twin 70 sig=58-90")
    assert "the same signature as Koli's own" in party("identify Koli Twin")["aloud"]
    assert {name: each["same"] for name, each in subjects().items()} == {"Twin": ["Koli"]}
    party("reveal")
    assert "The same signature as Koli's own." in told()


def test_a_newer_clue_replaces_only_what_it_observes_again(party, subjects):
    party("add Novice 30 pc sig=2", "add Bo 70 sig=19-2", "identify Koli Bo", "reveal")
    assert party("identify Novice Bo")["reveals"] == ["magic", "theme"]
    assert subjects()["Bo"]["signature"] == 19
    party("reveal", "set Bo sig=20", "identify Novice Bo")
    assert (subjects()["Bo"]["signature"], subjects()["Bo"]["stale"]) == (None, False)


def test_a_removed_entry_leaves_its_clues_waiting_or_shown(party, subjects, told):
    party("add Bo 70 sig=19-2", "trace wound by=Bo", "identify Koli Bo", "remove Bo")
    party("identify Koli wound", "reveal", "remove wound")
    assert subjects()["Bo"]["same"] == ["wound"]
    assert "Stranger A: met" in told()


def test_likeness_is_on_the_die_of_the_later_observation_and_one_word_for_all(party, told):
    party("add Ash 50 sig=10-1 called=Ash", "add Bo 50 sig=18-1 called=Bo", "identify Koli Ash")
    answer = party("size d20", "identify Koli Bo")
    assert answer["alike"] == [{"name": "Ash", "likeness": "far"}]
    assert answer["text"].count("far from Ash") == 2
    party("size d100", "reveal")
    assert "far from Ash" in told()
    assert "This signature is far from that of Bo" in told()


@pytest.mark.parametrize(("master", "differ"), [(90, True), (20, True), (33, False)])
def test_a_match_is_a_signature_and_hints_that_differ_are_two_masters(party, told, master, differ):
    party("add Ash 50 sig=39-35 called=Ash", f"add Bo 50 sig=39-{master}", "identify Koli Ash")
    aloud = party("identify Koli Bo")["aloud"]
    assert re.search(r"the same signature [\w ]*Ash", aloud)
    assert not re.search("hand|person", aloud)
    assert ("learnt from different masters" in aloud) == differ
    party("reveal")
    assert ("Learnt from a different master than Ash" in told()) == differ


def test_bands_on_two_dice_that_one_master_fits_are_not_two_masters(party):
    party("add Ash 50 sig=39-31", "trace wound by=Ash")
    assert party("identify Koli Ash")["master"]["by"] == "close"
    answer = party("size d30", "identify Koli wound")
    assert answer["master"]["by"] == "apart"
    assert "different masters" not in answer["aloud"]


def test_one_theme_on_two_signatures_is_said_to_be_so(party, told):
    party("add Ash 50 sig=39-1 called=Ash", "add Bo 50 sig=12-1", "identify Koli Ash")
    assert (
        "that feel in Ash, but this is a different signature" in party("identify Koli Bo")["aloud"]
    )
    party("add Cy 50 sig=91-1", "add Di 50 sig=92-1", "add Ed 50 sig=93-1")
    party("identify Koli Cy", "identify Koli Di")
    assert (
        "The feel is familiar, but this is a different signature"
        in party("identify Koli Ed")["aloud"]
    )
    party("reveal")
    assert "Feels like Ash and stranger A, but is a different signature" in told()


def test_lines_are_varied_name_two_others_and_do_not_grow(party):
    lines = []
    for number in range(1, 51):
        party(f"add C{number} 50 sig={number}-99 called=N{number}")
        lines.append(party(f"identify Koli C{number}")["aloud"])
    assert set(re.findall(r"N\d+", lines[-1])) == {"N50", "N49", "N48"}
    assert max(map(len, lines)) < 220
    assert len({line.split()[1] for line in lines}) > 2
    assert mean(map(len, lines[-10:])) < mean(map(len, lines[10:20])) + 5


def test_a_line_names_a_few_of_many_matches_and_the_board_has_them_all(party):
    party("add Bo 50 sig=19-2", *(f"trace T{n} by=Bo called=N{n}" for n in range(12)))
    party(*(f"identify Koli T{n}" for n in range(12)))
    assert "N8, N9, N10, N11 and 8 more" in party("identify Koli Bo")["aloud"]
    party("reveal")
    assert len(read_published(party.path).board.cards[0].rows) == 13


def test_reading_tells_the_stronger_mark_which_is_dated_and_never_stale(party, subjects, told):
    party(
        "source spring sig=42 away", "source portal sig=7 rate=1/century", "item crown from=spring"
    )
    aloud = party("wait 2c", "read crown by=Koli")["aloud"]
    assert re.search("The stronger is tidy.*The weaker is deft", aloud)
    party("wait 10c", "reveal")
    assert aloud in told()
    assert re.search("tidy mark.*The stronger of the marks sensed on year 201 day 1", told())
    assert not any(subject["stale"] for subject in subjects().values())


def test_a_reader_is_told_nothing_of_marks_too_faint_for_them(party):
    party("add Novice 10 pc", 'item one marks="42(9)"', 'item two marks="42(9), 7(1)"')
    alone = party("read one by=Novice")["aloud"]
    assert party("undo", "read two by=Novice")["aloud"] == alone


def test_clues_gives_each_key_and_sorts_matches_ignoring_case(party, subjects):
    party("add bo 50 sig=19-2", "trace Wound by=bo", 'trace Ash by=bo called="the ash"')
    party("add Lich 200", *(f"identify Koli {name}" for name in ("Wound", "bo", "Ash", "Lich")))
    found = subjects()
    assert found["Wound"]["same"] == ["Ash", "bo"]
    assert (found["Ash"]["called"], found["Ash"]["signature"]) == ("the ash", 19)
    assert (found["Lich"]["signature"], found["Lich"]["same"]) == (None, [])


def test_numbers_reach_the_board_only_under_the_ruling(party, told):
    party("trace murder sig=739-1", "identify Koli murder", "reveal")
    assert "739" not in told() + repr(read_published(party.path).board.cards[0].notes)
    party("rule numbers shown", "identify Koli murder", "reveal")
    assert told().count("(739)") == 2


def cells_apart(one, other):
    rows = zip(sigil_of(one).cells, sigil_of(other).cells, strict=True)
    return sum(a != b for ours, theirs in rows for a, b in zip(ours, theirs, strict=True))


def test_no_two_sigils_up_to_a_hundred_are_the_same_even_in_ascii():
    drawn = {in_ascii("\n".join(sigil_of(number).lines())) for number in range(1, 101)}
    assert len(drawn) == 100
    assert "?" not in "".join(drawn)


def test_near_numbers_have_like_sigils():
    assert all(1 <= cells_apart(number, number + 1) <= 2 for number in range(1, 1000))
    pairs = list(combinations(range(1, 101), 2))
    near = [cells_apart(a, b) for a, b in pairs if b - a <= 10]
    far = [cells_apart(a, b) for a, b in pairs if b - a > 33]
    assert max(near) < min(far)


def test_a_sigil_is_the_same_picture_as_text_and_as_svg():
    sigil = sigil_of(39)
    squares = {(int(x), int(y)) for x, y in re.findall(r"M(\d) (\d)h1v1h-1z", sigil.svg_path())}
    for x in range(WIDTH):
        for y in range(HEIGHT):
            assert ((x, y) in squares) == (sigil.lines()[y // 2][x] in ("█▀", "█▄")[y % 2])


def test_in_a_group_each_is_compared_only_with_those_before(party):
    party("add Ash 50 sig=10-1", "add Bo 50 sig=10-2", "group both Ash Bo")
    first, second = party("identify Koli both")["each"]
    assert (first["alike"], second["alike"]) == ([], [{"name": "Ash", "likeness": "same"}])
