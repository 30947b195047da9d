"""Each kind that can be generated alone, with the options of the verb that it stands for."""

import re

import pytest

from tests.sandbox.playing import Table
from tui.rules.detection.ranges import range_between
from tui.rules.records import Caster, Group, Item, Place, Source, Trace
from tui.text import quoted


def test_a_caster_has_all_that_play_needs():
    table = Table(1, "generate caster 100")
    casters = table.every(Caster)
    assert len({caster.skill for caster in casters}) > 25
    assert len({caster.art for caster in casters}) > 1
    assert any(caster.runes for caster in casters)
    for caster in casters:
        assert len(caster.spells) >= 2 and caster.notes and not caster.pc
        assert 1 <= caster.lineage[0] <= 100
        assert caster.art == "sorcery" or not caster.runes


def test_names_can_be_spoken_and_differ_in_three_letters_while_they_can():
    table = Table(1, "add Abrax", *["generate caster 100"] * 4)
    names = [caster.name for caster in table.every(Caster)]
    assert len({name[:3] for name in names}) == 401
    for name in names:
        assert re.fullmatch("[A-Z][a-z]{2,9}", name)
        assert not re.search("[^aeiouy]{5}|[aeiou]{4}", name.lower())
    table("generate caster 100")
    assert len({caster.name for caster in table.every(Caster)}) == 501


def test_what_is_given_stands_and_the_rest_is_rolled(game):
    game("place docks", "add Orm 90 sig=5")
    line = "generate caster name=Vell skill=71 art=theism at=docks sig=39 master=Orm notes=Mine"
    made = game(line)
    wanted = {"name": "Vell", "skill": 71, "art": "theism", "place": "docks", "notes": "Mine"}
    assert made.items() >= {**wanted, "lineage": [39, 5]}.items()
    assert "Spells known" in game("show Vell")["text"]
    assert game("generate caster roll=26")["signature"] == 26
    assert game("generate npc pc runes=4").items() >= {"pc": True, "runes": 4}.items()
    assert game("generate caster art=none")["signature"] is None
    guards = game("generate casters 3 name=Guard")["each"]
    assert [guard["name"] for guard in guards] == ["Guard 1", "Guard 2", "Guard 3"]
    assert "already a caster named Orm" in game.refused("generate caster name=orm")


def test_a_suspect_made_for_a_chase_may_raise_a_tie(game):
    game("trace murder sig=39")
    assert "resolve murder" in game("generate caster roll=39")["text"]


def test_a_school_is_a_master_and_two_generations_who_know_each_other():
    for seed in range(20):
        table = Table(seed, "place keep", "generate school at=keep art=shamanism name=Reed")
        (school,), campaign = table.every(Group), table.campaign
        master, *pupils = members = [campaign.entries[member] for member in school.members]
        assert school.name == "Reed" and master.master is None
        seniors = {pupil.id for pupil in pupils if pupil.master == master.id}
        juniors = [pupil for pupil in pupils if pupil.master in seniors]
        assert seniors and juniors and len(seniors) + len(juniors) == len(pupils)
        assert all(pupil.skill < campaign.entries[pupil.master].skill for pupil in pupils)
        assert {(campaign.name(m.at), m.art) for m in members} == {("keep", "shamanism")}
        assert all(campaign.pair(a.id, b.id).known for a in members for b in members if a != b)


def test_a_second_school_has_a_rival():
    table = Table(1, "generate school", "generate school")
    first, second = table.every(Group)
    assert first.name in second.notes


def test_a_site_is_on_the_partys_map_unless_it_is_put_elsewhere():
    table = Table(1, "add Koli 64 pc", "generate site 20")
    for place in table.every(Place)[1:]:
        found = range_between(table.campaign, 1, place.id)
        assert found.bearing and found.yards > 1760
    assert table("generate site in=here span=5yd").items() >= {"in": "here", "span": "5 yd"}.items()
    table("generate site hex=0304")
    assert table.every(Place)[-1].hex == (3, 4)
    for kind in ("site", "sandbox"):
        table = Table(1, "add Koli 64 pc", f'generate {kind} name=Far lies="40mi north"')
        found = range_between(table.campaign, 1, table.every(Place)[1].id)
        assert (found.length, found.bearing) == ("40 mi", "north")
    assert table("generate site here")["name"] == table("show Koli")["place"]


def test_a_relic_was_made_at_one_source_and_lay_by_another():
    table = Table(1, "source well sig=42 creates=5 away", "source gate sig=7 rate=1/c away")
    for _ in range(20):
        marks = table("generate relic from=well")["marks"]
        assert re.fullmatch(r"42\(5\), 7\(([1-9]|10)\)", marks), marks
    assert table('generate relic marks="3(4)"')["marks"] == "3(4)"
    assert table("generate relic with=well")["with"] == "well"


def test_a_relic_in_a_world_without_sources_has_loose_marks():
    table = Table(1)
    assert table("generate relic")["marks"]
    assert not table.every(Source) and table.every(Item)[0].powers


