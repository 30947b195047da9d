"""Themes and the stylesheet."""

import pytest

from tests.support.screen import playing, showing
from tui import bundled
from tui.players.screen import Watch
from tui.ui.app import Spellspoor

STROKES = set(" ─│╭╮╰╯▐▌├└┬┌")


def luminance(colour):
    """As WCAG 2 defines it."""
    levels = (part / 255 for part in colour.get_truecolor())
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def assert_legible(screen):
    for text, style, _ in (segment for strip in screen.strips for segment in strip if segment.text):
        assert style.bgcolor.triplet, f"{text!r} has no painted background."
        if set(text) - STROKES:
            darker, lighter = sorted(map(luminance, (style.color, style.bgcolor)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (text, style)


def background(screen):
    return luminance(next(iter(screen.strips[5])).style.bgcolor)


@pytest.mark.parametrize("theme", ["dark", "light"])
async def test_all_text_has_a_contrast_of_4_5(sample, theme):
    sample("check Koli Rake roll=26", "check Sefa Rake roll=00", "say Hello", "track Koli Orm")
    async with playing(sample, (160, 45)) as gm:
        await gm.press("f", *f"{theme} theme", "enter")
        assert (background(gm) > 0.5) == (theme == "light")
        for keys in ("down", "3", "M", "e", "L", "?", "f", "p", "W", "T", ":cast Koli Glow 9"):
            await gm.press(*([keys] if keys == "down" else keys))
            assert_legible(gm)
            await gm.press("escape")
        for line in ("identify Koli murder", "nonsense"):
            await gm.press(":", *line, "enter")
            assert_legible(gm)
    async with showing(Watch(sample.path)) as players:
        await players.press(*"V" * (theme == "light"))
        assert_legible(players)


async def test_the_theme_is_remembered_for_every_campaign(sample, game):
    async with playing(sample) as gm:
        assert background(gm) < 0.5
        await gm.press("V", "down", "enter")
    async with playing(game) as gm:
        assert background(gm) > 0.5
        await gm.press("V", "down", "down", "enter")
        assert all(part.style.bgcolor.is_default for part in gm.strips[5] if part.text)


async def test_panes_visited_in_one_theme_look_right_in_the_next(sample):
    def looks(gm):
        return [[(part.text, part.style) for part in strip.simplify()] for strip in gm.strips[:17]]

    async with playing(sample) as gm:
        await gm.press(*["tab"] * 8, "V", "down", "enter", "escape", *["tab"] * 9)
        after_dark = looks(gm)
    async with playing(sample) as gm:
        await gm.press("2")
        assert looks(gm) == after_dark


async def test_a_border_and_a_colour_set_in_the_stylesheet_show(sample, tmp_path, monkeypatch):
    rules = "#ledger { border: double red; } .tone--pc { color: #123456; }"
    (sheet := tmp_path / "mine.tcss").write_text(bundled.STYLESHEET.read_text() + rules)
    monkeypatch.setattr(Spellspoor, "CSS_PATH", sheet)
    async with playing(sample) as gm:
        assert "╔═ 4 Ledger" in gm.text and "║ Rake" in gm.text
        sefa = next(part for strip in gm.strips for part in strip if part.text.startswith("Sefa"))
        assert sefa.style.color.triplet.hex == "#123456"
