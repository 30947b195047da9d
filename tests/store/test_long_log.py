"""Old lines of the log are packed away, and nothing that reads the log can tell."""

import re
from pathlib import Path

import pytest

from tests.support.screen import playing
from tui.rules import log
from tui.rules.campaign import new_campaign
from tui.rules.records import LogLine

NOTES = [f"note Entry {n}." for n in range(1, 601)]


@pytest.fixture
def long(game, no_fsync):
    game(*NOTES)
    return game.reopened()


def test_every_line_is_still_found_and_exported(long):
    assert len(long.campaign.log) == 350
    assert re.findall(r"note Entry \d+\.", long("log")["text"]) == NOTES
    assert "Entry 7." in long("log entry 7.")["text"]
    long("export gm gm.md")
    assert re.findall(r"note Entry \d+\.", Path("gm.md").read_text(encoding="utf-8")) == NOTES


def test_undo_and_redo_cross_the_packing(long):
    long("undo 100")
    assert re.findall(r"note Entry \d+\.", long("log")["text"]) == NOTES[:500]
    long("redo 100")
    assert re.findall(r"note Entry \d+\.", long.reopened()("log")["text"]) == NOTES


def test_packing_by_another_login_takes_nothing_back(game, no_fsync):
    game(*NOTES[:540])
    game.reopened()(*NOTES[540:])
    game("next")
    assert not game.session.notice


def test_an_altered_volume_is_damage_and_is_named(long):
    long.path.write_text(long.path.read_text().replace('"last":250', '"last":251'))
    assert "Document 1 of old_log" in long.refused("next")


async def test_the_log_page_reaches_the_first_line(long):
    async with playing(long) as gm:
        await gm.press("L", "end")
        assert "note Entry 1." in gm.text


def test_imports_are_found_in_the_old_log():
    lines = [LogLine(n, "import a.csv" if n in (7, 900) else "next", "") for n in range(1, 1001)]
    campaign = log.archived(new_campaign().put(*lines))
    assert len(campaign.old_log) > 1
    assert [line.id for line in log.imports(campaign)] == [7, 900]
