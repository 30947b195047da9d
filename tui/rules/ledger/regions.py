"""Changing the dice that signatures are rolled on: the size die, and each region's."""

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.change import Change, Event, happened
from tui.rules.entries import Maybe, given, store
from tui.rules.ledger.signatures import Overlap, overlaps
from tui.rules.records import Region

_MOST_OVERLAPS = 5


class SizeSet(Event, frozen=True):
    faces: int


def set_size(campaign: Campaign, faces: int) -> Change:
    """Signatures already rolled stay."""
    after = campaign.put(replace(campaign.now, die=faces))
    return happened(after, SizeSet(faces), *_overlaps_of(after, None))


def edit_region(
    campaign: Campaign, region: Region, offset: Maybe[int], die: Maybe[int | None]
) -> Change:
    region = replace(region, offset=given(offset, region.offset), die=given(die, region.die))
    change = store(campaign, region)
    return change.noting(*_overlaps_of(change.campaign, region))


def _overlaps_of(campaign: Campaign, land: Region | None) -> list[Overlap]:
    return [each for each in overlaps(campaign) if land in (each.one, each.other)][:_MOST_OVERLAPS]
