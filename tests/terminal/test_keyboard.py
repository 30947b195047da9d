"""From the bytes that terminals send to Textual's events."""

import codecs
import os
import random
import sys
import time

import pytest

from benchmarks.ptymeter import PtyMeter
from tests.support.process import eventually
from tests.terminal import key_echo
from tui.widgets.keyboard import Keyboard

# The bytes are those of xterm's ctlseqs, terminfo's entries and kitty's keyboard protocol.
KEYS = {
    "up": ["\x1b[A", "\x1bOA"],
    "left": ["\x1b[D", "\x1bOD"],
    "home": ["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"],
    "end": ["\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~"],
    "delete": ["\x1b[3~"],
    "pagedown": ["\x1b[6~"],
    "shift+tab": ["\x1b[Z", "\x1b[9;2u"],
    "shift+delete": ["\x1b[3;2~", "\x1b[3$"],
    "f1": ["\x1bOP", "\x1b[11~", "\x1b[[A"],
    "enter": ["\r", "\x1bOM", "\x1b[13u"],
    "escape": ["\x1b[27u"],
    "7": ["7", "\x1bOw"],
    "P": ["P", "\x1b[57441;2u\x1b[112;2;80u"],
    "ж": ["ж", "\x1b[1078;;1078u"],
    "alt+b": ["\x1bb", "\x1b[98;3u"],
    "alt+f": ["\x1bf", "\x1b[102;3u"],
    "alt+d": ["\x1bd", "\x1b[100;3u"],
    "alt+backspace": ["\x1b\x7f", "\x1b\x08", "\x1b[127;3u"],
    "alt+left": ["\x1b[1;3D", "\x1b[1;9D", "\x1b\x1b[D", "\x1b\x1bOD", "\x1bO3D"],
    "alt+right": ["\x1b[1;3C", "\x1b[1;9C", "\x1b\x1b[C", "\x1b\x1bOC", "\x1bO3C"],
    "ctrl+left": ["\x1b[1;5D", "\x1b[5D", "\x1bOd", "\x1bO5D"],
    "ctrl+right": ["\x1b[1;5C", "\x1b[5C", "\x1bOc", "\x1bO5C"],
    "MouseDown 9,4": ["\x1b[<0;10;5M"],
    "MouseUp 9,4": ["\x1b[<0;10;5m"],
    "MouseScrollDown 199,59": ["\x1b[<65;200;60M"],
    "AppFocus": ["\x1b[I"],
    "AppBlur": ["\x1b[O"],
    "TerminalSupportsSynchronizedOutput": ["\x1b[?2026;2$y"],
}
UNKNOWN = [
    *["\x1b[112~", "\x1b[33~", "\x1b[112A", "\x1b[1;1;112A", "\x1b[27;5;13~", "\x1b[99;99X"],
    *["\x1b[?62;1;4c", "\x1b[>0;276;0c", "\x1b[?1u", "\x1b[24;80R", "\x1b[4;2$y", "\x1b[201~"],
    *["\x1b[" + "1;" * 40 + "p", "\x1b[99999999999u", "\x1b[97;1:3u", "\x1b[[Z", "\x1b[G"],
    *["\x1bOz", "\x1bO2P", "\x1b[M pq", "\x1b[32;10;5M", "\x1b[57442;5u"],
    *["\x1b]11;rgb:0000/0000/0000\x07", "\x1b]52;c;cHVibGlzaA==\x1b\\", "\x1b]lprep\x1b\\"],
    *["\x1bP>|tmux 3.3a\x1b\\", "\x1bP1$r0m\x1b\\", "\x1b_Gi=1;OK\x1b\\", "\x1b^up\x1b\\"],
]
PASTES = ["", "p", "say Zoë 🜁\rnext\r", "\x1b[A and \x1b[31mred\x1b", "\x1b[201", "\x1b[200~"]


def bracketed(text):
    return f"\x1b[200~{text}\x1b[201~"


MEANINGS = {
    **{form: [key] for key, forms in KEYS.items() for form in forms},
    **{form: [] for form in UNKNOWN},
    **{bracketed(text): [f"paste {text!r}"] for text in PASTES},
    **{f"\x1b{key}": ["escape", key] for key in "p4:-uéB"},
    "\x1b\r": ["escape", "enter"],
    "\x1b\x1b[B": ["escape", "down"],
    "\x1b\x1bb": ["escape", "alt+b"],
    "\x1bP:x\r": ["escape", "P", ":", "x", "enter"],
    "\x1b[1;\x1b[A": ["up"],
}


def heard(*script):
    """The events for text, bytes and pauses in seconds, given as Textual's driver gives them."""
    now, found = 0, []
    keyboard = Keyboard(lambda: now)
    decoder = codecs.getincrementaldecoder("utf-8")()
    for step in script:
        if isinstance(step, str | bytes):
            found += keyboard.feed(step if isinstance(step, str) else decoder.decode(step))
        else:
            now += step
        found += keyboard.tick()
    return [key_echo.described(event) for event in found]


