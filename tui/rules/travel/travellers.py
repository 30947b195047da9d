"""Who sets out on a journey, and what they may make for."""

from collections.abc import Sequence

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.detection.due import now_senses
from tui.rules.entries import blank, stored
from tui.rules.records import Group, Place, Thing
from tui.rules.world import (
    bearers,
    by_name,
    chain,
    every,
    is_away,
    is_pc,
    member_ids,
    party_group,
    present_at,
)
from tui.text import numbered

Goal = Place | Thing


class NobodyToTravel(Objection, frozen=True):
    who: Thing | Group


class Carried(Objection, frozen=True):
    item: Thing
    bearer: Thing


class Scattered(Objection, frozen=True):
    """Two members of a group who are in different outermost places."""

    one: Thing
    other: Thing


class AlreadyThere(Objection, frozen=True):
    who: Thing | Group
    goal: Goal


class NotSensed(Objection, frozen=True):
    """Nobody can make for what they do not sense, or for what is away."""

    who: Thing | Group
    target: Thing


def members_of(campaign: Campaign, who: Thing | Group) -> list[Thing]:
    """Those who are on stage and can go by themselves. What they carry goes with them."""
    ids = member_ids([who])
    members = [m for i in ids if not is_away(campaign, m := campaign.get(i, Thing))]
    for item in (member for member in members if not member.at):
        if (bearer := bearers(campaign, item)[-1]).id not in ids:
            raise Disallowed(Carried(item, bearer))
    if not members:
        raise Disallowed(NobodyToTravel(who))
    return [member for member in members if member.at]


def travellers(campaign: Campaign, who: Thing | Group, goal: Goal) -> list[Thing]:
    """The members who have a way to go. They must be together enough to go as one."""
    members = members_of(campaign, who)
    if isinstance(goal, Place):
        _require_together(campaign, members)
        going = [member for member in members if member.at != goal.id]
    else:
        if not can_make_for(campaign, members, goal):
            raise Disallowed(NotSensed(who, goal))
        others = [member for member in members if member.id not in chain(campaign, goal.id)]
        going = [member for member in others if member.at != present_at(campaign, goal)] or others
        _require_together(campaign, going)
    if not going:
        raise Disallowed(AlreadyThere(who, goal))
    return going


def can_make_for(campaign: Campaign, members: Sequence[Thing], goal: Goal) -> bool:
    if isinstance(goal, Place):
        return True
    return not is_away(campaign, goal) and any(_can_find(campaign, m, goal) for m in members)


def _require_together(campaign: Campaign, members: Sequence[Thing]) -> None:
    for other in members[1:]:
        if chain(campaign, other.id)[-1] != chain(campaign, members[0].id)[-1]:
            raise Disallowed(Scattered(members[0], other))


def _can_find(campaign: Campaign, traveller: Thing, target: Thing) -> bool:
    """A companion is another player character, or one who shares a group."""
    whole = [target, *bearers(campaign, target)]
    if any(now_senses(campaign, campaign.pair(traveller.id, thing.id)) for thing in whole):
        return True
    both = {traveller.id, whole[-1].id}
    return (
        len(both) == 1
        or (is_pc(traveller) and is_pc(whole[-1]))
        or any(both.issubset(group.members) for group in every(campaign, Group))
    )


def are_foes(some: Sequence[Thing], others: Sequence[Thing]) -> bool:
    """Whether only one of the two lots has a player character."""
    return any(map(is_pc, some)) != any(map(is_pc, others))


class Banded(Event, frozen=True):
    group: Group


def as_a_band(campaign: Campaign, who: Thing | Group) -> tuple[Change, Thing | Group]:
    """A journey remembers whose it is, so several who were only named together need a group."""
    if who.id or not isinstance(who, Group):
        return Change(campaign), who
    for group in (party_group(campaign), *every(campaign, Group)):
        if {*group.members} == {*who.members}:
            return Change(campaign), group
    band = replace(blank(campaign, Group, numbered("band", by_name(campaign))), members=who.members)
    return happened(stored(campaign, [band]), Banded(band)), band
