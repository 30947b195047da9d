"""A line as it is spoken does what the line as it is written does."""

import pytest

from tests.support.game import Game
from tui.commands.complete import suggest
from tui.copying import replace

pytestmark = pytest.mark.usefixtures("no_fsync")
WORLD = (
    "add Pike 70 pc", "add Ann 60 pc", "add Yso 55 pc", "add Rake 50", "add Guard 40 count=2",
    "place Weir 12mi north", "place tower 2mi east", "item bell marks=7(5)",
    'place "old mill" 1mi south', "add Tom 50", "add Theo 50", "add Andrew 50",
    "group two Pike Ann",
)  # fmt: skip


@pytest.fixture
def world(game):
    game(*WORLD)
    return game


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("move party to Weir", "move party Weir"),
        ("move party to the tower", "move party tower"),
        ("travel Pike to Weir for 2 miles", "travel Pike Weir 2mi"),
        ("travel Weir", "travel party Weir"),
        ("travel to tower 1mi", "travel party tower 1mi"),
        ("travel Pike, Ann and Yso to Weir", "travel party Weir"),
        ("give the bell to Ann", "give bell Ann"),
        ("add Orm 60 at Weir", "add Orm 60 at=Weir"),
        ("add Orm 60 Weir", "add Orm 60 at=Weir"),
        ("cast Rake Curse 4 on Pike for 1h", "cast Rake Curse 4 on=Pike for=1h"),
        ("cast Rake Curse 4 Pike", "cast Rake Curse 4 on=Pike"),
        ("check Pike Rake roll 12", "check Pike Rake roll=12"),
        ("read bell Ann", "read bell by=Ann"),
        ("know Pike Rake and Ann", "know Pike Rake Ann"),
        ("know Pike and Ann Rake", "know two Rake"),
        ("group scouts Pike and Ann", "group scouts Pike Ann"),
        ("move Guard 1 and Guard 2 to the tower", "move Guard* tower"),
        ("move Pike Ann old mill", 'move two "old mill"'),
        ("move Pike and Ann to Rake", "move two Rake"),
        ("away Pike Ann", "away two"),
        ("travel Pike and Ann to the old mill", 'travel two "old mill"'),
        ("cast Rake Curse 3 on the party for the scene", "cast Rake Curse 3 on=party for=scene"),
        ("cast Rake Curse 3 on Pike and Ann", "cast Rake Curse 3 on=two"),
        ("place ford 6mi east of Weir", "place ford 6mi east from=Weir"),
        ("wait for an hour", "wait 1h"),
        ("wait half a day", "wait 12h"),
    ],
)
def test_it_does_the_same(world, tmp_path, spoken, written):
    other = Game(tmp_path / "other.json")
    other(*WORLD, written)
    world(spoken)
    assert replace(world.campaign, log={}) == replace(other.campaign, log={})


@pytest.mark.parametrize(
    "line",
    [
        "add The Baron 50",
        "add Old Weir",
        "item ring Pike",
        "add Orm 60 Pike",
        "move Pike Ann Rake",
        "search the tower",
        "away Pike to Ann",
        "move Pike and Ann",
        "give bell and Ann",
    ],
)
def test_nothing_is_guessed(world, line):
    assert world.refused(line)


def test_a_bare_number_is_pointed_to_roll(world):
    assert world.refused("check Pike due 12").endswith("roll=12")


def test_several_move_at_once(world):
    world("move Pike and Rake to Weir")
    at_the_weir = [row["name"] for row in world("list")["rows"] if row["place"] == "Weir"]
    assert at_the_weir == ["Pike", "Rake"]


@pytest.mark.parametrize("who", ["Pike Yso", "Guard"])
def test_several_who_travel_become_one_group(world, who):
    assert world(f"risk {who} Weir")["stops"]
    assert len(world("list groups")["rows"]) == 1
    assert "the group band" in world(f"travel {who} Weir 1mi")["text"]
    assert world(f"travel {who} Weir 1mi")["left"] == 10 * 1760
    assert world("travel band Weir 1mi")["left"] == 9 * 1760
    assert len(world("list groups")["rows"]) == 2


