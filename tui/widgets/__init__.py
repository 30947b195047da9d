"""The Textual parts that both screens share. They know nothing of a campaign."""

import os
import sys
from types import ModuleType

from tui.extras import import_without

# Textual reads these as it is imported.
os.environ.setdefault("TEXTUAL_FPS", "1000")  # Nothing animates; this only shortens the wait.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")  # Plain keys, the same everywhere.


def _stand_in_for(module: str, classes: str) -> None:
    """Textual imports these even when they are turned off, and a dozen widgets with them."""
    stand_in = ModuleType(module)
    vars(stand_in).update({name: type(name, (), {}) for name in classes.split()})
    sys.modules.setdefault(module, stand_in)


# Together these spare an eighth of the start, and leaving out TLS spares 4 MB too.
_stand_in_for(
    "textual.command",
    "CommandListItem CommandPalette DiscoveryHit Hit Hits Provider SimpleProvider",
)
_stand_in_for("textual.widgets._toast", "ToastRack")
import_without("asyncio", "ssl")
import_without("shutil", "bz2", "lzma")
