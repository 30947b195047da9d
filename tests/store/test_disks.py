"""Checkpoints and saves on odd disks, and near their limits."""

import errno
import fcntl
import os
import re
import threading
from pathlib import Path

import pytest

from tests.support.process import spellspoor
from tui import limits
from tui.errors import Refusal
from tui.session import Session
from tui.store import checkpoints, history


def checkpoint_names(game):
    return [row["name"] for row in game("list checkpoints")["rows"]]


@pytest.fixture
def exfat(monkeypatch):
    """No hard links, and none of the characters that Windows forbids."""
    replace = os.replace

    def no_links(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    def plain_names_only(source, target):
        if re.search(r'["*:<>?|]', Path(target).name):
            raise OSError(errno.EINVAL, "Invalid argument", str(source))
        replace(source, target)

    monkeypatch.setattr(os, "link", no_links)
    monkeypatch.setattr(os, "replace", plain_names_only)


def test_checkpoints_and_recovery_work_on_exfat(game, exfat):
    game("add Koli 64", 'save "act 2: the pit?"', "remove Koli")
    assert checkpoint_names(game) == ["act 2: the pit?"]
    game.path.write_text("{")
    assert "damaged file is kept" in game('load "Act 2: the pit?"')["text"]
    assert game.reopened()("show Koli")["skill"] == 64


def test_a_failed_write_names_the_file_that_was_meant(game, monkeypatch):
    def failing(source, target):
        raise OSError(errno.EIO, "Input/output error", str(source))

    monkeypatch.setattr(os, "replace", failing)
    assert "the pit.json" in game.refused("save the pit")
    assert "game.json" in game.refused("next")


def test_checkpoints_keep_their_order_when_their_files_lose_their_times(game):
    game("save zebra", "next", "save", "next", "save apple", "next", "save", "save zebra")
    order = ["zebra", "replaced-1", "quick-2", "apple", "quick-1"]
    assert checkpoint_names(game) == order
    for age, name in enumerate(order):
        os.utime(game.path.with_suffix(".d") / "checkpoints" / f"{name}.json", (age, age))
    assert checkpoint_names(game) == order


def test_macos_flushes_the_drive_itself(game, monkeypatch):
    calls = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, request: calls.append(request))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
    game("next")
    assert calls == [51, 51]  # The file, then its folder.


def test_a_command_syncs_one_file_and_its_folder(game, monkeypatch):
    calls = []
    monkeypatch.delattr(fcntl, "F_FULLFSYNC", raising=False)
    monkeypatch.setattr(os, "fsync", calls.append)
    game("next")
    assert len(calls) == 2


