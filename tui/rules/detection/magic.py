"""The active magic that counts for a target, and the masks that screen it."""

from collections.abc import Iterator

from msgspec import Struct

from tui.rules.campaign import Campaign, derived
from tui.rules.records import Item, Source, Spell, Thing
from tui.rules.rulings import rulings
from tui.rules.world import bearers, is_away, loads
from tui.text import fold, nearest


class Magic(Struct, frozen=True):
    """A running spell, a power in use, or a source's own force."""

    name: str
    rank: int
    tick: int = 0
    caster: int | None = None
    maker: int | None = None  # Of the item whose power it is.
    element: str = ""
    effect: int | None = None


class Mask(Struct, frozen=True):
    name: str
    penalty: int
    per_rank: bool

    def screening(self, magic: Magic | Spell) -> tuple[str, int]:
        """The label and value of this mask, cast as `magic`."""
        if not self.per_rank:
            return self.name, self.penalty
        rank = magic.rank if magic.effect is None else magic.effect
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


class Auras:
    """The magic about each entry at this moment."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._masks = masks_in_play(campaign)
        self._workings = rulings(campaign).masks == "workings"
        self._loads = loads(campaign)
        self._spells_on: dict[int, list[Magic]] = {}
        self._just_cast: dict[int, list[Magic]] = {}
        now = campaign.now.clock
        round_began = now - now % rulings(campaign).round
        for spell in campaign.spells.values():
            if spell.ends is None or spell.ends > now:
                magic = Magic(
                    spell.name, spell.rank, spell.tick, spell.caster, None, spell.element,
                    spell.effect,
                )  # fmt: skip
                self._spells_on.setdefault(spell.on, []).append(magic)
                if spell.cast_at >= round_began:
                    self._just_cast.setdefault(spell.caster, []).append(magic)

    def is_enchanted(self, item: Item) -> bool:
        return bool(item.powers) or item.id in self._spells_on

    def spells_on(self, target: Thing) -> list[Magic]:
        return self._spells_on.get(target.id, [])

    def active(self, target: Thing) -> list[Magic]:
        """Strongest first; among equals, spells come before powers."""
        found = self._borne_spells(target)
        found += [cast for cast in self._just_cast.get(target.id, ()) if cast not in found]
        found += self._powers(target)
        found = [magic for magic in found if fold(magic.name) not in self._masks]
        if isinstance(target, Source):
            found.append(Magic("source rank", target.rank))
        return sorted(found, key=lambda magic: -magic.rank)

    def screens(self, target: Thing) -> list[tuple[str, int]]:
        """The best mask of each kind, as a label and a value."""
        screened = [target, *bearers(self._campaign, target)]
        if self._workings:
            casters = {spell.caster for spell in self._borne_spells(target)}
            screened += [self._campaign.get(caster, Thing) for caster in casters]
        best: dict[str, tuple[str, int]] = {}
        for thing in screened:
            for magic in (*self.spells_on(thing), *self._powers(thing)):
                if kind := self._masks.get(fold(magic.name)):
                    screening = kind.screening(magic)
                    if kind.name not in best or screening[1] < best[kind.name][1]:
                        best[kind.name] = screening
        return list(best.values())

    def _with_load(self, target: Thing) -> list[Thing]:
        load = self._loads.get(target.id, ())
        return [target, *(item for item in load if not is_away(self._campaign, item))]

    def _borne_spells(self, target: Thing) -> list[Magic]:
        return [magic for thing in self._with_load(target) for magic in self.spells_on(thing)]

    def _powers(self, target: Thing) -> Iterator[Magic]:
        for item in self._with_load(target):
            if isinstance(item, Item):
                for power in item.powers:
                    if power.state != "off":
                        yield Magic(power.name, power.rank, power.tick, maker=item.maker)


@derived("state", "entries", "spells", "rulings")
def auras(campaign: Campaign) -> Auras:
    return Auras(campaign)
