"""The rulings that a campaign plays by, and changing them."""

from collections.abc import Callable, Mapping
from typing import Any

from tui.rules.campaign import Campaign, derived, next_id
from tui.rules.change import Change, Event, happened
from tui.rules.records import Choice
from tui.rules.world import unless_changed
from tui.rulings import Ruling, Rulings, written_masks
from tui.text import fold

Words = tuple[str, ...]


@derived("rulings")
def rulings(campaign: Campaign) -> Rulings:
    return Rulings({choice.name: choice.value for choice in campaign.rulings.values()})


def ruled_by(*names: str) -> Callable[[Campaign], object]:
    """An input for `@derived`, where the other rulings do not matter."""
    return derived("rulings")(unless_changed(lambda now: [*map(rulings(now).text, names)]))


def round_number(campaign: Campaign) -> int:
    length = rulings(campaign).round
    return campaign.now.clock // length - campaign.now.rounds_from // length + 1


class RulingSet(Event, frozen=True):
    name: str


class ThemeSet(Event, frozen=True):
    theme: int


class MasksSet(Event, frozen=True):
    pass


def set_ruling(campaign: Campaign, ruling: Ruling[Any], text: str) -> Change:
    """A ruling at its default is not stored, so that it follows a later default."""
    text = text.strip()
    is_default = fold(text) == "default" or ruling.read(text) == ruling.read(ruling.default)
    old = next((c for c in campaign.rulings.values() if c.name == ruling.name), None)
    choice_id = old.id if old else next_id(campaign.rulings)
    choice = Choice(choice_id, ruling.name, fold(text) if ruling.choices else text)
    after = campaign.drop(choice) if is_default else campaign.put(choice)
    return happened(after, RulingSet(ruling.name))


def set_theme(campaign: Campaign, theme: int, words: Mapping[Ruling[Words], str | None]) -> Change:
    """`words` gives the theme's new word in each table, or None to keep it."""
    for table, word in words.items():
        row = list(table.read(rulings(campaign).text(table.name)))
        row[theme - 1] = word or row[theme - 1]
        campaign = set_ruling(campaign, table, ", ".join(row)).campaign
    return happened(campaign, ThemeSet(theme))


def set_mask(campaign: Campaign, spell: str, penalty: int, per_rank: bool) -> Change:
    """A penalty of 0 makes it an ordinary spell again."""
    more = rulings(campaign).more_masks
    masks = {name: mask for name, mask in more.items() if fold(name) != fold(spell)}
    if penalty:
        masks[spell] = (-abs(penalty), per_rank)
    after = set_ruling(campaign, Rulings.more_masks, written_masks(masks)).campaign
    return happened(after, MasksSet())
