"""Two mends to how Textual reads the keyboard, for slow links and old terminals."""

import codecs
import re
from typing import Any, cast

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.drivers import linux_driver
from textual.keys import Keys

_ESCAPE_KEY = "\x1b[27~"
_LONE_ESCAPE = re.compile(r"\x1b(?!\[|O[A-Za-z])")
_TYPED = 512  # Bytes. A longer read is a paste, which may be cut in the middle of a sequence.


class _Keyboard(codecs.BufferedIncrementalDecoder):
    def _buffer_decode(self, data: Any, errors: str, final: bool) -> tuple[str, int]:
        # Textual stops at the first byte that is not UTF-8.
        text, used = codecs.utf_8_decode(data, "replace", final)
        # It also takes Escape and a key close behind it for one key, such as ¢ for Escape, 4.
        return (_LONE_ESCAPE.sub(_ESCAPE_KEY, text) if len(data) < _TYPED else text), used


def mend_keyboard() -> None:
    cast(Any, ANSI_SEQUENCES_KEYS)[_ESCAPE_KEY] = (Keys.Escape,)
    cast(Any, linux_driver).getincrementaldecoder = lambda _: _Keyboard
