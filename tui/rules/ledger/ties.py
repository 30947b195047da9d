"""Shared signatures: rolling masters until they differ, and the questions that remain."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from tui.rules.campaign import Campaign, derived
from tui.rules.dice import Dice
from tui.rules.ledger.lineage import first_difference, keeper, lineage, rolled_to
from tui.rules.records import Caster, Hand, Trace
from tui.rules.world import every


def indistinguishable(campaign: Campaign, one: Hand, other: Hand) -> bool:
    """Whether two lineages agree until they meet in one master, so no roll could part them."""
    ours, theirs = lineage(campaign, one), lineage(campaign, other)
    if not ours or ours != theirs:
        return False
    (a, i), (b, j) = keeper(campaign, one, len(ours)), keeper(campaign, other, len(ours))
    return (a.id, i) == (b.id, j)


def roll_apart(
    campaign: Campaign, hands: Sequence[Hand], involving: Collection[int], dice: Dice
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


def _hand(campaign: Campaign, hand_id: int) -> Hand:
    hand = campaign.entries[hand_id]
    assert isinstance(hand, Hand)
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


def is_question(campaign: Campaign, one: Hand, other: Hand) -> bool:
    for trace, suspect in ((one, other), (other, one)):
        if isinstance(trace, Trace) and suspect.id in trace.not_by:
            return False
    parted = first_difference(lineage(campaign, one), lineage(campaign, other))
    return parted is None and not indistinguishable(campaign, one, other)


@derived("entries")
def _by_lineage(campaign: Campaign) -> list[tuple[tuple[int, ...], int]]:
    hands: list[Hand] = [*every(campaign, Caster), *(t for t in every(campaign, Trace) if not t.by)]
    return sorted((lineage(campaign, hand), hand.id) for hand in hands if hand.lineage)


def questions(campaign: Campaign) -> Iterator[tuple[Hand, Hand]]:
    """The ties not yet resolved, a trace before a caster."""
    ordered = _by_lineage(campaign)
    for index, (numbers, hand_id) in enumerate(ordered):
        # In this order, every lineage that might still be the same follows directly.
        for later in range(index + 1, len(ordered)):
            if ordered[later][0][: len(numbers)] != numbers:
                break
            one, other = _hand(campaign, hand_id), _hand(campaign, ordered[later][1])
            if is_question(campaign, one, other):
                yield _trace_first(one, other)


def questions_about(campaign: Campaign, hand: Hand) -> list[tuple[Hand, Hand]]:
    if not hand.lineage or (isinstance(hand, Trace) and hand.by):
        return []
    same = (_hand(campaign, i) for line, i in _by_lineage(campaign) if line[0] == hand.lineage[0])
    return [
        _trace_first(other, hand)
        for other in same
        if other.id != hand.id and is_question(campaign, hand, other)
    ]


def _trace_first(one: Hand, other: Hand) -> tuple[Hand, Hand]:
    return (other, one) if isinstance(one, Caster) and isinstance(other, Trace) else (one, other)
