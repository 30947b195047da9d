"""The manual's SSH lines, as written, against OpenSSH's own sshd.

With SPELLSPOOR_INSTALLED set to a command that pipx installed, they run that and not the checkout.
"""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.process import COMMAND, eventually
from tests.support.sshd import hosting, line_in_manual, why_sshd_cannot_run
from tui import bundled

LOG_IN = line_in_manual(r'ssh -t host "\S+"')


@pytest.fixture
def host(tmp_path, saves):
    if reason := why_sshd_cannot_run():
        pytest.skip(reason)
    installed = os.environ.get("SPELLSPOOR_INSTALLED")
    app = [installed] if installed else ["env", f"PYTHONPATH={bundled.ROOT}", *COMMAND]
    call = shlex.join(["env", f"SPELLSPOOR_SAVES={saves}", *app])
    command = tmp_path / "home/.local/bin/spellspoor"
    command.parent.mkdir(parents=True)
    command.write_text(f'#!/bin/sh\nexec {call} "$@"\n')
    command.chmod(0o700)
    # The path of tmux's socket must be short, and pytest's may not be.
    with (
        tempfile.TemporaryDirectory() as folder,
        hosting(Path(folder, "ssh"), tmp_path / "home") as host,
    ):
        yield host


def test_the_gm_logs_in_and_comes_back_after_a_dropped_link(host, saves):
    with host.typed(LOG_IN) as gm:
        gm.wait_for("Koli")
        gm.send(":add Zoë 50\r")
        gm.wait_for("Zoë")
        gm.send("note half typed")
        gm.wait_for("note half typed")
    # The host writes down the half-typed line when it sees that the link has gone.
    eventually(lambda: subprocess.call(["grep", "-rqs", "half typed", saves]) == 0)
    with host.typed(line_in_manual("ssh .*ESCDELAY.*")) as gm:
        gm.wait_for("note half typed")
    assert "Zoë" in (saves / "sample.json").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_tmux_keeps_the_app_between_logins(host):
    line = line_in_manual("ssh .*tmux.*")
    tmux = ["tmux", "-S", host.folder / f"tmux-{os.getuid()}/default"]
    running = [*tmux, "list-panes", "-aF", "#{pane_pid}"]
    try:
        with host.typed(line) as gm:
            gm.wait_for("Koli")
            gm.send(":note the priest")
            gm.wait_for("note the priest")
        before = subprocess.check_output(running)
        with host.typed(line) as gm:
            gm.wait_for("note the priest")
            assert subprocess.check_output(running) == before
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)


def test_the_players_key_opens_their_screen_and_nothing_else(host, saves, tmp_path):
    line = line_in_manual("ssh -t you@host")
    subprocess.run([*COMMAND, "do", "pavis", "add Villain 80", "say A bell tolls."], check=True)
    for asked in ("", f"touch {tmp_path}/made"):
        with host.typed(f"{line} {asked}", key="players") as players:
            players.wait_for("A bell tolls.")
            assert "Villain" not in players.text
    assert not (tmp_path / "made").exists()
    with host.typed(f"ssh -W 127.0.0.1:{host.port} you@host", key="players") as players:
        players.wait_for("administratively prohibited")
