"""Whole sandboxes, in empty campaigns and in ones that have a world."""

import re
from itertools import combinations

import pytest

from tests.sandbox.playing import Table
from tui.copying import replace
from tui.rules.campaign import new_campaign
from tui.rules.detection.ranges import range_between, terrain
from tui.rules.ledger.materials import history
from tui.rules.ledger.ties import caster_twins, tied_with
from tui.rules.records import Caster, Group, Item, Place, Source, Trace
from tui.rules.world import chain, every
from tui.store import integrity
from tui.text import quoted

WORLDS = {
    "a party": ["add Koli 64 pc"],
    "no map": ["place city", "place tower", "distance city tower 7mi", "add Koli 64 pc at=city"],
    "surveyed": [
        "place city",
        "place tower",
        "distance city tower 7mi bearing=north",
        "add Koli 64 pc at=tower",
    ],
    "hexes": ["place city hex=0304", "place tower hex=0505", "add Koli 64 pc at=city"],
    "another map": ["place far x=0mi y=0mi", "place city", "add Koli 64 pc at=city"],
    "a region": [
        "region north offset=500 die=d20",
        "place city x=3mi y=1mi region=north",
        "add Koli 64 pc at=city",
    ],
    "d2": ["size d2", "add Koli 64 pc", "trace old sig=1"],
    "d6": ["size d6", "add Koli 64 pc"],
    "d1000000": ["size d1000000", "add Koli 64 pc"],
    "metric": ["rule units metric", "rule calendar glorantha", "add Koli 64 pc"],
    "a novice": ["add Koli 15 pc"],
    "strict gaps": ["rule gap-master=0 gap-signature=0", "add Koli 45 pc"],
    "a sandbox": ["generate sandbox", "add Koli 64 pc"],
}


def new_ones(table, before, kind):
    return [entry for entry in table.every(kind) if entry.id not in before.entries]


def open_ties(table):
    assert not caster_twins(table.campaign)
    traces = table.every(Trace)
    return [(t.name, other.name) for t in traces for other in tied_with(table.campaign, t)]


def check_whole(table, before, case):
    campaign = table.campaign
    integrity.check(campaign)
    places, casters = new_ones(table, before, Place), new_ones(table, before, Caster)
    sources, relics = new_ones(table, before, Source), new_ones(table, before, Item)
    assert len(places) >= 8 and len(casters) >= 15 and len(sources) >= 3 and len(relics) >= 3
    (city,) = [place for place in places if place.busy]
    assert sum(place.parent == city.id for place in places) >= 3
    positions = [terrain(campaign).located(chain(campaign, place.id)) for place in places]
    assert len({position.map for position in positions}) == 1
    assert len({position.point for position in positions}) >= 8
    assert not any(caster.pc for caster in casters)
    *schools, _suspects = new_ones(table, before, Group)
    for school in schools:
        assert any(rival.name in school.notes for rival in schools if rival is not school)
    for entry in (*places, *casters, *sources, *relics):
        assert entry.notes and "{" not in entry.notes
    for relic in relics:
        assert len(history(campaign, relic)) >= 1
        assert {mark.of for mark in relic.marks} <= {source.id for source in sources}
    assert [tie for tie in open_ties(table) if tie[0] == case["mystery"]] == [
        (case["mystery"], case["culprit"])
    ]
    return places


@pytest.mark.parametrize("first", range(1, 201, 50))
def test_two_hundred_sandboxes_are_whole_and_their_mysteries_can_be_solved(first):
    for seed in range(first, first + 50):
        table = Table(seed)
        case = table("generate sandbox")
        check_whole(table, new_campaign(), case)
        names = [entry.name for entry in table.campaign.entries.values()]
        assert len({name[:3].lower() for name in names}) == len(names)
        assert len(open_ties(table)) == 1
        table("add Hero 40 pc sig=1000")
        for one, other in combinations([*table.every(Place)], 2):
            assert range_between(table.campaign, one.id, other.id)
        assert any(due["observer"] == "Hero" for due in table("due")["due"])
        assert table.who_fits("Hero", case) == [case["culprit"]]


