"""The chances of `chance.py` for many pairs at once, with each part worked out only once."""

from collections.abc import Container, Iterable, Iterator

from tui.rules.campaign import Campaign, derived, following
from tui.rules.detection.chance import (
    Odds,
    cannot_sense,
    observer_side,
    range_side,
    target_side,
)
from tui.rules.detection.locks import locks_in_force
from tui.rules.detection.magic import auras
from tui.rules.detection.ranges import terrain
from tui.rules.detection.relevance import ON_RANGES, ON_TARGETS
from tui.rules.detection.terrain import records
from tui.rules.indexes import Selection, selected
from tui.rules.records import ID_SPAN, NO_ART, SORCERY, Caster, Item, Pair, Source, Thing
from tui.rules.rulings import ruled_by, rulings
from tui.rules.world import all_of, bearers, every, is_away, is_sorcerer

# Where a thing stands, as far as ranges go: the start of its chain, up to its place.
_Site = tuple[int, ...]
# An observer, their site, its view of each target, what their locks may hide, and their own side.
_Standpoint = tuple[Caster, _Site, dict[int, Odds], Container[int], Odds]
# By target, and whether the observer is a sorcerer, with the record that each was for.
_TargetSides = dict[tuple[int, bool], tuple[Thing, Odds]]

_target_rulings = ruled_by(*ON_TARGETS)
_present: Selection[Caster] = selected("entries", lambda e: isinstance(e, Caster) and not e.away)


@derived(all_of(Caster), all_of(Source), all_of(Item), auras)
def sensible_things(campaign: Campaign) -> list[Thing]:
    """Casters, then sources, then the items that can be sensed."""
    return [*every(campaign, Caster), *_besides_casters(campaign)]


@derived(sensible_things)
def on_stage(campaign: Campaign) -> list[Thing]:
    others = (thing for thing in _besides_casters(campaign) if not is_away(campaign, thing))
    return [*_present(campaign), *others]


def _besides_casters(campaign: Campaign) -> list[Thing]:
    items = (campaign.get(key, Item) for key in auras(campaign).enchanted)
    return [*every(campaign, Source), *items]


@derived(_present)
def _observers(campaign: Campaign) -> list[Caster]:
    return [caster for caster in _present(campaign) if caster.art != NO_ART]


@derived(auras, _target_rulings)
@following
def _target_sides(campaign: Campaign, last: tuple[Campaign, _TargetSides] | None) -> _TargetSides:
    """Those whose magic is as it was are kept. What is carried depends on its bearers' too."""
    if not last or _target_rulings(last[0]) != _target_rulings(campaign):
        return {}
    changed = auras(last[0]).differences(auras(campaign))
    return {key: side for key, side in last[1].items() if side[0].at and key[0] not in changed}


@derived(terrain, ruled_by(*ON_RANGES))
def _between_sites(_: Campaign) -> dict[tuple[_Site, _Site], Odds]:
    """The range's side of a chance, which outlasts any command that leaves the places alone."""
    return {}


@derived(auras, "entries", "distances", "rulings")
def _views(_: Campaign) -> dict[tuple[_Site, bool], dict[int, Odds]]:
    """By site, and whether a sorcerer stands there. They outlast any roll, skip or new scene."""
    return {}


