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
    changes: dict[str, tuple[bool, str]] = {}
    for subject in _subjects(after, list(named)):
        pairs = [(observer, subject) for observer in will.observers]
        pairs += [(subject, target) for target in will.targets if isinstance(subject, Caster)]
        for observer, target in pairs:
            old = was.odds(before.get(observer.id, Caster), before.get(target.id, Thing)).chance
            if (new := will.odds(observer, target).chance) != old:
                npcs_only = not (observer.pc or is_pc(target))
                changes[arrow(observer, target)] = npcs_only, f"{percent(old)} to {percent(new)}"
    if not changes:
        return "No chance would change."
    shown = sorted(changes, key=lambda pair: changes[pair][0])[:_MOST_SHOWN]
    said = "; ".join(f"{pair} {changes[pair][1]}" for pair in shown)
    return f"Would change {count(len(changes), 'chance')}: {said}"


def _subjects(campaign: Campaign, named: list[Entry]) -> list[Thing]:
    """The things named or, if only places are, a few of the things in them. PCs come first."""
    ids = [i for e in named for i in (e.members if isinstance(e, Group) else [e.id])]
    things: list[Thing] = [thing for i in ids if isinstance(thing := campaign.entries[i], Thing)]
    if not things:
        things = [t for t in senses(campaign).targets if {*ids} & {*chain(campaign, t.id)}]
    return sorted(things, key=lambda thing: not is_pc(thing))[:_MOST_SUBJECTS]
