"""The one short passage that a roll gives the players.

It is made from impressions alone, in an order that they alone decide, so it cannot tell more.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.text import a, listed
from tui.views.impressions import Impression, SpokenRange


class Name(Struct, frozen=True):
    entry: int
    identity: bool = False


Words = list[str | Name]


def spoken(campaign: Campaign, words: Words) -> str:
    parts = (word if isinstance(word, str) else campaign.entries[word.entry] for word in words)
    return "".join(part if isinstance(part, str) else part.called or part.name for part in parts)


_MOST_KINDS, _MOST_NAMES, _MOST_WORDS = 5, 4, 70
_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_UPRIGHT = {"up": "above", "down": "below"}
_PRESENCE = ("presence", "presences")
_TRENDS = {
    "stronger": "stronger than before",
    "fainter": "fainter than before",
    "steady": "as strong as before",
}
_POTENCIES = {  # The most striking first.
    "immense": "of immense power",
    "strong": "of strong power",
    "a master's, at rest": "with a master's power at rest",
    "slight": "of slight power",
    "at rest": "at rest",
}


class _Kind(Struct, frozen=True):
    """Things that the observer can tell apart only by name, if at all."""

    felt: Impression
    number: int
    names: Sequence[int]


def nothing_sensed(observer: int) -> Words:
    """The one line for a failure, a fumble and an empty scan, so none can be told from another."""
    return [Name(observer), " senses nothing new."]


def passage(observer: int, impressions: Sequence[Impression]) -> Words:
    # Successes that earned no detail blur into one, so not even their number is told.
    distinct = [each for each in impressions if each != Impression()]
    unplaced = len(distinct) < len(impressions)
    if len(distinct) > 1:
        for most_kinds in range(_MOST_KINDS, 0, -1):
            words = _many(Name(observer), distinct, most_kinds)
            if sum(part.count(" ") for part in words if isinstance(part, str)) < _MOST_WORDS:
                break
    else:
        words = _one(Name(observer), distinct[0] if distinct else Impression())
    if distinct and unplaced:
        words += [" There is something else, which ", Name(observer), " cannot make out."]
    return words


def _one(observer: Name, felt: Impression) -> Words:
    thing = a(felt.type[0]) if felt.type else "a magical presence"
    words: Words = [observer, f" senses {thing} {_where(felt.direction, felt.distance)}".rstrip()]
    words.append(", and can point straight at it." if felt.direction == "" else ".")
    if felt.trend:
        words.append(f" It is {_TRENDS[felt.trend]}.")
    if felt.element is not None:
        element = felt.element
        words.append(f" It has the feel of {element}." if element else " No element stands out.")
    if felt.identity:
        at_work = f", with {felt.spell} at work." if felt.spell else "."
        words += [" You know it for ", Name(felt.identity, identity=True), at_work]
    return [*words, f" Its power is {felt.potency}."] if felt.potency else words


def _many(observer: Name, impressions: Sequence[Impression], most_kinds: int) -> Words:
    """The most striking kinds are told in full, nearest first. The rest get only a direction."""
    kinds = sorted(_kinds(impressions), key=_how_striking)
    told = [kind for kind in kinds if not _is_only_a_bearing(kind.felt)][:most_kinds]
    rest = [kind.felt for kind in kinds if kind not in told]
    if not told:
        return [observer, f" senses magic {_toward(felt.direction or '' for felt in rest)}."]
    by_place: dict[tuple[str | None, SpokenRange | None], list[_Kind]] = {}
    for kind in sorted(told, key=lambda kind: _nearness(kind.felt)):
        by_place.setdefault((kind.felt.direction or None, kind.felt.distance), []).append(kind)
    words: Words = []
    for place, there in by_place.items():
        where = _where(*place)
        lead: Words = [f"{where[0].upper()}{where[1:]}, "] if where else []
        lead = [" ", *(lead or ["Also "])] if words else [*lead, observer, " senses "]
        words += [*lead, *_things(there), "."]
    if any(kind.felt.direction == "" for kind in told):
        every = all(kind.felt.direction is not None for kind in told)
        words += [" ", observer, f" can point straight at {'each' if every else 'some of them'}."]
    elements = [felt.element for felt in impressions]
    if "" in elements and not any(elements):
        words.append(f" No element stands out{' in the clearest' * (None in elements)}.")
    if bearings := [felt.direction for felt in rest if felt.direction]:
        words.append(f" There is more {_toward(bearings)}.")
    elif rest:
        words.append(" There is more besides.")
    return words


def _kinds(impressions: Iterable[Impression]) -> list[_Kind]:
    alike: dict[tuple[Impression, bool], list[int]] = {}
    for felt in impressions:
        nameless = replace(felt, identity=None, element=felt.element or None)
        alike.setdefault((nameless, bool(felt.identity)), []).append(felt.identity or 0)
    return [_Kind(felt, len(ids), sorted(filter(None, ids))) for (felt, _), ids in alike.items()]


def _is_only_a_bearing(felt: Impression) -> bool:
    return bool(felt.direction) and felt == Impression(direction=felt.direction)


def _how_striking(kind: _Kind) -> tuple[object, ...]:
    felt = kind.felt
    potency = list(_POTENCIES).index(felt.potency or "at rest")
    rank = not felt.trend, min(potency, 2), not felt.spell, not kind.names, not felt.type
    return *rank, _nearness(felt), repr(felt)


def _nearness(felt: Impression) -> tuple[object, ...]:
    """What has no distance comes last, round the compass."""
    return not felt.distance, felt.distance or (), _compass_order(felt.direction or "")


def _compass_order(bearing: str) -> tuple[int, str]:
    beyond = len(_COMPASS) + (not bearing)  # The GM's own words, and then no bearing at all.
    return _COMPASS.index(bearing) if bearing in _COMPASS else beyond, bearing


def _toward(bearings: Iterable[str]) -> str:
    ways = sorted(set(bearings), key=_compass_order)
    points = listed(way for way in ways if way in _COMPASS)
    others = [_UPRIGHT.get(way, way) for way in ways if way not in _COMPASS]
    return listed([f"to the {points}", *others] if points else others, most=3)


def _where(bearing: str | None, distance: SpokenRange | None) -> str:
    toward = _toward([bearing]) if bearing else ""
    if not distance:
        return toward
    if not distance.microns:
        return f"close at hand {toward}".rstrip()
    if distance.at_most:
        return f"within {distance.words} {toward}".rstrip()
    return f"about {distance.words} {toward or 'away'}"


def _things(kinds: Sequence[_Kind]) -> Words:
    """All that is in one place, with what is named first."""
    phrases, types = [], set[tuple[str, str] | None]()
    for kind in sorted(kinds, key=lambda kind: (not kind.names, not kind.felt.type)):
        others = kind.felt.type in types or bool(types and not kind.felt.type)
        phrases.append(_phrase(kind, others))
        types.add(kind.felt.type)
    if any(kind.names or kind.felt.trend for kind in kinds):  # Their phrases have commas.
        return _joined(phrases, "; ", "; and ")
    return _joined(phrases, ", ", " and ")


def _phrase(kind: _Kind, others: bool) -> Words:
    felt = kind.felt
    singular, plural = felt.type or _PRESENCE
    traits = [
        _POTENCIES[felt.potency] if felt.potency else "",
        f"with {felt.spell} at work" if felt.spell else "",
        f"{'and' if felt.spell else 'with'} a feel of {felt.element}" if felt.element else "",
    ]
    tail = "".join(f" {trait}" for trait in traits if trait)
    tail += f", {_TRENDS[felt.trend]}" if felt.trend else ""
    if kind.names:
        names: list[Words] = [[Name(each, identity=True)] for each in kind.names[:_MOST_NAMES]]
        names += [["others"]] * (kind.number > _MOST_NAMES)
        noun = {1: a(singular), 2: f"both {plural}"}.get(kind.number, f"all {plural}")
        return [*_joined(names, ", ", " and "), f", {noun}{tail}" if felt.type else tail]
    if kind.number == 1:
        return [(f"another {singular}" if others else a(singular)) + tail]
    return [f"{'two' if kind.number == 2 else 'several'} {'other ' * others}{plural}{tail}"]


def _joined(parts: Sequence[Words], between: str, before_last: str) -> Words:
    words = list(parts[0])
    for index, part in enumerate(parts[1:], 2):
        words += [before_last if index == len(parts) else between, *part]
    return words
