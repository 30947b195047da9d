"""What the players may see, and all that they may not."""

import re
from pathlib import Path
from random import Random

import pytest

from tests.support.random_lines import random_line
from tests.support.screen import showing
from tui.errors import Refusal, Unexpected
from tui.players.reading import read_published
from tui.players.screen import Watch

SECRET_NAMES = [f"SECRET{letter}" for letter in "abcdefghijklmn"]
SECRET_NUMBER = re.compile(r"777\d{3}")
# These are how a GM tells the players something on purpose.
DELIBERATE = ("say", "reword", "rule", "theme", "know", "open", "import", "export", "load")


def recap(game):
    game("export players recap.md")
    return Path("recap.md").read_text()


@pytest.mark.parametrize("seed", range(12))
async def test_no_secret_is_shown_unless_earned_and_revealed(game, no_fsync, seed):
    random, named, earned = Random(seed), set(), set()
    game("region SECRETland offset=777000", "set here name=SECRETtown region=SECRETland")
    game("add Hero 70 pc", "add Heroine 45 pc", "trace SECRETclue", "item SECRETorb random")
    for turn in range(250):
        line = random_line(random, game.campaign, SECRET_NAMES, DELIBERATE, text="SECRETnote")
        if turn % 4 == 0:
            name = random.choice([entry.name for entry in game.campaign.entries.values()])
            line = random.choice(
                ["check Hero {}", "identify Heroine {}", "read {} by=Hero"]
            ).format(name)
        if line.startswith("undo") and turn < 100:
            continue  # It might take the party away.
        if re.search(r"\bpc\b|element=|^set Hero|^set.*art=|^add.*art=SECRET", line):
            continue  # A PC's own name, an element and an art are told when they are earned.
        try:
            answer = game(line)
        except Unexpected:
            raise
        except Refusal:
            continue
        by_name = {entry.name: entry.id for entry in game.campaign.entries.values()}
        for check in answer.get("checks", [answer]):
            if "identity" in check.get("details", ()) and check["observer"].startswith("Hero"):
                named.add(by_name[check["target"]])
        # An entry that has been named stays so when the GM renames it.
        earned.update(e.name.split()[0] for e in game.campaign.entries.values() if e.id in named)
        if turn % 40 == 0:
            game("reveal")
    game("reveal")
    async with showing(Watch(game.path), size=(200, 900)) as players:
        shown = players.text + recap(game)
    assert "Hero" in shown
    assert set(re.findall(r"SECRET\w+", shown)) <= earned
    assert not SECRET_NUMBER.search(shown)


def test_what_is_learnt_waits_until_revealed(sample):
    sample("check Koli Rake roll=26")
    assert "Koli" not in recap(sample)
    sample("reveal")
    assert "Koli senses a magical presence." in recap(sample)
    assert "Rake" not in recap(sample)
    sample("undo")
    assert "Koli" not in recap(sample)


def test_a_ruling_publishes_at_once(sample):
    sample("rule reveals auto", "check Koli Rake roll=26")
    assert "Koli senses" in recap(sample)


def test_npcs_and_prompted_failures_publish_nothing(sample):
    sample("check Rake Koli roll=1", "identify Rake murder", "read artifact by=Rake", "roll")
    sample("check Koli Rake roll=90", "check Koli Orm roll=00")
    assert sample("reveal")["revealed"] == []


def test_an_asked_check_reads_the_same_failed_fumbled_or_empty(game):
    game("add Koli 50 pc", "check Koli roll=3", "add Rake 50", "check Koli roll=90")
    game("check Koli Rake roll=90", "check Koli Rake roll=00", "check Koli Rake asked")
    revealed = game("reveal")["revealed"]
    assert len(revealed) == 5
    assert len(set(revealed)) == 1


def test_a_name_comes_only_with_the_identity_detail(game):
    game("add Koli 90 pc", "add Rake 50")
    assert "Rake" not in game("check Koli Rake roll=41")["aloud"]
    assert "Rake" in game("check Koli Rake roll=40")["aloud"]


def test_identity_gives_the_name_that_the_gm_chose_for_the_players(game):
    game("add Koli 90 pc", 'add Murderer 50 called="the baron"')
    assert "You know it for the baron." in game("check Koli Murderer roll=9")["aloud"]


def test_rewording_replaces_all_of_a_reveal_and_dropping_removes_it(sample):
    sample("identify Koli murder", "identify Koli Vell", "reword 1 Something is amiss.", "drop 2")
    sample("reveal")
    assert "Something is amiss." in recap(sample)
    assert "coarse" not in recap(sample)


def test_a_mark_keeps_its_own_matches_when_the_history_is_reordered(game):
    game("add Koli 90 pc", "trace murder sig=39 called=crime", "identify Koli murder")
    game('item idol marks="39(5)" called=idol', "read idol by=Koli", "reveal")
    game("source well sig=42 creates=5", "set idol from=well", "read idol by=Koli", "reveal")
    assert [[row.name for row in card.rows] for card in read_published(game.path).board.cards] == [
        ["crime", "the coarse mark in idol"],
        ["the tidy mark in idol"],
    ]


def test_numbers_are_heard_only_under_the_ruling(sample):
    assert not re.search(r"\d", sample("identify Koli murder")["aloud"])
    assert "(39)" in sample("rule numbers shown", "identify Koli murder")["aloud"]


async def test_the_players_screen_is_live_and_matches_signatures(sample):
    async with showing(Watch(sample.path)) as players:
        assert "Nothing yet" in players.text
        sample("identify Koli murder", "identify Koli Dagg", "identify Koli Vell roll=5", "reveal")
        await players.until(lambda text: "Case board" in text)
        await players.press("tab")
        assert re.search(r"the same signature.*\n.*The murder +│ Stranger B", players.text)
        await players.press("tab")
        assert "Vell" not in players.text
        sample("undo")
        await players.until(lambda text: "Nothing yet" in text)


async def test_no_key_on_the_players_screen_leads_anywhere(sample):
    before = sample.path.read_bytes()
    async with showing(Watch(sample.path)) as players:
        start = players.text
        await players.press(*"abcdefghijklmnoprstuvwxyz:?/LOC", "ctrl+p", "enter", "f1", "escape")
        await players.paste("say hello\n")
        assert players.text == start
        assert len(players.app.screen_stack) == 1
    assert sample.path.read_bytes() == before
