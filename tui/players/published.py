"""Reading the published reveals from a save, and nothing else in it."""

from pathlib import Path

import msgspec

from tui.errors import DamagedSave
from tui.players.reveals import Reveal
from tui.save_reading import read_save


class _PlayersPart(msgspec.Struct):
    spellspoor: msgspec.Raw
    reveals: dict[int, Reveal] = {}


def read_published(path: Path) -> list[Reveal] | None:
    """None if the save cannot be read. The reason is withheld, as it might quote a secret."""
    try:
        reveals = msgspec.json.decode(read_save(path), type=_PlayersPart).reveals
    except (DamagedSave, ValueError, RecursionError, msgspec.MsgspecError):
        return None
    return [reveal for reveal in reveals.values() if reveal.published]