@pytest.mark.parametrize(
    "typed", ["move party to We", "move Pike to the We", "add Orm 60 at the We"]
)
def test_names_complete_after_such_words(world, typed):
    assert list(suggest(world.campaign, typed).words) == ["Weir"]


def test_two_who_are_named_together_go_on_and_halt_together(world):
    world("travel Pike and Yso to Weir 1mi")
    assert world("travel Pike and Yso 1mi")["left"] == 10 * 1760
    world("travel Pike Weir meanwhile", "travel Yso Weir meanwhile", "travel Pike and Yso halt")
    assert "Meanwhile" not in world("wait 1h")["text"]


def test_amend_needs_only_the_face(world):
    world("check Pike Rake roll=3")
    assert world("amend 93")["roll"] == 93


def test_a_move_by_a_length_is_pointed_to_distance(world):
    assert "`distance A B 50yd`" in world.refused("move Pike 50yd north")


def test_any_number_of_fillers_is_passed_over(world):
    world(f"move Pike {'to ' * 1500}Weir")
    assert world("list")["rows"][0]["place"] == "Weir"


def test_a_whole_name_is_one_even_if_its_first_word_is_another(game):
    game("add Tam 60 pc", "add Will 50", 'add "Will Scarlet" 50', "know Tam Will Scarlet")
    assert game.chance("Tam", '"Will Scarlet"') == game.chance("Tam", "Will") + 10


def test_a_numbered_name_is_not_taken_for_a_skill(game):
    game("add Guard 40", 'add "Guard 2" 41', "set Guard 2 runes=1")
    assert [(row["skill"], row["runes"]) for row in game("list")["rows"]] == [(40, 0), (41, 1)]


def test_words_that_are_one_name_or_two_are_refused_only_where_both_fit(game):
    game("add Tam 60 pc", "add Guard 40", "add Captain 40", 'add "Guard Captain" 40')
    assert "may be one name or two" in game.refused("know Tam Guard Captain")
    game('know Tam "Guard" Captain', "remove Guard Captain")
    assert [row["name"] for row in game("list")["rows"]] == ["Tam", "Guard", "Captain"]


@pytest.mark.parametrize(
    "line", ["set Tam notes=owes 50", "set Tam notes=is away", "add Spy called=Agent 7"]
)
def test_more_of_an_unquoted_text_is_not_taken_for_a_skill_or_a_flag(game, line):
    game("add Tam 60 pc")
    assert "in quotes" in game.refused(line)


def test_a_flag_may_follow_a_name_or_a_quoted_note(game):
    game("add Tam 60 called=Fox pc", 'set Tam notes="spy" 50')
    assert [(row["pc"], row["skill"]) for row in game("list")["rows"]] == [(True, 50)]


def test_the_next_number_of_some_copies_is_not_taken_for_a_skill(game):
    game("add Guard 40 count=2")
    assert '"Guard 3"' in game.refused("add Guard 3")
    game("add Guard 3 count=2", "add Guard 55")
    assert [row["skill"] for row in game("list")["rows"]] == [40, 40, 3, 3, 55]


def test_one_who_is_searched_for_does_not_search(world):
    assert "the one who does it first" in world.refused("search for Rake")


@pytest.mark.parametrize("line", ["cast Pike Heal 2 on Nobody", "add Crow 50 at Nobody"])
def test_a_slip_after_a_spoken_option_is_blamed_on_the_slip(world, line):
    assert "named 'Nobody'" in world.refused(line)


@pytest.mark.parametrize("line", ["cast Thug 2 Bolt 3", "check Bram Thug 2", "away Thug 2"])
def test_a_removed_copy_is_said_to_be_gone(game, line):
    game("add Bram 80 pc", "add Thug 40 count=3", "remove Thug 2")
    assert game.refused(line) == "There is no Thug 2."


@pytest.mark.parametrize(("typed", "rounds"), [("3 rounds", 3), ("3r", 3), ("round", 1)])
def test_next_may_name_its_rounds(game, typed, rounds):
    assert game(f"next {typed}")["clock"] == 5 * rounds
