"""Which checks are due, and why."""

from collections.abc import Iterator

from msgspec import Struct

from tui import limits
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.detection.chance import Odds, senses
from tui.rules.detection.magic import Magic, auras
from tui.rules.records import ID_SPAN, Caster, Pair, Spell, Thing
from tui.rules.rulings import rulings
from tui.rules.world import bearers, chain, is_pc, party

REASONS = ("potent", "first", "rose")


class Due(Struct, frozen=True):
    observer: Caster
    target: Thing
    odds: Odds
    reason: str
    cause: Magic | None = None


def now_senses(campaign: Campaign, pair: Pair) -> bool:
    return pair.sensed > campaign.now.scene_tick


class Prompts:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._senses = senses(campaign)
        self._scene_tick = campaign.now.scene_tick
        self._mode = rulings(campaign).prompts
        self._quiet_rank = rulings(campaign).quiet_rank
        self._everyone = self._mode == "all" or not party(campaign)

    def due(self, observer: Caster, target: Thing) -> Due | None:
        odds = self._senses.odds(observer, target)
        chance = odds.chance
        if chance is None or chance <= 0 or not self._senses.stands_alone(observer, target):
            return None
        pair = self._campaign.pairs.get(observer.id * ID_SPAN + target.id)
        since = max(pair.tick if pair else 0, self._scene_tick)
        for magic in odds.magic:
            if self._is_potent(magic, since) and magic.caster != observer.id:
                return Due(observer, target, odds, "potent", magic)
        if self._mode == "potent" or (pair and pair.tuned_out):
            return None
        if not pair or pair.tick <= self._scene_tick:
            return Due(observer, target, odds, "first")
        if chance > pair.chance and (observer.pc or not now_senses(self._campaign, pair)):
            return Due(observer, target, odds, "rose")
        return None

    def is_due(self, observer: Caster, target: Thing) -> bool:
        watched = self._everyone or observer.pc or self._in_party(target)
        return self._mode != "off" and watched and self.due(observer, target) is not None

    def __iter__(self) -> Iterator[Due]:
        """Potent magic first. It is lazy, so a screen need not work out the whole queue."""
        active, targets = auras(self._campaign).active, self._senses.targets
        loud = [t for t in targets if any(self._is_potent(m, self._scene_tick) for m in active(t))]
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
            for target in self._senses.targets:
                home, there = outermost[pc.at or 0], outermost.get(target.at or 0)
                if there == home or frozenset((home, there)) in found:
                    continue
                if ends := self._senses.odds(pc, target).unknown:
                    found.setdefault(frozenset(ends), ends)
                elif isinstance(target, Caster) and (ends := self._senses.odds(target, pc).unknown):
                    found.setdefault(frozenset(ends), (ends[1], ends[0]))
        return list(found.values())

    def among(self, targets: list[Thing]) -> Iterator[Due]:
        if self._mode == "off":
            return
        party_side = targets if self._everyone else list(filter(self._in_party, targets))
        watches = [
            (observer, targets if observer.pc else party_side)
            for observer in sorted(self._senses.observers, key=lambda caster: not caster.pc)
        ]
        if sum(len(watched) for _, watched in watches) > limits.PAIRS:
            raise Refusal(
                f"Past the limit of {limits.PAIRS:,} pairs to prompt for. "
                "Mark the player characters with pc, or send some casters away."
            )
        for observer, watched in watches:
            for target in watched:
                if due := self.due(observer, target):
                    yield due

    def _is_potent(self, magic: Magic, since: int) -> bool:
        return magic.rank > self._quiet_rank and magic.tick > since

    def _in_party(self, target: Thing) -> bool:
        return is_pc(target) or any(map(is_pc, bearers(self._campaign, target)))


def by_urgency(due: Due) -> tuple[int, int]:
    return REASONS.index(due.reason), -due.cause.tick if due.cause else 0


def lost_with(before: Campaign, after: Campaign, ended: list[Spell]) -> list[Due]:
    """The checks that were due for spells that have now gone."""
    touched = {node for spell in ended for node in (spell.caster, *chain(before, spell.on))}
    ticks, later = {spell.tick for spell in ended}, Prompts(after)
    return [
        due
        for due in Prompts(before).among([t for t in senses(before).targets if t.id in touched])
        if (due.cause and due.cause.tick in ticks) or not later.due(due.observer, due.target)
    ]
