"""Which checks are due, and why."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, get_args

from msgspec import Struct

from tui import limits
from tui.rules.campaign import Campaign
from tui.rules.change import Disallowed, Objection
from tui.rules.detection.chance import Odds, cannot_sense
from tui.rules.detection.magic import Magic, auras
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Pair, Spell, Thing
from tui.rules.rulings import rulings
from tui.rules.world import bearers, chain, is_pc, party

Reason = Literal["potent", "first", "rose"]
_URGENCY = get_args(Reason)


class TooManyPairs(Objection, frozen=True):
    pass


class Due(Struct, frozen=True):
    observer: Caster
    target: Thing
    odds: Odds
    reason: Reason
    cause: Magic | None = None


def now_senses(campaign: Campaign, pair: Pair) -> bool:
    return pair.sensed > campaign.now.scene_tick


class DueChecks:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._senses = senses(campaign)
        self._scene_tick = campaign.now.scene_tick
        self._mode = rulings(campaign).prompts
        self._quiet_rank = rulings(campaign).quiet_rank
        self._everyone = self._mode == "all" or not party(campaign)

    def due(self, observer: Caster, target: Thing) -> Due | None:
        return None if cannot_sense(observer) else next(self._sweep(observer, (target,)), None)

    def is_due(self, observer: Caster, target: Thing) -> bool:
        watched = self._everyone or observer.pc or self._in_party(target)
        return self._mode != "off" and watched and self.due(observer, target) is not None

    def __iter__(self) -> Iterator[Due]:
        """Potent magic first. It is lazy, so a screen need not work out the whole queue."""
        active, targets = auras(self._campaign).active, self._senses.targets
        # Only a short cut to the potent ones: `among` decides.
        loud = [t for t in targets if (magic := active(t)) and magic[0].rank > self._quiet_rank]
        loud = [t for t in loud if any(magic.tick > self._scene_tick for magic in active(t))]
        yield from (due for due in self.among(loud) if due.cause)
        if self._mode != "potent":
            yield from (due for due in self.among(targets) if not due.cause)

    def unknown_ranges(self) -> list[tuple[int, int]]:
        """Pairs of outermost places, with the party at the first, that want a distance."""
        players = [observer for observer in self._senses.observers if observer.pc]
        places = {target.at for target in self._senses.targets}
        outermost = {place: chain(self._campaign, place)[-1] for place in places if place}
        if self._mode == "off" or len(set(outermost.values())) < 2:
            return []
        found: dict[frozenset[int], tuple[int, int]] = {}
        for pc in players:
            home = outermost[pc.at or 0]
            abroad = [t for t in self._senses.targets if t.at and outermost[t.at] != home]
            for target, _, rest, _ in self._senses.sweep(pc, abroad):
                ends = rest.unknown
                if not ends and isinstance(target, Caster):
                    ends = (back := self._senses.odds(target, pc).unknown) and (back[1], back[0])
                if ends:
                    found.setdefault(frozenset(ends), ends)
        return list(found.values())

    def among(self, targets: list[Thing]) -> Iterator[Due]:
        if self._mode == "off" or not targets:
            return
        party_side = targets if self._everyone else list(filter(self._in_party, targets))
        watches = [
            (observer, targets if observer.pc else party_side)
            for observer in sorted(self._senses.observers, key=lambda caster: not caster.pc)
        ]
        if sum(len(watched) for _, watched in watches) > limits.PAIRS:
            raise Disallowed(TooManyPairs())
        for observer, watched in watches:
            if watched:
                yield from self._sweep(observer, watched)

    def _sweep(self, observer: Caster, targets: Iterable[Thing]) -> Iterator[Due]:
        for target, own, rest, pair in self._senses.sweep(observer, targets):
            if rest.chance is None or (chance := (own.chance or 0) + rest.chance) <= 0:
                continue
            tried = pair if pair and pair.tick > self._scene_tick else None
            cause, since = None, tried.tick if tried else self._scene_tick
            for magic in rest.magic:
                if (
                    magic.tick > since
                    and magic.rank > self._quiet_rank
                    and magic.caster != observer.id
                ):
                    cause = magic
                    break
            reason: Reason
            if cause:
                reason = "potent"
            elif self._mode == "potent" or (pair and pair.tuned_out):
                continue
            elif not tried:
                reason = "first"
            elif chance > tried.chance and (observer.pc or not now_senses(self._campaign, tried)):
                reason = "rose"
            else:
                continue
            if self._senses.stands_alone(observer, target):
                yield Due(observer, target, own + rest, reason, cause)

    def _in_party(self, target: Thing) -> bool:
        return is_pc(target if target.at else bearers(self._campaign, target)[-1])


def by_urgency(due: Due) -> tuple[bool, int, int]:
    """Companions sensing each other is the least of the GM's worries."""
    companions = due.observer.pc and is_pc(due.target)
    return companions, _URGENCY.index(due.reason), -due.cause.tick if due.cause else 0


def lost_with(before: Campaign, after: Campaign, ended: Sequence[Spell]) -> list[Due]:
    """The checks that were due for spells that have now gone."""
    touched = {node for spell in ended for node in (spell.caster, *chain(before, spell.on))}
    ticks, later = {spell.tick for spell in ended}, DueChecks(after)
    return [
        due
        for due in DueChecks(before).among([t for t in senses(before).targets if t.id in touched])
        if (due.cause and due.cause.tick in ticks) or not later.due(due.observer, due.target)
    ]
