"""How the GM likes the screen. It holds for every campaign in the saves folder."""

from contextlib import suppress

import msgspec

from tui.store.atomic import PRIVATE_FOLDER, write_atomically
from tui.store.folder import saves_folder

_FILE = ".preferences"


class Preferences(msgspec.Struct, frozen=True):
    theme: str = ""  # Empty until one is chosen.
    mouse: bool = True


def read_preferences() -> Preferences:
    with suppress(OSError, msgspec.MsgspecError, UnicodeError):
        return msgspec.json.decode((saves_folder() / _FILE).read_bytes(), type=Preferences)
    return Preferences()


def write_preferences(preferences: Preferences) -> None:
    with suppress(OSError):
        saves_folder().mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        write_atomically(saves_folder() / _FILE, msgspec.json.encode(preferences), sync=False)
