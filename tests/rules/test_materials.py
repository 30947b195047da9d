from random import Random

import pytest

from tests.support.game import Game
from tui.rules.campaign import difference


@pytest.fixture
def cave(game):
    game("place cavern", "place nook in=cavern", "source portal sig=7 rate=1/century at=cavern")
    return game


def marks(game, item="idol"):
    return game(f"show {item}")["marks"]


@pytest.mark.parametrize("seed", range(10))
def test_one_long_wait_equals_the_same_time_in_pieces(tmp_path, no_fsync, seed):
    random = Random(seed)
    rate, period, thousandths = (
        random.randint(1, 9),
        random.randint(2, 5000),
        random.randint(1, 3000),
    )
    pieces = [random.randint(1, 20_000) for _ in range(20)]
    strength = sum(pieces) * thousandths // (1000 * period) * rate
    for name, waits in (("whole", [sum(pieces)]), ("pieces", pieces)):
        game = Game(tmp_path / f"{name}.json")
        game(f"source portal sig=7 rate={rate}/{period}s", "item idol")
        game(f"near idol portal times={thousandths / 1000}")
        for seconds in waits:
            game(f"wait {seconds}s", "away idol", "wait 1y", "move idol here")
        assert marks(game) == (f"7({strength})" if strength else "")


def test_waiting_rewrites_no_item(cave):
    cave(*(f"item idol{n} at=nook" for n in range(20)))
    before = cave.campaign
    cave("wait 100c")
    assert difference(before, cave.campaign).keys() == {"state", "log"}
    assert marks(cave, "idol7") == "7(100)"


def test_exposure_follows_the_bearer_and_stops_while_either_is_away(cave):
    cave("add Koli 64", "item idol with=Koli", "wait 1c", "move Koli nook", "wait 150y")
    cave("away Koli", "wait 5c", "move Koli cavern", "away portal", "wait 5c")
    assert marks(cave) == "7(1)"
    cave("move portal cavern", "wait 50y")
    assert marks(cave) == "7(2)"


def test_origin_comes_first_and_a_removed_source_leaves_its_mark(cave):
    cave("source spring sig=42 creates=5", "item idol at=cavern", "wait 2c", "set idol from=spring")
    cave("remove portal", "wait 9c")
    assert marks(cave) == "42(5), 7(2)"


@pytest.mark.parametrize(
    ("reading", "senses"), [("majority", []), ("strict", []), ("strongest", [1, 2])]
)
def test_a_first_level_reader_and_a_tie(game, reading, senses):
    game('item idol marks="1(4), 2(4), 3(1)"', f"rule reading {reading}")
    assert game("read idol level=1")["senses"] == senses
    assert game("read idol level=8")["senses"] == [1, 2]
    assert game("read idol level=9")["senses"] == [1, 2, 3]


def test_marks_of_one_signature_are_read_as_one(cave):
    cave('item idol marks="7(3), 9(4)" at=cavern', "wait 2c")
    assert (marks(cave), cave("read idol level=1")["senses"]) == ("7(5), 9(4)", [7])


def test_a_weight_given_early_does_not_change_the_order_of_contact(cave):
    cave("source well sig=1 rate=1/c", "item idol away", "near idol portal times=2")
    cave("move idol here", "wait 1c", "move idol cavern", "wait 1c")
    assert marks(cave) == "1(1), 7(2)"


def test_a_proportionate_history(game):
    game("size d60", "item idol proportionate roll=21,39,60,5,4")
    assert marks(game) == "39(20), 5(2)"


def test_attaching_a_source_says_how_long_and_links_the_mark(cave):
    cave("item idol marks=42(5), 7(10)")
    assert "10 centuries" in cave("attach idol 7 portal")["text"]
    cave("set portal rate=3/century")
    assert marks(cave) == "42(5), 7(30)"


def test_reading_a_whole_lists_each_part(game):
    game(
        'item sword marks="1(1)"',
        'item hilt part-of=sword marks="2(9), 3(1)"',
        "item flea with=sword",
    )
    answer = game("read sword level=2")
    assert (answer["senses"], answer["parts"]) == ([1], [{"name": "hilt", "senses": [2]}])


def test_the_history_bar_shows_shares_and_levels(sample):
    picture = sample("history artifact")["text"]
    assert "█" * 20 + "▒" * 40 in picture
    assert "42(5) 33% from level 3" in picture
    assert "7(10) 67% from level 1" in picture


@pytest.mark.parametrize("option", ["with", "part-of"])
def test_none_takes_an_item_off_its_bearer_and_leaves_it_there(game, option):
    game("place inn", "place yard", "item sword at=inn", f"item gem {option}=sword")
    game(f"set gem {option}=none", "move sword yard", "add Koli 50 pc at=inn")
    assert game("search Koli")["items"] == ["gem"]


def test_an_item_that_is_put_down_is_as_far_off_as_its_bearer_was(game):
    game("add Ann 70 pc", "add Rake 70", "item crown with=Rake", "power crown Glow 3 on")
    game("distance Ann Rake 5mi bearing=east", "set crown with=none", "away Rake")
    assert game.chance("Ann", "crown") == 70 - 30  # Beyond 1, 2 and 4 miles.
