"""What any import format is read into."""

from typing import Any

from msgspec import Struct


class Arrival(Struct):
    """One character from a file. `fields` holds only the caster's fields that the file gave."""

    name: str
    where: str  # Its row, for messages.
    fields: dict[str, Any]
    place: str = ""
    master: str = ""
    spells: tuple[str, ...] = ()
