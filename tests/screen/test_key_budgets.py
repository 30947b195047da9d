"""Common moves, from the sample with the row selected. Enter counts as a key."""

import pytest

from tests.support.screen import playing


def npcs_have_rolled(game):
    return {observer for observer, _ in game.due()} <= {"Koli", "Sefa"}


def recast(game):
    spell = game("list spells")["rows"][0]
    return (spell["spell"], spell["rank"], spell["seconds_left"]) == ("Sharpen", 3, 900)


MOVES = {
    "next round": ([], ["n"], 1, lambda game: game("next")["round"] == 3),
    "undo": (["n"], ["u"], 1, lambda game: game("next")["round"] == 2),
    "quick save": ([], ["s"], 1, lambda game: "quick-1" in game("list checkpoints")["text"]),
    "roll all NPC checks": ([], ["R"], 1, npcs_have_rolled),
    "end a spell": (["2", "down"], ["x"], 1, lambda game: game.chance("Koli", "Rake") == 54),
    "a player's one roll for the scene": (
        ["3", "down"],
        ["enter", "2", "6", "enter"],
        4,
        lambda game: "Koli" not in {observer for observer, _ in game.due()},
    ),
    "quick load": (["s", "n"], ["l", "ctrl+y"], 2, lambda game: game("next")["round"] == 2),
    "move": ([], [*"mtav", "enter"], 6, lambda game: game("show Koli")["place"] == "tavern"),
    "cast again": (["n"], [*"cS", "tab", "3", "enter"], 8, recast),
    "cast again from Spells": (["n", "2"], [*"c3", "enter"], 8, recast),
    "go on to the next stop": (
        [*":travel party ruin", "enter", "escape"],
        ["J"],
        1,
        lambda game: game("travel")["left"] == 3519,
    ),
    "make camp and send two scouts a mile ahead": (
        [*":travel party ruin 3mi", "enter", *"add Guide 30 pc", "enter", "escape"],
        [
            *"+camp here",
            "enter",
            *":group scouts Ko Se",
            "enter",
            *"travel sc ruin 1mi",
            "enter",
            "escape",
        ],
        60,
        lambda game: (
            (game("odds Guide Koli")["yards"], game("show Guide")["place"]) == (1760, "camp")
        ),
    ),
    "add an NPC": ([], [*"aBrann 55", "enter"], 10, lambda game: game("show Brann")["skill"] == 55),
}


@pytest.mark.parametrize("move", MOVES)
async def test_budget(sample, move):
    selecting, keys, budget, done = MOVES[move]
    async with playing(sample) as gm:
        await gm.press(*selecting)
        gm.keys_pressed = 0
        await gm.press(*keys)
        assert gm.keys_pressed <= budget
        assert gm.text.endswith("? help"), "The keys go back to the pane."
    assert done(sample)
