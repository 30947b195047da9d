"""Finding the entry that a typed name means."""

import re
from collections.abc import Iterable
from typing import Annotated

from tui import limits
from tui.commands.name_index import is_offered, known_to_players_as, with_word_beginning
from tui.commands.signature import Given, Value
from tui.copying import replace
from tui.errors import BadValue, Refusal
from tui.rules.campaign import Campaign, derived
from tui.rules.indexes import aspect
from tui.rules.records import (
    Caster,
    CasterOrTrace,
    Entry,
    Group,
    Item,
    Place,
    Region,
    Signed,
    Source,
    Thing,
    Trace,
)
from tui.rules.world import PARTY, by_name, party_group
from tui.text import a, clipped, did_you_mean, fold, has_word, listed, plain, quoted

Kinds = tuple[type[Entry], ...]
_OWN_NUMBER = re.compile(r" \d+$")
_JOINED_NUMBER = re.compile(r"(?<=[^\d ])(?=\d+$)")


def find(campaign: Campaign, typed: str, kinds: Kinds, noun: str, whole: bool = False) -> Entry:
    names, key = by_name(campaign), fold(typed)
    if exact := names.get(key):
        if not isinstance(exact, kinds):
            raise Refusal(f"{exact.name} is {a(exact.noun)}, and {a(noun)} is wanted here.")
        return exact
    if key == PARTY and Group in kinds:
        return party_group(campaign)
    key = plain(typed)
    if Group in kinds and (members := _batch(campaign, key, kinds)):
        return Group(0, typed, members=tuple(member.id for member in members))
    found = _best_matches(campaign, key, kinds) if key else []
    if len(found) == 1 and (plain(found[0].name) == key or not (whole or key == PARTY)):
        return found[0]
    if found:
        candidates = listed((entry.name for entry in found), "or")
        if whole or key == PARTY:
            raise Refusal(f"Give the whole name: {candidates}.")
        raise BadValue(f"'{typed}' could be {candidates}.")
    known_as = (
        [] if whole else [e for e in known_to_players_as(campaign, typed) if isinstance(e, kinds)]
    )
    if known_as[1:]:
        raise BadValue(f"'{typed}' could be {listed((e.name for e in known_as), 'or')}.")
    if not known_as:
        raise _NoSuchName(campaign, typed, kinds, noun)
    return known_as[0]


class _NoSuchName(Refusal):
    """It is worded only if it is shown, as looking for a like name is slow."""

    def __init__(self, campaign: Campaign, typed: str, kinds: Kinds, noun: str) -> None:
        super().__init__(typed)
        self._campaign, self._typed, self._kinds, self._noun = campaign, typed, kinds, noun

    def __str__(self) -> str:
        typed = self._typed
        hint = did_you_mean(typed, (entry.name for entry in _offered(self._campaign, self._kinds)))
        if not hint and self._kinds == (Place,):
            hint = f" Make it first: place {quoted(clipped(typed))}"
        return f"There is no {self._noun} named '{clipped(typed)}'.{hint}"


def _fitting(campaign: Campaign, key: str, kinds: Kinds) -> list[Entry]:
    return [entry for entry in with_word_beginning(campaign, key) if isinstance(entry, kinds)]


def _best_matches(campaign: Campaign, key: str, kinds: Kinds) -> list[Entry]:
    """The whole name beats its start, which beats a later word, which beats that word's start."""
    found = _fitting(campaign, key, kinds)
    if not found and (spaced := _JOINED_NUMBER.sub(" ", key)) != key:
        key, found = spaced, _fitting(campaign, spaced, kinds)  # `Guard2` is Guard 2.
    if _OWN_NUMBER.search(key):  # Guard 2 is never Guard 21.
        found = [entry for entry in found if _has_word(entry, key)]
    if same := [entry for entry in found if plain(entry.name) == key]:
        return same
    if begun := [entry for entry in found if plain(entry.name).startswith(key)]:
        # `Kol` means Koli, however many places Koli has left a trace in.
        return [entry for entry in begun if "@" not in plain(entry.name)[len(key) :]] or begun
    found = [entry for entry in found if "@" not in entry.name] or found
    return [entry for entry in found if _has_word(entry, key)] or found


