"""What the terminal sends, cut into whole sequences before Textual's parser names them.

Left to itself, that parser types out a sequence that it does not know as if it were keys, and
waits for ever for the end of a paste. It is private to Textual, which is one reason why
pyproject.toml allows only the versions that were tested.
"""

import codecs
import re
import time
from collections.abc import Callable, Iterator
from functools import partial

from textual import constants, events
from textual._keyboard_protocol import FUNCTIONAL_KEYS, MODIFIER_FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.drivers import linux_driver
from textual.message import Message

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_STALL_SECONDS = 2.0  # After this silence, the rest of a sequence or a paste may never come.
_MOST_TYPED_AT_ONCE = 64  # Characters in one read.
_LONGEST_SEQUENCE = 32  # Textual types out a longer one.

_WHOLE = re.compile(
    r"""\x1b(?:
        [bfd\x7f\x08]                         # Alt with an editing key
      | \x1b[\[O][CD]                         # Alt with Left or Right, in rxvt and PuTTY
      | \[\[[@-~]                             # A function key of the Linux console
      | \[M[^\x00-\x1f]{3}                    # The oldest form of mouse report
      | \[\d+\$                               # Shift with a key, in rxvt
      | \[(?![\[M])[ -?]*[@-~]                # Any other CSI sequence
      | O[\d;]*[@-~]                          # An SS3 sequence
      | [\]PX^_][^\x00-\x1f]*(?:\x07|\x1b\\)  # A reply in a string, such as OSC or DCS
    )""",
    re.VERBOSE | re.ASCII,
)
# Starts that nobody types, which are dropped if they are cut off.
_SURELY_BEGUN = re.compile(
    r"\x1b(?:\[(?:\[|M[^\x00-\x1f]{0,2}|[ -?]+)|(?:\]\d+;|P\d*[$+!>]|_G)[^\x00-\x1f]*(?:\x1b\Z)?)"
)
# Starts that may as well be the Escape key, and then others.
_PERHAPS_BEGUN = re.compile(r"\x1b(?:\x1b?[\[O]?|O[\d;]+|[\]PX^_][^\x00-\x1f]*\x1b?)")

_MOUSE = re.compile(r"\x1b\[<\d{1,5}(?:;-?\d{1,5}){2}[Mm]")
_RESIZE = re.compile(r"\x1b\[48(?:;\d{1,5}){4}t")
_NUMBERED_KEY = re.compile(r"\x1b\[(?P<number>[\d:]*)(?P<more>[\d:;]*)(?P<end>[~A-FHP-S])")

# The shell's editing keys, in the forms that Textual misnames or does not know.
_EDITING_KEYS = {
    _ESC + form: key
    for key, forms in {
        "alt+b": ["b"],
        "alt+f": ["f"],
        "alt+d": ["d"],
        "alt+backspace": ["\x7f", "\x08"],
        "alt+left": ["\x1b[D", "\x1bOD", "[3D", "O3D", "[1;9D"],
        "alt+right": ["\x1b[C", "\x1bOC", "[3C", "O3C", "[1;9C"],
        "ctrl+left": ["[5D", "O5D", "O1;5D"],
        "ctrl+right": ["[5C", "O5C", "O1;5C"],
    }.items()
    for form in forms
}
# Some terminals report these when they are pressed alone, on the way to another key.
_SHIFTING_KEYS = {*MODIFIER_FUNCTIONAL_KEYS, "caps_lock", "num_lock"}


class Keyboard:
    """Stands where Textual's driver expects its parser: `feed` takes text, and `tick` time."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._last_heard = clock()
        self._parser = XTermParser()
        self._unread = ""
        self._paste: list[str] | None = None

    def feed(self, text: str) -> Iterator[Message]:
        if self._paste is not None and self._ends_a_lost_paste(text):
            # Half a paste may end in half a command, so none of it is used.
            self._paste, self._unread = None, ""
        self._last_heard = self._clock()
        self._unread += text
        return self._read(silence=0)

    def tick(self) -> Iterator[Message]:
        return self._read(self._clock() - self._last_heard)

    def _ends_a_lost_paste(self, text: str) -> bool:
        """After a stall, is this the GM's typing rather than the rest of the paste?"""
        stalled = self._clock() - self._last_heard >= _STALL_SECONDS
        return (
            stalled and len(text) <= _MOST_TYPED_AT_ONCE and _PASTE_END not in self._unread + text
        )

    def _read(self, silence: float) -> Iterator[Message]:
        while self._unread:
            if self._paste is not None:
                text, end, self._unread = self._unread.partition(_PASTE_END)
                if not end:  # The last few characters may be the start of the end.
                    self._paste.append(text[: -len(_PASTE_END)])
                    self._unread = text[-len(_PASTE_END) :]
                    return
                yield events.Paste("".join([*self._paste, text]).replace("\x00", ""))
                self._paste = None
            elif not self._unread.startswith(_ESC):
                yield from self._parser.feed(self._take(len(self._unread.partition(_ESC)[0])))
            elif whole := _WHOLE.match(self._unread):
                yield from self._meaning(self._take(whole.end()))
            elif begun := _SURELY_BEGUN.match(self._unread):
                if begun.end() == len(self._unread) and silence < _STALL_SECONDS:
                    return
                self._take(begun.end())
            elif _PERHAPS_BEGUN.fullmatch(self._unread) and silence < constants.ESCAPE_DELAY:
                return
            else:
                yield events.Key("escape", self._take(1))

    def _take(self, length: int) -> str:
        taken, self._unread = self._unread[:length], self._unread[length:]
        return taken

    def _meaning(self, sequence: str) -> list[Message]:
        if sequence == _PASTE_START:
            self._paste = []
            return []
        if key := _EDITING_KEYS.get(sequence):
            return [events.Key(key, None)]
        if len(sequence) > _LONGEST_SEQUENCE or _is_unknown_key(sequence):
            return []
        try:
            found = self._parsed(sequence)
        except (ValueError, ArithmeticError):  # A number in it is out of range.
            return []
        return [
            event
            for event in found
            if not (isinstance(event, events.Key) and event.key in _SHIFTING_KEYS)
        ]

    def _parsed(self, sequence: str) -> list[Message]:
        # The lasting parser keeps the mouse's last place, and the size of a cell in pixels.
        if _MOUSE.fullmatch(sequence):
            return [event] if (event := self._parser.parse_mouse_code(sequence)) else []
        # A new one that does not know the sequence only waits for more, and is thrown away.
        parser = self._parser if _RESIZE.fullmatch(sequence) else XTermParser()
        return list(parser.feed(sequence)) if sequence[1] in "[O" else []


def _is_unknown_key(sequence: str) -> bool:
    """Textual takes the number of such a key for a character's: to it, ESC [112~ is `p`."""
    if not (key := _NUMBERED_KEY.fullmatch(sequence)):
        return False
    return f"{key['number'] or 1}{key['end']}" not in FUNCTIONAL_KEYS or key["more"].count(";") > 1


def mend_keyboard() -> None:
    """Call this once, before the app runs."""
    vars(linux_driver).update(
        XTermParser=lambda _debug: Keyboard(),
        # Textual's own decoder stops the app at the first byte that is not UTF-8.
        getincrementaldecoder=lambda name: partial(codecs.getincrementaldecoder(name), "replace"),
    )
