"""Editors, sync clients and git, beside logins that are open or closed."""

import json
import os
import shutil
from contextlib import suppress
from random import Random

import pytest

from tests.support.game import Game
from tests.support.process import Writer, spellspoor
from tui.errors import Refusal, Unexpected
from tui.store import checkpoints
from tui.store.save import SaveFile

ACTIONS = ["note"] * 3 + ["key", "undo", "redo", "load", "save", "copy", "back", "reopen", "spoil"]


def edit(game, name, **fields):
    save = json.loads(game.path.read_text())
    next(e for e in save["entries"].values() if e["name"] == name).update(fields)
    game.path.write_text(json.dumps(save))


def entry(game, name):
    return next(e for e in game.reopened().campaign.entries.values() if e.name == name)


def checkpoint_names(game):
    return [row["name"] for row in game("list checkpoints")["rows"]]


@pytest.mark.parametrize("renamed", [False, True])
@pytest.mark.parametrize("login", ["open", "closed", "stale"])
def test_an_older_copy_written_back_loses_nothing(game, login, renamed):
    game("add Koli 64")
    copy, stale = game.path.read_bytes(), game.reopened()
    game("add Rake 79", "next")
    latest = game.campaign
    if renamed:
        game.path.unlink()
    game.path.write_bytes(copy)
    game = game.reopened() if login == "closed" else {"open": game, "stale": stale}[login]
    game("note Play goes on")
    assert "2 commands, ending with: next" in game.session.notice
    assert game.session.notice.endswith("load taken-back-1")
    game("load taken-back-1")
    assert game.campaign == latest
    assert not game.reopened().session.notice


def test_a_script_is_told_once(game):
    copy = game.path.read_bytes()
    game("add Rake 79")
    game.path.write_bytes(copy)
    run = spellspoor("do", "game", "--json", "list", "list")
    assert [json.loads(line)["rows"] for line in run.stdout.splitlines()] == [[], []]
    assert run.stderr.count("load taken-back-1") == 1
    assert spellspoor("do", "game", "list").stderr == ""


def test_a_whole_folder_put_back_is_noticed_by_an_open_login(game, saves, tmp_path):
    game("add Koli 64")
    shutil.copytree(saves, tmp_path / "copy")
    game("add Rake 79")
    shutil.copytree(tmp_path / "copy", saves, dirs_exist_ok=True)
    game.session.refresh()
    assert "add Rake 79" in game.session.notice


def test_a_copy_that_was_played_further_elsewhere_takes_back_only_what_it_lacks(game, tmp_path):
    game("add Koli 64")
    laptop = Game(tmp_path / "laptop.json")
    shutil.copy(game.path, laptop.path)
    laptop("next", "next")
    shutil.copy(laptop.path, game.path)
    game("add Rake 79")
    assert not game.session.notice
    laptop("next", "next", "next")
    shutil.copy(laptop.path, game.path)
    assert "1 command, ending with: add Rake 79" in game.reopened().session.notice


def test_a_copy_that_takes_back_an_undo_is_noticed(game):
    game("say The villain is Orm.")
    copy = game.path.read_bytes()
    game("undo")
    game.path.write_bytes(copy)
    assert "load taken-back-1" in game.reopened().session.notice


def test_a_hand_edit_keeps_what_it_replaced_and_raises_no_alarm(game):
    game("add Koli 64")
    edit(game, "Koli", skill=10)
    assert checkpoint_names(game) == ["before-edit-1"]
    assert not game.session.notice
    assert game("load before-edit", "show Koli")["skill"] == 64


def test_nothing_is_saved_over_what_a_full_disk_could_not_keep(game, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    copy = game.path.read_bytes()
    game("add Rake 79")
    game.path.write_bytes(copy)
    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "write_atomically", full)
        assert game("list")["rows"] == []
        assert "No space" in game.refused("next")
    assert "add Rake 79" in game.reopened().session.notice


def test_a_kill_just_after_saving_raises_no_alarm(game, monkeypatch):
    game("add Koli 64", "add Rake 79")
    replace = os.replace

    def die_once_saved(source, target):
        replace(source, target)
        if target == game.path:
            raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(os, "replace", die_once_saved)
        game("undo")
    game = game.reopened()
    assert (len(game("list")["rows"]), checkpoint_names(game), game.session.notice) == (1, [], "")


