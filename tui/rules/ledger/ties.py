"""Shared signatures: who may be one person, and rolling masters until the rest differ."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from tui.copying import replace
from tui.rules.campaign import Campaign, derived, following
from tui.rules.dice import Dice
from tui.rules.indexes import Selection, aspect, selected
from tui.rules.ledger.lineage import Lineage, first_difference, keeper, lineage, rolled_to
from tui.rules.records import Caster, CasterOrTrace, Entry, Trace
from tui.rules.tables import removed_ids
from tui.rules.world import every, is_bystander, is_magician

TieKey = tuple[int, int]  # How many generations back, and the signature.


def indistinguishable(campaign: Campaign, one: CasterOrTrace, other: CasterOrTrace) -> bool:
    """Whether two lineages agree until they meet in one master, so no roll could part them."""
    ours, theirs = lineage(campaign, one), lineage(campaign, other)
    if not ours or ours != theirs:
        return False
    (a, i), (b, j) = keeper(campaign, one, len(ours)), keeper(campaign, other, len(ours))
    return (a.id, i) == (b.id, j)


def tie_key(entry: Entry | None) -> TieKey | None:
    """Only those with one key can tie. A bystander has none, nor a trace with an owner."""
    if is_bystander(entry):
        return None
    if isinstance(entry, Caster) or (isinstance(entry, Trace) and not entry.by):
        return (entry.back, entry.lineage[0]) if entry.lineage else None
    return None


def kinship(entry: Entry) -> object:
    """All of an entry that any tie can depend on."""
    if isinstance(entry, Caster):
        return _lineage_fields(entry), entry.abilities, is_magician(entry)
    if isinstance(entry, Trace) and not entry.by:
        return _lineage_fields(entry), entry.abilities, entry.taught, entry.spell, entry.hinted
    return None


_kinships = aspect("entries", kinship)
_hands: Selection[CasterOrTrace] = selected("entries", tie_key)


@derived(_hands)
def by_tie_key(campaign: Campaign) -> dict[TieKey, list[CasterOrTrace]]:
    """Casters, then ownerless traces."""
    index: dict[TieKey, list[CasterOrTrace]] = {}
    for kind in (Caster, Trace):
        for hand in _hands(campaign):
            if type(hand) is kind:
                index.setdefault((hand.back, hand.lineage[0]), []).append(hand)
    return index


def were_told_apart(one: CasterOrTrace, other: CasterOrTrace) -> bool:
    return (isinstance(one, Trace) and other.id in one.not_by) or (
        isinstance(other, Trace) and one.id in other.not_by
    )


@derived(_kinships)
def _known_ties(_: Campaign) -> dict[int, list[int]]:
    """It is filled as they are asked for."""
    return {}


def tied_with(campaign: Campaign, hand: CasterOrTrace) -> list[CasterOrTrace]:
    """Its open ties: those who may yet prove to be the same person."""
    if not (key := tie_key(hand)):
        return []
    known = _known_ties(campaign) if hand is campaign.entries.get(hand.id) else {}
    if hand.id not in known:
        others = (other for other in by_tie_key(campaign).get(key, ()) if other.id != hand.id)
        known[hand.id] = [other.id for other in others if _may_be_one(campaign, hand, other)]
    return [_hand(campaign, other) for other in known[hand.id]]


def _may_be_one(campaign: Campaign, one: CasterOrTrace, other: CasterOrTrace) -> bool:
    if isinstance(one, Caster) and isinstance(other, Caster):
        return one.might_be == other.id or other.might_be == one.id
    if were_told_apart(one, other):
        return False
    traces = [end for end in (one, other) if isinstance(end, Trace)]
    # A master that was rolled only for a hint answers nothing.
    if any(trace.hinted for trace in traces):
        return True
    spell = traces[0].spell if len(traces) == 1 else ""
    return first_difference(lineage(campaign, one, spell), lineage(campaign, other, spell)) is None


def roll_apart(
    campaign: Campaign, hands: Sequence[CasterOrTrace], involving: Collection[int], dice: Dice
) -> Campaign:
    """Roll masters, older entries first, for each tie among `hands` that involves those ids.

    Nothing is rolled for one who is in an open tie, as that would answer it unasked.
    """
    # A private copy of the table, so that a long import does not copy it for every roll.
    entries = dict(campaign.entries)
    working = replace(campaign, entries=entries)
    groups: dict[TieKey | None, list[int]] = {}
    numbers = {_hand(campaign, hand_id).lineage[:1] for hand_id in involving}
    for hand in (hand for hand in hands if hand.lineage[:1] in numbers):
        groups.setdefault(tie_key(hand), []).append(hand.id)
    tied = [(1, ids) for key, ids in reversed(groups.items()) if key and len(ids) > 1]
    rolled: dict[int, CasterOrTrace] = {}
    while tied:
        generation, ids = tied.pop()
        holders: dict[int, list[int]] = {}
        keepers = {_slot(working, hand_id, generation) for hand_id in ids}
        if len(keepers) < 2 or not any(hand_id in involving for hand_id in ids):
            continue
        for hand_id in ids:
            holder, index = keeper(working, _hand(working, hand_id), generation)
            if len(holder.lineage) <= index:
                if any(tied_with(campaign, _hand(campaign, i)) for i in {hand_id, holder.id}):
                    continue
                holder = rolled_to(working, holder, index, dice)
                entries[holder.id] = rolled[holder.id] = holder
            holders.setdefault(holder.lineage[index], []).append(hand_id)
        tied += [(generation + 1, same) for same in reversed(holders.values()) if len(same) > 1]
    return campaign.put(*rolled.values())


def _hand(campaign: Campaign, hand_id: int) -> CasterOrTrace:
    hand = campaign.entries[hand_id]
    assert isinstance(hand, CasterOrTrace)
    return hand


def _slot(campaign: Campaign, hand_id: int, generation: int) -> tuple[int, int]:
    holder, index = keeper(campaign, _hand(campaign, hand_id), generation)
    return holder.id, index


def casters_to_part(before: Campaign, after: Campaign, changed: Sequence[Entry]) -> set[int]:
    """Those whose lineage is new, and those whom an open tie no longer keeps from a roll."""
    ids, keys = set[int](), set[TieKey | None]()
    # A suspect who proves to be the quarry is gone, and frees the quarry.
    if len(after.entries) < len(before.entries):
        keys.update(
            tie_key(before.entries[key]) for key in removed_ids(before.entries, after.entries)
        )
    for entry in changed:
        old = before.entries.get(entry.id)
        if _lineage_fields(old) != _lineage_fields(entry):
            ids |= {entry.id} if isinstance(entry, Caster) else set()
            keys.add(tie_key(old))
    for pupil in filter(attrgetter("master"), every(after, Caster) if ids else ()):
        old = before.entries.get(pupil.id)
        if isinstance(old, Caster) and lineage(before, old) != lineage(after, pupil):
            ids.add(pupil.id)
    for key in filter(None, keys):
        for hand in by_tie_key(before)[key]:
            if isinstance(hand, Trace) or hand.might_be:
                ids.update(c.id for c in (hand, *tied_with(before, hand)) if isinstance(c, Caster))
    return ids & after.entries.keys()


def _lineage_fields(entry: Entry | None) -> object:
    match entry:
        case Caster():
            return entry.lineage, entry.back, entry.master, entry.might_be
        case Trace():
            return entry.lineage, entry.back, entry.by, entry.not_by
    return None


def new_ties(before: Campaign, after: Campaign, changed: Sequence[Entry]) -> tuple[int, ...]:
    """The casters and traces that have come into an open tie in this scene."""
    known = after.now.new_ties if after.now.scene_number == before.now.scene_number else ()
    arrivals = (
        entry.id
        for entry in changed
        if isinstance(entry, CasterOrTrace) and entry.id not in known
        if tie_key(entry) != tie_key(before.entries.get(entry.id)) and tied_with(after, entry)
    )
    return (*known, *arrivals)


def twins_of(campaign: Campaign, hand: CasterOrTrace) -> Iterator[Caster]:
    """The other casters whom a caster's masters do not yet tell from them."""
    alike = by_tie_key(campaign).get(key, []) if (key := tie_key(hand)) else []
    for other in alike if isinstance(hand, Caster) else ():
        if isinstance(other, Caster) and other.id != hand.id:
            parted = first_difference(lineage(campaign, hand), lineage(campaign, other))
            if parted is None and not indistinguishable(campaign, hand, other):
                yield other


