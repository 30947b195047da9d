"""The active magic that counts for a target, and the masks that screen it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from msgspec import Struct

from tui.rules.campaign import Campaign, derived
from tui.rules.detection.relevance import ON_AURAS
from tui.rules.indexes import Selection, aspect, selected
from tui.rules.records import Caster, Entry, Item, Power, Source, Spell, Thing
from tui.rules.rulings import ruled_by, rulings
from tui.rules.world import bearers, every, is_away
from tui.text import fold, nearest

Screen = tuple[str, tuple[str, int]]  # The kind of mask, then its label and value.
_RANK = attrgetter("rank")
_aura_rulings = ruled_by(*ON_AURAS)


class Magic(Struct, frozen=True):
    """A running spell, a power in use, or a source's own force."""

    name: str
    rank: int
    tick: int = 0
    caster: int | None = None
    maker: int | None = None  # Of the item whose power it is.
    element: str = ""


class Mask(Struct, frozen=True):
    name: str
    penalty: int
    per_rank: bool

    def screening(self, magic: Spell | Power) -> tuple[str, int]:
        """The label and value of this mask, cast as `magic`."""
        if not self.per_rank:
            return self.name, self.penalty
        rank = magic.rank if isinstance(magic, Power) or magic.effect is None else magic.effect
        return f"{self.name} {rank}", self.penalty * rank


@derived("rulings")
def mask_kinds(campaign: Campaign) -> dict[str, Mask]:
    ruled = rulings(campaign)
    kinds = [
        Mask("Invisibility", ruled.invisibility, per_rank=False),
        Mask("Countermagic", ruled.countermagic, per_rank=True),
        *(Mask(name, *penalty) for name, penalty in ruled.more_masks.items()),
    ]
    return {fold(kind.name): kind for kind in kinds}


def masks_in_play(campaign: Campaign) -> dict[str, Mask]:
    return {} if rulings(campaign).masks == "off" else mask_kinds(campaign)


def mask_nearly_named(campaign: Campaign, spell: str) -> str | None:
    """The mask that `spell` looks like a slip for."""
    kinds = mask_kinds(campaign)
    if fold(spell) in kinds:
        return None
    begun = [kind.name for key, kind in kinds.items() if key.startswith(fold(spell))]
    close = begun or nearest(spell, (kind.name for kind in kinds.values()), cutoff=0.75)
    return close[0] if close else None


@derived("spells", _aura_rulings, "now.clock")
def spell_timing(campaign: Campaign) -> tuple[tuple[int, str], ...]:
    """All that the clock means for detection: the spells cast this round, and any that are over.

    In a quiet round it is the one empty tuple, so nothing derived from it is worked out again.
    """
    now = campaign.now.clock
    round_began = now - now % rulings(campaign).round
    return tuple(
        (spell.id, "over" if over else "just cast")
        for spell in campaign.spells.values()
        if (over := spell.ends is not None and spell.ends <= now) or spell.cast_at >= round_began
    )


_with_powers: Selection[Item] = selected("entries", lambda e: isinstance(e, Item) and e.powers)


