"""Shared signatures: rolling masters until they differ, and the questions that remain."""

from collections.abc import Collection, Iterator, Sequence

from tui.copying import replace
from tui.rules.campaign import Campaign, derived
from tui.rules.dice import Dice
from tui.rules.ledger.lineage import first_difference, keeper, lineage, rolled_to
from tui.rules.records import Caster, CasterOrTrace, Trace
from tui.rules.world import every


def indistinguishable(campaign: Campaign, one: CasterOrTrace, other: CasterOrTrace) -> bool:
    """Whether two lineages agree until they meet in one master, so no roll could part them."""
    ours, theirs = lineage(campaign, one), lineage(campaign, other)
    if not ours or ours != theirs:
        return False
    (a, i), (b, j) = keeper(campaign, one, len(ours)), keeper(campaign, other, len(ours))
    return (a.id, i) == (b.id, j)


def roll_apart(
    campaign: Campaign, hands: Sequence[CasterOrTrace], involving: Collection[int], dice: Dice
) -> Campaign:
    """Roll masters, older entries first, for each tie among `hands` that involves those ids."""
    # A private copy of the table, so that a long import does not copy it for every roll.
    entries = dict(campaign.entries)
    working = replace(campaign, entries=entries)
    tied = [(0, [hand.id for hand in hands if hand.lineage])]
    rolls = len(dice.rolled)
    while tied:
        generation, ids = tied.pop()
        holders: dict[int, list[int]] = {}
        keepers = {_slot(working, hand_id, generation) for hand_id in ids}
        if len(keepers) < 2 or not any(hand_id in involving for hand_id in ids):
            continue
        for hand_id in ids:
            holder = rolled_to(working, _hand(working, hand_id), generation, dice)
            entries[holder.id] = holder
            index = _slot(working, hand_id, generation)[1]
            holders.setdefault(holder.lineage[index], []).append(hand_id)
        tied += [(generation + 1, same) for same in reversed(holders.values()) if len(same) > 1]
    return working if len(dice.rolled) > rolls else campaign


def _hand(campaign: Campaign, hand_id: int) -> CasterOrTrace:
    hand = campaign.entries[hand_id]
    assert isinstance(hand, CasterOrTrace)
    return hand


def _slot(campaign: Campaign, hand_id: int, generation: int) -> tuple[int, int]:
    holder, index = keeper(campaign, _hand(campaign, hand_id), generation)
    return holder.id, index


def changed_casters(before: Campaign, after: Campaign) -> set[int]:
    """Casters who are new, or whose lineage or master is not what it was."""
    return {
        caster.id
        for caster in every(after, Caster)
        if (old := before.entries.get(caster.id)) is not caster or caster.master
        if not isinstance(old, Caster)
        or (old.master, lineage(before, old)) != (caster.master, lineage(after, caster))
    }


def is_question(campaign: Campaign, trace: Trace, suspect: CasterOrTrace) -> bool:
    """For an ownerless trace and another hand with its signature."""
    if suspect.id in (trace.id, *trace.not_by):
        return False
    if isinstance(suspect, Trace) and trace.id in suspect.not_by:
        return False
    parted = first_difference(trace.lineage, lineage(campaign, suspect))
    return parted is None or trace.hinted


@derived("entries")
def _by_signature(campaign: Campaign) -> dict[int, list[CasterOrTrace]]:
    """Casters, then ownerless traces."""
    index: dict[int, list[CasterOrTrace]] = {}
    hands: list[CasterOrTrace] = [
        *every(campaign, Caster),
        *(t for t in every(campaign, Trace) if not t.by),
    ]
    for hand in hands:
        if hand.lineage:
            index.setdefault(hand.lineage[0], []).append(hand)
    return index


def questions(campaign: Campaign) -> Iterator[tuple[CasterOrTrace, CasterOrTrace]]:
    """The ties not yet resolved: those of traces, newest first, then any between casters."""
    index = _by_signature(campaign)
    for trace in reversed(every(campaign, Trace)):
        for suspect in index[trace.lineage[0]] if trace.lineage and not trace.by else ():
            if suspect is trace:
                break
            if is_question(campaign, trace, suspect):
                yield trace, suspect
    # One caster stands for any who are indistinguishable. In order of lineage, all that might
    # still be the same follow directly.
    lines = ((lineage(campaign, caster), caster) for caster in reversed(every(campaign, Caster)))
    distinct = {(line, _slot(campaign, c.id, len(line))): c for line, c in lines if line}
    ordered = sorted(distinct)
    for position, key in enumerate(ordered):
        for later in range(position + 1, len(ordered)):
            if ordered[later][0][: len(key[0])] != key[0]:
                break
            yield distinct[key], distinct[ordered[later]]


def questions_about(campaign: Campaign, hand: CasterOrTrace) -> list[tuple[Trace, CasterOrTrace]]:
    """The open ties that a trace has with this hand, or this trace with any."""
    if not hand.lineage or (isinstance(hand, Trace) and hand.by):
        return []
    same = _by_signature(campaign)[hand.lineage[0]]
    if isinstance(hand, Trace):
        return [(hand, other) for other in same if is_question(campaign, hand, other)]
    return [(t, hand) for t in same if isinstance(t, Trace) and is_question(campaign, t, hand)]


def master_of_open_ties(campaign: Campaign, hand: CasterOrTrace) -> int | None:
    """The master that a hand must have if its open ties prove to be one person."""
    others = (other for tie in questions_about(campaign, hand) for other in tie)
    masters = {line[1] for other in others if len(line := lineage(campaign, other)) > 1}
    return masters.pop() if len(masters) == 1 and keeper(campaign, hand, 1)[0] is hand else None
