import json
import subprocess
import sys
import tomllib

from tests.support.process import spellspoor
from tui import bundled


def test_do_stops_at_a_refusal_unless_told_to_keep_going():
    stopped = spellspoor("do", "game", "add Ash 50", "add Ash 60", "add Bree 50")
    assert (stopped.returncode, "Bree" in stopped.stdout) == (1, False)
    assert "Line 2: There is already" in stopped.stderr
    went_on = spellspoor("do", "--keep-going", "game", "add Ash 60", "--json", "add Bree 50")
    assert went_on.returncode == 1
    assert [json.loads(line)["ok"] for line in went_on.stdout.splitlines()] == [False, True]


def test_a_script_saved_on_windows_runs_and_comments_print_nothing():
    script = "\ufeff# set-up\r\n\r\nadd Zoë 50\r\n  # more\r\nshow zoë"
    run = spellspoor("do", "game", "--json", input=script)
    assert [json.loads(line)["name"] for line in run.stdout.splitlines()] == ["Zoë", "Zoë"]
    assert run.returncode == 0


def test_a_seed_repeats_the_dice():
    lines = [f"add C{n} 50" for n in range(5)]
    one, same, other = (
        spellspoor("do", name, *lines, "--seed", seed).stdout
        for name, seed in (("a", 7), ("b", 7), ("c", 8))
    )
    assert one == same != other


def test_calls_that_cannot_start_exit_2(tmp_path):
    for call in (["do"], ["do", "../out", "next"], ["do", tmp_path / "no/such.json", "next"]):
        run = spellspoor(*call)
        assert (run.returncode, "Traceback" in run.stderr) == (2, False)


def test_without_a_terminal_the_screen_points_to_do():
    run = spellspoor()
    assert (run.returncode, "spellspoor do" in run.stderr) == (2, True)


def test_list_puts_the_last_played_first_and_the_sample_is_a_copy():
    original = bundled.SAMPLE.read_bytes()
    for name in ("old", "sample", "new"):
        spellspoor("do", name, "next")
    assert [line.split()[0] for line in spellspoor("list").stdout.splitlines()] == [
        "new",
        "sample",
        "old",
    ]
    assert bundled.SAMPLE.read_bytes() == original


def test_do_never_loads_textual():
    call = [sys.executable, "-X", "importtime", "-m", "tui", "do", "game", "add Ash 50"]
    imports = subprocess.run(call, capture_output=True, text=True, check=True).stderr
    assert "tinydb" in imports
    assert "textual" not in imports


def test_on_windows_the_installed_command_says_what_to_use():
    project = tomllib.loads((bundled.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    as_on_windows = "import pkgutil, sys; sys.modules.update(fcntl=None, termios=None)"
    start = f"pkgutil.resolve_name({project['scripts']['spellspoor']!r})()"
    call = [sys.executable, "-c", f"{as_on_windows}; {start}", "do", "game", "next"]
    run = subprocess.run(call, capture_output=True, text=True, check=False)
    (line,) = run.stderr.splitlines()
    assert (run.returncode, "WSL" in line, "SSH" in line) == (2, True, True)
