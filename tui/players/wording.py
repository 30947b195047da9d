"""A reveal in words to read aloud. They come from that one record, so they never change."""

from collections.abc import Iterator, Sequence
from itertools import compress, groupby
from zlib import crc32

from tui.copying import replace
from tui.players.reveals import Clue, Comparison, Feel, Hint, Likeness, Neighbour, Reveal
from tui.text import listed

LIKENESS_WORDS: dict[Likeness, str] = {
    "same": "the same as",
    "close": "close to",
    "apart": "some way apart from",
    "far": "far from",
}
_DEGREES: dict[Likeness, str] = {"close": "a little", "apart": "somewhat", "far": "much"}
_TWIN_GAPS: dict[Likeness, str] = {
    "close": "though close",
    "apart": "some way apart",
    "far": "far from it",
}
_OPENINGS = (
    "{observer} studies {subject}.",
    "{observer} examines {subject}.",
    "{observer} turns to {subject}.",
)
_FEELS = (
    "The magic is {feel}.",
    "It feels {feel}.",
    "It comes through {feel}.",
    "Its touch is {feel}.",
)
# These speak of what was observed, which stays true even if the GM has changed the other since.
_MATCHES = (
    "You have met the same signature in {names}.",
    "It is the same signature as you found in {names}.",
)
_NOTHING_ALIKE = Comparison()


def words(reveal: Reveal) -> str:
    """Empty while it is held."""
    if reveal.text or reveal.held:
        return reveal.text
    if reveal.link:
        taken_for = "the one you took for " * reveal.link.was_borrowed
        return capitalised(f"{taken_for}{reveal.link.was} is {reveal.link.now}.")
    passage = {"identify": _identifying, "read": _reading, "search": _searching}[reveal.study]
    return " ".join(filter(None, passage(reveal)))


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def feel_words(feel: Feel) -> str:
    return f"{feel.quality} and {feel.mood}, in {feel.colour} {feel.pattern}"


def hint_words(hint: Hint) -> str:
    return "just the same" if hint.by == "same" else f"{_DEGREES[hint.by]} {hint.direction}"


def label(clue: Clue, name: str) -> str:
    """What a subject is called, given the name of its entry."""
    if clue.kind == "mark" and clue.feel:
        return f"the {ordinal(clue.nth + 1)}{clue.feel.quality} mark in {name}"
    return name


def ordinal(number: int) -> str:
    """The first needs none, as it may be the only one."""
    words = ("", "second ", "third ", "fourth ", "fifth ")
    return words[number - 1] if number <= len(words) else f"number {number} "


def _one_of(forms: Sequence[str], reveal: Reveal, clue: Clue) -> str:
    """The choice follows from what the players can see, and so tells them nothing."""
    return forms[crc32(f"{forms[0]}{clue.subject.name}{reveal.date}".encode()) % len(forms)]


def _identifying(reveal: Reveal) -> Iterator[str]:
    if reveal.item and (traces := [clue for clue in reveal.clues if clue.kind == "trace"]):
        found = f"Spells have left {_counted(len(traces), 'trace')}."
        yield capitalised(f"{reveal.observer.name} looks {reveal.item.name} over. {found}")
        yield from _traces(reveal, traces)
        yield from _marks_gone(reveal)
        return
    for clue in (clue for clue in reveal.clues if not clue.gone):
        opening = _one_of(_OPENINGS, reveal, clue)
        yield capitalised(opening.format(observer=reveal.observer.name, subject=clue.subject.name))
        yield from _matches(reveal, clue)  # First, as a long line may be cut short.
        if clue.feel:
            yield _one_of(_FEELS, reveal, clue).format(feel=_feel(reveal, clue))
        else:
            yield "There is magic there, too subtle to make out."
        yield from _beyond_matches(reveal, clue)
    yield from _marks_gone(reveal)


def _marks_gone(reveal: Reveal) -> Iterator[str]:
    for clue in reveal.clues:
        if clue.gone:
            yield capitalised(f"{label(clue, clue.subject.name)} is not there after all.")


def _searching(reveal: Reveal) -> Iterator[str]:
    place = reveal.place.name if reveal.place and reveal.place.name else "the place"
    # The party's own traces are passed over, and may well be there.
    found = (
        f"{_counted(len(reveal.clues), 'trace')} of"
        if reveal.clues
        else "no trace of any stranger's"
    )
    yield capitalised(f"{reveal.observer.name} searches {place}, and finds {found} magic.")
    yield from _traces(reveal, reveal.clues)


def _traces(reveal: Reveal, clues: Sequence[Clue]) -> Iterator[str]:
    for clue in clues:
        yield capitalised(f"{clue.subject.name} is {_feel(reveal, clue)}.")
        yield from _findings(reveal, clue)


