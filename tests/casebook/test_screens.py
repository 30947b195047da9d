"""The casebook by keyboard, and a murder solved from the players' screen alone."""

import re

import pytest

from tests.support.screen import playing, showing
from tui import terminal
from tui.players.screen import Watch
from tui.players.sigils import sigil_of


@pytest.fixture
def murder(party):
    party('trace murder sig=39 called="the murder"', "identify Koli murder roll=10", "reveal")
    party("add Vell 60 sig=39")
    return party


async def test_one_key_opens_the_board_with_the_truth_and_it_follows_the_game(murder):
    async with playing(murder) as gm:
        await gm.press("B")
        assert all(line in gm.text for line in sigil_of(39).lines())
        assert "Its master's signature: somewhat lower." in gm.text
        assert "Still fits: Vell." in gm.text
        murder.reopened()("set Vell sig=39-90")
        await gm.until(lambda text: "Still fits: Vell" not in text)
        assert "Still fits: nobody on the roster." in gm.text


@pytest.mark.parametrize(("keys", "owner"), [(["enter", *"same", "enter"], "Vell"), (["s"], None)])
async def test_a_tie_is_answered_from_its_row_and_gives_the_line(murder, keys, owner):
    murder("identify Koli Vell")
    async with playing(murder) as gm:
        await gm.press("3")
        assert "a clue waits for the answer" in gm.flowing
        await gm.press(*keys)
        assert "stranger A" in gm.flowing
    assert murder("show murder")["by"] == owner


@pytest.mark.parametrize(
    ("keys", "stale"), [(["enter"], [False]), (["s"], [True]), (["x", "ctrl+y"], [])]
)
async def test_a_stale_clue_is_answered_from_its_row(murder, keys, stale):
    murder("set murder sig=40")
    async with playing(murder) as gm:
        await gm.press("3")
        assert "stale: the clue on murder" in gm.text
        await gm.press(*keys)
        assert "stale: the clue" not in gm.text
        assert ("stale till revealed" in gm.text) == (keys == ["enter"])
    assert [subject["stale"] for subject in murder("clues")["subjects"]] == stale


async def test_an_older_tie_is_answered_from_the_ledger(murder):
    murder("scene")
    async with playing(murder) as gm:
        await gm.press("4", "/", *"murder", "enter")
        assert "In an open tie with Vell" in gm.flowing
        await gm.press("r", *"same", "enter")
    assert murder("show murder")["by"] == "Vell"


async def test_the_question_before_publishing_points_out_new_names(party):
    party("add Odile 50", "know Koli Odile", "identify Koli Odile")
    async with playing(party) as gm:
        await gm.press("p")
        assert "these names for the first time: Odile." in gm.flowing


async def test_y_copies_only_the_last_commands_line(party):
    party("add Bo 50")
    async with playing(party) as gm:
        await gm.press(*":identify Koli Bo", "enter", *"identify Bo Koli", "enter", "escape", "y")
        assert "Copied" not in gm.text


async def test_the_players_board_leads_to_the_culprit_and_the_thief(party):
    suspects = {"Ash": "12-3", "Bo": "39-90", "Cy": "41-5", "Di": "39-10", "Ed": "70-1"}
    for name, lineage in suspects.items():
        party(f"add Secret{name} 60 sig={lineage} called={name}")
    party('trace Secretwound by=SecretDi called="the murder"', "item Secretrelic called=relic")
    party("cast SecretEd Lift 1 on=Secretrelic", "read Secretrelic by=Koli")
    party("group suspects SecretAsh SecretBo SecretCy SecretDi SecretEd")
    party("identify Koli Secretwound", "identify Koli suspects", "reveal")
    async with showing(Watch(party.path), (120, 60)) as players:
        await players.press("tab")
        assert re.search(r"Trace A +│ Ed", players.text)
        assert re.search(r"The murder +│ Bo +│ Di", players.text)
        assert players.text.count("Learnt from a different master") == 3
        assert "than the murder or Di." in players.text
        assert not re.search("Secret|Truth|fits|39", players.text)


async def test_a_sigil_is_plain_ascii_where_the_terminal_needs_it(murder, monkeypatch):
    monkeypatch.setattr(terminal, "ASCII_ONLY", True)
    assert "?" not in terminal.displayable(murder("clues")["text"])


@pytest.mark.parametrize("size", [(50, 16), (80, 24), (160, 45)])
async def test_the_players_screen_opens_on_the_newest_line(murder, size):
    murder(*(f"say Line {number}." for number in range(30)))
    async with showing(Watch(murder.path), size) as players:
        assert "Line 29." in players.text


async def test_a_stale_row_for_an_old_face_names_it_and_enter_observes_nothing(party):
    party('add Cor 70 called="the pedlar"', "identify Koli Cor", "reveal")
    party('set Cor called="a nun"', "drop 2", "set Cor sig=10")
    async with playing(party) as gm:
        await gm.press("3", "enter")
        assert "what the players know of Cor as the pedlar" in gm.flowing
    assert party("list waiting")["rows"] == []
