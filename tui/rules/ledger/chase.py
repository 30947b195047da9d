"""The narrowing window of signatures as the party closes on a quarry."""

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Disallowed, Event, Objection, happened
from tui.rules.ledger.lineage import signature
from tui.rules.ledger.signatures import Window, window_at
from tui.rules.records import CasterOrTrace
from tui.rules.rulings import rulings


class Chased(Event, frozen=True):
    quarry: CasterOrTrace


class ChaseAtItsEnd(Objection, frozen=True):
    quarry: CasterOrTrace
    closest: bool  # Else it is as wide as it can be.


def chase(campaign: Campaign, quarry: CasterOrTrace, step: int | None) -> Change:
    """Go `step` steps closer. None ends the chase."""
    steps = None if step is None else (quarry.chase or 0) + step
    if steps is not None and steps < 0:
        raise Disallowed(ChaseAtItsEnd(quarry, closest=False))
    if steps and step and step > 0 and _faces_left(campaign, quarry, steps) < 1:
        raise Disallowed(ChaseAtItsEnd(quarry, closest=True))
    quarry = replace(quarry, chase=steps)
    return happened(campaign.put(quarry), Chased(quarry))


def _faces_left(campaign: Campaign, quarry: CasterOrTrace, steps: int) -> int:
    return window_at(campaign, quarry.at).faces - rulings(campaign).chase_step * steps


def chase_window(campaign: Campaign, quarry: CasterOrTrace) -> Window:
    whole = window_at(campaign, quarry.at)
    # A die changed in mid-chase may leave no faces; the quarry's own is always there.
    faces = max(1, _faces_left(campaign, quarry, quarry.chase or 0))
    offset = whole.offset + (whole.faces - faces) // 2
    if number := signature(campaign, quarry):
        offset = max(number - faces, min(offset, number - 1))
    return Window(faces, offset)