def test_a_sync_that_fails_refuses_the_command(game, monkeypatch):
    def failing(_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.delattr(fcntl, "F_FULLFSYNC", raising=False)
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", failing)
        assert "Input/output error" in game.refused("add Koli 64")
    game("add Rake 79")
    assert [row["name"] for row in game.reopened()("list")["rows"]] == ["Rake"]


def test_automatic_checkpoints_fit_in_five_saves(sample, no_fsync, monkeypatch):
    monkeypatch.setattr(checkpoints, "LEAST_ROOM", 0)
    sample("save mine")
    for number in range(12):
        sample(f"note {number}", "save", "open sample", "load")
        sample.session.checkpoint("closed")
        sample.session.save.checkpoints.wait()
    folder = sample.path.with_suffix(".d") / "checkpoints"
    room = sum(path.stat().st_size for path in folder.glob("*-[0-9]*"))
    assert room <= 5 * sample.path.stat().st_size
    assert (folder / "mine.json").exists()
    assert (folder / "quick-8.json.gz").exists()
    assert "unreadable" not in sample("list checkpoints")["text"]
    sample("load quick-8")
    assert list(sample.campaign.log.values())[-1].line == "note 7"


def test_scripts_keep_within_the_room_and_one_that_only_asks_prunes_nothing(sample, monkeypatch):
    monkeypatch.setattr(checkpoints, "LEAST_ROOM", 0)
    folder = sample.path.with_suffix(".d") / "checkpoints"

    def script(line):
        session = Session(sample.path, checkpoint_first="script")
        session.run(line)
        session.checkpoint("opened")
        session.save.checkpoints.wait()
        return checkpoint_names(sample)

    for number in range(14):
        names = script(f"note {number}")
        assert sum(p.stat().st_size for p in folder.glob("*-*")) <= 5 * sample.path.stat().st_size
    Session(sample.path, checkpoint_first="script").save.checkpoints.wait()
    assert checkpoint_names(sample) == names
    assert "script-14" in names


def test_a_script_makes_a_checkpoint_before_its_first_change(game):
    game("add Koli 64")
    spellspoor("do", "game", "list", "remove Koli", "next")
    assert checkpoint_names(game) == ["script-1"]
    assert game("load script", "show Koli")["skill"] == 64


def test_a_full_save_sheds_undo_history_and_then_says_what_frees_room(game, no_fsync, monkeypatch):
    monkeypatch.setattr(limits, "SAVE_BYTES", 20_000)
    notes = [f"note {number} {'rain ' * 20}".strip() for number in range(200)]
    game(*notes[:60])
    assert game("undo", "redo")["text"] == f"Redid: {notes[59]}"
    assert 1 < len(game.reopened().session.save.journal) < 60
    with pytest.raises(Refusal, match="spellspoor trim"):
        game(*notes[60:])
    full = game.reopened().campaign
    assert game.campaign == full

    assert history.trim(game.session.save) == "before-trim"
    game("next")
    assert len(game.campaign.log) < len(full.log)
    assert game.session.save.checkpoints.read("before-trim")[1].campaign == full


def test_trim_keeps_the_newer_half_of_the_log(game):
    game("add Koli 64", "note One", "note Two", "note Three")
    assert "before-trim" in spellspoor("trim", "game").stdout
    assert game("show Koli")["skill"] == 64
    assert [line.line for line in game.campaign.log.values()] == ["note Two", "note Three"]
    assert not game.session.notice


def test_an_edit_made_while_the_drive_is_at_work_is_not_written_over(game):
    game("add Koli 64")
    edited = game.path.read_bytes().replace(b'"skill":64', b'"skill":77')
    with pytest.raises(Refusal, match="another program has just changed"):
        game.session.run("add Rake 79", while_saving=lambda _: game.path.write_bytes(edited))
    assert [row["name"] for row in game("list")["rows"]] == ["Koli"]
    assert game("show Koli")["skill"] == 77


@pytest.mark.parametrize("has_links", [True, False])
def test_saving_leaves_no_old_copy_open_or_behind(game, request, has_links):
    if not has_links:
        request.getfixturevalue("exfat")
    was_open = len(list(Path("/dev/fd").iterdir()))
    earlier = set(threading.enumerate())
    game("add Koli 64", "add Rake 79")
    for thread in set(threading.enumerate()) - earlier:
        thread.join()
    assert len(list(Path("/dev/fd").iterdir())) <= was_open
    assert not list(game.path.with_suffix(".d").glob("*.tmp"))
    assert len(game.reopened()("list")["rows"]) == 2


def test_what_a_killed_writer_left_among_the_checkpoints_is_cleared(game, monkeypatch):
    monkeypatch.setattr("tui.store.checkpoints.LEAST_ROOM", 0)
    monkeypatch.setattr("tui.store.checkpoints.ROOM_IN_SAVES", 0)
    game("save first")
    folder = game.path.with_suffix(".d") / "checkpoints"
    old, in_use = folder / ".spellspoor-1-1.tmp", folder / ".spellspoor-2-2.tmp"
    old.touch()
    in_use.touch()
    os.utime(old, (0, 0))
    game("save")
    game.session.save.checkpoints.wait()
    assert (old.exists(), in_use.exists()) == (False, True)