def test_two_logins_and_a_script_raise_no_alarm(game):
    other = game.reopened()
    with Writer(game.path) as script:
        script.feed(*["note Script", "undo", "redo", "undo", "next"] * 20)
        for line in ["note Login", "save", "next", "load", "undo", "due"] * 10:
            other.session.refresh()
            with suppress(Refusal):  # The script may have undone everything.
                game(line)
        script.communicate()
    other.session.refresh()
    assert (game.session.notice, other.session.notice) == ("", "")
    assert not [name for name in checkpoint_names(game) if "taken" in name or "edit" in name]


def test_undo_and_redo_change_only_the_fields_that_the_command_did(game):
    game("add Koli 64", "cast Koli Glow 2")
    edit(game, "Koli", notes="Owes Orm.")
    game("undo")
    assert (entry(game, "Koli").notes, entry(game, "Koli").spells) == ("Owes Orm.", ())
    edit(game, "Koli", skill=70)
    game("redo")
    koli = entry(game, "Koli")
    assert (koli.notes, koli.skill, len(koli.spells)) == ("Owes Orm.", 70, 1)


@pytest.mark.parametrize("lines", [["add Koli 64"], ["add Koli 64", "set Koli sig=roll"]])
def test_amend_changes_only_the_fields_that_the_command_did(game, lines):
    game(*lines)
    edit(game, "Koli", notes="Owes Orm.")
    game("amend roll=7", "amend roll=8")
    assert (entry(game, "Koli").notes, entry(game, "Koli").lineage) == ("Owes Orm.", (8,))


def test_undo_does_not_bring_back_what_was_deleted_by_hand(game):
    game("add Koli 64", "set Koli skill=70")
    save = json.loads(game.path.read_text())
    del save["entries"]["2"]
    game.path.write_text(json.dumps(save))
    assert game("undo", "list")["rows"] == []


def notes_in(campaign):
    return {line.line for line in campaign.log.values()}


def notes_in_redo_steps(save):
    swaps = (json.loads(bytes(step.swap)) for step in save.journal.values() if step.undone)
    return {line["line"] for swap in swaps for line in swap.get("log", {}).values() if line}


@pytest.mark.parametrize("seed", range(20))
def test_no_acknowledged_command_is_lost(game, no_fsync, monkeypatch, seed):
    """Unless it was undone and typed over. Pruning is tested on its own, so here there is none."""
    monkeypatch.setattr(checkpoints, "KEPT", dict.fromkeys(checkpoints.KEPT, 1000))
    random, logins = Random(seed), [game, game.reopened()]
    copies, acknowledged, given_up = [game.path.read_bytes()], set(), set()

    def run(login, line, by_key=False):
        try:
            login.session.run(line, by_key=by_key)
        except Unexpected:
            raise
        except Refusal:
            return False
        return True

    for number in range(80):
        index = random.randrange(2)
        login = logins[index]
        match random.choice(ACTIONS):
            case "note" | "key" | "load" as kind:
                line = f"note {number}"
                if kind == "load":
                    line = f"load {random.choice(['quick', 'taken-back', 'before-load', 'undone'])}"
                # Read from the file, as asking the login would tell it of outside changes.
                steps = json.loads(game.path.read_bytes()).get("journal", {}).values()
                undone = {step["line"] for step in steps if step.get("undone")}
                if run(login, line, by_key=kind == "key"):
                    acknowledged |= {line} if kind != "load" else set()
                    given_up |= undone if kind == "note" else set()
            case "undo" | "redo" as verb:
                run(login, f"{verb} {random.randint(1, 3)}")
            case "save":
                run(login, "save")
            case "copy":
                copies.append(game.path.read_bytes())
            case "back":
                game.path.write_bytes(random.choice(copies))
            case "reopen":
                logins[index] = login.reopened()
            case "spoil":
                game.path.write_text("")
                assert run(login, "load last-good")

    save = SaveFile(game.path)
    save.refresh()
    found = notes_in(save.campaign) | notes_in_redo_steps(save)
    for summary in save.checkpoints.summaries():
        kept = save.checkpoints.read(summary.name)[1]
        found |= notes_in(kept.campaign) | notes_in_redo_steps(kept)
    assert len(acknowledged - given_up) > 5
    assert acknowledged - given_up <= found
