"""`generate`: one seed gives all that a line makes, a whole region included."""

from collections.abc import Sequence

from tui import limits
from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.casters import CasterEdit
from tui.rules.change import Change, Disallowed
from tui.rules.consequences import consequences
from tui.rules.dice import Dice
from tui.rules.entries import NameTaken, numbered_names
from tui.rules.records import Caster, Place, Source, Trace
from tui.rules.sandbox import people, relics, sites
from tui.rules.sandbox.draft import Draft, Options
from tui.rules.sandbox.mystery import mystery
from tui.rules.sandbox.notes import write_notes
from tui.rules.sandbox.results import Generated, Kind, Mystery
from tui.rules.sandbox.surveying import Surveyor, home, neighbourhood
from tui.rules.world import by_name, chain, default_place, every
from tui.text import fold

_SITE_MILES = ((1.8, 3), (2.5, 4), (4, 7), (4, 8), (7, 12), (9, 15))  # One or two in each band.
_FEWEST_CASTERS: dict[Kind, int] = {"caster": 1, "school": 5, "mystery": 2, "sandbox": 19}


def generate(
    campaign: Campaign, dice: Dice, kind: Kind, amount: int, options: Options, seed: int | None
) -> Change:
    """With a name, several are numbered."""
    if kind == "sandbox":
        limits.within(amount, limits.SANDBOXES, "sandboxes in one line")
    casters = len(every(campaign, Caster)) + amount * _FEWEST_CASTERS.get(kind, 0)
    limits.within(casters, limits.CASTERS, "casters")
    seed = seed or dice.seed(limits.SEEDS)
    draft, main, mysteries = Draft(campaign, dice, seed), [], list[Mystery]()
    for name in _names(campaign, options.name, amount):
        first = len(draft.made)
        main.append(_one(draft, kind, replace(options, name=name), mysteries))
        if kind == "sandbox":
            write_notes(draft, draft.made[first:])
    if kind == "school":
        _set_at_odds(draft, main)
    write_notes(draft, draft.made)
    if kind != "caster":
        _raise_no_ties(draft, mysteries)
    # Masters are rolled here and not after the line, so that they follow from the seed too.
    follows = consequences(campaign, draft.dice, Change(draft.campaign))
    return Change(follows.campaign).noting(Generated(kind, seed, main, draft.made, mysteries))


def _names(campaign: Campaign, name: str, amount: int) -> Sequence[str]:
    if not name:
        return [""] * amount
    if amount > 1:
        return numbered_names(campaign, name, amount)
    if holder := by_name(campaign).get(fold(name)):
        raise Disallowed(NameTaken(holder, renaming=True))
    return [name]


def _one(draft: Draft, kind: Kind, options: Options, mysteries: list[Mystery]) -> int:
    """The id of the entry that it is known by."""
    campaign, random = draft.campaign, draft.random
    match kind:
        case "caster":
            with_party = campaign.get(default_place(campaign), Place)
            return people.caster(draft, CasterEdit(at=with_party), options).id
        case "school":
            seat = random.choice(neighbourhood(campaign))
            return people.school(draft, seat, people.rolled_art(draft), (), options).id
        case "site":
            centre = home(campaign)
            return sites.site(draft, Surveyor(draft, centre), centre, options=options).id
        case "source":
            return relics.source(draft, _out_of_town(draft), options=options).id
        case "relic":
            return relics.relic(draft, _out_of_town(draft), every(campaign, Source), options).id
        case "mystery":
            town = home(campaign)
            inside = [p for p in neighbourhood(campaign) if town.id in chain(campaign, p.parent)]
            mysteries.append(mystery(draft, random.choice(inside or [town]), options))
            return mysteries[-1].trace
        case "sandbox":
            return _sandbox(draft, options, mysteries).id


def _out_of_town(draft: Draft) -> Place:
    near = neighbourhood(draft.campaign)
    return draft.random.choice([p for p in near if not (p.parent or p.busy)] or near)


def _sandbox(draft: Draft, options: Options, mysteries: list[Mystery]) -> Place:
    random, city = draft.random, sites.city(draft, options)
    surveyor, wards = Surveyor(draft, city.whole), city.wards
    country = [sites.site(draft, surveyor, city.whole, miles) for miles in _SITE_MILES]
    random.shuffle(country)

    art = people.usual_art(draft.campaign)
    seats = ((wards[1], art), (country[0], art), (wards[2], people.rolled_art(draft)))
    schools = [people.school(draft, seat, art, wards) for seat, art in seats]
    for school, rival in zip(schools, [*schools[1:], schools[0]], strict=True):
        people.feud(draft, school, rival)
    # One lodges with the party, so that their first roll has something near to find.
    for place, own_art in ((city.inn, art), (country[1], people.rolled_art(draft))):
        number = draft.unused_signature(place.id)
        people.caster(draft, CasterEdit(at=place, art=own_art, lineage=(number,)))

    sources = [relics.source(draft, at, (draft.unused_signature(at.id),)) for at in country[2:5]]
    master = draft.campaign.get(random.choice(schools).members[0], Caster)
    for keeper in (master, country[5], random.choice(country[:5])):
        relics.relic(draft, keeper, sources)
    mysteries.append(mystery(draft, random.choice(wards)))
    return city.whole


def _set_at_odds(draft: Draft, new_schools: Sequence[int]) -> None:
    schools = people.schools(draft.campaign)
    for school in (each for each in schools if each.id in new_schools):
        if rivals := [each for each in schools if each is not school]:
            people.feud(draft, school, draft.random.choice(rivals))


def _raise_no_ties(draft: Draft, mysteries: Sequence[Mystery]) -> None:
    """With a small die, a new caster may have the number of a trace that is not theirs."""
    campaign, culprits = draft.campaign, {(each.trace, each.culprit) for each in mysteries}
    newcomers: dict[int, list[int]] = {}
    for entry in map(campaign.entries.get, draft.made):
        if isinstance(entry, Caster) and entry.lineage:
            newcomers.setdefault(entry.lineage[0], []).append(entry.id)
    for trace in every(campaign, Trace):
        alike = newcomers.get(trace.lineage[0], ()) if trace.lineage and not trace.by else ()
        if innocent := [
            c for c in alike if (trace.id, c) not in culprits and c not in trace.not_by
        ]:
            draft.keep([replace(trace, not_by=(*trace.not_by, *innocent))])
