"""The chance that an observer senses a target, kept as its list of modifiers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter

from msgspec import Struct

from tui import units
from tui.rules.campaign import Campaign, derived
from tui.rules.detection.locks import is_outgrown, locked_pairs, unhidden
from tui.rules.detection.magic import Magic, auras
from tui.rules.detection.ranges import Range, range_between, records
from tui.rules.records import ID_SPAN, NO_ART, SORCERY, Caster, Item, Pair, Source, Thing
from tui.rules.rulings import rulings
from tui.rules.world import bearers, chain, every, is_away, is_magician
from tui.rulings import Rulings
from tui.text import quoted

Modifier = tuple[str, int]  # label, value
Modifiers = tuple[Modifier, ...]
_VALUE = itemgetter(1)
_NO_LOCKS: frozenset[int] = frozenset()


class Odds(Struct, frozen=True, gc=False):
    """A chance and the modifiers that it is the sum of, or None and the reason why."""

    chance: int | None = None
    modifiers: Modifiers = ()
    range: Range | None = None
    magic: Sequence[Magic] = ()
    reason: str = ""
    locked: int = 0  # The entry whose lock stands in the way.
    unknown: tuple[int, int] | None = None  # The two places whose distance is wanted.

    @staticmethod
    def of(modifiers: Modifiers, reach: Range | None = None, magic: Sequence[Magic] = ()) -> "Odds":
        return Odds(sum(map(_VALUE, modifiers)), modifiers, reach, magic)

    def plus(self, more: Modifiers, first: bool = False) -> "Odds":
        if self.chance is None:
            return self
        return Odds.of(
            more + self.modifiers if first else self.modifiers + more, self.range, self.magic
        )

    def modified(self, value: int) -> "Odds":
        return self.plus((("GM's modifier", value),)) if value else self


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
    """Answers for one campaign. Observers who stand alike share all but their own modifiers."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._ruled = rulings(campaign)
        self._auras = auras(campaign)
        self._recorded = records(campaign)
        self._signals: dict[tuple[int, bool, frozenset[int]], Odds] = {}
        self._ranges: dict[tuple[int, int], Odds] = {}
        self._views: dict[tuple[int, bool, frozenset[int]], dict[int, Odds]] = {}
        self._locks: dict[int, frozenset[int]] = {}
        for pair in locked_pairs(campaign):
            if not is_outgrown(campaign, pair):
                others = self._locks.get(pair.observer, _NO_LOCKS)
                self._locks[pair.observer] = others | {pair.target}

    @cached_property
    def roster(self) -> list[Thing]:
        """Casters, then sources, then the items that can be sensed."""
        return [
            *every(self._campaign, Caster),
            *every(self._campaign, Source),
            *self._auras.enchanted,
        ]

    @cached_property
    def targets(self) -> list[Thing]:
        return [thing for thing in self.roster if not is_away(self._campaign, thing)]

    @cached_property
    def observers(self) -> list[Caster]:
        return [c for c in every(self._campaign, Caster) if c.art != NO_ART and not c.away]

    def odds(self, observer: Caster, target: Thing) -> Odds:
        if reason := cannot_sense(observer):
            return Odds(reason=reason)
        if observer.id == target.id:
            return Odds(reason=f"{observer.name} cannot be their own target.")
        _, own, rest, _ = next(self.sweep(observer, (target,)))
        if rest.locked:
            return Odds(reason=self._lock_reason(observer, target, rest.locked), locked=rest.locked)
        return rest.plus(own.modifiers, first=True)

    def sweep(
        self, observer: Caster, targets: Iterable[Thing]
    ) -> Iterator[tuple[Thing, Odds, Odds, Pair | None]]:
        """Each target, with the two halves of its chance: the observer's own, and the rest."""
        site, sorcerer = self._site(observer), observer.art == SORCERY
        locks = self._locks.get(observer.id, _NO_LOCKS)
        view = self._views.setdefault((site, sorcerer, locks), {})
        stranger = Odds.of((("skill", observer.skill),))
        rest: Odds | None
        pair_of, first_pair = self._campaign.pairs.get, observer.id * ID_SPAN
        for target in targets:
            if target.id == observer.id:
                continue
            if not target.at and bearers(self._campaign, target)[-1].id == observer.id:
                rest = self._seen(observer.id, target.id, target, sorcerer, locks)
            elif (rest := view.get(target.id)) is None:
                rest = view[target.id] = self._seen(
                    site, self._site(target), target, sorcerer, locks
                )
            pair = pair_of(first_pair + target.id)
            if pair and pair.known and _is_sorcerer(target):
                yield target, stranger.plus((("known", self._ruled.known),)), rest, pair
            else:
                yield target, stranger, rest, pair

    def stands_alone(self, observer: Caster, target: Thing) -> bool:
        """False for a carried item whose bearer is the observer, or is a target already."""
        if target.at:
            return True
        carriers = bearers(self._campaign, target)
        if carriers[-1].id == observer.id:
            return False
        return all(rest.chance is None for _, _, rest, _ in self.sweep(observer, carriers))

    def scan(self, observer: Caster, modifier: int) -> list[tuple[Thing, Odds]]:
        found = ((t, self.odds(observer, t).modified(modifier)) for t in self.targets)
        return [(t, o) for t, o in found if (o.chance or 0) > 0 and self.stands_alone(observer, t)]

    def _site(self, thing: Thing) -> int:
        """The first node of its chain that matters to a range: one with a record, or its place."""
        while thing.id not in self._recorded and isinstance(thing, Item) and thing.holder:
            thing = self._campaign.get(thing.holder, Thing)
        return thing.id if thing.id in self._recorded or not thing.at else thing.at

    def _seen(
        self, start: int, end: int, target: Thing, sorcerer: bool, locks: frozenset[int]
    ) -> Odds:
        if (signal := self._signals.get(key := (target.id, sorcerer, locks))) is None:
            signal = self._signals[key] = self._signal(target, sorcerer, locks)
        if signal.reason or signal.locked:
            return signal
        if (reach := self._ranges.get((start, end))) is None:
            reach = self._ranges[start, end] = self._reach(start, end)
        if reach.reason:
            return reach
        return Odds.of(reach.modifiers + signal.modifiers, reach.range, signal.magic)

    def _reach(self, start: int, end: int) -> Odds:
        if reach := range_between(self._campaign, start, end):
            return Odds.of(range_modifiers(self._ruled, reach), reach)
        ends = chain(self._campaign, start)[-1], chain(self._campaign, end)[-1]
        names = " ".join(quoted(self._campaign.name(place)) for place in ends)
        return Odds(reason=f"The range is unknown. Give it: distance {names} LENGTH", unknown=ends)

    def _signal(self, target: Thing, to_sorcerer: bool, locks: frozenset[int]) -> Odds:
        """The target's side of the chance."""
        ruled = self._ruled
        if is_away(self._campaign, target):
            return Odds(reason=f"{target.name} is away.")
        if isinstance(target, Item) and not (target.powers or self._auras.spells_on(target)):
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
        return Odds.of(tuple(filter(_VALUE, found)), magic=magic)

    def _is_present(self, target: Thing, locks: frozenset[int]) -> bool:
        """Whether a sorcerer could sense it even with no active magic."""
        if isinstance(target, Item):
            return bool(target.powers or unhidden(self._auras.spells_on(target), locks))
        return _is_sorcerer(target)

    def _lock_reason(self, observer: Caster, target: Thing, holder: int) -> str:
        locked = self._campaign.entries[holder]
        rank = self._campaign.pair(observer.id, locked.id).lock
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


@derived(auras, "distances", "pairs")
def senses(campaign: Campaign) -> Senses:
    return Senses(campaign)