@pytest.mark.parametrize("sent", MEANINGS, ids=ascii)
def test_a_sequence_means_the_same_whole_or_split_at_any_byte(sent):
    data, meaning = sent.encode(), MEANINGS[sent]
    assert heard(data) == meaning
    for cut in range(1, len(data)):
        assert heard(data[:cut], 0.05, data[cut:], "z", 9) == [*meaning, "z"]


def test_any_run_of_sequences_means_the_same_however_the_link_splits_it():
    chance = random.Random(1)
    for _ in range(300):
        sent = chance.choices(list(MEANINGS), k=8)
        script = []
        for byte in "".join(sent).encode():
            script += [bytes([byte]), chance.choice([0, 0.05])]
        meaning = [event for sequence in sent for event in MEANINGS[sequence]]
        assert heard("".join(sent)) == heard(*script, 9) == meaning


def test_noise_means_the_same_split_and_never_stops_the_keyboard():
    chance = random.Random(2)
    pieces = [*"\x1b\x1b\x1b[[O]PM_G;:0159<?$~uRtbDp\\\x07\r é٣", "\x1b[", "\x1b[200~", "\x1b[201~"]
    for _ in range(3000):
        noise = "".join(chance.choices(pieces, k=12))
        cut = chance.randrange(1, len(noise))
        whole = heard(noise, 9, "z")
        assert heard(noise[:cut], 0.05, noise[cut:], 9, "z") == whole, ascii(noise)
        assert whole[-1] == "z"


@pytest.mark.parametrize("key", ["", "[", "O", "P", "]", "X", "_", "\x1b"])
def test_escape_and_a_key_that_could_begin_a_sequence_arrive_after_a_moment(key):
    after = ["escape"] if key == "\x1b" else list(key)
    assert heard(f"\x1b{key}", 0.11) == ["escape", *after]


def test_escape_and_a_later_editing_letter_are_two_keys():
    assert heard("\x1b", 0.11, "b") == ["escape", "b"]


@pytest.mark.parametrize("start", ["\x1b[1;5", "\x1b[<0;1", "\x1b]11;rgb:", "\x1bP>|xterm"])
def test_a_sequence_that_is_cut_off_types_nothing(start):
    assert heard(start, 3, "p") == ["p"]


def test_a_sequence_that_has_surely_begun_outlasts_a_long_pause():
    assert heard("\x1b[1;", 1, "5D") == ["ctrl+left"]


@pytest.mark.parametrize("rest", [["0min\x1b[201~"], ["0min " * 900, "\x1b[201~"]])
def test_a_paste_outlasts_a_stalled_link(rest):
    text = "wait 1" + "".join(rest).removesuffix("\x1b[201~")
    assert heard("\x1b[200~wait 1", 30, *rest) == [f"paste {text!r}"]


def test_a_paste_that_never_ends_is_dropped_and_keys_work_again():
    assert heard("\x1b[200~remove Ko", 3, ":n\r", "\x1b[A") == [":", "n", "enter", "up"]


def test_a_click_in_pixels_lands_on_its_cell():
    assert heard("\x1b[48;24;80;480;800t", "\x1b[<0;101;41M") == ["Resize", "MouseDown 10,2"]
    assert heard("\x1b[48;24;80;0;0t", "\x1b[<0;101;41M", "z")[-1] == "z"


def test_on_a_real_terminal(tmp_path):
    steps = [
        ([b"\x1b\x7f\x1bd"], ["alt+backspace", "alt+d"]),
        ([b"\x1b", b"[A"], ["up"]),
        ([b"\x1b[200~say it\x1b", b"[201~"], ["paste 'say it'"]),
        ([b"\x1b]11;rgb:0/0/0\x07\x1b[112~\x1b[<0;10;5M"], ["MouseDown 9,4"]),
        ([b"\xe9!\xc3", b"\xa9"], ["\ufffd", "!", "é"]),
        ([b"\x1b"], ["escape"]),
    ]
    log, expected = tmp_path / "heard", []
    log.touch()
    # A busy machine can stretch the pause, so the app is told to wait longer than it would.
    settings = os.environ | {"ESCDELAY": "500"}
    with PtyMeter([sys.executable, key_echo.__file__, str(log)], env=settings) as terminal:
        terminal.wait_for("Listening")
        for parts, meaning in steps:
            for part in parts:
                os.write(terminal._master, part)
                time.sleep(0.05)
            expected += meaning
            eventually(lambda due=expected: log.read_text("utf-8").count("\n") >= len(due))
            assert log.read_text("utf-8").splitlines() == expected
