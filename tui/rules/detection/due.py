"""Which checks are due, and why. `queue.py` keeps the answers from one command to the next."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from tui import units
from tui.rules.campaign import Campaign, derived
from tui.rules.detection.chance import Odds, cannot_sense
from tui.rules.detection.magic import Magic, auras
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Pair, Place, Thing
from tui.rules.rulings import rulings
from tui.rules.world import chain, is_pc, loads, party

Reason = Literal["potent", "first", "rose", "nearer"]  # The most urgent first.


class Due(Struct, frozen=True, gc=False):
    observer: Caster
    target: Thing
    chance: int
    halves: tuple[Odds, Odds]  # They are joined only for the few checks that are shown or rolled.
    reason: Reason
    cause: Magic | None = None

    @property
    def odds(self) -> Odds:
        return self.halves[0] + self.halves[1]


class RangeWanted(Struct, frozen=True, gc=False):
    """A check that might be due, if its range were known."""

    target: Thing
    ends: tuple[int, int]  # Two places, with the party at the first.


def now_senses(campaign: Campaign, pair: Pair) -> bool:
    return pair.sensed > campaign.now.scene_tick


@derived(party, loads)
def party_side(campaign: Campaign) -> set[int]:
    """The player characters, and what they carry."""
    pcs = party(campaign)
    return {thing.id for pc in pcs for thing in (pc, *loads(campaign).get(pc.id, ()))}


def shared_places(campaign: Campaign, pair: Pair) -> list[Place]:
    """The places that hold both ends of a pair, from the smallest out."""
    theirs = chain(campaign, pair.target)
    shared = (campaign.entries[node] for node in chain(campaign, pair.observer) if node in theirs)
    return [place for place in shared if isinstance(place, Place)]


def is_tuned_out(campaign: Campaign, pair: Pair, odds: Odds) -> bool:
    """By the GM's word, or because the two have been long in one busy place."""
    if pair.tuned_out or not pair.met or pair.trail or not odds.range:
        return pair.tuned_out
    ruled = rulings(campaign)
    if units.microns(odds.range.length) <= units.microns(ruled.near_range):
        return False
    long_met = [place for place, at in pair.met if at + ruled.tune_after <= campaign.now.clock]
    smallest = shared_places(campaign, pair)[:1] if long_met else []
    return any(place.busy and place.id in long_met for place in smallest)


def cleared_for_new_scene(campaign: Campaign) -> Campaign:
    """Without the rolls and skips of earlier scenes. A pair with nothing lasting is not kept."""
    cleared = ((key, pair, pair.for_a_new_scene()) for key, pair in campaign.pairs.items())
    changes = {key: new for key, old, new in cleared if new != old}
    return campaign.changed({"pairs": changes}) if changes else campaign


@derived(auras, "rulings", "now.scene_tick")
def loud_entries(campaign: Campaign) -> set[int]:
    """The entries with potent magic that began in this scene."""
    return auras(campaign).with_magic_since(campaign.now.scene_tick, rulings(campaign).quiet_rank)


class DueChecks:
    """The rule, for one campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._senses = senses(campaign)
        self._scene_tick = campaign.now.scene_tick
        self._mode = rulings(campaign).prompts
        self._quiet_rank = rulings(campaign).quiet_rank
        self._loud = loud_entries(campaign)
        self.watches_everyone = self._mode == "all" or not party(campaign)

    def due(self, observer: Caster, target: Thing) -> Due | None:
        for_pcs, for_npcs = self.watched([target])
        if cannot_sense(observer):
            return None
        return next(self.among(observer, for_pcs if observer.pc else for_npcs), None)

    def is_due(self, observer: Caster, target: Thing) -> bool:
        return self.due(observer, target) is not None

    def is_loud(self, target: Thing) -> bool:
        return target.id in self._loud

    def watched(self, targets: Sequence[Thing]) -> tuple[Sequence[Thing], Sequence[Thing]]:
        """The targets that a player character is prompted for, and those that an NPC is."""
        if self._mode == "off":
            return [], []
        if self.watches_everyone:
            targets = list(filter(self.is_loud, targets)) if self._mode == "potent" else targets
            return targets, targets
        ours = party_side(self._campaign)
        return [t for t in targets if t.id not in ours], [t for t in targets if t.id in ours]

    def among(self, observer: Caster, watched: Iterable[Thing]) -> Iterator[Due]:
        return (each for each in self.sweep(observer, watched) if isinstance(each, Due))

    def sweep(self, observer: Caster, watched: Iterable[Thing]) -> Iterator[Due | RangeWanted]:
        loud = self._loud
        for target, own, rest, pair in self._senses.sweep(observer, watched, alone=True):
            if rest.chance is None:
                if (ends := rest.unknown) and (observer.pc or is_pc(target)):
                    yield RangeWanted(target, ends if observer.pc else (ends[1], ends[0]))
            elif (chance := (own.chance or 0) + rest.chance) > 0:
                cause = self._potent(observer, pair, rest.magic) if target.id in loud else None
                reason = "potent" if cause else self._lesser_reason(observer, pair, chance, rest)
                if reason:
                    yield Due(observer, target, chance, (own, rest), reason, cause)

    def _potent(self, observer: Caster, pair: Pair | None, active: Sequence[Magic]) -> Magic | None:
        since = max(self._scene_tick, pair.tick if pair else 0)
        for magic in active:
            if magic.tick > since and magic.rank > self._quiet_rank and magic.caster != observer.id:
                return magic
        return None

    def _lesser_reason(
        self, observer: Caster, pair: Pair | None, chance: int, odds: Odds
    ) -> Reason | None:
        if self._mode == "potent" or (pair and is_tuned_out(self._campaign, pair, odds)):
            return None
        if not pair or pair.tick <= self._scene_tick:
            return "first"
        sensing = pair.sensed > self._scene_tick
        if chance > pair.chance and (observer.pc or not sensing):
            return "rose"
        if observer.pc and not sensing and pair.length and odds.range:
            then, now = units.microns(pair.length), units.microns(odds.range.length)
            if now < then and 2 * now <= then:
                return "nearer"
        return None
