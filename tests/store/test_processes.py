"""Kills, rivals and full disks, with real processes."""

import json
import resource
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from tests.support.process import Writer, answers, spellspoor
from tui.rules.log import whole_log


def notes(game):
    return [record.line for record in whole_log(game.reopened().campaign)]


def test_a_hundred_kills_lose_nothing_that_was_acknowledged(game):
    random, acknowledged = Random(1), set()
    for kill in range(100):
        with Writer(game.path) as writer:
            if kill % 10:  # The rest are killed as they start.
                assert writer.ask(f"note {kill} first")["ok"]
                acknowledged.add(f"note {kill} first")
            lines = [f"note {kill} {n}" for n in range(60)]
            writer.feed(*lines)
            time.sleep(random.uniform(0, 0.02 if kill % 10 else 0.1))
            writer.kill()
            answered = [json.loads(line)["ok"] for line in writer.stdout if line.endswith("\n")]
        assert all(answered)
        acknowledged.update(lines[: len(answered)])
        assert acknowledged <= set(notes(game))


def test_two_writers_of_a_hundred_commands_each(game):
    with Writer(game.path) as one, Writer(game.path) as other:
        assert one.ask("due")["ok"] and other.ask("due")["ok"]
        one.feed(*(f"add A{n} 50" for n in range(100)))
        other.feed(*(f"add B{n} 50" for n in range(100)))
        said = one.communicate()[0] + other.communicate()[0]
    assert [json.loads(line)["ok"] for line in said.splitlines()] == [True] * 200
    assert len(game("list casters")["rows"]) == 200
    assert game("rule prompts off", "due")["questions"] == []


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_refuses_and_play_goes_on_when_there_is_room(game):
    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Writer(game.path) as writer:
        assert writer.ask("add Koli 64")["ok"]
        before = game.path.read_bytes()
        resource.prlimit(writer.pid, resource.RLIMIT_FSIZE, (len(before) // 2, unlimited[1]))
        for line in ("add Rake 79", "undo", "save"):
            assert "Not saved" in writer.ask(line)["error"]
        assert game.path.read_bytes() == before
        assert [row["name"] for row in writer.ask("list")["rows"]] == ["Koli"]
        resource.prlimit(writer.pid, resource.RLIMIT_FSIZE, unlimited)
        assert writer.ask("add Thug 30")["ok"]
    assert notes(game) == ["add Koli 64", "add Thug 30"]
    assert not list(game.path.parent.rglob("*.tmp"))


def test_a_read_only_disk_refuses_changes_but_answers_questions(sample, monkeypatch):
    def read_only(*_):
        raise OSError(30, "Read-only file system")

    with monkeypatch.context() as patch:
        patch.setattr("os.open", read_only)
        assert "Read-only file system" in sample.refused("set Rake runes=2")
        assert sample.chance("Koli", "Rake") == 34
    sample("set Rake runes=2")
    assert sample.chance("Koli", "Rake") == 54


def test_a_stopped_holder_of_the_lock_is_named_and_its_death_frees_it(game):
    hold = (
        "import sys, pathlib; from tui.store.save import SaveFile\n"
        "with SaveFile(pathlib.Path(sys.argv[1])).writing(): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, game.path], **pipes) as holder:
        holder.stdout.readline()
        holder.send_signal(signal.SIGSTOP)
        asked, refused = answers("game", "due", "next")
        holder.kill()
    assert asked["ok"]
    assert f"process {holder.pid}" in refused["error"]
    assert spellspoor("do", "game", "next").returncode == 0
