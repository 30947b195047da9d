"""`odds`, `bands` and `risk`: questions that change nothing."""

from math import sqrt
from random import Random

import pytest

from tui.commands.declare import Game
from tui.commands.execute import execute
from tui.rules.dice import Dice


@pytest.fixture
def approach(game, no_fsync):
    game("place camp", "place ruin span=10yd", "place vault in=ruin")
    game("distance camp ruin 3mi bearing=north", "add Koli 64 pc at=camp", "add Rake 40 at=vault")
    return game


def noticed(game, line):
    before = game.path.read_bytes()
    stops = game(line)["stops"]
    assert game.path.read_bytes() == before
    return [stop["noticed"] for stop in stops]


def test_odds_takes_groups_and_a_supposed_rank(approach):
    approach("add Sefa 48 pc", "cast Sefa Glow 6")
    assert [each["chance"] for each in approach("odds Rake party rank=5")["each"]] == [40, 50]
    assert "+20 a spell of rank 5" in approach("odds Rake Koli rank=5")["text"]
    assert approach.chance("Rake", "Koli") == 20


def test_a_supposed_rank_lifts_a_lock_as_a_casting_would(approach):
    approach("cast Koli Glow 4", "check Rake Koli roll=100")
    locked = approach("odds Rake Koli rank=4")
    assert (locked["chance"], locked["yards"], locked["bearing"]) == (None, 5280, "south")
    assert approach("odds Rake Koli rank=5")["chance"] == 40


def test_the_bands_go_on_until_the_chance_is_gone(approach):
    lines = approach("bands Rake Koli")["text"].splitlines()
    rows = [line.split("%")[0].split() for line in lines[3:-1]]
    assert [(" ".join(row[:-1]), int(row[-1])) for row in rows] == [
        ("up to 30 yd", 50),
        ("up to 1 mi", 40),
        ("over 1 mi", 30),
        ("from 2 mi", 20),
        ("from 4 mi", 10),
        ("from 8 mi", 0),
    ]
    assert [line for line in lines if "now" in line] == [lines[6]]
    assert lines[-1] == "The chance is gone from 8 mi."
    assert approach("bands Rake Koli rank=13")["text"].endswith("gone from 8192 mi.")


@pytest.mark.parametrize(
    ("line", "last"),
    [
        ("rule far 0", "The chance is not gone at any range."),
        ("cast Koli Countermagic 5", "There is no chance at any range."),
        ("cast Koli Countermagic 4", "The chance is gone beyond 30 yd."),
        ("cast Koli Countermagic 3", "The chance is gone beyond 1 mi."),
        ("rule units metric", "The chance is gone from 12.9 km."),
    ],
)
def test_the_bands_say_how_far_the_chance_goes(approach, line, last):
    assert approach(line, "bands Rake Koli")["text"].splitlines()[-1] == last


def test_bands_takes_a_group(approach):
    text = approach("add Sefa 48 pc", "bands Rake party")["text"]
    assert "Rake → Koli, by range" in text
    assert "Rake → Sefa, by range" in text


def test_risk_counts_fumbles_and_those_in_inner_places(approach):
    # The vault's 100 yards end the walk, and the last roll is made inside the ruin.
    approach("set vault span=10yd")
    first = 0.20
    second = first + 0.78 * 0.30
    third = second + 0.78 * 0.68 * 0.40
    fourth = third + 0.78 * 0.68 * 0.58 * 0.50
    wanted = [round(100 * each) for each in (first, second, third, fourth, fourth)]
    assert noticed(approach, "risk Koli ruin") == wanted
    assert "█" in approach("risk Koli ruin")["text"]


def test_risk_counts_a_mask_that_runs_out_and_the_pace_that_beats_it(approach):
    approach("cast Koli Countermagic 5 for=30min")
    assert noticed(approach, "risk Koli ruin")[:3] == [0, 0, 40]
    assert noticed(approach, "risk Koli ruin pace=7mi/h") == [0] * 5


def test_risk_starts_from_the_rolls_that_have_been_made(approach):
    approach("check Rake Koli roll=50")
    assert noticed(approach, "risk Koli ruin")[:2] == [0, 30]
    approach("check Rake Koli roll=100")
    assert noticed(approach, "risk Koli ruin") == [0] * 5
    assert noticed(approach, "risk Koli ruin rank=5")[0] == 40
    approach("unlock Rake Koli", "check Rake Koli roll=1")
    assert noticed(approach, "risk Koli ruin") == [100] * 5


def test_risk_says_when_nobody_is_there_and_needs_a_range(approach):
    assert "Nobody in ruin" in approach("away Rake", "risk Koli ruin")["text"]
    assert "range is unknown" in approach.refused("risk Koli here")


WORLDS = {
    "a spell on a companion": [
        "add Sefa 48 pc", "cast Koli Ward 5 on=Sefa for=50min", "set Rake skill=1",
        "rule dice runequest",
    ],
    "two watchers, a mask and a bystander's ring": [
        "add Mule pc art=none", "item ring with=Mule maker=Koli", "power ring Light 1 permanent",
        "add Orm 30 art=theism at=ruin", "cast Koli Invisibility 2 for=25min", "set Rake skill=20",
    ],
}  # fmt: skip


@pytest.mark.parametrize("world", WORLDS)
def test_risk_agrees_with_many_seeded_runs_of_travel_and_roll(approach, world):
    approach(*WORLDS[world])
    foretold, runs, random = noticed(approach, "risk party ruin"), 400, Random(1)

    def play(campaign, line):
        return execute(Game(campaign, Dice(lambda sides: random.randint(1, sides))), line)

    caught = [0] * len(foretold)
    for _ in range(runs):
        campaign = approach.campaign
        for stop in range(len(foretold)):
            played = play(
                play(campaign, "travel party ruin").campaign if stop else campaign, "roll"
            )
            campaign = played.campaign
            if any(c["result"] not in ("failure", "fumble") for c in played.reply.facts["checks"]):
                caught[stop] += 1
                break
    assert 20 < foretold[-1] < 90
    for stop, percent in enumerate(foretold):
        share = sum(caught[: stop + 1]) / runs
        assert abs(share - percent / 100) <= 0.005 + 3 * sqrt(share * (1 - share) / runs)


def test_risk_leaves_out_a_member_who_is_there_already_and_is_leaving(game):
    game("place town here span=1mi", "place inn in=town span=20yd", "place tower 6mi north")
    game("add X 80 at=town", "add Z 80 at=inn", "group two X Z", "travel Z tower meanwhile")
    assert game("risk two inn")["stops"] == game("risk X inn")["stops"]
