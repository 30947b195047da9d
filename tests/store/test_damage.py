import json
import re
import shutil

import pytest
from tinydb import Query, TinyDB

from tests.support.game import Game
from tests.support.process import answers, eventually, on_terminal, spellspoor
from tui import limits
from tui.commands.declare import VERBS
from tui.errors import Refusal, Unexpected

DAMAGE = {
    "is empty": lambda text: "",
    "cut short": lambda text: text[: len(text) // 2],
    "not a Spellspoor save": lambda text: '{"_default": {"1": {"name": "milk"}}}',
    "nor JSON": lambda text: "name,skill\nKoli,64\n",
    "not valid JSON, at line": lambda text: text.replace('"skill":64,', '"skill":64'),
    "document 3 of entries": lambda text: text.replace('"skill":79', '"skill":"high"'),
    "unknown field `skil`": lambda text: text.replace('"skill":79', '"skil":79'),
    "unknown table `spels`": lambda text: text.replace('\n"spells":', '\n"spels":'),
    "`at` of Koli": lambda text: text.replace('"at":1', '"at":77'),
    "Two entries are named": lambda text: text.replace('"name":"Rake"', '"name":"koli"'),
    "cycle": lambda text: text.replace('"name":"here"', '"name":"here","parent":1'),
    "not a length": lambda text: text.replace('"name":"here"', '"name":"here","span":"far"'),
    "the same key": lambda text: re.sub(r'\n"2":{"kind".*', r"\g<0>\g<0>", text),
    "another id": lambda text: text.replace('"id":3,"name"', '"id":9,"name"'),
}


@pytest.fixture
def played(game):
    game("add Koli 64", "add Rake 79", "save", "next")
    return game


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_damaged_save_is_named_kept_and_recovered(played, fault):
    damaged = DAMAGE[fault](played.path.read_text())
    played.path.write_text(damaged)
    run = spellspoor("do", "game", "add Newt 50")
    assert run.returncode == 2
    assert fault in run.stderr
    assert "last-good-1" in run.stderr
    assert played.path.read_text() == damaged

    assert spellspoor("recover", "game").returncode == 0
    assert answers("game", "odds Koli Rake")[0]["chance"] == 64
    assert [p.read_text() for p in played.path.with_suffix(".d").glob("damaged-*")] == [damaged]


def test_damage_during_play_loses_nothing(played):
    latest = played.campaign
    played.path.write_text("")
    assert "load last-good-1" in played.refused("next")
    played("load last-good-1")
    assert played.reopened().campaign == latest


def test_a_damaged_checkpoint_is_passed_over(played):
    played("save")
    (played.path.with_suffix(".d") / "checkpoints" / "quick-2.json").write_text("{")
    assert "cut short" in played.refused("load")
    played.path.write_text("")
    (played.path.with_suffix(".d") / "last-played.json").write_text("{")
    assert "quick-1" in spellspoor("do", "game", "next").stderr


def test_an_outsize_save_is_refused(played):
    with played.path.open("ab") as file:
        file.truncate(limits.SAVE_BYTES + 1)
    assert "64 MB" in spellspoor("do", "game", "next").stderr


def test_stock_tinydb_can_read_and_edit_a_save(played):
    with TinyDB(played.path, indent=2) as database:
        database.table("entries").update({"runes": 3}, Query().name == "Rake")
    assert played.chance("Koli", "Rake") == 94
    played("set Rake skill=90")
    with TinyDB(played.path) as database:
        rake = database.table("entries").get(Query().name == "Rake")
    assert (rake["skill"], rake["runes"]) == (90, 3)


def test_undo_will_not_break_a_hand_edit(played):
    save = json.loads(played.path.read_text())
    save["spells"]["1"] = {"id": 1, "caster": 3, "on": 3, "name": "Glow", "rank": 5}
    played.path.write_text(json.dumps(save))
    played("undo")
    assert "edit to the save file" in played.refused("undo")


def test_everything_is_for_the_owner_alone(played, saves):
    assert {path.stat().st_mode & 0o077 for path in (saves, *saves.rglob("*"))} == {0}


def test_an_unexpected_error_is_logged_and_changes_nothing(played, monkeypatch):
    from msgspec.structs import replace

    monkeypatch.setitem(VERBS, "next", replace(VERBS["next"], run=lambda *_: 1 / 0))
    before = played.path.read_bytes()
    with pytest.raises(Unexpected, match=r"errors\.log"):
        played("next")
    assert played.path.read_bytes() == before
    assert "ZeroDivisionError" in (played.path.with_suffix(".d") / "errors.log").read_text()


@pytest.mark.parametrize("copied", [False, True])
def test_recovery_gives_the_latest_state_that_was_played(game, saves, tmp_path, copied):
    game("add Koli 64", "save good", "remove Koli", "load good", "add Rake 79")
    latest, path = game.campaign, game.path
    if copied:
        path = shutil.copytree(saves, tmp_path / "copy", copy_function=shutil.copy) / "game.json"
    path.write_text("")
    assert spellspoor("recover", path).returncode == 0
    recovered = Game(path)
    assert recovered.campaign == latest
    assert recovered("undo")["text"] == "Undid: add Rake 79"


def test_a_stale_login_offers_what_another_has_played_since(played):
    other = played.reopened()
    other("add Newt 50")
    played.path.write_text("")
    assert "load last-good-1" in played.refused("next")
    played("load last-good-1")
    assert played.campaign == other.campaign


def test_a_deleted_save_is_offered_back_and_never_started_afresh(played):
    latest = played.campaign
    played("open other new")
    played.path.unlink()
    for line in ("open game", "open game new"):
        with pytest.raises(Refusal, match="spellspoor recover game"):
            played(line)
    run = spellspoor("do", "game", "next")
    assert run.returncode == 2
    assert "is missing" in run.stderr
    assert not played.path.exists()
    assert spellspoor("recover", "game").returncode == 0
    assert played.reopened().campaign == latest


def test_recovery_leaves_a_good_save_alone(played):
    before = played.path.read_bytes()
    assert "not damaged" in spellspoor("recover", "game").stdout
    assert played.path.read_bytes() == before
    assert "no campaign" in spellspoor("recover", "gaem").stderr


def test_going_on_from_an_older_checkpoint_publishes_nothing(game):
    game("say Vell did it.", "save told", "drop 1")
    game.path.write_text("")
    game("load told")
    assert [row["published"] for row in game.reopened()("list reveals")["rows"]] == [False]


def test_the_screen_offers_a_deleted_save_back(played):
    latest = played.campaign
    played.path.unlink()
    with on_terminal("game") as terminal:
        terminal.wait_for("Do that now?")
        terminal.send("y\r")
        eventually(played.path.exists)
    assert played.reopened().campaign == latest
