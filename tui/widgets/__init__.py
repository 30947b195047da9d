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


_leave_out_the_stock_palette()