class Auras:
    """The magic about each entry at this moment. Each spell and power is looked at once."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._kinds = masks_in_play(campaign)
        self._workings = rulings(campaign).masks == "workings"
        self._spells_on: dict[int, list[Magic]] = defaultdict(list)
        self._active: dict[int, list[Magic]] = defaultdict(list)
        self._masks: dict[int, list[Screen]] = defaultdict(list)
        self._enchanters: dict[int, set[int]] = defaultdict(set)
        timing = dict(spell_timing(campaign))
        for spell in campaign.spells.values():
            if timing.get(spell.id) != "over":
                self._add_spell(spell, just_cast=spell.id in timing)
        for item in _with_powers(campaign):
            self._add_powers(item)
        for source in every(campaign, Source):
            self._active[source.id].append(
                Magic("source rank", source.rank, element=source.element)
            )
        for found in self._active.values():
            found.sort(key=_RANK, reverse=True)
        self.enchanted = sorted(  # The ids of the items that have a power, or a spell on them.
            {item.id for item in _with_powers(campaign)}
            | {key for key in self._spells_on if isinstance(campaign.entries[key], Item)}
        )

    def spells_on(self, target: Thing) -> Sequence[Magic]:
        return self._spells_on.get(target.id, ())

    def active(self, target: Thing) -> Sequence[Magic]:
        """Strongest first; among equals, spells come before powers."""
        return tuple(self._active.get(target.id, ()))

    def screens(self, target: Thing) -> Iterable[tuple[str, int]]:
        """The best mask of each kind, as a label and a value."""
        screened = [target.id, *self._enchanters.get(target.id, ())]
        if not target.at:
            screened += (bearer.id for bearer in bearers(self._campaign, target))
        best: dict[str, tuple[str, int]] = {}
        for entry in screened:
            for kind, screening in self._masks.get(entry, ()):
                if kind not in best or screening[1] < best[kind][1]:
                    best[kind] = screening
        return best.values()

    def hidden_by(self, locks: Iterable[int]) -> set[int]:
        """The targets whose chance may change for one who is locked out of these entries."""
        return {each for lock in locks for each in (lock, *self._works.get(lock, ()))}

    @cached_property
    def _works(self) -> dict[int, set[int]]:
        """For each caster, the entries that bear their spells or that they made."""
        works: dict[int, set[int]] = defaultdict(set)
        for entry, found in (*self._active.items(), *self._spells_on.items()):
            for magic in found:
                works[magic.caster or magic.maker or 0].add(entry)
        for item in every(self._campaign, Item):
            works[item.maker or 0].add(item.id)
        return works

    def with_magic_since(self, tick: int, above_rank: int = -1) -> set[int]:
        """The entries with active magic that began after that tick."""
        return {
            key
            for key, found in self._active.items()
            for magic in found
            if magic.tick > tick and magic.rank > above_rank
        }

    def differences(self, other: "Auras") -> set[int]:
        """The entries whose magic or masks are not the same in the other."""
        if other is self:
            return set()
        ours, theirs = self._by_entry, other._by_entry
        return {key for key in ours.keys() | theirs.keys() if ours.get(key) != theirs.get(key)}

    @cached_property
    def _by_entry(self) -> dict[int, object]:
        """All that is about each entry, but for its bearers' masks."""
        return {
            key: (
                self._active.get(key),
                self._spells_on.get(key),
                [self._masks.get(each) for each in (key, *sorted(self._enchanters.get(key, ())))],
            )
            for key in {*self._active, *self._spells_on, *self._masks, *self._enchanters}
        }

    def _add_spell(self, spell: Spell, just_cast: bool) -> None:
        magic = Magic(spell.name, spell.rank, spell.tick, spell.caster, element=spell.element)
        self._spells_on[spell.on].append(magic)
        borne_by = self._with_bearers(self._campaign.get(spell.on, Thing))
        for entry in borne_by if self._workings else ():
            self._enchanters[entry].add(spell.caster)
        if kind := self._kinds.get(fold(spell.name)):
            self._masks[spell.on].append((kind.name, kind.screening(spell)))
            return
        for entry in {*borne_by, spell.caster} if just_cast else borne_by:
            self._active[entry].append(magic)

    def _add_powers(self, item: Item) -> None:
        for power in (power for power in item.powers if power.state != "off"):
            kind = self._kinds.get(fold(power.name))
            for entry in self._with_bearers(item):
                if kind:
                    self._masks[entry].append((kind.name, kind.screening(power)))
                else:
                    self._active[entry].append(
                        Magic(power.name, power.rank, power.tick, None, item.maker, power.element)
                    )

    def _with_bearers(self, thing: Thing) -> list[int]:
        if thing.at or is_away(self._campaign, thing):
            return [thing.id]
        return [thing.id, *(bearer.id for bearer in bearers(self._campaign, thing))]


def _bearing_on_auras(entry: Entry) -> object:
    match entry:
        case Item():
            return entry.powers, entry.holder, entry.maker, entry.away
        case Source():
            return entry.rank, entry.element, entry.away
    return (isinstance(entry, Caster) and entry.away) or None


@derived(aspect("entries", _bearing_on_auras), "spells", _aura_rulings, spell_timing)
def auras(campaign: Campaign) -> Auras:
    return Auras(campaign)
