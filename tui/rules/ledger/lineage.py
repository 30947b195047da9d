"""Lineages: a signature and its masters', following live links. Reading one never rolls."""

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.dice import Dice
from tui.rules.ledger.signatures import window_at
from tui.rules.records import Ability, Caster, CasterOrTrace, Signed, Source, Trace
from tui.rules.world import every
from tui.text import fold

Lineage = tuple[int, ...]


def owner_of(campaign: Campaign, entry: CasterOrTrace) -> CasterOrTrace:
    """The caster behind a trace, or the trace that stands for an unnamed hand."""
    while isinstance(entry, Trace) and entry.by:
        owner = campaign.entries[entry.by]
        assert isinstance(owner, CasterOrTrace)
        entry = owner
    return entry


def ability_of(hand: CasterOrTrace, spell: str) -> Ability | None:
    return next((ability for ability in hand.abilities if fold(ability.spell) == fold(spell)), None)


def teacher_of(campaign: Campaign, entry: CasterOrTrace, spell: str = "") -> Ability | None:
    """The master for `spell`, or for a trace's own: a caster, or else a bare lineage."""
    if isinstance(entry, Trace):
        if entry.taught:
            return entry.taught
        spell = spell or entry.spell
        entry = owner_of(campaign, entry)
    if entry.abilities and (ability := ability_of(entry, spell)):
        return ability
    if isinstance(entry, Caster) and entry.master:
        return Ability(spell, entry.master)
    return Ability(spell, None, entry.lineage[1:]) if len(entry.lineage) > 1 else None


def lineage(campaign: Campaign, entry: Signed, spell: str = "") -> Lineage:
    """With `spell`, or for a trace of one, the masters are those of that ability."""
    if isinstance(entry, Source):
        return entry.lineage
    owner = owner_of(campaign, entry)
    master = owner.master if isinstance(owner, Caster) else None
    if not (master or owner.abilities or (isinstance(entry, Trace) and entry.taught)):
        return owner.lineage
    if not (own := owner.lineage[:1]) or not (teacher := teacher_of(campaign, entry, spell)):
        return own
    if teacher.master:
        return own + lineage(campaign, campaign.get(teacher.master, Caster))
    return own + teacher.lineage


def signature(campaign: Campaign, entry: Signed) -> int | None:
    numbers = owner_of(campaign, entry).lineage if isinstance(entry, Trace) else entry.lineage
    return numbers[0] if numbers else None


def keeper(campaign: Campaign, hand: CasterOrTrace, generation: int) -> tuple[CasterOrTrace, int]:
    """The entry whose own record holds that generation of `hand`, and the index in it."""
    while generation and isinstance(hand, Caster) and hand.master:
        hand, generation = campaign.get(hand.master, Caster), generation - 1
    return hand, generation


def rolled_to(
    campaign: Campaign, hand: CasterOrTrace, generation: int, dice: Dice
) -> CasterOrTrace:
    """The keeper of that generation, with whatever was missing up to it now rolled."""
    holder, index = keeper(campaign, hand, generation)
    while len(holder.lineage) <= index:
        number = window_at(campaign, holder.at).roll(dice)
        holder = replace(holder, lineage=(*holder.lineage, number))
    return holder


def first_difference(one: Lineage, other: Lineage) -> int | None:
    return next((i for i, (x, y) in enumerate(zip(one, other, strict=False)) if x != y), None)


def heirs(campaign: Campaign, old: CasterOrTrace) -> list[Caster]:
    """Living casters whose lineage holds an old entry's number, that many generations back."""
    if not old.back or not (number := lineage(campaign, old)[:1]):
        return []
    living = (caster for caster in every(campaign, Caster) if not caster.back)
    return [c for c in living if lineage(campaign, c)[old.back : old.back + 1] == number]


def written(numbers: Lineage) -> str:
    return "-".join(map(str, numbers)) or "?"


def retyped(old: Lineage, typed: Lineage) -> Lineage:
    """A signature alone keeps the masters already rolled; a whole lineage replaces them."""
    return typed + old[1:] if len(typed) == 1 else typed
