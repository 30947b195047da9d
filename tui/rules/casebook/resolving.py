"""Answering a tie. No answer that the dice give contradicts a hint or an earlier answer."""

from collections.abc import Sequence
from typing import Literal

from tui.copying import replace
from tui.players.casebook import Sighting
from tui.players.reveals import Mention
from tui.rules.bounds import check_nesting
from tui.rules.campaign import Campaign
from tui.rules.casebook.asking import accused_of
from tui.rules.casebook.books import party_casebook
from tui.rules.casebook.truth import hint_holds
from tui.rules.casebook.unmasking import unmasked
from tui.rules.change import Change, Disallowed, Event, Objection
from tui.rules.dice import Dice
from tui.rules.ledger.comparing import NoSignatureYet
from tui.rules.ledger.lineage import ability_of, first_difference, keeper, lineage, owner_of
from tui.rules.ledger.ties import (
    indistinguishable,
    roll_apart,
    tied_with,
    twins_of,
    were_told_apart,
)
from tui.rules.records import Caster, CasterOrTrace, Trace
from tui.rules.rulings import rulings
from tui.rules.world import every

Answer = Literal["same", "chance", "masters"]


class TieResolved(Event, frozen=True):
    unsure: CasterOrTrace  # The one that might have been the other, or the other's.
    suspect: CasterOrTrace
    same: bool
    face: int | None = None  # Of the d6, if it decided.
    ruled_out_by: Sighting | None = None  # The hint that decided instead.


class LineageGaveWay(Event, frozen=True):
    unsure: CasterOrTrace
    owner: CasterOrTrace


class NoOpenTie(Objection, frozen=True):
    why: Literal["one-person", "differ", "ages", "indistinguishable", "two-casters"]
    one: CasterOrTrace
    other: CasterOrTrace


class NotTied(Objection, frozen=True):
    entry: CasterOrTrace


class WhichOne(Objection, frozen=True):
    entry: CasterOrTrace
    others: Sequence[CasterOrTrace]


class RuledOut(Objection, frozen=True):
    unsure: CasterOrTrace
    suspect: CasterOrTrace
    hint: Sighting


class AgainstTheNotes(Objection, frozen=True):
    trace: Trace
    suspect: CasterOrTrace
    answer: Answer


def resolve(
    campaign: Campaign,
    dice: Dice,
    one: CasterOrTrace,
    other: CasterOrTrace | None,
    answer: Answer,
    anyway: bool = False,
) -> Change:
    """With no `other`, the answer is for each that `one` ties with, until one is the same."""
    one = owner_of(campaign, one)
    others = [owner_of(campaign, other)] if other else tied_with(campaign, one)
    others = others or list(twins_of(campaign, one))
    if not others:
        raise Disallowed(NotTied(one))
    if answer == "same" and len(others) > 1:
        raise Disallowed(WhichOne(one, others))
    change = Change(campaign)
    for each in others:
        ends = (change.campaign.get(end.id, type(end)) for end in (one, each))
        change = change.then(_answered(change.campaign, dice, list(ends), answer, anyway))
        if change.events_of(TieResolved)[-1].same:
            return change
    return Change(_parted(change.campaign, dice, [one, *others]), change.events)


def _answered(
    campaign: Campaign, dice: Dice, ends: list[CasterOrTrace], answer: Answer, anyway: bool
) -> Change:
    unsure, suspect = sorted(ends, key=lambda end: _certainty(end, ends))
    _require_open(campaign, unsure, suspect, answer)
    if isinstance(unsure, Trace) and not anyway:
        _require_as_noted(campaign, unsure, suspect, answer)
    resolved = TieResolved(unsure, suspect, same=False)
    if answer == "same" or (answer == "chance" and not were_told_apart(unsure, suspect)):
        merged = _merged(campaign, unsure, suspect)
        hint = _contradicted(campaign, merged.campaign, unsure, suspect)
        if answer == "same" and hint and not anyway:
            raise Disallowed(RuledOut(unsure, suspect, hint))
        face = dice.roll(6) if answer == "chance" and not hint else None
        if answer == "same" or (face and face >= rulings(campaign).same_hand):
            return merged.headed_by(replace(resolved, same=True, face=face))
        resolved = replace(resolved, face=face, ruled_out_by=hint)
    if isinstance(unsure, Trace):
        campaign = campaign.put(_ruling_out(unsure, suspect.id))
    elif unsure.might_be == suspect.id:
        campaign = campaign.put(replace(unsure, might_be=None))
    return Change(campaign).noting(resolved)


def _certainty(end: CasterOrTrace, ends: list[CasterOrTrace]) -> tuple[bool, bool, bool, int]:
    """The least certain may prove to be the other: a trace, an open one, a suspect, the newer."""
    is_suspect = isinstance(end, Caster) and any(end.might_be == other.id for other in ends)
    return isinstance(end, Caster), bool(end.lineage), not is_suspect, -end.id


