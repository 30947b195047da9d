"""How close travellers can get unnoticed: the exact odds, stop by stop.

Observers roll apart from each other, so each is followed alone. What can befall one who has
noticed nothing is a few cases, which differ only in the locks that fumbles have left.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import prod

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.detection.checks import after_fumble, skip
from tui.rules.detection.due import DueChecks, now_senses
from tui.rules.detection.locks import locked_pairs, locks_of
from tui.rules.detection.magic import auras
from tui.rules.detection.queue import urgency_of
from tui.rules.detection.ranges import range_between
from tui.rules.detection.roll import judge
from tui.rules.detection.senses import senses
from tui.rules.records import Caster, Group, Item, Pair, Place, Thing
from tui.rules.rulings import rulings
from tui.rules.travel.journeys import Travelled, travel
from tui.rules.travel.next_leg import Orders
from tui.rules.travel.travellers import as_a_band, travellers
from tui.rules.what_if import keeping_up
from tui.rules.world import bearers, chain, is_magician, loads
from tui.rulings import DiceTable, Rulings

Cases = dict[frozenset[Pair], float]  # An observer's pairs, and the probability of each such case.
_NEGLIGIBLE = 1e-6  # No whole percentage can show it. Four fumbles in a row are this rare.


class RiskAt(Struct, frozen=True):
    yards: int  # From the place; 0 on arrival.
    seconds: int  # From now.
    noticed: float  # By then, from 0 to 1.


class Risk(Struct, frozen=True):
    travellers: Sequence[Thing]
    observers: Sequence[Caster]
    stops: Sequence[RiskAt]


def risk_of(
    campaign: Campaign, who: Thing | Group, place: Place, rank: int | None, orders: Orders
) -> Risk:
    going = travellers(campaign, who, place)
    for traveller in filter(is_magician, going):
        campaign = keeping_up(campaign, traveller, rank)
    moving = [*going, *(item for each in going for item in loads(campaign).get(each.id, ()))]
    sensible = {thing.id for thing in senses(campaign).roster}
    moving = [thing for thing in moving if thing.id in sensible]
    observers = [
        observer
        for observer in senses(campaign).observers
        if observer not in going and place.id in chain(campaign, observer.id)
    ]
    knots = _knots(campaign, moving)
    cases = {
        (observer.id, knot): _as_things_stand(campaign, observer, knot)
        for observer in observers
        for knot in knots
    }
    stops, unnoticed = [], 1.0
    for yards, then in _stops(campaign, who, place, orders):
        if unnoticed >= 0.005:  # Past this it is 100%, to the nearest whole one.
            cases = {key: _after_rolls(then, *key, each) for key, each in cases.items()}
        unnoticed = prod(sum(each.values()) for each in cases.values())
        stops.append(RiskAt(yards, then.now.clock - campaign.now.clock, 1 - unnoticed))
    return Risk(going, observers, stops)


def _stops(
    campaign: Campaign, who: Thing | Group, place: Place, orders: Orders
) -> Iterator[tuple[int, Campaign]]:
    """The range and the campaign now, and then at each stop."""
    orders = replace(orders, marks_items=False)
    change = travel(campaign, who, place, orders)
    ranges = (range_between(campaign, t.id, place.id) for t in travellers(campaign, who, place))
    yield max(reach.yards for reach in ranges if reach), campaign
    while True:
        leg = change.events_of(Travelled)[0]
        yield leg.left, change.campaign
        if leg.arrived:
            return
        # A member who was there already may since have gone off on a journey of their own.
        going = Group(0, "", members=tuple(each.id for each in leg.travellers))
        banded, band = as_a_band(change.campaign, going if isinstance(who, Group) else who)
        change = travel(banded.campaign, band, place, replace(orders, pace=leg.pace))


def _knots(campaign: Campaign, moving: Sequence[Thing]) -> list[frozenset[int]]:
    """The travellers and what they carry, parted so that a lock on one part hides no other."""
    aura, knots = auras(campaign), list[frozenset[int]]()
    for thing in moving:
        works = (*aura.active(thing), *aura.spells_on(thing))
        tied = {thing.id, *(bearer.id for bearer in bearers(campaign, thing))}
        tied |= {hand for magic in works for hand in (magic.caster, magic.maker) if hand}
        if isinstance(thing, Item) and thing.maker:
            tied.add(thing.maker)
        joined = frozenset(tied).union(*(knot for knot in knots if knot & tied))
        knots = [*(knot for knot in knots if not knot & tied), joined]
    ids = {thing.id for thing in moving}
    return [knot & ids for knot in knots]


def _as_things_stand(campaign: Campaign, observer: Caster, knot: frozenset[int]) -> Cases:
    pairs = [campaign.pair(observer.id, target) for target in knot]
    if any(now_senses(campaign, pair) for pair in pairs):
        return {}
    locks = (pair for pair in locked_pairs(campaign) if pair.observer == observer.id)
    return {frozenset((*pairs, *locks)): 1}


def _after_rolls(campaign: Campaign, observer_id: int, knot: frozenset[int], cases: Cases) -> Cases:
    """The cases in which the observer makes each due roll, and still has noticed nothing."""
    observer, after = campaign.get(observer_id, Caster), defaultdict[frozenset[Pair], float](float)
    targets = [campaign.get(target, Thing) for target in sorted(knot)]
    for pairs, probability in cases.items():
        case = replace(campaign, pairs={pair.id: pair for pair in pairs})
        open_to = [target for target in targets if target.id not in locks_of(case, observer)]
        dues = map(partial(DueChecks(case).due, observer), open_to) if open_to else ()
        outcomes = [(case, probability)]
        for due in sorted(filter(None, dues), key=partial(urgency_of, case)):
            outcomes = [
                (missed, so_far * share)
                for before, so_far in outcomes
                for missed, share in _misses(before, observer, due.target)
                if so_far * share > _NEGLIGIBLE
            ]
        for outcome, share in outcomes:
            after[frozenset(map(_essence, outcome.pairs.values()))] += share
    return after


def _misses(
    campaign: Campaign, observer: Caster, target: Thing
) -> Iterator[tuple[Campaign, float]]:
    """What a failure and a fumble would leave, each with its probability."""
    odds = senses(campaign).odds(observer, target)
    if (odds.chance or 0) <= 0:  # An earlier fumble has taken the chance away.
        yield campaign, 1
        return
    failures, fumbles = _missing_faces(rulings(campaign).dice, odds.chance or 0)
    failed = skip(campaign, observer, target).campaign
    yield failed, failures / 100
    yield failed.put(*after_fumble(failed, observer, target, odds.magic)), fumbles / 100


@lru_cache(maxsize=512)
def _missing_faces(table: DiceTable, chance: int) -> tuple[int, int]:
    ruled = Rulings({"dice": table})
    results = Counter(judge(ruled, chance, face).result for face in range(1, 101))
    return results["failure"], results["fumble"]


def _essence(pair: Pair) -> Pair:
    """No lock lifts on the way, so it is all one when it was made."""
    if pair.lock is None:
        return pair
    return Pair(pair.observer, pair.target, lock=pair.lock, lock_with=pair.lock_with)
