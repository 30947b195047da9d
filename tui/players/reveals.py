"""The one kind of record that players may see. It holds finished words and no references."""

from msgspec import Struct


class Sighting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A signature that the party has met, under the label that they know it by."""

    key: str  # Never shown. It lets a sighting under a new label replace the old.
    label: str
    theme: str
    same_as: tuple[str, ...] = ()  # Keys.


class Reveal(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: int
    text: str
    sightings: tuple[Sighting, ...] = ()
    published: int = 0  # The tick at which it was published; 0 while it waits.
    scene: int = 1
