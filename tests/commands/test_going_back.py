import pytest

from tui.players.reading import read_published
from tui.rules.campaign import new_campaign


def test_undo_is_two_hundred_deep_across_a_restart(game, no_fsync):
    game(*(f"add C{n} 50" for n in range(200)))
    game = game.reopened()
    assert game("undo")["text"] == "Undid: add C199 50"
    game(*["undo"] * 199)
    assert game.campaign == new_campaign()


def test_asking_is_no_step_and_a_change_ends_redo(game):
    game(
        "add Ash 50", "add Bree 50", "odds Ash Bree", "due", "save", "rule dice", "set Ash skill=50"
    )
    assert "add Bree" in game("undo")["text"]
    game("next")
    assert "nothing to redo" in game.refused("redo")


def test_amend_takes_back_the_effects_of_the_wrong_roll(sample):
    sample("check Koli Rake roll=99")
    assert sample("amend roll=29")["margin"] == 5
    assert sample.reopened()("amend roll=26")["margin"] == 8
    assert sample.chance("Koli", "Rake") == 34
    assert len(sample("list reveals")["rows"]) == 1
    assert "fumble" not in sample("log")["text"]
    sample("undo", "undo")
    assert sample.chance("Koli", "Rake") is None


def test_amend_keeps_the_later_dice(sample):
    rolls = [check["roll"] for check in sample("roll roll=50,51,52,53,54,55,56,57,58,59")["checks"]]
    assert [check["roll"] for check in sample("amend roll=7")["checks"]] == [7, *rolls[1:]]
    assert "cannot roll 101" in sample.refused("amend roll=101")
    sample("next")
    assert "no dice" in sample.refused("amend roll=7")


def test_a_wrong_load_can_be_taken_back_two_ways(game):
    game("add Ash 50", "scene The ford", "wait 2h", "save Before the Ruin", "add Bree 50")
    latest = game.campaign
    game("load before the ruin")
    assert "Bree" not in game("list")["text"]
    game("undo")
    assert game.campaign == latest
    game("redo", "load before-load-1")
    assert game.campaign == latest
    row = next(row for row in game("list checkpoints")["rows"] if row["name"] == "Before the Ruin")
    assert (row["game_time"], row["scene"]) == ("day 1 02:00", "The ford")
    assert "no checkpoint" in game.refused("load before")


def test_five_quick_saves_are_kept_and_named_ones_are_never_lost(game):
    game("add Ash 50", "save mine")
    for skill in range(8):
        game(f"set Ash skill={skill}", "save")
    game("save mine", "set Ash skill=99", "load")
    assert game("show Ash")["skill"] == 7
    names = {row["name"] for row in game("list checkpoints")["rows"]}
    assert {name for name in names if "quick" in name} == {f"quick-{n}" for n in range(4, 9)}
    assert game("load replaced-1", "show Ash")["skill"] == 50


def test_opening_makes_a_checkpoint_and_the_oldest_are_pruned(game):
    for _ in range(13):
        game("next", "open game")
    names = {row["name"] for row in game("list checkpoints")["rows"]}
    assert names == {f"opened-{n}" for n in range(4, 14)}


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "..", "a/b", ".hidden", '""'])
@pytest.mark.parametrize("line", ["save {}x/", "load {}x/", "open {} new"])
def test_a_name_cannot_reach_outside_the_saves_folder(game, tmp_path, line, name):
    assert "cannot name" in game.refused(line.format(name))
    assert [path.name for path in tmp_path.iterdir()] == ["saves"]


def test_open_switches_and_starts_only_when_told(game):
    assert "Did you mean game" in game.refused("open gaem")
    game("add Ash 50", "open other new", "add Bree 50", "open GAME")
    assert [row["name"] for row in game("list")["rows"]] == ["Ash"]


def test_undo_and_redo_take_a_number(game):
    game("add Ash 50")
    start = game.campaign
    game("add Bree 50", "next", "note Rain")
    end = game.campaign
    assert game("undo 3")["text"] == "Undid: 3 steps, as far as add Bree 50"
    assert game.reopened().campaign == start
    assert "only 1 step" in game.refused("undo 2")
    assert "only 3 steps" in game.refused("redo 4")
    game("redo 3")
    assert game.reopened().campaign == end


def test_the_steps_back_to_a_log_line_count_amendments_and_loads(sample):
    oldest = min(sample.campaign.log)
    sample("note One")
    one = max(sample.campaign.log)
    assert sample.session.steps_back_to(one) == 0
    sample("check Koli Rake roll=99", "amend roll=20", "save", "next", "load", "note Two")
    assert sample.session.steps_back_to(one + 1) == 1
    assert sample.session.steps_back_to(one) == 5
    assert sample.session.steps_back_to(oldest) is None
    assert sample.session.steps_back_to(one + 99) is None
    sample("undo 5")
    assert list(sample.campaign.log.values())[-1].line == "note One"


@pytest.mark.parametrize(
    "line",
    ["undo", "undo 2", "redo", "load told", "amend roll=4", "add Newt", "roll all", "save", "due"],
)
def test_a_line_does_what_was_foreseen(sample, saves, line):
    def files():
        return {path: path.read_bytes() for path in saves.rglob("*") if path.is_file()}

    sample("say Hello.", "save told", "drop 1", "check Koli Rake", "next", "undo")
    before, campaign = files(), sample.campaign
    foreseen = sample.session.foresee(line)
    assert (files(), sample.campaign) == (before, campaign)
    sample(line)
    assert sample.campaign == foreseen.after


def test_a_key_keeps_the_redo_steps_that_it_discards(game):
    game("add Ash 50", "add Bree 50", "note Rain")
    latest = game.campaign
    game("undo 2")
    game.session.run("next", by_key=True)
    game.session.run("next", by_key=True)
    assert [row["name"] for row in game("list checkpoints")["rows"]] == ["undone-1"]
    game("load undone")
    assert game.campaign == latest


def test_a_typed_line_keeps_several_redo_steps_and_says_so(game):
    game("add Ash 50", "add Bree 50", "note Rain", "note Hail")
    assert "load undone" not in game("undo", "note Snow")["text"]
    assert game("list checkpoints")["rows"] == []
    latest = game.campaign
    assert "The 2 steps that you undid are past redoing" in game("undo 2", "next")["text"]
    game("load undone")
    assert game.campaign == latest


def test_load_never_publishes(game):
    def shown():
        return [told.text for told in read_published(game.path).lines]

    game("say Kept.", "say Withdrawn.", "say Slipped out.", "save all")
    game("drop 2", "reword 3 Nothing much.")
    assert "2 reveals" in game("load all")["text"]
    assert shown() == ["Kept."]
    assert game("reveal")["revealed"] == ["Withdrawn.", "Slipped out."]
    game("undo 2")
    assert shown() == ["Kept.", "Nothing much."]


def test_a_roll_that_is_too_old_to_amend_is_pointed_to_drop(game):
    game("add Pike 70 pc", "add Rake 50", "check Pike Rake roll=3", "cast Pike Light 1")
    assert "`drop`" in game.refused("amend roll=93")
