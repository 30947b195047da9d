"""Rolling up sources of power, and relics with a past among them."""

from collections.abc import Sequence

from msgspec import UNSET

from tui.copying import replace
from tui.rules.entries import Maybe
from tui.rules.ledger.exposure import FULL_WEIGHT, with_mark
from tui.rules.ledger.items import ItemEdit, SourceEdit, edit_item, edit_source
from tui.rules.ledger.lineage import Lineage
from tui.rules.records import Caster, Item, Place, Power, PowerState, Rate, Source
from tui.rules.rulings import rulings
from tui.rules.sandbox.draft import NO_OPTIONS, Draft, Options

_YEARS_FOR_A_POINT = (10, 100, 100)
_STATES: tuple[PowerState, ...] = ("permanent", "permanent", "off")


def source(
    draft: Draft, place: Place, lineage: Maybe[Lineage] = UNSET, options: Options = NO_OPTIONS
) -> Source:
    random, row = draft.random, draft.row("sources")
    period = random.choice(_YEARS_FOR_A_POINT) * rulings(draft.campaign).calendar.year
    edit = SourceEdit(
        at=options.get("at", Place) or place,
        lineage=lineage,
        creates=random.randint(4, 12),
        rate=Rate(1, period),
        rank=random.randint(3, 7),
        element=row.element,
    )
    made = draft.blank(Source, _name(draft, row.name, options))
    draft.campaign = edit_source(draft.campaign, draft.dice, made, edit).campaign
    draft.remark(made, row, "omens")
    return draft.edited(made, options)


def relic(
    draft: Draft, keeper: Place | Caster, sources: Sequence[Source], options: Options = NO_OPTIONS
) -> Item:
    """It was made at one of the `sources`, and lay by others. With none, its marks are loose."""
    random, row, power = draft.random, draft.row("relics"), draft.row("powers")
    made = draft.blank(Item, _name(draft, row.name, options))
    rank, state = random.randint(2, 6), random.choice(_STATES)
    # Its power is old, so unlike one that is switched on in play it prompts no potent check.
    made = replace(made, powers=(Power(power.name, rank, state, element=power.element),))
    if isinstance(keeper, Place):
        edit = ItemEdit(at=options.get("at", Place) or keeper)
    else:
        edit = ItemEdit(holder=keeper)
    if not options.has("marks", "rolled"):
        past = random.sample(sources, min(len(sources), random.choice((2, 2, 3))))
        if origin := options.get("from_", Source):
            past = [origin, *(each for each in past if each.id != origin.id)][: max(1, len(past))]
        for index, each in enumerate(past):
            made = _marked(draft, made, each, is_origin=index == 0)
        edit = edit if past else replace(edit, marks="random")
    draft.campaign = edit_item(draft.campaign, draft.dice, made, edit).campaign
    draft.remark(made, row, "claims")
    return draft.edited(made, options)


def _marked(draft: Draft, item: Item, source: Source, is_origin: bool) -> Item:
    """The mark comes from the source's own figures, where it has them."""
    points, rate = draft.random.randint(1, 10), source.rate
    if is_origin:
        strength = 0 if source.creates else points
        return with_mark(item, source.id, lambda mark: replace(mark, made=True, strength=strength))
    if rate and rate.strength:
        lain = max(1, points // rate.strength) * rate.seconds * FULL_WEIGHT
        return with_mark(item, source.id, lambda mark: replace(mark, exposure=lain))
    return with_mark(item, source.id, lambda mark: replace(mark, strength=points))


def _name(draft: Draft, noun: str, options: Options) -> str:
    names = draft.names
    return names.take(options.name) if options.name else names.compound("magic-words", noun)
