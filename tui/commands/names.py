"""Finding the entry that a typed name means."""

from collections.abc import Iterable
from typing import Annotated

from tui import limits
from tui.commands.signature import Given, Value
from tui.copying import replace
from tui.errors import BadValue, Refusal
from tui.rules.campaign import Campaign, derived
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
from tui.text import a, clipped, did_you_mean, fold, listed, plain, quoted

Kinds = tuple[type[Entry], ...]


def find(campaign: Campaign, typed: str, kinds: Kinds, noun: str, whole: bool = False) -> Entry:
    names, key = by_name(campaign), fold(typed)
    if exact := names.get(key):
        if not isinstance(exact, kinds):
            raise Refusal(f"{exact.name} is {a(exact.noun)}, and {a(noun)} is wanted here.")
        return exact
    if key == PARTY and Group in kinds:
        return party_group(campaign)
    key = plain(typed)
    begun = [e for e in _offered(campaign, kinds) if plain(e.name).startswith(key)]
    if len(same := [entry for entry in begun if plain(entry.name) == key]) == 1:
        return same[0]
    # `Kol` means Koli, however many places Koli has left a trace in.
    begun = same or [entry for entry in begun if "@" not in plain(entry.name)[len(key) :]] or begun
    if key and len(begun) == 1 and not whole and key != PARTY:
        return begun[0]
    if key and begun:
        candidates = listed((entry.name for entry in begun), "or")
        if whole or key == PARTY:
            raise Refusal(f"Give the whole name: {candidates}.")
        raise BadValue(f"'{typed}' could be {candidates}.")
    hint = did_you_mean(typed, (entry.name for entry in _offered(campaign, kinds)))
    if not hint and kinds == (Place,):
        hint = f" Make it first: place {quoted(clipped(typed))}"
    raise Refusal(f"There is no {noun} named '{clipped(typed)}'.{hint}")


def _offered(campaign: Campaign, kinds: Kinds) -> list[Entry]:
    """A spot on the road answers only to its whole name."""
    if kinds not in (known := _offers(campaign)):
        entries = (entry for entry in campaign.entries.values() if isinstance(entry, kinds))
        known[kinds] = [e for e in entries if not (isinstance(e, Place) and e.wayside)]
    return known[kinds]


@derived("entries")
def _offers(campaign: Campaign) -> dict[Kinds, list[Entry]]:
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
        return (quoted(e.name) for e in _offered(campaign, kinds))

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
EachItem = Annotated[Item, named("item", Item, Group)]
EachThing = Annotated[Thing, _THINGS]
EachTarget = Annotated[Thing, replace(_THINGS, apart=True)]
