"""The chances that a line would change, shown before it is run."""

from collections.abc import Iterable, Iterator

from tui.rules.campaign import Campaign
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Entry, Thing
from tui.rules.world import chain, is_pc, member_ids, party
from tui.text import count
from tui.views.working import arrow, percent

_MOST_SUBJECTS, _MOST_SHOWN = 4, 12


def chance_changes(before: Campaign, after: Campaign, named: Iterable[Entry]) -> str:
    was, will = senses(before), senses(after)
    changes: dict[tuple[int, int], tuple[int | None, int | None]] = {}
    for subject in _subjects(after, list(named)):
        earlier = before.get(subject.id, Thing)
        old, new = was.chances_to_sense(earlier), will.chances_to_sense(subject)
        changes |= {(key, subject.id): both for key, both in _differences(old, new)}
        if isinstance(subject, Caster) and isinstance(earlier, Caster):
            old, new = was.chances(earlier, was.targets), will.chances(subject, will.targets)
            changes |= {(subject.id, key): both for key, both in _differences(old, new)}
    if not changes:
        return "No chance would change."
    pcs = {pc.id for pc in party(after)}
    said = "; ".join(
        f"{arrow(after.entries[observer], after.entries[target])} {percent(old)} to {percent(new)}"
        for observer, target in sorted(changes, key=pcs.isdisjoint)[:_MOST_SHOWN]
        for old, new in [changes[observer, target]]
    )
    return f"Would change {count(len(changes), 'chance')}: {said}"


def _differences(
    old: dict[int, int], new: dict[int, int]
) -> Iterator[tuple[int, tuple[int | None, int | None]]]:
    return (
        (key, (old.get(key), new.get(key))) for key in new | old if old.get(key) != new.get(key)
    )


def _subjects(campaign: Campaign, named: list[Entry]) -> list[Thing]:
    """The things named or, if only places are, a few of the things in them. PCs come first."""
    ids = member_ids(named)
    things: list[Thing] = [thing for i in ids if isinstance(thing := campaign.entries[i], Thing)]
    if not things:
        things = [t for t in senses(campaign).targets if {*ids} & {*chain(campaign, t.id)}]
    return sorted(things, key=lambda thing: not is_pc(thing))[:_MOST_SUBJECTS]
