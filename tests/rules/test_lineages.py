from itertools import combinations
from random import Random

import pytest

from tests.support.game import Game
from tui.errors import Refusal


def lineages(game):
    return {row["name"]: row["lineage"] for row in game("list casters")["rows"]}


def differ(one, other):
    return any(a != b for a, b in zip(one, other, strict=False))


def assert_all_told_apart(game):
    for (a, one), (b, other) in combinations(lineages(game).items(), 2):
        assert differ(one, other) or "indistinguishable" in game(f"compare {a} {b}")["text"]
    assert game("due")["questions"] == []


def test_two_hundred_casters_on_a_d2_differ_and_no_roll_changes(game, no_fsync):
    game("size d2", "rule prompts off")
    before = {}
    for n in range(200):
        game(f"add C{n} 50")
        now = lineages(game)
        assert all(now[name][: len(old)] == old for name, old in before.items())
        before = now
    assert_all_told_apart(game)


@pytest.mark.parametrize("seed", range(10))
def test_lineages_differ_under_any_edits_and_masters(game, no_fsync, seed):
    random, game = Random(seed), Game(game.path, seed)
    game(f"size d{random.choice([2, 3, 6])}", "add C0 50")
    for n in range(1, 40):
        one, other = f"C{random.randrange(n)}", f"C{random.randrange(n)}"
        before = lineages(game)
        game(f"add C{n} 50" + random.choice(["", f" master={one}"]))
        assert all(lineages(game)[name][: len(old)] == old for name, old in before.items())
        edit = random.choice([f"sig={random.randint(1, 3)}", f"master={other}", "master=none"])
        try:
            game(f"set {one} {edit}")
        except Refusal as refusal:
            assert "cycle" in str(refusal)
    assert_all_told_apart(game)


def test_the_murder_stays_a_question_after_both_hands_are_identified(game):
    game("add Seer 60 pc sig=80", "trace murder sig=39", "identify Seer murder roll=45")
    game("add Third 55 sig=39")
    answer = game("identify Seer Third")
    assert "the same signature as murder" in answer["text"]
    assert answer["master"] is None
    assert game("due")["questions"] == [{"a": "murder", "b": "Third", "signature": 39}]
    game("resolve murder Third masters roll=45,1,2")
    assert game("show murder")["lineage"] == [39, 45, 1]
    assert game("due")["questions"] == []


def test_same_hands_the_owner_the_masters_rolled_for_the_trace(game):
    game("trace murder sig=39-45", "trace theft sig=39", "resolve theft murder same")
    game("add Third 55 sig=39", "resolve theft Third same")
    assert game("show Third")["lineage"] == [39, 45]
    assert {row["by"] for row in game("list traces")["rows"]} == {"Third"}


@pytest.mark.parametrize(("face", "signature"), [(4, None), (5, 27)])
def test_the_d6_for_a_signature_not_yet_fixed(game, face, signature):
    game("add Rake 79 sig=27", "trace arson sig=?", f"resolve arson Rake chance roll={face}")
    assert game("show arson")["signature"] == signature


def test_a_tie_from_outside_is_a_question_and_is_not_rolled(game):
    game("add Ash 50 sig=11", "add Bree 50 sig=12")
    game.path.write_text(game.path.read_text().replace('"lineage":[12]', '"lineage":[11]'))
    game("add Cade 50 sig=70", "set Ash skill=51")
    assert game("due")["questions"] == [{"a": "Ash", "b": "Bree", "signature": 11}]
    assert "only answer" in game.refused("resolve Ash Bree same")
    game("resolve Ash Bree masters roll=1,2")
    assert lineages(game) == {"Ash": [11, 1], "Bree": [11, 2], "Cade": [70]}


def test_castings_leave_one_trace_for_each_place(game):
    game("place inn", "add Koli 64 sig=39", "item sword", "cast Koli Sharpen 2 on=sword")
    game("cast Koli Glow 1", "move Koli inn", "cast Koli Bolt 5 failed")
    assert [row["name"] for row in game("list traces")["rows"]] == ["Koli@here"]
    assert "sword" in game("show Koli@here")["text"]
    assert game("show Kol")["name"] == "Koli"
    assert game("set Koli name=Kol sig=41", "show Kol@here")["signature"] == 41


def test_a_removed_caster_leaves_one_unnamed_hand(game):
    game(
        "place inn",
        "add Orm 90 sig=5",
        "add Koli 64 sig=39 master=Orm",
        "add Twin 9 sig=39 master=Orm",
    )
    game("cast Koli Glow 1", "move Koli inn", "cast Koli Glow 1", "remove Koli", "remove Orm")
    assert [row["lineage"] for row in game("list traces")["rows"]] == [[39, 5], [39, 5]]
    assert "one hand" in game("compare Koli@here Koli@inn")["text"]
    assert game("due")["questions"] == []
    assert game("show Twin")["lineage"] == [39, 5]


def test_an_ability_has_its_own_master(game):
    game(
        "add Seer 60 sig=80",
        "add Koli 64 sig=39-40",
        "master Koli 2 ability=Bolt",
        "cast Koli Bolt 1",
    )
    assert game("identify Seer Koli")["master"] == {"direction": "higher", "by": "close"}
    answer = game("identify Seer Koli@here")
    assert answer["master"] == {"direction": "lower", "by": "far"}
    assert answer["occasion"] == "present at the casting"
    assert game("remove Koli", "show Koli@here")["lineage"] == [39, 2]


def test_an_old_trace_shows_the_living_lineages_that_hold_it(game):
    game("add Ash 50 sig=39-5-9", "add Bree 50 sig=12-9")
    assert game("trace rune sig=9 back=roll roll=11")["back"] == 2
    assert "2 back: Ash." in game("show rune")["text"]


@pytest.mark.parametrize(
    ("other", "likeness"), [(7, "close"), (8, "apart"), (21, "apart"), (22, "far")]
)
def test_likeness_edges(game, other, likeness):
    game("size d60", "trace one sig=1", f"trace other sig={other}")
    assert game("compare one other")["likeness"] == likeness


def test_overlapping_regions_suggest_contact_and_a_source_a_link(game):
    assert "31-100" in game("region north offset=30")["text"]
    assert "contact" not in game("region far offset=500 die=d6")["text"]
    assert game("place isle region=far", "source well at=isle roll=6")["signature"] == 506
    assert "possible link" in game("add Ash 50 sig=506")["text"]
    assert game("show Ash")["lineage"] == [506]


def test_theme_tables_can_be_edited(game):
    game("theme 3 quality=gritty", "add Seer 60 pc sig=80", "trace murder sig=39")
    assert "gritty" in game("identify Seer murder")["aloud"]


def test_pictures_of_lineages_and_the_number_line(game):
    game("size d60", "add Ash 50 sig=39-5-9", "add Bree 50 sig=39-5-30", "add Cade 50 sig=39-18")
    assert "unnamed 9\n└─ unnamed 5\n   └─ Ash 39\n" in game("tree")["text"]
    lines = game("chase Ash closer", "numbers")["text"].split("\n")
    assert lines[1].index("3") == 38
    assert " " * 5 + "[" + "=" * 48 + "]" in lines
