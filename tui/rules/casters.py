"""Making and changing casters, and the traces that they leave."""

from typing import TypeVar

from msgspec import UNSET, Struct

from tui.copying import replace
from tui.rules.bounds import Cycle
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.dice import Dice
from tui.rules.entries import Maybe, Rolled, given, linked, store, trace_name
from tui.rules.ledger.chase import chase_window
from tui.rules.ledger.lineage import Lineage, lineage, owner_of, retyped
from tui.rules.ledger.signatures import window_at
from tui.rules.places import placed
from tui.rules.records import (
    DEFAULT_SKILL,
    Ability,
    Caster,
    CasterOrTrace,
    Entry,
    Place,
    Spell,
    Thing,
    Trace,
)
from tui.rules.rulings import rulings
from tui.rules.spells import running
from tui.rules.world import every, is_magician
from tui.text import fold

Signee = TypeVar("Signee", Caster, Trace)


class AbilityTaught(Event, frozen=True):
    caster: Caster
    spell: str


class SpellHandedOver(Event, frozen=True):
    spell: Spell


class UnsignedMaster(Objection, frozen=True):
    master: Caster


class YoungerMaster(Objection, frozen=True):
    pupil: Caster
    master: Caster


class MastersAreLinked(Objection, frozen=True):
    pupil: Caster
    master: Entry


class SignatureIsOwners(Objection, frozen=True):
    trace: Trace
    owner: Entry


class SignatureEdit(Struct, frozen=True, kw_only=True):
    """What casters and traces have in common."""

    at: Maybe[Place] = UNSET
    level: Maybe[int | None] = UNSET
    lineage: Maybe[Lineage | Rolled] = UNSET
    quarry: CasterOrTrace | None = None  # Roll the signature in the window of this chase.
    back: Maybe[int | Rolled] = UNSET
    strength: Maybe[int | None] = UNSET


class CasterEdit(SignatureEdit, frozen=True, kw_only=True):
    skill: Maybe[int] = UNSET
    pc: Maybe[bool] = UNSET
    runes: Maybe[int] = UNSET
    art: Maybe[str] = UNSET
    away: Maybe[bool] = UNSET
    master: Maybe[Caster | None] = UNSET


class TraceEdit(SignatureEdit, frozen=True, kw_only=True):
    by: Maybe[Caster | None] = UNSET
    spell: Maybe[str] = UNSET


def edit_caster(campaign: Campaign, dice: Dice, caster: Caster, edit: CasterEdit) -> Change:
    return store(campaign, edited_caster(campaign, dice, caster, edit), edit.at is not UNSET)


def edited_caster(campaign: Campaign, dice: Dice, caster: Caster, edit: CasterEdit) -> Caster:
    """One who has just become a magician gets a skill and a signature, if given none."""
    if edit.master:
        _require_signed(edit.master)
    was_magician = caster.id in campaign.entries and is_magician(caster)
    caster = replace(
        placed(caster, edit.at, edit.away),
        skill=given(edit.skill, caster.skill),
        pc=given(edit.pc, caster.pc),
        runes=given(edit.runes, caster.runes),
        art=given(edit.art, caster.art),
        master=linked(edit.master, caster.master),
    )
    if caster.master and isinstance(edit.lineage, tuple) and len(edit.lineage) > 1:
        raise Disallowed(MastersAreLinked(caster, edit.master or campaign.entries[caster.master]))
    new_magician = is_magician(caster) and not was_magician
    if new_magician and edit.skill is UNSET:
        caster = replace(caster, skill=caster.skill or DEFAULT_SKILL)
    caster = _signed(campaign, dice, caster, edit, needs_one=new_magician)
    if edit.master or edit.back is not UNSET:
        _require_older_masters(campaign, caster, edit.master or None)
    quarry = edit.quarry and owner_of(campaign, edit.quarry)
    if isinstance(quarry, Caster) and quarry.id != caster.id:
        is_alike = quarry.lineage[:1] == caster.lineage[:1]
        caster = replace(caster, might_be=quarry.id if is_alike else None)
    return caster


def _require_older_masters(campaign: Campaign, caster: Caster, new_master: Caster | None) -> None:
    """Of the caster, and of those whom the caster has taught."""

    def masters(pupil: Caster) -> list[int | None]:
        return [pupil.master, *(ability.master for ability in pupil.abilities)]

    known = (campaign.entries.get(key or 0) for key in masters(caster))
    links = [(caster, master) for master in (new_master, *known) if isinstance(master, Caster)]
    if caster.id in campaign.entries:
        links += [(c, caster) for c in every(campaign, Caster) if caster.id in masters(c)]
    for pupil, master in links:
        if master.back < pupil.back:
            raise Disallowed(YoungerMaster(pupil, master))


