"""The chances that a line would change, shown before it is run."""

from collections.abc import Iterable

from tui.rules.campaign import Campaign
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Entry, Group, Thing
from tui.rules.world import chain, is_pc
from tui.text import count
from tui.views.working import arrow, percent

_MOST_SUBJECTS, _MOST_SHOWN = 4, 12


def chance_changes(before: Campaign, after: Campaign, named: Iterable[Entry]) -> str:
    was, will = senses(before), senses(after)
    changes: dict[tuple[int, int], tuple[Caster, Thing, int | None, int | None]] = {}
    subjects = _subjects(after, list(named))
    looks = [(observer, subjects) for observer in will.observers]
    looks += [(subject, will.targets) for subject in subjects if isinstance(subject, Caster)]
    for observer, targets in looks:
        as_they_were = [before.get(target.id, Thing) for target in targets]
        old = was.chances(before.get(observer.id, Caster), as_they_were)
        if (new := will.chances(observer, targets)) != old:
            changes |= {
                (observer.id, t.id): (observer, t, old.get(t.id), new.get(t.id))
                for t in targets
                if old.get(t.id) != new.get(t.id)
            }
    if not changes:
        return "No chance would change."
    players_first = sorted(changes.values(), key=lambda each: not (each[0].pc or is_pc(each[1])))
    said = "; ".join(
        f"{arrow(observer, target)} {percent(old)} to {percent(new)}"
        for observer, target, old, new in players_first[:_MOST_SHOWN]
    )
    return f"Would change {count(len(changes), 'chance')}: {said}"


def _subjects(campaign: Campaign, named: list[Entry]) -> list[Thing]:
    """The things named or, if only places are, a few of the things in them. PCs come first."""
    ids = [i for e in named for i in (e.members if isinstance(e, Group) else [e.id])]
    things: list[Thing] = [thing for i in ids if isinstance(thing := campaign.entries[i], Thing)]
    if not things:
        things = [t for t in senses(campaign).targets if {*ids} & {*chain(campaign, t.id)}]
    return sorted(things, key=lambda thing: not is_pc(thing))[:_MOST_SUBJECTS]