def caster_twins(campaign: Campaign) -> list[tuple[Caster, list[Caster]]]:
    """Ties between casters that no command rolled out: from a hand edit, or a master's removal."""
    found = (ids for alike in _twins(campaign).values() for ids in alike.twins)
    groups = ([campaign.get(key, Caster) for key in ids] for ids in found)
    return [(caster, twins) for caster, *twins in groups]


class _Alike(NamedTuple):
    hands: list[CasterOrTrace]  # All who have one tie key,
    twins: list[list[int]]  # and the ids of each set of twins among them.


@derived(_kinships)
@following
def _twins(
    campaign: Campaign, last: tuple[Campaign, dict[TieKey, _Alike]] | None
) -> dict[TieKey, _Alike]:
    found, earlier = {}, last[1] if last else {}
    for key, hands in by_tie_key(campaign).items():
        known = earlier.get(key)
        if not known or known.hands != hands or any(map(_has_live_link, hands)):
            known = _Alike(hands, _twins_among(campaign, hands))
        found[key] = known
    return found


def _has_live_link(hand: CasterOrTrace) -> object:
    """Whether a master of theirs may be on the roster, and so change while they do not."""
    return hand.abilities or (hand.master if isinstance(hand, Caster) else hand.taught)


def _twins_among(campaign: Campaign, alike: Sequence[CasterOrTrace]) -> list[list[int]]:
    casters = [hand for hand in alike if isinstance(hand, Caster)]
    if _all_differ([lineage(campaign, c) if c.master else c.lineage for c in casters]):
        return []
    found, seen = [], set[int]()
    free = {caster.id: caster for caster in casters if not tied_with(campaign, caster)}
    for caster in (caster for caster in free.values() if caster.id not in seen):
        if twins := [twin.id for twin in twins_of(campaign, caster) if twin.id in free]:
            found.append([caster.id, *twins])
            seen.update(twins)
    return found


def _all_differ(lineages: Sequence[Lineage]) -> bool:
    """In order, any lineage that another merely continues comes just before one such."""
    ordered = sorted(lineages)
    return all(b[: len(a)] != a for a, b in pairwise(ordered))
