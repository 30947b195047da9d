"""Putting an old line right from the log."""

from tests.support.screen import playing


async def test_an_old_distance_is_offered_again_to_be_changed(game):
    game("add Ash 50 pc", "place tower", "distance here tower 7mi", "next 3", "add Bree 50")
    async with playing(game) as gm:
        await gm.press("L", *"/7mi", "enter", "e", *["backspace"] * 3, *"2mi", "enter")
        assert "here to tower: 2 mi" in gm.flowing
    assert game("distance Bree tower")["yards"] == 2 * 1760


async def test_a_line_that_made_an_entry_is_offered_as_a_change_to_it(game):
    game('add "Old Ash" 50 pc sig=roll', "next 3")
    signature = game('show "Old Ash"')["signature"]
    async with playing(game) as gm:
        await gm.press("L", *"/sig", "enter", "e", *"skill=70", "enter")
    changed = game('show "Old Ash"')
    assert (changed["skill"], changed["signature"]) == (70, signature)
