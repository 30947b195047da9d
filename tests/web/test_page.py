"""What the page shows, in parts and as one file."""

import re
from colorsys import hls_to_rgb
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.web.serving import MURDER, served, words
from tui import bundled
from tui.players.published import Published
from tui.players.reveals import Reveal
from tui.players.web.page import Pages, Position, page_as_file

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)> &amp; {{ 7 * 7 }} </section>"


async def test_it_has_the_newest_first_then_the_story_by_scene_then_the_board(game):
    game(*MURDER, "say The bell tolls.", "add Orm 70", "identify Koli Orm")
    async with served(game.path) as site:
        page = await site.page()
    assert words(page, "main h2")[1:] == ["The story so far", "The case board"]
    assert words(page, "#newest p") == ["The bell tolls."]
    assert [title[:7] for title in words(page, ".scene h3")] == ["Scene 2", "Scene 1"]
    priest, bell = words(page, "#scene-2 li")
    assert "the same signature" in priest and bell == "The bell tolls."
    assert words(page, ".match h3") == words(page, ".card h3") == ["The murder", "The priest"]
    one, other = BeautifulSoup(page, "html.parser").select(".match .sigil path")
    assert one["d"] == other["d"] != ""
    assert not re.search("Vell|Orm|traitor|stranger", page)


async def test_an_empty_campaign_says_so(game):
    async with served(game.path) as site:
        assert words(await site.page()) == ["Nothing yetWhat you learn will appear here."]


@pytest.mark.parametrize("per_scene", [1, 7, 500])
def test_the_parts_of_a_long_story_hold_each_line_once(per_scene):
    told = [Reveal(n, f"Line {n}.", n, 1 + n // per_scene) for n in range(1, 301)]
    pages, parts, link = Pages(Published(told)), [], ["?story=1"]
    while link:
        content = pages.content(Position(story=int(re.search(r"story=(\d+)", link[0])[1])))
        parts.append(words(content, "#story li"))
        link = [a["href"] for a in BeautifulSoup(content, "html.parser").select("[rel=next]")]
    assert "Line 300." in parts[0] and "Line 1." in parts[-1]
    assert max(map(len, parts)) < 60
    everything = sorted(each.text for each in told)
    assert sorted(line for part in parts for line in part) == everything
    assert sorted(words("".join(page_as_file(Published(told))), "#story li")) == everything


async def test_the_parts_of_a_long_board_hold_each_subject_once(game, no_fsync):
    game("add Koli 90 pc sig=58-1", "size d1000")
    for n in range(60):
        game(f"source well{n} sig={max(30, n) + 100} called=W{n}", f"identify Koli well{n}")
    game("reveal")
    async with served(game.path) as site:
        parts = [words(await site.page(f"?board={n}"), ".card h3") for n in (1, 2, 3)]
        assert await site.page("?board=999&story=x") == await site.page("?board=3&story=-1")
        assert len(words(await site.page(), "#newest p")) == 4
    assert sorted(name for part in parts for name in part) == sorted(f"W{n}" for n in range(60))


def test_an_export_is_one_file_that_needs_nothing_and_keeps_text_as_text(game):
    name = "<b>Bo & co"
    game(*MURDER, f"say {MARKUP}", f'add Bo 60 called="{name}"', "identify Koli Bo", "reveal")
    token = game("share new")["text"].rpartition("/")[2]
    game("export players story.HTML")
    html = Path("story.HTML").read_text("utf-8")
    assert MARKUP in words(html, "#story li") and name in words(html, ".card h3")
    soup = BeautifulSoup(html, "html.parser")
    assert not soup.select("script, img, b, [src]")
    assert all(each["href"].startswith(("#", "data:")) for each in soup.select("[href]"))
    assert "default-src 'none'" in soup.select_one("meta[http-equiv]")["content"]
    assert token not in html and "url(" not in html and "@import" not in html


def luminance(rgb):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_every_ink_has_a_contrast_of_four_and_a_half(scheme):
    style = bundled.PAGE_STYLESHEET.read_text("utf-8")

    def colour(name):
        return [c / 255 for c in bytes.fromhex(re.findall(f"--{name}: #(\\w+)", style)[scheme])]

    light = int(re.findall(r"--tint-light: (\d+)", style)[scheme]) / 100
    tints = [
        hls_to_rgb(int(hue) / 360, light, int(depth or 55) / 100)
        for hue, depth in re.findall(r"--hue: (\d+);\s+(?:--depth: (\d+))?", style)
    ]
    inks = [colour(name) for name in ("ink", "quiet", "accent", "good", "warn")]
    pairs = [(ink, ground) for ink in inks for ground in ("ground", "paper")]
    assert len(tints) > 10
    for ink, ground in [*pairs, *((tint, "paper") for tint in tints)]:
        dark, bright = sorted([luminance(ink), luminance(colour(ground))])
        assert (bright + 0.05) / (dark + 0.05) >= 4.5, ink
