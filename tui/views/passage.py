"""The one short passage that a roll gives the players.

It is made from impressions alone, in an order that they alone decide, so it cannot tell more.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tui.copying import replace
from tui.map_units import COMPASS
from tui.players.wording import capitalised
from tui.rules.casebook.names import Name
from tui.rules.sensings import Impression, SpokenRange
from tui.text import a, listed

Words = list[str | Name]

_MOST_KINDS, _MOST_NAMES = 5, 3
_MOST_WORDS = 44  # About what the reply has room for at 80 columns.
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


def passage(observer: int, impressions: Sequence[Impression]) -> Words:
    if not impressions:  # A failure, a fumble and an empty scan cannot be told from each other.
        return [Name(observer), " senses nothing new."]
    # Successes that earned no detail blur into one, so not even their number is told.
    distinct, name = [each for each in impressions if each != Impression()], Name(observer)
    blurred: Words = [" There is something else, which ", name, " cannot make out."]
    if not 0 < len(distinct) < len(impressions):
        blurred = []
    if len(distinct) < 2:
        return [*_one(name, distinct[0] if distinct else Impression()), *blurred]
    words = _many(name, distinct, _kinds(distinct), blurred)
    if _word_count(words) <= _MOST_WORDS:
        return words
    gist = list(map(_gist, distinct))
    kinds = _kinds(gist)
    for most_kinds in range(_MOST_KINDS, 0, -1):
        if _word_count(words := _many(name, gist, kinds, blurred, most_kinds)) <= _MOST_WORDS:
            break
    return words


def _word_count(words: Words) -> int:
    return 1 + sum(part.count(" ") for part in words if isinstance(part, str))


def _gist(felt: Impression) -> Impression:
    """What is worth saying of one thing in a crowd. Only potent magic is described."""
    felt = replace(felt, element=felt.element or None, type=None if felt.identity else felt.type)
    is_potent = felt.potency in ("strong", "immense")
    return felt if is_potent else replace(felt, element=None, spell=None, potency=None)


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
    whose = "The power of that magic" if felt.spell else "Its power"
    return [*words, f" {whose} is {felt.potency}."] if felt.potency else words


def _many(
    observer: Name,
    impressions: Sequence[Impression],
    kinds: Sequence[_Kind],
    blurred: Words,
    most_kinds: int | None = None,
) -> Words:
    """The most striking kinds are told, nearest first. The rest get only a direction."""
    told = [kind for kind in kinds if kind.felt != Impression(direction=kind.felt.direction)]
    told = told[:most_kinds] or [kind for kind in kinds if not kind.felt.direction]
    bearings = [kind.felt.direction for kind in kinds if kind.felt.direction and kind not in told]
    if not told:
        return [observer, f" senses magic {_toward(bearings)}.", *blurred]
    words = _by_place(observer, told)
    if has_more := len(told) < len(kinds):
        has_no_bearing = any(not kind.felt.direction for kind in kinds if kind not in told)
        where = filter(None, ["about" * has_no_bearing, _toward(bearings)])
        words.append(f" More magic lies {', and '.join(where)}.")
    elements = [felt.element for felt in impressions]
    if "" in elements and not any(elements):
        words.append(f" No element stands out{' in some of it' * (None in elements)}.")
    # In a crowd, pointing is worth its words only if most have no bearing to name.
    directions = [felt.direction for felt in impressions]
    if directions.count("") > (len(directions) / 2 if most_kinds else 0):
        which = "some of them" if None in directions or blurred else "each"
        words += [" ", observer, f" can point straight at {which}."]
    return words if has_more else [*words, *blurred]


def _by_place(observer: Name, kinds: Sequence[_Kind]) -> Words:
    """A sentence for each direction and distance."""
    places: dict[tuple[str | None, SpokenRange | None], list[_Kind]] = {}
    for kind in sorted(kinds, key=lambda kind: _nearness(kind.felt)):
        places.setdefault((kind.felt.direction or None, kind.felt.distance), []).append(kind)
    words: Words = []
    for place, there in places.items():
        where = _where(*place)
        where, verb = capitalised(where), "is" if sum(k.number for k in there) == 1 else "are"
        if words:
            lead: Words = [f" {where} {verb} " if where else f" There {verb} also "]
        else:
            lead = [f"{where}, " * bool(where), observer, " senses "]
        words += [*lead, *_things(there), "."]
    return words


def _kinds(impressions: Iterable[Impression]) -> list[_Kind]:
    """The most striking first."""
    alike: dict[tuple[Impression, bool], list[Impression]] = {}
    for felt in impressions:
        nameless = replace(felt, identity=None, name=None, element=felt.element or None)
        alike.setdefault((nameless, bool(felt.identity)), []).append(felt)
    kinds = (_Kind(felt, len(each), _named(each)) for (felt, _), each in alike.items())
    return sorted(kinds, key=_how_striking)


def _named(impressions: Iterable[Impression]) -> list[int]:
    """One entry for each name."""
    named = sorted((felt.identity, felt.name) for felt in impressions if felt.identity)
    return sorted({name or entry: entry for entry, name in reversed(named)}.values())


def _how_striking(kind: _Kind) -> tuple[object, ...]:
    felt = kind.felt
    potency = list(_POTENCIES).index(felt.potency or "at rest")
    rank = not felt.trend, min(potency, 2), not felt.spell, not kind.names, not felt.type
    return *rank, _nearness(felt), repr(felt)


def _nearness(felt: Impression) -> tuple[object, ...]:
    """What has no distance comes last, round the compass."""
    return not felt.distance, felt.distance or (), _compass_order(felt.direction or "")


def _compass_order(bearing: str) -> tuple[int, str]:
    beyond = len(COMPASS) + (not bearing)  # The GM's own words, and then no bearing at all.
    return COMPASS.index(bearing) if bearing in COMPASS else beyond, bearing


def _toward(bearings: Iterable[str]) -> str:
    ways = sorted(set(bearings), key=_compass_order)
    points = listed(way for way in ways if way in COMPASS)
    others = [_UPRIGHT.get(way, way) for way in ways if way not in COMPASS]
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
    texts = [part for phrase in phrases for part in phrase if isinstance(part, str)]
    if any("," in text or " and " in text for text in texts):
        return _joined(phrases, "; ", "; and ")
    return _joined(phrases, ", ", " and ")


def _phrase(kind: _Kind, others: bool) -> Words:
    felt = kind.felt
    singular, plural = felt.type or _PRESENCE
    spell = a(f"{felt.potency} {felt.spell}") if felt.potency else felt.spell
    traits = [
        f"with {spell} at work" if felt.spell else _POTENCIES.get(felt.potency or "", ""),
        f"{'and' if felt.spell else 'with'} a feel of {felt.element}" if felt.element else "",
    ]
    tail = "".join(f" {trait}" for trait in traits if trait)
    tail += f", {_TRENDS[felt.trend]}" if felt.trend else ""
    if kind.names:
        names: list[Words] = [[Name(each, identity=True)] for each in kind.names[:_MOST_NAMES]]
        if unnamed := kind.number - len(names):
            names.append(["others" if unnamed > 1 else "another"])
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