def test_a_sources_rate_is_in_the_calendars_years():
    table = Table(1, "rule calendar glorantha", "generate source 10")
    year = (5 * 8 + 2) * 7 * 24 * 3600
    assert all(s.creates and s.rate.seconds % year == 0 for s in table.every(Source))
    assert table("generate source sig=7 rank=9").items() >= {"signature": 7, "rank": 9}.items()


@pytest.mark.parametrize("options", ["", "sig=39", "sig=39-5", "sig=?", "roll=100", "by=Rake"])
def test_a_mystery_can_be_solved_however_it_was_asked_for(options):
    for seed in range(10):
        table = Table(seed, "add Koli 50 pc sig=1000", "add Rake 55", "generate school")
        case = table(f"generate mystery {options}")
        assert case["by"] is None and len(case["suspects"]) == 5 and case["needs_level"] <= 4
        assert case["culprit"] == "Rake" or options != "by=Rake"
        if number := re.search(r"\d+", options):
            assert case["signature"] == int(number[0])
        assert case["culprit"] in table.every(Trace)[0].notes
        assert table.who_fits("Koli", case) == [case["culprit"]]
        table(f"resolve {case['mystery']} {quoted(case['culprit'])} same")
        assert table(f"show {case['mystery']}")["by"] == case["culprit"]


def test_the_culprit_may_be_a_local_or_a_stranger():
    def is_local(seed):
        table = Table(seed, "generate school")
        known = {caster.name for caster in table.every(Caster)}
        return table("generate mystery")["culprit"] in known

    assert {is_local(seed) for seed in range(20)} == {True, False}


def test_the_level_that_a_mighty_culprit_needs_is_stated():
    table = Table(1, "add Orm 92", "add Koli 80 pc sig=1000")
    case = table("generate mystery by=Orm")
    assert case["needs_level"] == 8
    assert table.who_fits("Koli", case) == ["Orm"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate", "is missing"),
        ("generate dragon", "is not sandbox, caster"),
        ("generate s", "is not sandbox, caster"),
        ("generate caster 0", "1 to 100"),
        ("generate caster 101", "1 to 100"),
        ("generate sandbox 11", "10 sandboxes"),
        ("generate site skill=5", "does not take 'skill='"),
        ("generate school 1 pc", "does not take 'pc'"),
        ("generate mystery by=Thug", "no signature"),
        ("generate mystery by=Rake", "open tie"),
        ("generate mystery by=Rake sig=3", "not both"),
        ("generate caster roll=101", "d100 cannot roll 101"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(game, line, cause):
    game("add Thug art=none", "add Rake sig=39", "trace old sig=39")
    assert cause in game.refused(line)


def test_more_casters_than_the_roster_holds_are_refused(game, monkeypatch):
    monkeypatch.setattr("tui.limits.CASTERS", 40)
    game("generate caster 30")
    assert "40 casters" in game.refused("generate sandbox")


@pytest.fixture
def case(game):
    """A mystery named `fire`, with its culprit and the innocent who has the same signature."""
    made = game("add Koli 64 pc", "generate mystery name=fire seed=5")
    shown = {name: game(f"show {name}") for name in made["suspects"]}
    number = game("show fire")["lineage"][0]
    culprit = made["culprit"]
    double = next(n for n, its in shown.items() if its["lineage"][0] == number and n != culprit)
    return culprit, double


def test_an_answer_that_could_contradict_a_mystery_needs_anyway(game, case):
    culprit, double = case
    for answer in (f"{culprit} masters", f"{culprit} chance", "masters", f"{double} same"):
        assert f"say that {culprit} did it" in game.refused(f"resolve fire {answer}")
    assert not game(f"resolve fire {double} masters")["same"]
    assert not game(f"resolve fire {culprit} masters anyway")["same"]
    assert "close the case" not in game("show fire")["text"]


def test_a_mystery_is_no_question_though_a_newcomer_with_its_number_is(game, case):
    assert game("due")["questions"] == []
    number = game("show fire")["lineage"][0]
    game(f"add Newt 50 sig={number}")
    asked = {(question["a"], question["b"]) for question in game("due")["questions"]}
    assert ("fire", "Newt") in asked and ("fire", case[0]) not in asked


def test_show_gives_the_line_that_closes_a_mystery(game, case):
    line = game("show fire")["text"].rpartition("sure: ")[2]
    assert line == f"resolve fire {case[0]} same"
    assert game(line)["same"]


def test_show_gives_a_members_part_of_a_groups_notes(game):
    game("add Al 50", "add Alma 50", "group gang Al Alma")
    game('set gang notes="They meet at dusk. Alma owes money. She lies. Al was seen."')
    assert "notes of gang: Alma owes money. She lies.\n" in game("show Alma")["text"]
    assert "notes of gang: Al was seen.\n" in game("show Al")["text"]


def test_the_log_names_all_that_a_line_rolled_up(game, case):
    assert "generate mystery" in game(f"log {case[1]}")["text"]
