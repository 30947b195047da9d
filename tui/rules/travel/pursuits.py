"""Taking all who are under way through a stretch of time in which some catch others."""

from collections.abc import Collection, Iterable, Sequence

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, happened
from tui.rules.records import Thing
from tui.rules.travel.meetings import catches_of, meetings
from tui.rules.travel.travellers import Goal, are_foes
from tui.rules.travel.under_way import (
    Halted,
    WentOn,
    gone_on,
    halted,
    motions,
    still_going,
)
from tui.rules.world import chain


def all_gone_on(
    campaign: Campaign,
    start: int,
    end: int,
    but: Collection[Thing] = (),
    others: Sequence[Thing] = (),
) -> Change:
    """From one time to the other. The clock is not moved. `others` are as for `gone_on`."""
    went, met, clock, has_closed = Change(campaign), Change(campaign), start, set[int]()
    while clock < end:  # Each catch changes who is under way, so the time is cut there.
        then = went.campaign.put(replace(went.campaign.now, clock=clock))
        moving = motions(then, but)
        catches = [c for c in catches_of(then, moving, moving) if c[1].lead not in has_closed]
        seconds = min([end - clock, *(seconds for seconds, _ in catches)])
        met = met.noting(*meetings(then, moving, seconds))
        went = went.then(part := gone_on(went.campaign, moving, clock, seconds, others))
        # Rounding may bring hunters there a moment before the second that was foreseen.
        there = {each.travellers[0].id for each in part.events_of(WentOn) if each.arrived_at}
        for hunt in (hunt for when, hunt in catches if when == seconds or hunt.lead in there):
            has_closed.add(hunt.lead)
            went = went.then(caught(went.campaign, hunt.course.travellers, hunt.course.goal))
        clock += seconds
    return happened(went.campaign, *met.events, *_in_all(went), *went.events_of(Halted))


def _in_all(went: Change) -> Iterable[WentOn]:
    """One for each lot of travellers, however the time was cut."""
    whole: dict[int, WentOn] = {}
    for part in went.events_of(WentOn):
        earlier = whole.get(lead := part.travellers[0].id)
        if earlier and earlier.passed:
            part = replace(
                part, passed=(*earlier.passed, *part.passed), passed_at=earlier.passed_at
            )
        whole[lead] = part
    return whole.values()


def caught(campaign: Campaign, hunters: Sequence[Thing], goal: Goal) -> Change:
    """A quarry whom the other side has reached runs no further. A companion walks on."""
    sought = chain(campaign, goal.id) if isinstance(goal, Thing) else ()
    for journey in campaign.now.journeys:
        going = still_going(campaign, journey)
        if are_foes(hunters, going) and any(each.id in sought for each in going):
            return halted(campaign, journey)
    return Change(campaign)
