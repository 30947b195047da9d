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
    for subject in _subjects(after, list(named)):
        pairs = [(observer, subject) for observer in will.observers]
        pairs += [(subject, target) for target in will.targets if isinstance(subject, Caster)]
        for observer, target in pairs:
            old = was.odds(before.get(observer.id, Caster), before.get(target.id, Thing)).chance
            if (new := will.odds(observer, target).chance) != old:
                changes[observer.id, target.id] = observer, target, old, new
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
