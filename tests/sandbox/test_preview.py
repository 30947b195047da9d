"""Generating on the screen, by keys."""

import re

from tests.support.screen import playing
from tui.rules.campaign import new_campaign
from tui.rules.records import Caster, Place
from tui.rules.world import every


def shown_seed(gm):
    return re.search(r"seed=(\d+)", gm.flowing)[1]


async def test_a_newcomer_reaches_the_partys_first_roll_in_under_sixty_keys(game):
    async with playing(game) as gm:
        assert "generate sandbox" in gm.text
        await gm.press(*":generate sandbox", "enter")
        assert "keep" in gm.text and "roll again" in gm.text
        await gm.press("enter")
        assert "add NAME SKILL pc" in gm.flowing
        await gm.press(*"add Koli 64 pc", "enter", "escape")
        await gm.press("3", "r")
        assert gm.keys_pressed < 60
    last = game.campaign.log[max(game.campaign.log)]
    assert last.line == "check Koli due" and last.dice


async def test_what_is_kept_is_just_what_was_shown_after_rolling_again(game):
    async with playing(game, size=(120, 300)) as gm:
        await gm.press(*"Fsandbox", "enter")
        first = shown_seed(gm)
        await gm.press("r")
        shown = gm.flowing
        assert shown_seed(gm) != first and game.campaign == new_campaign()
        await gm.press("enter")
        assert "nothing has changed" not in gm.text and gm.text.endswith("? help")
        for entry in (*every(game.campaign, Caster), *every(game.campaign, Place)):
            assert entry.name in shown and entry.notes in shown
        await gm.press("u")
    assert game.campaign == new_campaign()


async def test_a_typed_seed_is_shown_first_and_can_be_rolled_again_or_dropped(game):
    async with playing(game) as gm:
        await gm.press(*'Fcaster seed=7 notes="a  b"', "enter")
        assert shown_seed(gm) == "7"
        await gm.press("r")
        assert shown_seed(gm) != "7"
        await gm.press("escape")
        assert "Nothing was generated" in gm.text and game.campaign == new_campaign()
        await gm.press(*'Fcaster notes="a  b"', "enter", "r", "enter")
    assert [caster.notes for caster in every(game.campaign, Caster)] == ["a  b"]


async def test_the_preview_follows_a_change_from_outside(game):
    game("table names Ada")
    async with playing(game) as gm:
        await gm.press(*"Fcaster", "enter")
        assert "Ada" in gm.text
        game.reopened()("table names Bors")
        await gm.until(lambda text: "Bors: " in text)
        await gm.press("enter")
    assert [caster.name for caster in every(game.campaign, Caster)] == ["Bors"]
