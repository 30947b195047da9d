"""Comparing two signatures, and answering a tie between them."""

from typing import Literal

from msgspec import Struct

from tui.copying import replace
from tui.rules.bounds import check_nesting
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.dice import Dice
from tui.rules.ledger.lineage import first_difference, keeper, lineage, owner_of
from tui.rules.ledger.signatures import Likeness, likeness
from tui.rules.ledger.ties import indistinguishable, roll_apart
from tui.rules.records import Caster, CasterOrTrace, Signed, Source, Trace
from tui.rules.rulings import rulings
from tui.rules.world import every

Answer = Literal["same", "chance", "masters"]
Kinship = Literal[
    "unrelated", "masters-alike", "source", "one-person", "parted", "indistinguishable", "open"
]


class Comparison(Struct, frozen=True):
    one: Signed
    other: Signed
    likeness: Likeness
    parted: int | None  # How many generations back the lineages first differ.
    kinship: Kinship


class TieResolved(Event, frozen=True):
    unsure: CasterOrTrace  # The one that might have been the suspect's.
    suspect: CasterOrTrace
    same: bool
    face: int | None = None  # Of the d6, if it decided.


class LineageGaveWay(Event, frozen=True):
    trace: Trace
    owner: CasterOrTrace


class NoSignatureYet(Objection, frozen=True):
    entry: Signed


class NoOpenTie(Objection, frozen=True):
    why: Literal["one-person", "differ", "indistinguishable", "two-casters"]
    one: CasterOrTrace
    other: CasterOrTrace


def compare(campaign: Campaign, one: Signed, other: Signed) -> Comparison:
    ours, theirs = lineage(campaign, one), lineage(campaign, other)
    for entry, numbers in ((one, ours), (other, theirs)):
        if not numbers:
            raise Disallowed(NoSignatureYet(entry))
    parted = first_difference(ours, theirs)
    kinship: Kinship
    if parted == 0:
        kinship = "masters-alike" if ours[1:2] == theirs[1:2] != () else "unrelated"
    elif isinstance(one, Source) or isinstance(other, Source):
        kinship = "source"
    elif (owner := owner_of(campaign, one)).id == (other_owner := owner_of(campaign, other)).id:
        kinship = "one-person"
    elif parted:
        kinship = "parted"
    else:
        kinship = "indistinguishable" if indistinguishable(campaign, owner, other_owner) else "open"
    return Comparison(one, other, likeness(campaign, ours[0], theirs[0]), parted, kinship)


def resolve(
    campaign: Campaign, dice: Dice, one: CasterOrTrace, other: CasterOrTrace, answer: Answer
) -> Change:
    owners = owner_of(campaign, one), owner_of(campaign, other)
    # The one that may turn out to be the other's: a trace, unfixed if either is, else the newer.
    unsure, suspect = sorted(owners, key=lambda e: (isinstance(e, Caster), bool(e.lineage), -e.id))
    _require_open(campaign, unsure, suspect, answer)
    face = dice.roll(6) if answer == "chance" else None
    same = face >= rulings(campaign).same_hand if face else answer == "same"
    resolved = TieResolved(unsure, suspect, same, face)
    if isinstance(unsure, Trace):
        if same:
            return _merged(campaign, unsure, suspect).headed_by(resolved)
        ruled_out = tuple(dict.fromkeys((*unsure.not_by, suspect.id)))
        campaign = campaign.put(replace(unsure, not_by=ruled_out, hinted=False))
    if unsure.lineage:
        campaign = roll_apart(campaign, sorted(owners, key=lambda e: e.id), {unsure.id}, dice)
    return happened(campaign, resolved)


def _require_open(
    campaign: Campaign, unsure: CasterOrTrace, suspect: CasterOrTrace, answer: Answer
) -> None:
    if unsure.id == suspect.id:
        raise Disallowed(NoOpenTie("one-person", unsure, suspect))
    if not suspect.lineage:
        raise Disallowed(NoSignatureYet(suspect))
    if first_difference(lineage(campaign, unsure), lineage(campaign, suspect)) == 0:
        raise Disallowed(NoOpenTie("differ", unsure, suspect))
    if indistinguishable(campaign, unsure, suspect):
        raise Disallowed(NoOpenTie("indistinguishable", unsure, suspect))
    if isinstance(unsure, Caster) and answer != "masters":
        raise Disallowed(NoOpenTie("two-casters", unsure, suspect))


def _merged(campaign: Campaign, trace: Trace, owner: CasterOrTrace) -> Change:
    """Masters already rolled for the trace become the owner's, so that no roll is lost."""
    change, known = Change(campaign), lineage(campaign, owner)
    if first_difference(trace.lineage, known) is not None:
        change = change.noting(LineageGaveWay(trace, owner))
    elif len(trace.lineage) > len(known):
        holder = keeper(campaign, owner, len(known))[0]
        change = change.put(replace(holder, lineage=holder.lineage + trace.lineage[len(known) :]))
    followers = (other for other in every(campaign, Trace) if other.by == trace.id)
    change = change.put(*(replace(each, by=owner.id) for each in (trace, *followers)))
    check_nesting(change.campaign)
    return change
