"""The chance that an observer senses a target, kept as its list of modifiers."""

from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter

from msgspec import Struct

from tui.rules import units
from tui.rules.campaign import Campaign, derived
from tui.rules.detection.locks import is_outgrown, locked_pairs, unhidden
from tui.rules.detection.magic import Magic, auras
from tui.rules.detection.ranges import Range, range_between, records
from tui.rules.records import ID_SPAN, NO_ART, SORCERY, Caster, Item, Source, Thing
from tui.rules.rulings import Rulings, rulings
from tui.rules.world import bearers, chain, every, is_away, is_magician, loads
from tui.text import quoted

Modifier = tuple[str, int]  # label, value
Modifiers = tuple[Modifier, ...]
_VALUE = itemgetter(1)
_NO_LOCKS: frozenset[int] = frozenset()


class Odds(Struct, frozen=True):
    """With no modifiers there is no chance, and `reason` says why."""

    modifiers: Modifiers = ()
    range: Range | None = None
    magic: Sequence[Magic] = ()
    reason: str = ""
    locked: int = 0  # The entry whose lock stands in the way.
    unknown: tuple[int, int] | None = None  # The two places whose distance is wanted.

    @property
    def chance(self) -> int | None:
        return sum(map(_VALUE, self.modifiers)) if self.modifiers else None

    def modified(self, value: int) -> "Odds":
        if not value or not self.modifiers:
            return self
        return Odds((*self.modifiers, ("GM's modifier", value)), self.range, self.magic)


def rank_bonus(ruled: Rulings, rank: int) -> int:
    return ruled.rank * max(0, rank - ruled.quiet_rank)


