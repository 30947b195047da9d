"""The themes, whose colours are in styles/themes.json."""

import os
from functools import cache

import msgspec
from textual.theme import Theme

from tui import bundled

TERMINAL = "terminal"


@cache
def themes() -> dict[str, Theme]:
    palettes = msgspec.json.decode(bundled.THEMES.read_bytes(), type=dict[str, dict[str, str]])
    return {
        name: Theme(
            name,
            primary=colours["accent"],
            foreground=colours["foreground"],
            background=colours["background"],
            dark=name != "light",
            ansi=name == TERMINAL,
            variables=colours,
        )
        for name, colours in palettes.items()
    }


def starting_theme(chosen: str = "") -> str:
    """A painted theme needs 256 colours, and the user's leave to use any."""
    hints = os.environ.get("TERM", "") + os.environ.get("COLORTERM", "")
    has_colours = any(word in hints for word in ("256", "truecolor", "24bit", "direct", "kitty"))
    if os.environ.get("NO_COLOR"):
        return TERMINAL
    return chosen if chosen in themes() else "dark" if has_colours else TERMINAL
