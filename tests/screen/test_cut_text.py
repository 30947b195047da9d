"""What does not fit is marked, and can be read in full."""

import pytest

from tests.support.screen import playing


async def test_o_shows_a_refusal_that_has_left_the_screen(sample):
    async with playing(sample) as gm:
        await gm.press(":", *"set Koli", "enter", "o", "escape", "down")
        assert "Say what to change" not in gm.text
        await gm.press("o")
        assert "Say what to change in Koli" in gm.flowing and "[roll=N]" in gm.flowing


@pytest.mark.parametrize("first_word", ["a", "ab", "abc", "abcd"])
async def test_a_cut_is_marked_wherever_the_last_word_ends(game, first_word):
    async with playing(game) as gm:
        await gm.run(f"say {first_word} {'far ' * 80}end")
        assert gm.text.split("\n")[-2].endswith("… o more")
        await gm.press("o")
        assert "far end" in gm.flowing


async def test_cut_cells_keep_their_point(game):
    game("add Pell 102 pc", "add Acolyte 42 count=2", "place Blackspire 1mi north")
    game("move Acolyte1 Blackspire", 'cast Acolyte1 "Grave Chill of Old" 3', "wait 33d 4h 25min")
    async with playing(game) as gm:
        assert "━ 102%" in gm.text and "━102%" not in gm.text
        assert "… 3 " in gm.pane("Spells")[0]
        await gm.press("4", "end")
        assert "1@Bla…" in gm.selected("Ledger")
        await gm.press("L")
        assert "day 34 04:25 wait" in gm.text


@pytest.mark.parametrize(("word", "line"), [("camp", ":place Camp here"), ("relic", ":item")])
async def test_the_palette_knows_everyday_words(sample, word, line):
    async with playing(sample) as gm:
        await gm.press("f", *word, "enter")
        assert gm.line == line