def _require_open(
    campaign: Campaign, unsure: CasterOrTrace, suspect: CasterOrTrace, answer: Answer
) -> None:
    if unsure.id == suspect.id:
        raise Disallowed(NoOpenTie("one-person", unsure, suspect))
    if not suspect.lineage:
        raise Disallowed(NoSignatureYet(suspect))
    if first_difference(lineage(campaign, unsure), lineage(campaign, suspect)) == 0:
        raise Disallowed(NoOpenTie("differ", unsure, suspect))
    if unsure.back != suspect.back:
        raise Disallowed(NoOpenTie("ages", unsure, suspect))
    if isinstance(unsure, Caster) and unsure.might_be != suspect.id:
        if indistinguishable(campaign, unsure, suspect):
            raise Disallowed(NoOpenTie("indistinguishable", unsure, suspect))
        if answer != "masters":
            raise Disallowed(NoOpenTie("two-casters", unsure, suspect))


def _require_as_noted(
    campaign: Campaign, trace: Trace, suspect: CasterOrTrace, answer: Answer
) -> None:
    if isinstance(suspect, Caster) and (culprit := accused_of(campaign, trace)):
        agreeing = "same" if suspect.id == culprit.id else "masters"
        if answer != agreeing:
            raise Disallowed(AgainstTheNotes(trace, suspect, answer))


def _ruling_out(trace: Trace, *suspects: int) -> Trace:
    return replace(trace, not_by=tuple(dict.fromkeys((*trace.not_by, *suspects))))


def _parted(campaign: Campaign, dice: Dice, answered: list[CasterOrTrace]) -> Campaign:
    """Roll masters until they differ, for these and for all that they were told apart from."""
    ids = {hand.id for hand in answered}
    for hand in (campaign.entries[hand.id] for hand in answered):
        if isinstance(hand, Trace):
            ids.update(hand.not_by)
            if hand.hinted and not tied_with(campaign, hand):
                campaign = campaign.put(replace(hand, hinted=False))
    found = (campaign.entries.get(key) for key in sorted(ids))
    hands = [e for e in found if isinstance(e, CasterOrTrace) and owner_of(campaign, e) is e]
    return roll_apart(campaign, hands, {hand.id for hand in answered}, dice)


def _contradicted(
    campaign: Campaign, merged: Campaign, unsure: CasterOrTrace, suspect: CasterOrTrace
) -> Sighting | None:
    """A hint that the players have, or that waits for them, which one person would make untrue."""
    book = party_casebook(campaign)
    theirs = [
        t.id for t in every(campaign, Trace) if t.by and owner_of(campaign, t).id == unsure.id
    ]
    for subject in (each for entry in (unsure.id, *theirs) for each in book.of_entry(entry)):
        stands_for = Mention(subject.entry if subject.entry in merged.entries else suspect.id)
        for hint in subject.hints.values():
            die, after = hint.reveal.die, replace(hint.clue, subject=stands_for)
            if hint_holds(campaign, hint.clue, die) and not hint_holds(merged, after, die):
                return hint
    return None


def _merged(campaign: Campaign, unsure: CasterOrTrace, owner: CasterOrTrace) -> Change:
    """Masters already rolled for the one become the other's, so that no roll is lost."""
    spell = unsure.spell if isinstance(unsure, Trace) else ""
    change, known = Change(campaign), lineage(campaign, owner, spell)
    rolled = unsure.lineage if isinstance(unsure, Trace) else lineage(campaign, unsure)
    if first_difference(rolled, known) is not None:
        change = change.noting(LineageGaveWay(unsure, owner))
    elif len(rolled) > len(known) and not ability_of(owner, spell):
        holder = keeper(campaign, owner, len(known))[0]
        holder = replace(holder, lineage=holder.lineage + rolled[len(known) :])
        if isinstance(holder, Trace) and isinstance(unsure, Trace):
            holder = replace(holder, hinted=unsure.hinted)
        change = change.put(holder)
    change = change.put(*_traces_handed_over(change.campaign, unsure, owner.id))
    if isinstance(unsure, Caster):
        change = change.then(unmasked(change.campaign, unsure.id, owner.id))
    check_nesting(change.campaign)
    return change


def _traces_handed_over(campaign: Campaign, unsure: CasterOrTrace, owner: int) -> list[Trace]:
    """Whatever was not the one's is not the other's either."""
    traces = []
    for trace in every(campaign, Trace):
        if unsure.id in (trace.id, trace.by):
            taught = trace.taught or ability_of(unsure, trace.spell)
            traces.append(replace(trace, by=owner, taught=taught))
        elif trace.id == owner and isinstance(unsure, Trace):
            traces.append(_ruling_out(trace, *unsure.not_by))
        elif were_told_apart(trace, unsure):
            traces.append(_ruling_out(trace, owner))
    return traces
