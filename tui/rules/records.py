"""The stored records. Each is one TinyDB document, and its types are the save's schema."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tui import limits
from tui.copying import replace
from tui.players.reveals import Reveal

ID_SPAN = 10_000_000
SORCERY, NO_ART = "sorcery", "none"
DEFAULT_SKILL = 50

Id = Annotated[int, Meta(ge=1, lt=ID_SPAN)]
Count = Annotated[int, Meta(ge=0)]
Small = Annotated[int, Meta(ge=0, le=limits.PERCENT)]
Level = Annotated[int, Meta(ge=1, le=limits.PERCENT)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Signature = Annotated[int, Meta(ge=1, le=4 * limits.NUMBER)]
HexNumber = Annotated[int, Meta(ge=-9_999, le=9_999)]
Faces = Annotated[int, Meta(ge=2, le=limits.DIE_FACES)]
Moment = Annotated[int, Meta(ge=0, le=2**62)]
PowerState = Literal["on", "off", "permanent"]
Name = Annotated[str, Meta(min_length=1, max_length=3 * limits.NAME_LENGTH)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Journey(Record, frozen=True):
    """What `travel` goes on with. It may name entries that are gone; ids are never used twice."""

    who: Id | None  # An entry or a group; None for the player characters.
    to: Id  # A place, or a thing that is being followed.
    pace: str | None = None
    under_way_at: Id | None = None  # Those of them who are here go on whenever the clock runs.


class Road(Record, frozen=True):
    """A position on the straight way between two older places."""

    start: Id
    toward: Id
    gone: int  # In microns. It is below zero if more is left than the way is long.
    length: str  # Of the way, should nothing else give the range between its ends.
    obstructed: bool = False  # From here to the destination.

    @property
    def ends(self) -> tuple[int, int]:
        return self.start, self.toward


class Way(Record, frozen=True):
    """Some who were on the move in a leg, and where they were as it began."""

    who: tuple[Id, ...]
    road: Road
    pace: str | None = None


class LastLeg(Record, frozen=True):
    """The last leg that ran the clock, which others may match `meanwhile`."""

    ended: Moment
    seconds: Moment
    scene_number: Count
    moved: tuple[Id, ...]  # Its leader, and then all who have used that time. Some may be gone.
    ways: tuple[Way, ...] = ()


class State(Record, frozen=True):
    """The clock and counters. A tick orders events that share a second."""

    id: int = 1
    clock: Moment = 0
    rounds_from: Moment = 0
    scene: str = ""
    scene_number: Count = 1
    scene_tick: Count = 0
    tick: Count = 0
    die: Faces = 100
    last_entry: Count = 1
    new_ties: tuple[Id, ...] = ()  # The casters and traces that came into a tie in this scene.
    elements: dict[str, str] = {}  # The element last given to each spell, by its folded name.
    journey: Journey | None = None
    other_journeys: tuple[Journey, ...] = ()  # The rest that are unfinished, oldest first.
    last_leg: LastLeg | None = None
    # Each clock time at which a date was set, and that date.
    dates: tuple[tuple[Moment, Moment], ...] = ()

    @property
    def journeys(self) -> list[Journey]:
        """All that are unfinished. The one that `travel` alone goes on with is last."""
        return [*self.other_journeys, *([self.journey] if self.journey else [])]


class Entry(Record, frozen=True, tag_field="kind", tag=str.lower):
    """Anything with a name."""

    id: Id
    name: Name
    notes: str = ""
    called: str = ""  # The players' name for it,
    stand_in: str = ""  # or, until it has one, a stand-in such as "trace A".

    @property
    def noun(self) -> str:
        return type(self).__name__.lower()


class Region(Entry, frozen=True):
    offset: Amount = 0
    die: Faces | None = None


class Place(Entry, frozen=True):
    parent: Id | None = None
    span: str | None = None
    obstructed: bool = False
    busy: bool = False
    region: Id | None = None
    x: str | None = None  # A signed length east of the map's origin,
    y: str | None = None  # and north of it.
    hex: tuple[HexNumber, HexNumber] | None = None  # Column and row.
    road: Road | None = None
    wayside: bool = False  # A spot where travellers stopped. It goes once nothing is there.


class Group(Entry, frozen=True):
    members: tuple[Id, ...] = ()


class Thing(Entry, frozen=True):
    """An entry that stands somewhere and might be sensed."""

    at: Id | None = None
    away: bool = False


class Ability(Record, frozen=True):
    """A spell learnt from another master: one on the roster, or a bare lineage."""

    spell: str
    master: Id | None = None
    lineage: tuple[Signature, ...] = ()


class KnownSpell(Record, frozen=True):
    name: str
    duration: str = ""


class Companion(Record, frozen=True):
    """What the party remembers of one who has left it."""

    name: str
    signature: Signature


class Caster(Thing, frozen=True):
    """A row of the roster: a sorcerer, another magician or a bystander."""

    skill: Small = 0
    pc: bool = False
    runes: Small = 0
    art: Name = SORCERY
    level: Level | None = None
    lineage: tuple[Signature, ...] = ()
    strength: Amount | None = None
    master: Id | None = None
    abilities: tuple[Ability, ...] = ()
    back: Small = 0
    chase: Count | None = None
    might_be: Id | None = None  # The quarry whose number they rolled. It may have been removed.
    spells: tuple[KnownSpell, ...] = ()
    as_companion: Companion | None = None
    origin: str = ""  # The file that version 1.0 imported it from.


class Rate(Record, frozen=True):
    strength: Amount
    seconds: Annotated[int, Meta(ge=1, le=2**62)]


class Source(Thing, frozen=True):
    lineage: Annotated[tuple[Signature, ...], Meta(max_length=1)] = ()
    creates: Amount = 0
    rate: Rate | None = None
    rank: Small = 0
    element: str = ""
    reach: str | None = None  # How far it marks things; without one, its place.


class Power(Record, frozen=True):
    name: str
    rank: Small
    state: PowerState = "off"
    tick: Count = 0
    element: str = ""


class Mark(Record, frozen=True):
    """One signature in a material. `of` is its source or caster; without one, `signature` holds.

    Weights are in thousandths, so `exposure` is in weighted milliseconds.
    """

    of: Id | None = None
    signature: Signature | None = None
    strength: Count = 0
    made: bool = False
    exposure: Count = 0
    since: Moment | None = None
    weight: Count = 1000


class Item(Thing, frozen=True):
    holder: Id | None = None
    part: bool = False
    maker: Id | None = None
    powers: tuple[Power, ...] = ()
    marks: tuple[Mark, ...] = ()


class Trace(Entry, frozen=True):
    """`by` is its owner, or another trace left by the same unnamed hand."""

    at: Id | None = None
    by: Id | None = None
    lineage: tuple[Signature, ...] = ()
    level: Level | None = None
    strength: Amount | None = None
    # What its owner had when it was left, once that has changed.
    owner_level: Level | None = None
    taught: Ability | None = None
    back: Small = 0
    chase: Count | None = None
    hinted: bool = False  # The master was rolled for a hint, which answers no tie.
    left: Moment = 0
    cast: bool = False  # Left by `cast`, so repeats merge into it.
    spell: str = ""
    abilities: tuple[Ability, ...] = ()  # Of a caster who has been removed.
    # These may name entries that are gone; ids are never used twice.
    subjects: tuple[Id, ...] = ()
    witnesses: tuple[Id, ...] = ()
    not_by: tuple[Id, ...] = ()
    culprit: Id | None = None  # Whom a generated mystery's notes accuse.


AnyEntry = Region | Place | Group | Caster | Source | Item | Trace
CasterOrTrace = Caster | Trace
Signed = Caster | Trace | Source


class Spell(Record, frozen=True):
    id: int
    caster: Id
    on: Id
    name: Name
    rank: Small
    cast_at: Moment = 0
    ends: Moment | None = None
    for_scene: bool = False  # It ends when the scene does.
    tick: Count = 0
    effect: Small | None = None
    element: str = ""


class Distance(Record, frozen=True):
    """One direction of a distance record. The highest id is the newest."""

    id: int
    start: Id
    end: Id
    length: str
    obstructed: bool = False
    bearing: str = ""  # A word, or degrees clockwise from north.
    oneway: bool = False
    first: Count = 0  # For a corrected survey line, the id that it first had.


class Signal(Record, frozen=True):
    """How strongly a target came through, so that the next success can be compared with it."""

    strength: int  # The chance, less what the observer brought to it.
    length: str


class Pair(Record, frozen=True):
    """What an observer has to do with a target."""

    observer: Id
    target: Id
    known: bool = False
    tuned_out: bool = False
    lock: Small | None = None
    lock_with: Id | None = None  # The caster whose lock this one lifts with.
    tick: Count = 0  # Of the last roll or skip,
    chance: int = 0  # the chance then,
    length: str = ""  # and, for a player character, the range.
    sensed: Count = 0  # The tick of the last success.
    signal: Signal | None = None  # At a player character's last success.
    met: tuple[tuple[Id, Moment], ...] = ()  # The first roll or skip in each busy place.
    trail: tuple[int | None, ...] = ()  # The chances since tracking began.

    @property
    def id(self) -> int:
        return self.observer * ID_SPAN + self.target

    def for_a_new_scene(self) -> "Pair | None":
        """Without its last roll or skip. None if nothing else is left."""
        signal = self.signal if self.trail else None
        cleared = replace(self, tick=0, chance=0, length="", sensed=0, signal=signal)
        return None if cleared == Pair(self.observer, self.target) else cleared


class Choice(Record, frozen=True):
    """A ruling that differs from its default."""

    id: int
    name: str
    value: str


class NpcClues(Reveal, frozen=True):
    """What an NPC has learnt. It is never published, and so holds no names."""


class Departed(Record, frozen=True):
    """The GM's name for an entry that has been removed, and that clues still tell of."""

    id: int
    name: str
    as_companion: Companion | None = None


class LogLine(Record, frozen=True):
    id: int
    line: str
    text: str
    clock: Moment = 0
    dice: tuple[int, ...] = ()
    scene: str = ""  # Set on the line that opens a scene.
    note: bool = False  # Its text is then the note itself.
    quiet: bool = False  # A round in which nothing happened.


class LogVolume(Record, frozen=True):
    """Old lines of the log, compressed, so that a long campaign stays quick to save."""

    id: int  # Of its first line.
    last: int
    lines: Count
    packed: bytes  # A JSON list of the lines, through zlib.
    crc: int
    has_notes: bool = False
    lacks_imports: bool = False
    latest: Moment | None = None  # The clock of its latest line.


class ImportedRow(Record, frozen=True):
    """A row as its file last had it, so that a second import applies only what has changed."""

    id: int
    origin: str
    name: str
    entry: Id | None = None  # It may have been removed since; ids are never used twice.
    cells: dict[str, str] = {}


class OwnTable(Record, frozen=True):
    """The GM's rows for a table that `generate` rolls on."""

    id: int
    name: str
    rows: tuple[str, ...]
