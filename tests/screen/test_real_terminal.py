"""The app as a process on a pty."""

import base64
import os
import re
from statistics import median

import pyte
import pytest

from benchmarks.ptymeter import PtyMeter
from tests.support.process import COMMAND, answers, eventually, on_terminal
from tui.store.resume import Resume, write_resume
from tui.widgets.sliding import slide_between


def bytes_sent(terminal):
    terminal.idle(1.0)
    return b"".join(data for _, data in terminal._unparsed)


def test_the_first_run_opens_the_sample_and_a_kill_loses_nothing():
    with on_terminal() as gm:
        gm.wait_for("34%")
        gm.send(":set Rake runes=2\r")
        gm.wait_for("Rake 54%")
    with on_terminal() as gm:
        gm.wait_for("Rake 54%")
        gm.send("\x1b")
        gm.idle(0.3)
        gm.send("q")
        eventually(lambda: gm.idle(0.05) and gm.process.poll() is not None)
        assert gm.process.returncode == 0


@pytest.mark.parametrize(
    "wrapper", [[], ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"]], ids=["plain", "nohup"]
)
def test_a_hang_up_ends_the_process_and_the_next_login_resumes(sample, wrapper):
    with PtyMeter([*wrapper, *COMMAND, "sample"]) as gm:
        gm.wait_for("Roster")
        gm.send("4\x1b[B:cast Ra")
        gm.wait_for(":cast Ra")
        gm.hang_up()
        assert gm.process.wait(timeout=20) == 0
    assert answers("sample", "next")[0]["ok"]
    with on_terminal() as gm:
        gm.wait_for(":cast Ra")
        assert re.search(r"›Rake +71", gm.text)


def test_escape_is_its_own_key_however_close_the_next_one_comes(sample):
    with on_terminal("sample") as gm:
        gm.wait_for("Roster")
        gm.send(":junk\x1b4:junk\x1b\x1b\x1b[B:junk\x1b:next\r")
        gm.wait_for("round 2")
        assert re.search(r"›Rake +71", gm.text)


def test_a_stale_login_and_a_new_one_both_work(sample):
    with on_terminal("sample") as stale, on_terminal("sample") as new:
        stale.wait_for("round 1")
        new.wait_for("round 1")
        stale.send("n")
        new.send("n")
        stale.wait_for("round 3")
        new.wait_for("round 3")
        assert stale.idle(0.5) and stale.idle(0.6)[0] == 0


def test_a_mistyped_campaign_asks_first(sample, saves):
    with on_terminal("smaple") as gm:
        gm.wait_for("Did you mean sample?")
        gm.send("\r")
        gm.wait_for("Nothing was started")
    assert not (saves / "smaple.json").exists()
    with on_terminal("fresh") as gm:
        gm.wait_for("Start it?")
        gm.send("y\r")
        gm.wait_for("Nobody is here yet")


def test_a_damaged_save_offers_its_checkpoint(sample):
    sample("save")
    sample.path.write_text("")
    with on_terminal("sample") as gm:
        gm.wait_for("[y/N]")
        assert "it is empty" in gm.text
        gm.send("y\r")
        gm.wait_for("34%")


@pytest.mark.parametrize(
    "settings", [{"LC_ALL": "C", "PYTHONUTF8": "0"}, {"LC_ALL": "", "LANG": "C"}]
)
def test_plain_ascii_where_the_locale_is_not_utf8(sample, settings):
    sample("add Zoë 50")
    with on_terminal("sample", env=os.environ | settings) as gm:
        gm.wait_for("Koli > Rake 34%")
        os.write(gm._master, b"\xe9\xe9")
        gm.send("M")
        gm.wait_for("Zoe")
        assert gm.text.isascii()
        assert "\\u" not in gm.text


def test_no_color_sends_none_and_16_colours_get_no_background(sample):
    def codes(**settings):
        with on_terminal("sample", env=os.environ | settings) as gm:
            eventually(lambda: b"Ledger" in bytes_sent(gm))
            found = re.findall(rb"\x1b\[([\d;]+)m", bytes_sent(gm))
        return {int(code) for codes in found for code in codes.split(b";")}

    assert codes(NO_COLOR="1") <= {0, 1, 2, 3, 7, 39, 49}
    assert codes(TERM="xterm", COLORTERM="") & {*range(30, 39), *range(40, 49)} == {32, 35, 36}


def test_few_bytes_a_key_and_none_at_rest(sample):
    for number in range(20):
        sample(f'add "Cultist of the Sun {number}" {30 + 3 * number} sig={200 + number}')
    with on_terminal("sample", env=os.environ | {"COLORTERM": "truecolor"}) as gm:
        gm.wait_for("Cultist")
        gm.idle(0.5)
        assert max(gm.key_to_paint("\x1b[B", quiet=0.1)[1] for _ in range(15)) <= 1500
        for keys in ("n", "3", "R", "M", "q", "?", "q", "L", "q", ":"):
            assert 0 < gm.key_to_paint(keys, quiet=0.2)[1] <= 4000, keys
        gm.idle(0.3)
        assert gm.idle(1.2)[0] == 0


def test_only_changed_cells_are_sent_and_they_make_the_same_screen(sample):
    def picture():
        lines = gm.text.split("\n")
        return lines, [[gm._screen.buffer[y][x].bg for x in range(80)] for y in range(24)]

    sample("add 東京の魔法使いの長い名前です 50 pc", "add Zoë 60")
    with on_terminal("sample") as gm:
        gm.wait_for("Roster")
        for keys, shown in (
            ("\x1b[B3", "skip"),
            ("L", "newest"),
            ("qfca", "/ca"),
            ("\x031G", "Sorted"),
        ):
            gm.send(keys)
            gm.wait_for(shown)
            gm.idle(0.3)
            patched = picture()
            assert gm.key_to_paint("\x12", quiet=0.2)[1] > 2000, "ctrl+r draws it all again."
            assert picture() == patched


@pytest.mark.parametrize("way_in", ["?", "B", "L\x1b[6~", "4z\x1b[6~"])
def test_lines_that_the_terminal_has_moved_make_the_same_screen(game, no_fsync, way_in):
    def picture():
        return [[(cell.data, cell.bg) for cell in line] for line in gm.cells]

    game("add Koli 90 pc")
    for number in range(40):
        game(f"trace 東京{number} sig={2 * number + 200}", f"identify Koli 東京{number}")
    with on_terminal(game.path) as gm:
        gm.wait_for("Roster")
        gm.key_to_rest(way_in, quiet=0.1)
        sent = [gm.key_to_rest(key, 0.03)[1] for key in (*["\x1b[B"] * 10, *["\x1b[A"] * 3)]
        assert 0 < median(sent[:3]) <= 1500
        patched = picture()
        assert gm.key_to_paint("\x12", quiet=0.2)[1] > 1000, "ctrl+r draws it all again."
        assert picture() == patched


def test_a_screen_left_covered_shows_nothing_to_the_next_login(sample):
    write_resume(sample.path, Resume(covered=True))
    with on_terminal("sample") as gm:
        eventually(lambda: b"uncover" in bytes_sent(gm))
        assert b"Koli" not in bytes_sent(gm)
        gm.send("b")
        gm.wait_for("Koli")


def test_the_mouse_can_be_given_back_to_the_terminal(sample):
    for keys in ("fmouse off\r", ""):  # The second login remembers.
        with on_terminal("sample") as gm:
            eventually(lambda: b"Ledger" in bytes_sent(gm))
            gm.send(keys)
            eventually(lambda: re.findall(rb"\?1000([hl])", bytes_sent(gm))[-1] == b"l")


def test_y_copies_the_read_aloud_line_over_the_link(sample):
    with on_terminal("sample") as gm:
        gm.wait_for("Roster")
        gm.send("\r26\ry")
        line = base64.b64encode(b"Koli senses a magical presence.")
        eventually(lambda: b"\x1b]52;c;" + line in bytes_sent(gm))


@pytest.mark.parametrize("by", [3, -3])
def test_a_slide_moves_only_the_lines_between_its_ends(by):
    screen, old = pyte.Screen(8, 12), {y: f"line {y}" for y in range(12)}
    stream = pyte.Stream(screen)
    stream.feed("\r\n".join(old.values()))
    new = {y: old[y + by] if 2 <= y + by < 10 else "new" for y in range(2, 10)}
    stream.feed(slide_between(old, new).sequence)
    assert [line.strip() or "new" for line in screen.display] == list((old | new).values())
