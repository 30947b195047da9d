"""No sequence of keys or pastes breaks the screen, or parts it from the save."""

from contextlib import suppress
from random import Random

import pytest

from tests.support.random_lines import random_line
from tests.support.screen import playing
from tui.errors import Refusal
from tui.ui.keys import CONFIRM, screen_key_help, verb_keys

KEYS = {key for names, _ in screen_key_help() for key in names} - {"Esc", "Tab", "Space"}
KEYS |= {key.key for key in verb_keys()} | {" ", CONFIRM, "alt+backspace", "alt+d"}
KEYS = sorted(KEYS - {"q", "ctrl+c", "b", "ctrl+l", "C"}) + ["enter", "escape", "down", "tab"] * 6


@pytest.mark.parametrize("seed", range(4))
async def test_random_keys(sample, no_fsync, seed):
    random = Random(seed)
    async with playing(sample, random.choice([(50, 16), (80, 24), (200, 60)])) as gm:
        for _ in range(30):
            await gm.press(*random.choices(KEYS, k=15))
            line = random_line(random, sample.campaign, ["Ash", "orb"], ("open", "export"))
            if random.random() < 0.5:
                await gm.paste(f"{line}\n")
            else:  # As if another process had run it, under whatever is open.
                with suppress(Refusal):
                    sample.reopened()(line)
            await gm.press("u", "escape")
        await gm.until(lambda _: gm.app.main.campaign == sample.reopened().campaign)
