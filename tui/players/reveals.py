"""The records that players may see. Each holds what was earned, and nothing else."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tui import limits

Likeness = Literal["same", "close", "apart", "far"]
Direction = Literal["same", "higher", "lower"]
SubjectKind = Literal["caster", "trace", "source", "mark"]
Study = Literal["identify", "read", "search"]
Count = Annotated[int, Meta(ge=0, le=2**62)]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Mention(Part, frozen=True, array_like=True):
    """An entry, under the players' name for it. The id is never shown."""

    entry: int
    name: str = ""


class Slot(Part, frozen=True, array_like=True):
    """Where a name stands in a reveal's text, so that it can change until it is published."""

    entry: int
    name: str
    start: Count
    identity: bool = False  # It gives the players the entry's own name.


class Link(Part, frozen=True, array_like=True):
    """Two names for one entry."""

    entry: int
    was: str
    now: str
    unmasks: bool = False  # If it is dropped, the entry goes on under the old name.
    was_borrowed: bool = False  # The old name is really another's.


class Feel(Part, frozen=True, array_like=True):
    """A theme, with its words as they were."""

    theme: int
    quality: str
    mood: str
    colour: str
    pattern: str


class Hint(Part, frozen=True, array_like=True):
    """Where a master's signature lies from the pupil's."""

    direction: Direction
    by: Likeness


class Neighbour(Part, frozen=True, array_like=True):
    name: str
    likeness: Likeness
    same_theme: bool = False


class Comparison(Part, frozen=True, array_like=True):
    """How a clue stood to the casebook when it was told."""

    own: tuple[Mention, ...] = ()  # The observer's own people who have the signature.
    same: tuple[str, ...] = ()  # The first few matches,
    more: Count = 0  # and how many others there were.
    other_master: tuple[
        bool, ...
    ] = ()  # For each of `same`, whether their hints rule one master out.
    closest: tuple[Neighbour, ...] = ()
    theme_met: bool = False  # On another signature, which is not among the closest.
    feels_like: tuple[str, ...] = ()  # With one theme, where a signature is unknown.
    is_borrowed: bool = False  # It goes by a companion's name, and is not their signature.


class Clue(Part, frozen=True):
    """What was learnt of one subject. What was not earned is left out."""

    kind: SubjectKind
    subject: Mention  # For a mark, its item.
    feel: Feel | None = None
    signature: Count = 0
    master: Hint | None = None
    spell: str = ""  # The hint is at the master who taught this. Its name is never shown.
    nth: Count = 0  # How many marks of its theme were met in the item before it.
    rank: Count = 0  # Among several marks that were sensed together; 1 is the strongest.
    gone: bool = False  # A mark that was told before, and is not there.
    revises: bool = False  # It replaces another theme, signature or hint that was told.
    kept: bool = False  # The GM has let it stand, although an edit has made it untrue.
    compared: Comparison = Comparison()


class Reveal(Part, frozen=True):
    """One passage for the players: free text, a link between two names, or clues."""

    id: int
    text: str = ""  # With clues too, it is what version 1.0 told of them.
    published: int = 0  # The tick at which it was published; 0 while it waits.
    scene: int = 1
    date: Count | None = None
    slots: tuple[Slot, ...] = ()
    link: Link | None = None
    old_names: tuple[Mention, ...] = ()  # It keeps these, as the links to newer ones were dropped.
    study: Study = "identify"
    observer: Mention = Mention(0)
    level: Count = 0  # The observer's.
    place: Mention | None = None
    item: Mention | None = None  # The one that was read, or the person who was examined.
    clues: tuple[Clue, ...] = ()
    die: Annotated[int, Meta(ge=2, le=limits.DIE_FACES)] = 100
    numbers: bool = False  # Signatures are told as numbers too.
    held: tuple[int, ...] = ()  # The subjects whose hints wait for a tie to be answered.
