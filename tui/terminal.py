"""What the terminal can show."""

import locale
import os

from tui.text import in_ascii, printable


def _lacks_utf8() -> bool:
    # Python quietly turns LANG=C into C.UTF-8 for itself, which the terminal knows nothing of.
    plain = not os.environ.get("LC_ALL") and os.environ.get("LANG") in ("C", "POSIX")
    return plain or locale.getencoding().lower().replace("-", "") != "utf8"


ASCII_ONLY = _lacks_utf8()


def displayable(text: str) -> str:
    """All text passes through here on its way to a terminal."""
    return in_ascii(printable(text)) if ASCII_ONLY else printable(text)
