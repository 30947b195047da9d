"""The central rule: the chance that an observer senses a target, as a sum of modifiers.

Nothing here is cached. `senses.py` gives the same answers quickly, for many pairs at once.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from tui import units
from tui.rules.campaign import Campaign
from tui.rules.change import Inapplicable
from tui.rules.detection.locks import locks_of, unhidden
from tui.rules.detection.magic import Magic, auras
from tui.rules.detection.ranges import range_between
from tui.rules.detection.terrain import Range
from tui.rules.records import NO_ART, SORCERY, Caster, Entry, Item, Thing
from tui.rules.rulings import rulings
from tui.rules.world import chain, is_away, is_sorcerer
from tui.rulings import Rulings

ModifierKind = Literal[
    "skill", "known", "near", "far", "obstructed", "other-art", "bare-presence", "runes",
    "mastery", "magic", "mask", "gm",
]  # fmt: skip
NEAR = -1
_VALUE = attrgetter("value")


class Modifier(Struct, frozen=True, gc=False):
    kind: ModifierKind
    value: int
    of: str = ""  # The length or the spell that it is for.


class NoChance(Inapplicable, frozen=True):
    """Why there is no chance. `entry` is the observer or target that it is about."""

    why: Literal["no-art", "away", "own-target", "material", "no-magic", "other-art"]
    entry: Entry


class LockedOut(Inapplicable, frozen=True):
    observer: Caster
    target: Thing
    holder: int  # The entry whose lock stands in the way.


class UnknownRange(Inapplicable, frozen=True):
    ends: tuple[int, int]  # The two places whose distance is wanted.


class Odds(Struct, frozen=True, gc=False):
    """A chance and the modifiers that it is the sum of, or None and the reason why."""

    chance: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    range: Range | None = None
    magic: Sequence[Magic] = ()
    reason: NoChance | LockedOut | UnknownRange | None = None

    @staticmethod
    def of(*modifiers: Modifier, range: Range | None = None, magic: Sequence[Magic] = ()) -> "Odds":
        return Odds(sum(map(_VALUE, modifiers)), modifiers, range, magic)

    def __add__(self, more: "Odds") -> "Odds":
        """A reason on the right wins, so that a target's own reason comes before the range's."""
        if self.chance is None or more.chance is None:
            return more if more.chance is None else self
        modifiers, magic = self.modifiers + more.modifiers, self.magic or more.magic
        return Odds(self.chance + more.chance, modifiers, self.range or more.range, magic)

    def modified(self, value: int) -> "Odds":
        return self + Odds.of(Modifier("gm", value)) if value else self

    @property
    def locked(self) -> int | None:
        return self.reason.holder if isinstance(self.reason, LockedOut) else None

    @property
    def unknown(self) -> tuple[int, int] | None:
        return self.reason.ends if isinstance(self.reason, UnknownRange) else None


def odds(campaign: Campaign, observer: Caster, target: Thing) -> Odds:
    if reason := cannot_sense(observer, target):
        return Odds(reason=reason)
    known = campaign.pair(observer.id, target.id).known
    return (
        observer_side(rulings(campaign), observer, known and is_sorcerer(target))
        + range_side(campaign, observer.id, target.id)
        + target_side(campaign, observer, target)
    )


def cannot_sense(observer: Caster, target: Thing | None = None) -> NoChance | None:
    if observer.art == NO_ART:
        return NoChance("no-art", observer)
    if observer.away:
        return NoChance("away", observer)
    return NoChance("own-target", observer) if target and target.id == observer.id else None


def observer_side(ruled: Rulings, observer: Caster, knows_target: bool) -> Odds:
    skill = Modifier("skill", observer.skill)
    return Odds.of(skill, Modifier("known", ruled.known)) if knows_target else Odds.of(skill)


def range_side(campaign: Campaign, start: int, end: int) -> Odds:
    if reach := range_between(campaign, start, end):
        return Odds.of(*range_modifiers(rulings(campaign), reach), range=reach)
    return Odds(reason=UnknownRange((chain(campaign, start)[-1], chain(campaign, end)[-1])))


def range_modifiers(ruled: Rulings, reach: Range) -> list[Modifier]:
    found = []
    steps = band(ruled, units.microns(reach.length))
    if steps == NEAR:
        found.append(Modifier("near", band_modifier(ruled, steps), ruled.near_range))
    elif steps:
        found.append(Modifier("far", band_modifier(ruled, steps), reach.length))
    if reach.obstructed:
        found.append(Modifier("obstructed", ruled.obstruction))
    return found


def band(ruled: Rulings, microns: int) -> int:
    """NEAR, then 0 up to the first mile, 1 beyond it, and one more at each doubling."""
    mile = units.microns(ruled.first_mile)
    if microns <= units.microns(ruled.near_range):
        return NEAR
    return (microns // mile).bit_length() if microns > mile else 0


def band_modifier(ruled: Rulings, steps: int) -> int:
    return ruled.near if steps == NEAR else ruled.far * steps


def target_side(campaign: Campaign, observer: Caster, target: Thing) -> Odds:
    """Of the observer, only their locks and whether they are a sorcerer count here."""
    ruled, aura, locks = rulings(campaign), auras(campaign), locks_of(campaign, observer)
    magic = unhidden(aura.active(target), locks) if locks else aura.active(target)
    if reason := _why_unsensed(campaign, observer, target, magic):
        return Odds(reason=reason)
    found = []
    if observer.art != SORCERY:
        found.append(Modifier("other-art", ruled.other_art))
        if not magic and ruled.others == "harder":
            found.append(Modifier("bare-presence", ruled.bare_presence))
    if isinstance(target, Caster) and target.art == SORCERY:
        found.append(Modifier("runes", ruled.rune * target.runes))
        if target.skill >= ruled.mastery_at:
            found.append(Modifier("mastery", ruled.mastery))
    for loud in magic if ruled.ranks == "sum" else magic[:1]:
        found.append(Modifier("magic", rank_bonus(ruled, loud.rank), f"{loud.name} {loud.rank}"))
    found += (Modifier("mask", penalty, mask) for mask, penalty in aura.screens(target))
    return Odds.of(*filter(_VALUE, found), magic=magic)


def rank_bonus(ruled: Rulings, rank: int) -> int:
    return ruled.rank * max(0, rank - ruled.quiet_rank)


def _why_unsensed(
    campaign: Campaign, observer: Caster, target: Thing, magic: Sequence[Magic]
) -> NoChance | LockedOut | None:
    """`magic` is the target's active magic, less what the observer's locks hide."""
    aura, locks = auras(campaign), locks_of(campaign, observer)
    if is_away(campaign, target):
        return NoChance("away", target)
    if isinstance(target, Item) and not (target.powers or aura.spells_on(target)):
        return NoChance("material", target)
    for holder in (target.id, target.maker if isinstance(target, Item) else None):
        if holder and holder in locks:
            return LockedOut(observer, target, holder)
    if magic:
        return None
    # With no active magic, all that is left to sense is a sorcerer's or an enchantment's presence.
    present = is_sorcerer(target) or (
        isinstance(target, Item) and bool(target.powers or unhidden(aura.spells_on(target), locks))
    )
    if present and (observer.art == SORCERY or rulings(campaign).others != "active-only"):
        return None
    if hidden := aura.active(target):
        holder = next(each for each in (hidden[0].caster, hidden[0].maker) if each in locks)
        return LockedOut(observer, target, holder or 0)
    return NoChance("other-art" if present else "no-magic", target)
