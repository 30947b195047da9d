"""Replies about signatures, chases and the marks in materials."""

from tui.rules.campaign import Campaign
from tui.rules.casters import AbilityTaught, SpellHandedOver, YoungerMaster
from tui.rules.consequences import MasterKept, MastersRolled
from tui.rules.ledger import chase, items
from tui.rules.ledger.lineage import lineage, written
from tui.rules.ledger.regions import SizeSet
from tui.rules.ledger.signatures import Overlap
from tui.rules.records import Caster
from tui.text import count, listed, quoted
from tui.views.matches import sharing
from tui.views.measures import time_words
from tui.views.pictures import overlap_words
from tui.views.reply import Reply, explains, tells


@tells
def _size_set(event: SizeSet, _: Campaign) -> Reply:
    return Reply(f"The size die is d{event.faces}.", {"die": event.faces})


@tells
def _overlap(event: Overlap, _: Campaign) -> str:
    shared = f"{event.lowest}-{event.highest}"
    return f"Possible contact, now or past: {overlap_words(event)} share {shared}."


@tells
def _master_kept(event: MasterKept, campaign: Campaign) -> str:
    first = event.traces[0]
    return (
        f"Left under the old master: {listed(trace.name for trace in event.traces)}. If that "
        f"master was a mistake: set {quoted(first.name)} by={quoted(campaign.name(first.by))}"
    )


@tells
def _masters_rolled(event: MastersRolled, campaign: Campaign) -> str:
    lineages = listed(f"{c.name} {written(lineage(campaign, c))}" for c in event.casters)
    rolled = {caster.id for caster in event.casters}
    twins = (twin for caster in event.casters for twin in sharing(campaign, caster, Caster))
    others = listed(dict.fromkeys(twin.name for twin in twins if twin.id not in rolled), most=4)
    shared = f"A signature shared with {others}" if others else "A shared signature"
    return f"{shared}, so masters were rolled: {lineages}."


@tells
def _ability_taught(event: AbilityTaught, campaign: Campaign) -> Reply:
    name, numbers = event.caster.name, lineage(campaign, event.caster, event.spell)
    text = f"{name}'s lineage for {event.spell} is {written(numbers)}."
    return Reply(text, {"name": name, "lineage": list(numbers)})


@explains
def _younger_master(objection: YoungerMaster, _: Campaign) -> str:
    pupil, master = objection.pupil, objection.master
    return (
        f"A master is never younger than the pupil: {pupil.name} is back={pupil.back}, "
        f"and {master.name} is back={master.back}."
    )


@tells
def _chased(event: chase.Chased, campaign: Campaign) -> Reply:
    quarry, window = event.quarry, chase.chase_window(campaign, event.quarry)
    facts = {"range": [window.lowest, window.highest]}
    if quarry.chase is None:
        return Reply(f"The chase of {quarry.name} is over.", facts)
    name, steps = quoted(quarry.name), count(quarry.chase, "step")
    lines = [
        f"Closing in on {quarry.name} by signature{f', {steps} closer' if quarry.chase else ''}: "
        f"new suspects get {window.lowest} to {window.highest} (1d{window.faces}+{window.offset}).",
        f"To meet one: add NAME SKILL chase={name}",
    ]
    if not quarry.chase:
        lines.append(f"To narrow it: chase {name} closer")
    if not quarry.chase or isinstance(quarry, Caster):
        runner = name if isinstance(quarry, Caster) else "NAME"
        lines.append(f"Nobody has moved. For a pursuit: travel {runner} PLACE meanwhile")
    return Reply("\n".join(lines), facts)


@explains
def _chase_at_its_end(objection: chase.ChaseAtItsEnd, _: Campaign) -> str:
    if objection.closest:
        return f"No face would be left: the party is as close to {objection.quarry.name} as can be."
    return f"The chase of {objection.quarry.name} is as wide as the die already."


@tells
def _no_rate_yet(event: items.NoRateYet, _: Campaign) -> str:
    return f"It shows once there is a rate: set {quoted(event.source.name)} rate=1/c"


@tells
def _not_near_yet(event: items.NotNearYet, _: Campaign) -> str:
    return f"That counts once {event.item.name} is in the same place as {event.source.name}."


@tells
def _attached(event: items.Attached, campaign: Campaign) -> Reply:
    item, source, seconds = event.item.name, event.source.name, event.seconds
    if seconds is None:
        text = f"{source} has no rate, so there is no saying how long it lay there."
    elif seconds:
        text = f"{item} must have lain by {source} for {time_words(campaign, seconds)}."
    else:
        text = f"Being made from {source} accounts for all of it."
    if event.renumbered:
        text += f" The mark now bears {source}'s signature."
    return Reply(text, {"seconds": seconds})


@explains
def _no_signature_to_leave(objection: items.NoSignatureToLeave, _: Campaign) -> str:
    return f"{objection.maker.name} has no signature to leave."


@explains
def _no_strength_given(objection: items.NoStrengthGiven, _: Campaign) -> str:
    return "STRENGTH is missing: mark ITEM NAME STRENGTH"


@explains
def _no_loose_mark(objection: items.NoLooseMark, _: Campaign) -> str:
    item = objection.item
    others = ", ".join(str(mark.signature) for mark in item.marks if not mark.of) or "none"
    return f"{item.name} has no mark {objection.signature} without a source. It has: {others}."


@tells
def _handed_over(event: SpellHandedOver, campaign: Campaign) -> str:
    caster, on = campaign.name(event.spell.caster), campaign.name(event.spell.on)
    return f"{event.spell.name} on {on} is now {caster}'s."
