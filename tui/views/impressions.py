"""What a success lets an observer tell, and no more. `passage.py` words only these."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from tui import units
from tui.rules.campaign import Campaign
from tui.rules.casebook.names import own_name
from tui.rules.detection.chance import Odds
from tui.rules.detection.magic import Magic
from tui.rules.detection.terrain import Range
from tui.rules.records import NO_ART, SORCERY, Caster, Item, Place, Source, Thing
from tui.rules.rulings import rulings
from tui.rules.sensings import Impression, Potency, SpokenRange, Success, Trend
from tui.rules.world import last_real_place, places, present_at
from tui.rulings import Detail

# The small unit and the large one, each with its singular and plural, and where one gives way.
_UNITS = {
    "imperial": (("1 yd", "a yard", "yards"), ("1 mi", "a mile", "miles"), 1500),
    "metric": (("1 m", "a metre", "metres"), ("1 km", "a kilometre", "kilometres"), 950),
}


def success_of(
    campaign: Campaign,
    observer: Caster,
    target: Thing,
    odds: Odds,
    details: int,
    trend: Trend | None,
) -> Success:
    felt = _impression(campaign, target, odds, rulings(campaign).details[:details], trend)
    stood = (*_lasting(campaign, observer.at), *_lasting(campaign, present_at(campaign, target)))
    workings = tuple([(each.name, each.caster) for each in odds.magic])
    return Success(target.id, details, felt, stood, workings)


def _lasting(campaign: Campaign, place: int | None) -> Sequence[int]:
    """A spot on a road is cleared away once it is left, so its road's ends stand for it."""
    spot = campaign.get(place, Place)
    if not (spot.wayside and spot.road):
        return (spot.id,)
    return [last_real_place(places(campaign), end) for end in spot.road.ends]


def _impression(
    campaign: Campaign, target: Thing, odds: Odds, earned: Sequence[Detail], trend: Trend | None
) -> Impression:
    reach, magic = odds.range, odds.magic
    assert reach
    element = next((working.element for working in magic if working.element), "")
    spell = magic[0].name if magic and not isinstance(target, Source) else None
    if spell and "element" in earned and element != magic[0].element:
        spell += " and other magic"  # Or the element would be taken for this spell's.
    return Impression(
        direction=reach.bearing if "direction" in earned or trend else None,
        distance=spoken_range(campaign, reach) if "distance" in earned else None,
        type=_type(campaign, target, magic) if "type" in earned else None,
        element=element if "element" in earned else None,
        identity=target.id if "identity" in earned else None,
        spell=spell if "identity" in earned else None,
        potency=_potency(campaign, target, magic) if "potency" in earned else None,
        trend=trend,
        name=own_name(target) if "identity" in earned else None,
    )


def spoken_range(campaign: Campaign, reach: Range) -> SpokenRange:
    return _spoken(rulings(campaign).units, reach.length, reach.measured)


@lru_cache(maxsize=256)
def _spoken(measures: str, length: str, is_measured: bool) -> SpokenRange:
    """A span is an upper bound, so it is rounded up."""
    small, large, changeover = _UNITS[measures]
    size = units.microns(length)
    unit, one, many = small if size <= changeover * units.microns(small[0]) else large
    amount = size / units.microns(unit)
    if amount < 3 and unit == large[0]:
        step = 0.5
    else:
        step = 1 if amount < 20 else 5 * 10 ** (len(str(int(amount))) - 2)
    amount = step * (int(amount / step + 0.5) if is_measured else ceil(round(amount / step, 6)))
    if amount == 1.5:
        words = f"{one} and a half"
    else:
        words = one if amount == 1 else f"{int(amount):,}{' and a half' * bool(amount % 1)} {many}"
    return SpokenRange(round(amount * units.microns(unit)), not is_measured, words)


def _type(campaign: Campaign, target: Thing, magic: Sequence[Magic]) -> tuple[str, str]:
    if isinstance(target, Source):
        return "source of power", "sources of power"
    if isinstance(target, Item):
        return "enchanted object", "enchanted objects"
    if isinstance(target, Caster) and target.art == SORCERY:
        return "sorcerer", "sorcerers"
    art = campaign.get(magic[0].caster, Caster).art if magic[0].caster else NO_ART
    if art == NO_ART:
        return "enchantment", "enchantments"
    return f"working of {art}", f"workings of {art}"


def _potency(campaign: Campaign, target: Thing, magic: Sequence[Magic]) -> Potency:
    ruled, rank = rulings(campaign), magic[0].rank if magic else 0
    if not rank:
        is_master = isinstance(target, Caster) and target.skill >= ruled.mastery_at
        return "a master's, at rest" if is_master else "at rest"
    if rank <= ruled.quiet_rank:
        return "slight"
    return "strong" if rank <= 2 * ruled.quiet_rank else "immense"
