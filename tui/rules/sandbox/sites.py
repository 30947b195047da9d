"""Rolling up places: sites in the country, and a city with its wards."""

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import FIRST_PLACE, Campaign
from tui.rules.places import PlaceEdit, edited_place
from tui.rules.records import Place
from tui.rules.rulings import rulings
from tui.rules.sandbox.draft import NO_OPTIONS, Draft, Options
from tui.rules.sandbox.surveying import MILE, Surveyor, home
from tui.rules.world import every
from tui.tables.rows import Row

_WARDS = 4
_COORDINATES, _FROM_PARTY = ("x", "y", "hex"), ("lies", "here")  # Options that give a position.


class City(Struct, frozen=True):
    whole: Place
    wards: list[Place]
    inn: Place


def site(
    draft: Draft,
    surveyor: Surveyor,
    centre: Place,
    miles: tuple[float, float] = (2, 12),
    options: Options = NO_OPTIONS,
) -> Place:
    """It is in the region of the `centre`. One that the GM has placed is left where it is put."""
    row, names = draft.row("sites"), draft.names
    name = names.take(options.name) if options.name else names.compound("place-words", row.name)
    span = _span(draft.campaign, draft.random.choice((50, 100, 100, 200, 300)))
    edit = PlaceEdit(span=span, obstructed=row.cover == "obstructed")
    place = edited_place(draft.blank(Place, name), edit)
    if not (options.get("parent", Place) or options.has(*_COORDINATES, *_FROM_PARTY)):
        hidden = options.get("obstructed", bool)
        place = replace(place, obstructed=place.obstructed if hidden is None else hidden)
        place = replace(place, region=centre.region)
        surveyor.settle(place, miles[0] * MILE, miles[1] * MILE, room=1.5 * MILE)
    draft.remark(place, row, "rumours")
    return draft.edited(place, options)


def city(draft: Draft, options: Options) -> City:
    """In a campaign that has no places yet, it is at the origin and the party is at its inn."""
    start, row = _unused_start(draft.campaign), draft.names.row("cities")
    centre, span = home(draft.campaign), _span(draft.campaign, MILE)
    edit = PlaceEdit(span=span, obstructed=True, busy=True)
    whole = edited_place(draft.blank(Place, draft.names.take(options.name or row.name)), edit)
    whole = replace(whole, region=centre.region)
    if options.has(*_FROM_PARTY):
        start = None  # The city is some way from it.
        draft.keep([whole])
    elif start or options.has(*_COORDINATES):
        draft.keep([edited_place(whole, PlaceEdit(x="0 mi", y="0 mi"))])
    else:
        Surveyor(draft, centre).settle(whole, 25 * MILE, 35 * MILE, room=15 * MILE)
    whole = draft.edited(whole, options)
    draft.remark(whole, row, "troubles")
    surveyor = Surveyor(draft, whole)
    wards = [_ward(draft, surveyor, whole) for _ in range(_WARDS)]
    return City(whole, wards, _inn(draft, wards[0], start))


def _ward(draft: Draft, surveyor: Surveyor, city: Place) -> Place:
    row = draft.names.row("wards")
    edit = PlaceEdit(parent=city, span=_span(draft.campaign, 200), obstructed=True)
    ward = edited_place(_described(draft, row), edit)
    return surveyor.settle(ward, 350, 750, room=300)


def _inn(draft: Draft, ward: Place, start: Place | None) -> Place:
    row = draft.names.row("inns")
    if start:
        inn = replace(start, name=draft.names.take(row.name))
        draft.made.append(inn.id)
        draft.remark(inn, row)
    else:
        inn = _described(draft, row)
    inn = edited_place(inn, PlaceEdit(parent=ward, span=_span(draft.campaign, 20)))
    draft.keep([inn])
    return inn


def _described(draft: Draft, row: Row) -> Place:
    place = draft.blank(Place, draft.names.take(row.name))
    draft.remark(place, row)
    return place


def _unused_start(campaign: Campaign) -> Place | None:
    """The place that every campaign starts with, if it is the only one and is as it was."""
    return FIRST_PLACE if every(campaign, Place) == [FIRST_PLACE] else None


def _span(campaign: Campaign, yards: int) -> str:
    """A round figure in either system."""
    if rulings(campaign).units == "metric":
        return "1.5 km" if yards == MILE else f"{yards} m"
    return "1 mi" if yards == MILE else f"{yards} yd"