class Senses:
    """Answers for one campaign. Observers who stand alike share all but their own side."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._recorded = records(campaign)
        self._target_sides = _target_sides(campaign)
        self._between_sites = _between_sites(campaign)
        self._own_sides: dict[tuple[int, bool], Odds] = {}  # By skill, and whether known.
        self._locks = locks_in_force(campaign)
        self._views = _views(campaign)
        self._standpoints: dict[int, _Standpoint] = {}
        self._to_sense: dict[int, dict[int, int]] = {}
        self._bearers: dict[int, list[Thing]] = {}

    @property
    def roster(self) -> list[Thing]:
        return sensible_things(self._campaign)

    @property
    def targets(self) -> list[Thing]:
        return on_stage(self._campaign)

    @property
    def observers(self) -> list[Caster]:
        return _observers(self._campaign)

    def odds(self, observer: Caster, target: Thing) -> Odds:
        if reason := cannot_sense(observer, target):
            return Odds(reason=reason)
        _, own, rest, _ = next(self.sweep(observer, (target,)))
        return own + rest

    def chances(self, observer: Caster, targets: Iterable[Thing]) -> dict[int, int]:
        """By target, where there is one."""
        return {
            target.id: (own.chance or 0) + rest.chance
            for target, own, rest, _ in (
                () if cannot_sense(observer) else self.sweep(observer, targets)
            )
            if rest.chance is not None
        }

    def chances_to_sense(self, target: Thing) -> dict[int, int]:
        """By observer, where there is one."""
        if (found := self._to_sense.get(target.id)) is None:
            found = self._to_sense[target.id] = {}
            for observer in self.observers:
                standpoint = self._standpoint(observer)
                rest = self._seen_from(standpoint, target) if observer.id != target.id else None
                if rest and rest.chance is not None:
                    pair = self._campaign.pairs.get(observer.id * ID_SPAN + target.id)
                    own = self._knowing(observer, target) if pair and pair.known else standpoint[4]
                    found[observer.id] = (own.chance or 0) + rest.chance
        return found

    def sweep(
        self, observer: Caster, targets: Iterable[Thing], alone: bool = False
    ) -> Iterator[tuple[Thing, Odds, Odds, Pair | None]]:
        """Each target, with the two halves of its chance: the observer's own, and the rest.

        `alone` leaves out a carried item whose bearer is the observer, or is a target already.
        """
        standpoint = _, _, view, locked, stranger = self._standpoint(observer)
        pair_of, first_pair = self._campaign.pairs.get, observer.id * ID_SPAN
        for target in targets:
            if (key := target.id) == observer.id:
                continue
            if target.at and key in view and key not in locked:
                rest = view[key]
            elif alone and not target.at and self._is_covered(standpoint, target):
                continue
            else:
                rest = self._seen_from(standpoint, target)
            pair = pair_of(first_pair + key)
            own = self._knowing(observer, target) if pair and pair.known else stranger
            yield target, own, rest, pair

    def _knowing(self, observer: Caster, target: Thing) -> Odds:
        return self._own_side(observer, known=is_sorcerer(target))

    def _is_covered(self, standpoint: _Standpoint, item: Thing) -> bool:
        for carrier in reversed(self._carriers(item)):
            is_own = carrier.id == standpoint[0].id
            if is_own or self._seen_from(standpoint, carrier).chance is not None:
                return True
        return False

    def _seen_from(self, standpoint: _Standpoint, target: Thing) -> Odds:
        observer, site, view, locked, _ = standpoint
        if target.id in locked or (not target.at and self._carriers(target)[-1].id == observer.id):
            if (theirs := target_side(self._campaign, observer, target)).chance is None:
                return theirs
            return range_side(self._campaign, observer.id, target.id) + theirs
        if (rest := view.get(target.id)) is None:
            rest = view[target.id] = self._rest(observer, target, site)
        return rest

    def _standpoint(self, observer: Caster) -> _Standpoint:
        found = self._standpoints.get(observer.id)
        if not found or found[0] is not observer:
            site, locks = self._site(observer), self._locks.get(observer.id, ())
            found = self._standpoints[observer.id] = (
                observer,
                site,
                self._views.setdefault((site, observer.art == SORCERY), {}),
                auras(self._campaign).hidden_by(locks) if locks else (),
                self._own_side(observer, known=False),
            )
        return found

    def _carriers(self, item: Thing) -> list[Thing]:
        if (found := self._bearers.get(item.id)) is None:
            found = self._bearers[item.id] = bearers(self._campaign, item)
        return found

    def _own_side(self, observer: Caster, known: bool) -> Odds:
        if (own := self._own_sides.get(key := (observer.skill, known))) is None:
            own = self._own_sides[key] = observer_side(rulings(self._campaign), observer, known)
        return own

    def _site(self, thing: Thing) -> _Site:
        """It starts at the first node that has a distance record, or else at the place."""
        if thing.at:
            return (thing.id, thing.at) if thing.id in self._recorded else (thing.at,)
        if not (carriers := self._carriers(thing)):
            return (thing.id,)
        if thing.id in self._recorded:
            return thing.id, *(each.id for each in carriers), carriers[-1].at or 0
        return self._site(carriers[0])

    def _rest(self, observer: Caster, target: Thing, site: _Site) -> Odds:
        known = self._target_sides.get(key := (target.id, observer.art == SORCERY))
        if not known or known[0] is not target:
            known = self._target_sides[key] = target, target_side(self._campaign, observer, target)
        theirs = known[1]
        if theirs.chance is None:
            return theirs
        if (between := self._between_sites.get(ends := (site, self._site(target)))) is None:
            between = self._between_sites[ends] = range_side(self._campaign, site[0], ends[1][0])
        return between + theirs


@derived(auras, "entries", "distances", "pairs", "rulings")
def senses(campaign: Campaign) -> Senses:
    return Senses(campaign)