def range_modifiers(ruled: Rulings, reach: Range) -> Modifiers:
    found = []
    distance, mile = units.microns(reach.length), units.microns(ruled.first_mile)
    if distance <= units.microns(ruled.near_range):
        found.append((f"within {ruled.near_range}", ruled.near))
    elif distance > mile:
        found.append((f"at {reach.length}", ruled.far * (distance // mile).bit_length()))
    if reach.obstructed:
        found.append(("obstructed", ruled.obstruction))
    return tuple(found)


class Senses:
    """Answers for one campaign. What depends on only one end of a pair is worked out once."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._ruled = rulings(campaign)
        self._auras = auras(campaign)
        self._distinct_sites = records(campaign).keys() | loads(campaign).keys()
        self._signals: dict[tuple[int, bool, frozenset[int]], Odds] = {}
        self._ranges: dict[tuple[int, int], Odds] = {}
        self._locks: dict[int, frozenset[int]] = {}
        for pair in locked_pairs(campaign):
            if not is_outgrown(campaign, pair):
                self._locks[pair.observer] = self._locks.get(pair.observer, _NO_LOCKS) | {
                    pair.target
                }

    @cached_property
    def roster(self) -> list[Thing]:
        """Casters, then sources, then the items that can be sensed."""
        items = filter(self._auras.is_enchanted, every(self.campaign, Item))
        return [*every(self.campaign, Caster), *every(self.campaign, Source), *items]

    @cached_property
    def targets(self) -> list[Thing]:
        return [thing for thing in self.roster if not is_away(self.campaign, thing)]

    @cached_property
    def observers(self) -> list[Caster]:
        return [c for c in every(self.campaign, Caster) if c.art != NO_ART and not c.away]

    def odds(self, observer: Caster, target: Thing) -> Odds:
        if reason := cannot_sense(observer):
            return Odds(reason=reason)
        if observer.id == target.id:
            return Odds(reason=f"{observer.name} cannot be their own target.")
        sorcerer = observer.art == SORCERY
        key = (target.id, sorcerer, self._locks.get(observer.id, _NO_LOCKS))
        if (signal := self._signals.get(key)) is None:
            signal = self._signals[key] = self._signal(target, sorcerer, key[2])
        if signal.locked:
            return Odds(
                reason=self._lock_reason(observer, target, signal.locked), locked=signal.locked
            )
        if signal.reason:
            return signal
        sites = (self._site(observer), self._site(target))
        if (reach := self._ranges.get(sites)) is None:
            reach = self._ranges[sites] = self._reach(*sites)
        if reach.reason:
            return reach
        own: Modifiers = (("skill", observer.skill),)
        pair = self.campaign.pairs.get(observer.id * ID_SPAN + target.id)
        if pair and pair.known and _is_sorcerer(target):
            own += (("known", self._ruled.known),)
        return Odds(own + reach.modifiers + signal.modifiers, reach.range, signal.magic)

    def stands_alone(self, observer: Caster, target: Thing) -> bool:
        """False for a carried item whose bearer is the observer, or is a target already."""
        return bool(target.at) or not any(
            bearer.id == observer.id or self.odds(observer, bearer).modifiers
            for bearer in bearers(self.campaign, target)
        )

    def scan(self, observer: Caster, modifier: int) -> list[tuple[Thing, Odds]]:
        found = ((t, self.odds(observer, t).modified(modifier)) for t in self.targets)
        return [(t, o) for t, o in found if (o.chance or 0) > 0 and self.stands_alone(observer, t)]

    def _site(self, thing: Thing) -> int:
        """Entries with no record and no load of their own have their place's ranges."""
        return thing.id if not thing.at or thing.id in self._distinct_sites else thing.at

    def _reach(self, start: int, end: int) -> Odds:
        if reach := range_between(self.campaign, start, end):
            return Odds(range_modifiers(self._ruled, reach), reach)
        ends = chain(self.campaign, start)[-1], chain(self.campaign, end)[-1]
        names = " ".join(quoted(self.campaign.name(place)) for place in ends)
        return Odds(reason=f"The range is unknown. Give it: distance {names} LENGTH", unknown=ends)

    def _signal(self, target: Thing, to_sorcerer: bool, locks: frozenset[int]) -> Odds:
        """The target's side of the chance."""
        ruled = self._ruled
        if is_away(self.campaign, target):
            return Odds(reason=f"{target.name} is away.")
        if isinstance(target, Item) and not self._auras.is_enchanted(target):
            return Odds(reason=f"{target.name} is only a material: read it instead.")
        active = self._auras.active(target)
        magic = unhidden(active, locks) if locks else active
        present = self._is_present(target, locks)
        for holder in (target.id, target.maker if isinstance(target, Item) else None):
            if holder and holder in locks:
                return Odds(locked=holder)
        if not magic and not (present and (to_sorcerer or ruled.others != "active-only")):
            if active:
                return Odds(locked=active[0].caster or active[0].maker or 0)
            if present:
                return Odds(reason=f"{target.name} has no active magic for another art to sense.")
            return Odds(reason=f"{target.name} has no active magic to sense.")
        found = [] if to_sorcerer else [("not a sorcerer", ruled.other_art)]
        if not to_sorcerer and not magic and ruled.others == "harder":
            found.append(("bare presence", ruled.bare_presence))
        if isinstance(target, Caster) and target.art == SORCERY:
            found.append(("runes", ruled.rune * target.runes))
            if target.skill >= ruled.mastery_at:
                found.append(("mastery", ruled.mastery))
        for loud in magic if ruled.ranks == "sum" else magic[:1]:
            found.append((f"{loud.name} {loud.rank}", rank_bonus(ruled, loud.rank)))
        found += self._auras.screens(target)
        return Odds(tuple(filter(_VALUE, found)), magic=magic)

    def _is_present(self, target: Thing, locks: frozenset[int]) -> bool:
        """Whether a sorcerer could sense it even with no active magic."""
        if isinstance(target, Item):
            return bool(target.powers or unhidden(self._auras.spells_on(target), locks))
        return _is_sorcerer(target)

    def _lock_reason(self, observer: Caster, target: Thing, holder: int) -> str:
        locked = self.campaign.entries[holder]
        rank = self.campaign.pair(observer.id, locked.id).lock
        until = "attempts a spell" if is_magician(locked) else "has active magic"
        works = "" if locked.id == target.id else "'s works"
        return (
            f"{observer.name} fumbled, and is locked out of {locked.name}{works} "
            f"until {locked.name} {until} above rank {rank}."
        )


def cannot_sense(observer: Caster) -> str:
    if observer.art == NO_ART:
        return f"{observer.name} has no magic art to sense with."
    return f"{observer.name} is away." if observer.away else ""


def _is_sorcerer(target: Thing) -> bool:
    return isinstance(target, Caster) and target.art == SORCERY


@derived("state", "entries", "spells", "distances", "pairs", "rulings")
def senses(campaign: Campaign) -> Senses:
    return Senses(campaign)
