import re

import pytest

from docs.generate import DOCS, filled, play_sample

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


def test_the_sample_is_what_its_commands_make(sample, tmp_path):
    assert play_sample(tmp_path / "again.json").campaign == sample.campaign
