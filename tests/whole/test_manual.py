import re
from xml.etree import ElementTree

import pytest

from docs.generate import DOCS, PICTURES, filled
from docs.sample import played
from tests.support.game import Game
from tests.support.screen import playing
from tests.web.serving import free_port
from tui import bundled
from tui.commands.manual import by_topic
from tui.rules.campaign import TABLES
from tui.store.folder import campaign_path

PAGES = [*sorted(DOCS.glob("*.md")), DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md"]
TUTORIAL = DOCS / "tutorial.md"


def read(page):
    return page.read_text(encoding="utf-8")


def examples(text):
    """Each block's steps: a line to type, and then lines of its reply."""
    blocks = re.findall(r"^```\n(:.*?)^```", text, re.DOTALL | re.MULTILINE)
    return [[step.splitlines() for step in re.split("(?m)^:", block)[1:]] for block in blocks]


def play(game, steps):
    for line, *shown in steps:
        reply = game(line)["text"].splitlines()
        assert [said for said in reply if said in shown] == shown, reply


def test_the_tutorials_lines_give_the_results_shown(game):
    steps = [step for block in examples(read(TUTORIAL)) for step in block]
    assert len(steps) > 20
    play(game, steps)


async def test_the_tutorial_can_be_played_on_the_screen(game):
    blocks = ([line for line, *_ in block] for block in examples(read(TUTORIAL)))
    scene, rolls, journey, murder, answer = blocks
    async with playing(game) as gm:
        await gm.run(*scene)
        assert gm.chances("Rake") == ["34%", "99%"]
        await gm.run(*rolls, *journey)
        await gm.press("H", "J", "J", "J")
        assert "NPCs (R)" in gm.text
        await gm.press("R", "J")
        assert "Koli arrives at tower" in gm.flowing
        await gm.press("escape")

        await gm.run(*murder, *answer)
        await gm.press("p", "ctrl+y")
        assert game("list waiting")["rows"] == []
        await gm.press("B")
        assert re.search("The murder .* The steward", gm.text)
        await gm.press("escape")

        await gm.press(*f":share port={free_port()}", "enter", "enter")
        assert "http://127.0.0.1:" in gm.text
        await gm.press("escape", "escape")
        assert "sharing" in gm.text.split("\n")[0]

        await gm.press("F", *"sandbox", "enter", "r")
        assert "Rolled up" in gm.text and len(game("list places")["rows"]) < 5
        await gm.press("enter")
        assert len(game("list places")["rows"]) > 12


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param(steps, id=f"{page.stem}: {steps[0][0]}")
        for page in PAGES
        if page != TUTORIAL
        for steps in examples(read(page))
    ],
)
def test_an_example_gives_the_results_shown_in_the_sample(steps):
    play(Game(campaign_path("sample")), steps)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", read(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_up_to_date_and_its_links_lead_somewhere(page):
    text = read(page)
    assert filled(text) == text, "Run: python docs/generate.py"
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    listed = re.findall(r"(?m)^\| \[.*?\]\(docs/(.*?)\)", read(DOCS.parent / "README.md"))
    assert sorted(listed) == sorted(page.name for page in DOCS.glob("*.md"))


def named_in_first_column(page, heading):
    cells = re.findall(r"(?m)^\|(.*?)\|", read(DOCS / page).split(heading)[1])
    return set(re.findall(r"`(\w+)`", "".join(cells)))


def test_every_verbs_json_and_every_table_of_the_save_is_documented():
    verbs = {verb.name for declared in by_topic().values() for verb in declared}
    assert named_in_first_column("commands.md", "### By verb") == verbs
    assert named_in_first_column("saves.md", "## The format") == {*TABLES, "spellspoor", "journal"}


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
