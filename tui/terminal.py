"""What the terminal can show."""

import locale
import os
import sys
from pathlib import Path

from tui.text import in_ascii, printable


def _environment_as_given() -> dict[str, str]:
    """In the C locale Python sets LC_CTYPE to UTF-8 for itself, which the terminal may not be."""
    try:
        entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
    except OSError:  # Only Linux keeps the original. Elsewhere, UTF-8 mode is the sign of a change.
        return {**os.environ, "LC_CTYPE": ""} if sys.flags.utf8_mode else dict(os.environ)
    return dict(entry.partition("=")[::2] for entry in entries)


def _lacks_utf8() -> bool:
    given = _environment_as_given()
    name = given.get("LC_ALL") or given.get("LC_CTYPE") or given.get("LANG") or ""
    # SSH passes on the name of the terminal's locale, which this host may not have installed.
    shown = name.partition(".")[2].partition("@")[0] or locale.getencoding()
    written = sys.getfilesystemencoding()
    encodings = {encoding.lower().replace("-", "") for encoding in (shown, written)}
    return name in ("C", "POSIX") or encodings != {"utf8"}


ASCII_ONLY = _lacks_utf8()


def displayable(text: str) -> str:
    """All text passes through here on its way to a terminal."""
    return in_ascii(printable(text)) if ASCII_ONLY else printable(text)
