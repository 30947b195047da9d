"""Replies about rulings."""

from tui.rules.campaign import Campaign
from tui.rules.ledger.signatures import theme_words
from tui.rules.rulings import MasksSet, RulingSet, ThemeSet, rulings
from tui.rulings import RULINGS, written_masks
from tui.views.reply import Reply, tells
from tui.views.rulings import described


@tells
def _ruling_set(event: RulingSet, campaign: Campaign) -> str:
    return described(campaign, RULINGS[event.name])


@tells
def _theme_set(event: ThemeSet, campaign: Campaign) -> Reply:
    words = theme_words(campaign, event.theme)
    return Reply(f"Theme {event.theme}: {', '.join(words.values())}.", words)


@tells
def _masks_set(event: MasksSet, campaign: Campaign) -> str:
    masks = written_masks(rulings(campaign).more_masks)
    return f"Masks besides Invisibility and Countermagic: {masks}."