def _has_word(entry: Entry, key: str) -> bool:
    return has_word(plain(entry.name), key)


def _batch(campaign: Campaign, key: str, kinds: Kinds) -> list[Entry]:
    """`Guard*` is all whose names begin so. `Guard` is too, if they are Guard 1, Guard 2 and on."""
    if not (stem := key.removesuffix("*")):
        return []
    begun = [e for e in _fitting(campaign, stem, kinds) if plain(e.name).startswith(stem)]
    things: list[Entry] = [entry for entry in begun if isinstance(entry, Thing)]
    if stem != key:
        return things
    rivals = [entry for entry in begun if "@" not in entry.name]
    is_numbered = re.compile(rf"{re.escape(stem)} \d+").fullmatch
    are_alike = all(isinstance(e, Thing) and is_numbered(plain(e.name)) for e in rivals)
    return rivals if are_alike and len(rivals) > 1 else []


def _offered(campaign: Campaign, kinds: Kinds) -> list[Entry]:
    return [e for e in campaign.entries.values() if isinstance(e, kinds) and is_offered(e)]


def _as_offered(entry: Entry) -> object:
    return type(entry), entry.name, is_offered(entry)


@derived(aspect("entries", _as_offered))
def _quoted_names(campaign: Campaign) -> dict[Kinds, list[str]]:
    """Each letter that is typed asks for them again."""
    return {}


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if not fold(name):
        raise Refusal("A name cannot be empty.")
    limits.within(len(name), limits.NAME_LENGTH, "characters in a name")
    return name


def named(noun: str, *kinds: type[Entry], whole: bool = False) -> Value:
    """Where Group is among the kinds, the line runs once for each member."""

    def choices(campaign: Campaign, _: Given) -> Iterable[str]:
        if kinds not in (known := _quoted_names(campaign)):
            known[kinds] = [quoted(entry.name) for entry in _offered(campaign, kinds)]
        return known[kinds]

    return Value(
        "NAME" if " " in noun or noun == "entry" else noun.upper(),
        lambda text, campaign: find(campaign, text, kinds, noun, whole),
        choices,
        lambda entry_id, campaign: campaign.name(entry_id),
        kinds=kinds,
    )


NEW_NAME = Value("NAME", lambda text, _: clean_name(text))
CASTER = named("caster", Caster)
_THINGS = named("caster, item or source", Thing, Group)

NewName = Annotated[str, NEW_NAME]
OneEntry = Annotated[Entry, named("entry", Entry)]
OneCaster = Annotated[Caster, CASTER]
OneThing = Annotated[Thing, named("caster, item or source", Thing)]
OnePlace = Annotated[Place, named("place", Place)]
OneRegion = Annotated[Region, named("region", Region)]
OneItem = Annotated[Item, named("item", Item)]
OneSource = Annotated[Source, named("source", Source)]
OneCasterOrTrace = Annotated[CasterOrTrace, named("caster or trace", Caster, Trace)]
OneSigned = Annotated[Signed, named("caster, trace or source", Caster, Trace, Source)]

# These take a group too, and the verb then runs for each of its members.
EachCaster = Annotated[Caster, named("caster", Caster, Group)]
EachActor = Annotated[Caster, replace(named("caster", Caster, Group), acts=True)]
EachItem = Annotated[Item, named("item", Item, Group)]
EachThing = Annotated[Thing, _THINGS]
EachTarget = Annotated[Thing, replace(_THINGS, apart=True)]
EachOfTargets = Annotated[Thing, replace(_THINGS, apart=True, several=True)]
