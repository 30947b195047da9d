"""A trace keeps the level and the master that its caster had when it was left.

It shows its owner's until the owner changes, and only then are the old ones written on it.
"""

from collections.abc import Iterator, Sequence

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import lineage, teacher_of
from tui.rules.ledger.signatures import level
from tui.rules.records import Caster, Entry, Trace
from tui.rules.world import every


def would_be_left_again(campaign: Campaign, trace: Trace, caster: Caster, spell: str) -> bool:
    """Whether a casting of the spell now has the level and master that the trace has."""
    same_level = (trace.owner_level or level(campaign, caster)) == level(campaign, caster)
    return same_level and lineage(campaign, trace) == lineage(campaign, caster, spell)


def kept_as_left(before: Campaign, after: Campaign, changed: Sequence[Entry]) -> Iterator[Trace]:
    """The traces of those among `changed` whose level or master is not what it was."""
    owners = {
        new.id
        for new in changed
        if isinstance(new, Caster) and isinstance(old := before.entries.get(new.id), Caster)
        if _schooling(before, old) != _schooling(after, new)
    }
    for trace in every(after, Trace) if owners else ():
        old_trace = before.entries.get(trace.id)
        if not (trace.by in owners and isinstance(old_trace, Trace) and old_trace.by == trace.by):
            continue
        if (kept := _kept(before, after, old_trace, trace)) != trace:
            yield kept


def _schooling(campaign: Campaign, caster: Caster) -> object:
    return level(campaign, caster), caster.lineage[1:], caster.master, caster.abilities


def _kept(before: Campaign, after: Campaign, old: Trace, trace: Trace) -> Trace:
    if not trace.level and level(before, old) != level(after, trace):
        trace = replace(trace, owner_level=level(before, old))
    was, now = teacher_of(before, old), teacher_of(after, trace)
    if not was or trace.taught or (was.master and was.master not in after.entries):
        return trace
    # Masters further back may be rolled for the one, and are then the other's too.
    is_same = now and now.master == was.master and now.lineage[: len(was.lineage)] == was.lineage
    return trace if is_same else replace(trace, taught=was)
