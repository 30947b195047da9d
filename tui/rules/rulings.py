"""The rulings that a campaign plays by."""

from tui.rules.campaign import Campaign, derived
from tui.rulings import Rulings


@derived("rulings")
def rulings(campaign: Campaign) -> Rulings:
    return Rulings({choice.name: choice.value for choice in campaign.rulings.values()})


def round_number(campaign: Campaign) -> int:
    length = rulings(campaign).round
    return campaign.now.clock // length - campaign.now.rounds_from // length + 1
