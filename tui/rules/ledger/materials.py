"""A material's history: its marks, their strengths, and who can read them."""

from collections.abc import Sequence

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.dice import Dice
from tui.rules.ledger.exposure import FULL_WEIGHT, exposure
from tui.rules.ledger.signatures import Window
from tui.rules.records import Caster, Item, Mark, Rate, Source
from tui.rules.rulings import rulings

_MOST_MARKS, _MOST_STRENGTH = 3, 20


class Layer(Struct, frozen=True):
    """A mark as it stands now."""

    signature: int
    strength: int
    mark: Mark


def layer(campaign: Campaign, mark: Mark) -> Layer:
    origin = campaign.entries[mark.of] if mark.of else None
    strength, number = mark.strength, mark.signature or 0
    if isinstance(origin, Source | Caster) and origin.lineage:
        number = origin.lineage[0]
    if isinstance(origin, Source):
        strength += origin.creates if mark.made else 0
        if rate := origin.rate:
            strength += periods_lain(mark, rate, campaign.now.clock) * rate.strength
    return Layer(number, strength, mark)


def periods_lain(mark: Mark, rate: Rate, clock: int) -> int:
    return exposure(mark, clock) // (rate.seconds * FULL_WEIGHT)


def history(campaign: Campaign, item: Item) -> list[Layer]:
    """One layer for each signature, however many marks bear it."""
    layers: dict[int, Layer] = {}
    for mark in item.marks:
        if (found := layer(campaign, mark)).strength and found.signature:
            if first := layers.get(found.signature):
                found = replace(first, strength=first.strength + found.strength)
            layers[found.signature] = found
    return list(layers.values())


def notation(layers: Sequence[Layer]) -> str:
    return ", ".join(f"{part.signature}({part.strength})" for part in layers)


def lowest_levels(campaign: Campaign, layers: Sequence[Layer]) -> list[int]:
    """For each mark, the lowest level of reader that senses it."""
    strengths = [part.strength for part in layers]
    total, reading = sum(strengths), rulings(campaign).reading
    if reading == "rounded":  # A share of half of 1/level rounds up to it.
        return [-(-total // (2 * strength)) for strength in strengths]
    plain = {"strict": total, "majority": total // 2 + 1, "strongest": max(strengths, default=0)}
    return [1 if strength >= plain[reading] else -(-total // strength) for strength in strengths]


def sensed(campaign: Campaign, item: Item, level: int | None) -> list[Layer]:
    """With no level, everything: the GM's own view."""
    layers = history(campaign, item)
    needs = lowest_levels(campaign, layers)
    return [part for part, need in zip(layers, needs, strict=True) if not level or level >= need]


def random_marks(window: Window, dice: Dice, proportionate: bool) -> tuple[Mark, ...]:
    def amount(most: int) -> int:
        return dice.proportion(window.faces, most) if proportionate else dice.roll(most)

    return tuple(
        Mark(None, window.roll(dice), amount(_MOST_STRENGTH)) for _ in range(amount(_MOST_MARKS))
    )


def attached(item: Item, loose: Mark, source: Source) -> tuple[Item, int | None]:
    """The item with a typed or rolled mark made the source's work, at the same strength.

    Also the seconds that it must have lain there, or None if the source has no rate to tell by.
    """
    position = item.marks.index(loose)
    contact = next((mark for mark in item.marks if mark.of == source.id), Mark(source.id))
    made = position == 0 and not contact.made and 0 < source.creates <= loose.strength
    rest = loose.strength - (source.creates if made else 0)
    lain, seconds = 0, None if rest else 0
    if source.rate and source.rate.strength:
        periods, rest = divmod(rest, source.rate.strength)
        lain = periods * source.rate.seconds
        seconds = lain + (source.rate.seconds if rest else 0)
    joined = replace(
        contact,
        made=made or contact.made,
        strength=contact.strength + rest,
        exposure=contact.exposure + lain * FULL_WEIGHT,
    )
    marks = (*item.marks[:position], joined, *item.marks[position + 1 :])
    return replace(item, marks=tuple(m for m in marks if m is not contact)), seconds