def _reading(reveal: Reveal) -> Iterator[str]:
    senses = f"{reveal.observer.name} senses" if reveal.observer.name else "you sense"
    whole = reveal.item.name if reveal.item else ""
    marks = [clue for clue in reveal.clues if clue.kind == "mark" and not clue.gone]
    traces = [clue for clue in reveal.clues if clue.kind == "trace"]
    for item, group in groupby(marks, lambda clue: clue.subject):
        clues = list(group)
        where = item.name if item == reveal.item else f"{item.name}, a part of {whole}"
        if len(clues) == 1 or not clues[0].rank:  # A withdrawn mark takes the ranks with it.
            for clue in clues:
                yield f"In {where}, {senses} a mark that is {_feel(reveal, clue)}."
                yield from _findings(reveal, clue)
            continue
        yield f"In {where}, {senses} {_counted(len(clues), 'mark')}."
        for clue, which in zip(clues, _by_strength(clues), strict=True):
            yield f"{which} is {_feel(reveal, clue)}."
            yield from _findings(reveal, clue)
    if not marks:
        yield f"In {whole}, {senses} no mark."
    yield from _marks_gone(reveal)
    if traces:
        yield f"Spells have left {_counted(len(traces), 'trace')} on it."
        yield from _traces(reveal, traces)


def _by_strength(marks: Sequence[Clue]) -> Iterator[str]:
    """What to call each of several marks, which come strongest first."""
    ranks = [mark.rank for mark in marks]
    for index, rank in enumerate(ranks):
        if index and rank == ranks[index - 1]:
            yield "Another, just as strong,"
        elif len(ranks) == 2 and ranks[0] != ranks[1]:
            yield ("The stronger", "The weaker")[index]
        elif index:
            yield "A weaker one"
        else:
            yield "One" if ranks[1] == rank else "The strongest"


def _counted(amount: int, noun: str) -> str:
    numbers = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return f"{numbers[amount - 1] if amount < 10 else amount} {noun}{'s' * (amount > 1)}"


def _feel(reveal: Reveal, clue: Clue) -> str:
    if not clue.feel:
        return "too subtle to make out"
    number = f" ({clue.signature})" if reveal.numbers and clue.signature else ""
    return feel_words(clue.feel) + number


def _findings(reveal: Reveal, clue: Clue) -> Iterator[str]:
    """All that follows the theme: matches, the closest others, and the master."""
    yield from _matches(reveal, clue)
    yield from _beyond_matches(reveal, clue)


def _compared(clue: Clue) -> Comparison:
    """An impostor goes by the name of the one whom they are compared with."""
    own, told = clue.subject.name, clue.compared
    if clue.kind != "caster" or own not in (
        *told.same,
        *told.feels_like,
        *(n.name for n in told.closest),
    ):
        return told
    earlier = {own: f"{own} as studied before"}
    return replace(
        told,
        same=tuple(earlier.get(name, name) for name in told.same),
        feels_like=tuple(earlier.get(name, name) for name in told.feels_like),
        closest=tuple(replace(n, name=earlier.get(n.name, n.name)) for n in told.closest),
    )


def _matches(reveal: Reveal, clue: Clue) -> Iterator[str]:
    compared = _compared(clue)
    if clue.revises:
        yield "The earlier reading of it was mistaken."
    if compared.is_borrowed:
        yield f"It is not {clue.subject.name}'s own signature."
    if compared.own:
        owners = listed(f"{own.name}'s" for own in compared.own)
        yield f"It is the same signature as {owners} own."
    if compared.same:
        names = listed([*compared.same, *[f"{compared.more:,} more"] * bool(compared.more)])
        yield _one_of(_MATCHES, reveal, clue).format(names=names)


def _beyond_matches(reveal: Reveal, clue: Clue) -> Iterator[str]:
    compared = _compared(clue)
    if clue.feel and not clue.signature:
        like = f"You met that feel in {listed(compared.feels_like)}, but the"
        yield f"{like if compared.feels_like else 'The'} signature itself is too fine to tell."
    twins = [other for other in compared.closest if other.same_theme]
    if len(twins) < len(compared.closest):
        yield _closest([other for other in compared.closest if not other.same_theme])
    if twins:
        names = listed(twin.name for twin in twins)
        gaps = listed(dict.fromkeys(_TWIN_GAPS[twin.likeness] for twin in twins))
        if len({twin.likeness for twin in twins}) > 1:
            gaps = listed(f"{LIKENESS_WORDS[twin.likeness]} {twin.name}" for twin in twins)
        if [names] == _marks_beside(reveal, clue):
            yield f"It feels like the other mark, but is a different signature, {gaps}."
        else:
            yield f"You met that feel in {names}, but this is a different signature, {gaps}."
    elif clue.signature and compared == _NOTHING_ALIKE and len(reveal.clues) == 1:
        yield "You would know it again."
    elif compared.theme_met:
        yield "The feel is familiar, but this is a different signature."
    if clue.master:
        whose = "For that spell, its" if clue.spell else "Its"
        yield f"{whose} master's signature is {hint_words(clue.master)}."
    others = list(compress(compared.same, compared.other_master))
    if len(others) == 1:
        yield f"So this magic and that of {others[0]} were learnt from different masters."
    elif others:
        names = listed(others, "or")
        yield f"So this magic was learnt from a different master than that of {names}."


def _marks_beside(reveal: Reveal, clue: Clue) -> list[str]:
    """The others in the same reading."""
    marks = (each for each in reveal.clues if each.kind == "mark" and each is not clue)
    return [label(mark, mark.subject.name) for mark in marks] if clue.kind == "mark" else []


def _closest(others: Sequence[Neighbour]) -> str:
    said = [
        f"{LIKENESS_WORDS[likeness]} {listed(other.name for other in group)}"
        for likeness, group in groupby(others, lambda other: other.likeness)
    ]
    return f"Its signature is {', and '.join(said)}."
