"""Reading the published reveals and the calendar from a save, and nothing else in it."""

from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from tui.calendars import read_calendar
from tui.errors import Refusal
from tui.players.published import Published
from tui.players.reveals import Reveal
from tui.save_reading import read_save


class _Header(Struct):
    format: int


class _Ruling(Struct):
    name: str
    value: str


class _Sentence(Struct):
    """A reveal of format 1, which a save keeps until the GM first changes it."""

    id: int
    text: str
    published: int = 0
    scene: int = 1


class _PlayersPart(Struct):
    spellspoor: dict[int, _Header]
    reveals: Raw = Raw(b"{}")
    rulings: dict[int, _Ruling] = {}


def read_published(path: Path) -> Published | None:
    """None if the save cannot be read. The reason is withheld, as it might quote a secret."""
    try:
        save = msgspec.json.decode(read_save(path), type=_PlayersPart)
        chosen = (each.value for each in save.rulings.values() if each.name == "calendar")
        return Published(_reveals(save), read_calendar(next(chosen, "plain")))
    except (Refusal, LookupError, ValueError, RecursionError, msgspec.MsgspecError):
        return None


def _reveals(save: _PlayersPart) -> list[Reveal]:
    if save.spellspoor[1].format > 1:
        table = msgspec.json.decode(save.reveals, type=dict[int, Reveal])
    else:
        old = msgspec.json.decode(save.reveals, type=dict[int, _Sentence])
        table = {key: Reveal(s.id, s.text, s.published, s.scene) for key, s in old.items()}
    return [table[key] for key in sorted(table)]
