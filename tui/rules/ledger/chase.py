"""The narrowing window of signatures as the party closes on a quarry."""

from tui.rules.campaign import Campaign
from tui.rules.ledger.lineage import signature
from tui.rules.ledger.signatures import Window, window_at
from tui.rules.records import CasterOrTrace
from tui.rules.rulings import rulings


def faces_left(campaign: Campaign, quarry: CasterOrTrace, steps: int) -> int:
    return window_at(campaign, quarry.at).faces - rulings(campaign).chase_step * steps


def chase_window(campaign: Campaign, quarry: CasterOrTrace) -> Window:
    whole = window_at(campaign, quarry.at)
    # A die changed in mid-chase may leave no faces; the quarry's own is always there.
    faces = max(1, faces_left(campaign, quarry, quarry.chase or 0))
    offset = whole.offset + (whole.faces - faces) // 2
    if number := signature(campaign, quarry):
        offset = max(number - faces, min(offset, number - 1))
    return Window(faces, offset)
