"""The Textual parts that both screens share. They know nothing of a campaign."""

import os
import sys
from types import ModuleType

# Textual reads these as it is imported.
os.environ.setdefault("TEXTUAL_FPS", "1000")  # Nothing animates; this only shortens the wait.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")  # Plain keys, the same everywhere.


def _leave_out_the_stock_palette() -> None:
    """Textual imports it even when it is off, and a dozen widgets with it: a tenth of the start."""
    stand_in = ModuleType("textual.command")
    wanted = "CommandListItem CommandPalette DiscoveryHit Hit Hits Provider SimpleProvider"
    vars(stand_in).update({name: type(name, (), {}) for name in wanted.split()})
    sys.modules.setdefault(stand_in.__name__, stand_in)


def _leave_out_tls() -> None:
    """asyncio does without it if it is missing, which spares 5 ms and 4 MB. No screen uses it."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        import asyncio  # noqa: F401

        del sys.modules["ssl"]


_leave_out_the_stock_palette()
_leave_out_tls()
