import re
from xml.etree import ElementTree

import pytest

from docs.generate import DOCS, PICTURES, filled
from docs.sample import played
from tests.support.game import Game
from tests.support.screen import playing
from tui import bundled
from tui.store.folder import campaign_path

PAGES = [*sorted(DOCS.glob("*.md")), DOCS.parent / "README.md"]


def test_the_tutorials_lines_give_the_results_shown(game):
    blocks = re.findall(r"```\n(.*?)```", (DOCS / "tutorial.md").read_text("utf-8"), re.DOTALL)
    steps = re.split(r"^:", "".join(blocks), flags=re.MULTILINE)[1:]
    assert len(steps) > 20
    for line, *shown in map(str.splitlines, steps):
        reply = game(line)["text"].splitlines()
        assert [said for said in reply if said in shown] == shown, reply


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_up_to_date_and_its_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    assert filled(text) == text, "Run: python docs/generate.py"
    for link in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (page.parent / link).exists()


def test_the_sample_is_what_its_commands_make(tmp_path):
    again = played(bundled.SAMPLE.with_suffix(".txt"), tmp_path / "again.json")
    assert again.campaign == Game(campaign_path("sample")).campaign


async def test_the_readmes_first_steps_work_in_the_sample():
    async with playing(Game(campaign_path("sample"))) as gm:
        assert len([row for row in gm.pane("Checks") if row]) == 3
        await gm.press("enter", "2", "6", "enter")
        assert "Koli → Rake 34%" in gm.text and "success by 8" in gm.text
        await gm.press("H")
        assert all(place in gm.text for place in ("city", "tower", "ruin"))
        await gm.press("escape", "B")
        assert "the same signature" in gm.text and "Vell" in gm.text


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_well_formed_and_fetches_nothing(name):
    picture = ElementTree.parse(DOCS / name)
    tags = {part.tag.split("}")[1] for part in picture.iter()}
    assert tags == {"svg", "rect", "g", "path", "text"}