@pytest.mark.parametrize("world", WORLDS)
def test_a_sandbox_fits_the_world_that_is_there(world):
    for seed in range(6):
        table = Table(seed, *WORLDS[world])
        before, ties = table.campaign, open_ties(table)
        case = table("generate sandbox")
        places = check_whole(table, before, case)
        assert {*open_ties(table)} == {*ties, (case["mystery"], case["culprit"])}
        (koli,) = [caster for caster in table.every(Caster) if caster.pc]
        assert all(range_between(table.campaign, koli.id, place.id) for place in places)
        if len(old_places := every(before, Place)) > 1:
            assert table.every(Place)[: len(old_places)] == old_places
        for old in every(before, Caster):
            # A newcomer with the same signature has masters rolled for both, as after `add`.
            now = table.campaign.entries[old.id]
            assert replace(now, lineage=now.lineage[: len(old.lineage)]) == old
        assert table.who_fits("Koli", case) == [case["culprit"]]


def test_signatures_are_rolled_on_the_regions_die():
    table = Table(1, "region north offset=500 die=d20", "generate sandbox region=north")
    signed = [*table.every(Caster), *table.every(Source), *table.every(Trace)]
    assert all(501 <= entry.lineage[0] <= 520 for entry in signed)


def test_places_are_written_in_the_campaigns_own_measures():
    table = Table(1, "rule units metric", "generate sandbox")
    assert not re.search(r"\d (mi|yd)\b", table.reply.in_full)
    assert all(place.span.endswith("m") for place in table.every(Place))

    table = Table(1, "place keep hex=0505", "generate site 30")
    hexes = [place.hex for place in table.every(Place)[1:]]
    assert len(set(hexes)) == 31 and None not in hexes


def test_a_new_party_starts_at_the_inn_with_someone_to_sense():
    table = Table(3)
    table("generate sandbox")
    inn = table("add Koli 64 pc")["place"]
    assert f"start at {inn}:" in table.campaign.log[1].text
    assert sum(table.campaign.name(caster.at) == inn for caster in table.every(Caster)) >= 2


def test_several_regions_keep_apart():
    table = Table(1)
    cases = table("generate sandbox 3")["each"]
    cities = [place for place in table.every(Place) if place.busy]
    assert [case["name"] for case in cases] == [city.name for city in cities]
    for one, other in combinations(cities, 2):
        assert range_between(table.campaign, one.id, other.id).yards > 15 * 1760
    assert len(open_ties(table)) == 3


def test_it_is_one_small_undo_step_that_tells_the_players_nothing(game):
    game("rule reveals auto", "add Koli 64 pc")
    before = game.campaign
    answer = game("generate sandbox")
    logged = game.campaign.log[max(game.campaign.log)]
    assert len(logged.text) < 800  # It has the names, and none of the notes.
    assert logged.text.count(answer["culprit"]) == 1
    assert len(logged.dice) <= 1
    assert (answer["aloud"], game.campaign.reveals) == ("", before.reveals)
    assert game.reopened().campaign == game.campaign
    game("undo")
    assert game.campaign == before


def test_the_players_hear_no_name_from_the_investigation(game):
    case = game("generate sandbox")
    game("add Koli 64 pc sig=1000")
    for name in (case["mystery"], *case["suspects"]):
        game(f"identify Koli {quoted(name)}")
    game("reveal", "export players recap.md")
    recap = (game.path.parent.parent / "recap.md").read_text("utf-8")
    assert "Koli" in recap
    assert not any(name in recap for name in case["suspects"])


def test_a_seed_repeats_it():
    one, again, other = (Table(seed, "size d6", "generate sandbox") for seed in (5, 5, 6))
    assert one.campaign == again.campaign != other.campaign
    typed = Table(99, "size d6", f"generate sandbox seed={one.reply.facts['seed']}")
    assert typed.campaign.entries == one.campaign.entries