def edit_trace(campaign: Campaign, dice: Dice, old: Trace, edit: TraceEdit) -> Change:
    trace = replace(
        old,
        at=linked(edit.at, old.at),
        by=linked(edit.by, old.by),
        spell=given(edit.spell, old.spell),
    )
    if old.id not in campaign.entries:
        trace = replace(trace, left=campaign.now.clock)
        return store(campaign, _signed(campaign, dice, trace, edit, needs_one=not trace.by))
    if trace.by and (edit.lineage is not UNSET or edit.quarry):
        raise Disallowed(SignatureIsOwners(trace, campaign.entries[trace.by]))
    if old.by and not trace.by and edit.lineage is UNSET:
        trace = replace(trace, lineage=lineage(campaign, old))
    has_new_masters = isinstance(edit.lineage, tuple) and len(edit.lineage) != 1
    is_claimed = bool(edit.by)  # Even by its own owner, who then has it as they are now.
    if (trace.by, trace.spell) != (old.by, old.spell) or is_claimed or has_new_masters:
        trace = replace(trace, taught=None, abilities=() if has_new_masters else trace.abilities)
    if is_claimed or edit.level is None:
        trace = replace(trace, owner_level=None)
    trace = _signed(campaign, dice, trace, edit, needs_one=False)
    if (trace.by, trace.at) != (old.by, old.at):
        trace = replace(trace, cast=False)
    if old.lineage and trace.lineage[:1] != old.lineage[:1]:
        trace = replace(trace, not_by=())
    if old.cast and trace.by != old.by and isinstance(edit.by, Caster):
        return _recast_by(campaign, old, trace, edit.by)
    return store(campaign, trace)


def _recast_by(campaign: Campaign, old: Trace, trace: Trace, caster: Caster) -> Change:
    """The casting that left a trace was someone else's. Its name and its spell follow."""
    if trace.name.startswith(f"{campaign.name(old.by)}@"):
        trace = replace(trace, name=trace_name(campaign, caster.id, trace.at))
    spells = [
        spell
        for spell in running(campaign, campaign.get(old.by, Caster), old.spell, None)
        if spell.cast_at == old.left and spell.on in old.subjects and spell.on != old.by
        if not running(campaign, caster, spell.name, campaign.get(spell.on, Thing))
    ]
    moved = [replace(spell, caster=caster.id) for spell in spells if is_magician(caster)]
    return store(campaign.put(*moved), trace).noting(*map(SpellHandedOver, moved))


def teach(
    campaign: Campaign, caster: Caster, spell: str, master: Caster | Lineage | None
) -> Change:
    """Give one spell a master of its own or, with None, the caster's usual one."""
    abilities = [ability for ability in caster.abilities if fold(ability.spell) != fold(spell)]
    if isinstance(master, Caster):
        if master.id == caster.id:
            raise Disallowed(Cycle(caster))
        _require_signed(master)
        if master.back < caster.back:
            raise Disallowed(YoungerMaster(caster, master))
        abilities.append(Ability(spell, master.id))
    elif master:
        abilities.append(Ability(spell, None, master))
    caster = replace(caster, abilities=tuple(abilities))
    return happened(campaign.put(caster), AbilityTaught(caster, spell))


def _require_signed(master: Caster) -> None:
    if not master.lineage:
        raise Disallowed(UnsignedMaster(master))


def _signed(
    campaign: Campaign, dice: Dice, entry: Signee, edit: SignatureEdit, needs_one: bool
) -> Signee:
    """With `needs_one`, an entry that has no signature and is given none has it rolled."""
    # A place that is made by the same import is not stored yet, and has no region.
    window = window_at(campaign, entry.at if entry.at in campaign.entries else None)
    numbers = entry.lineage
    if isinstance(edit.lineage, tuple):
        numbers = retyped(numbers, edit.lineage)
    elif edit.lineage == "roll" or edit.quarry or (needs_one and not numbers):
        among = chase_window(campaign, edit.quarry) if edit.quarry else window
        numbers = retyped(numbers, (among.roll(dice),))
    back = given(edit.back, entry.back)
    if not isinstance(back, int):
        back = dice.proportion(window.faces, rulings(campaign).generations)
    level, strength = given(edit.level, entry.level), given(edit.strength, entry.strength)
    return replace(entry, lineage=numbers, back=back, level=level, strength=strength)
