"""Finding the entry that a typed name means."""

from collections.abc import Iterable

from tui import limits
from tui.commands.declare import Args, Value
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.records import Caster, Entry, Group, Item, Place, Region, Source, Thing, Trace
from tui.rules.world import by_name, party
from tui.text import a, clipped, did_you_mean, fold, listed, plain, quoted

Kinds = tuple[type[Entry], ...]
PARTY = "party"  # Unless an entry has the name, it stands for the player characters.


def find(campaign: Campaign, typed: str, kinds: Kinds, noun: str, whole: bool = False) -> Entry:
    names, key = by_name(campaign), fold(typed)
    if exact := names.get(key):
        if not isinstance(exact, kinds):
            raise Refusal(f"{exact.name} is {a(exact.noun)}, and {a(noun)} is wanted here.")
        return exact
    if key == PARTY and Group in kinds:
        return Group(0, PARTY, members=tuple(pc.id for pc in party(campaign)))
    key = plain(typed)
    begun = [e for e in names.values() if isinstance(e, kinds) and plain(e.name).startswith(key)]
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
        raise Refusal(f"'{typed}' could be {candidates}.")
    hint = did_you_mean(typed, (entry.name for entry in names.values() if isinstance(entry, kinds)))
    if not hint and kinds == (Place,):
        hint = f" Make it first: place {quoted(clipped(typed))}"
    raise Refusal(f"There is no {noun} named '{clipped(typed)}'.{hint}")


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if not fold(name):
        raise Refusal("A name cannot be empty.")
    limits.within(len(name), limits.NAME_LENGTH, "characters in a name")
    return name


def require_free(campaign: Campaign, name: str, owner: int | None = None) -> None:
    taken = by_name(campaign).get(fold(name))
    if taken and taken.id != owner:
        hint = "" if owner else f" To change it: set {quoted(taken.name)} KEY=VALUE"
        raise Refusal(f"There is already {a(taken.noun)} named {taken.name}.{hint}")


def named(noun: str, *kinds: type[Entry], whole: bool = False) -> Value:
    """Where Group is among the kinds, the line runs once for each member."""

    def choices(campaign: Campaign, _: Args) -> Iterable[str]:
        return (quoted(e.name) for e in campaign.entries.values() if isinstance(e, kinds))

    return Value(
        "NAME" if " " in noun or noun == "entry" else noun.upper(),
        lambda text, campaign: find(campaign, text, kinds, noun, whole),
        choices,
        lambda entry_id, campaign: campaign.name(entry_id),
        kinds=kinds,
    )


NEW_NAME = Value("NAME", lambda text, _: clean_name(text))
ENTRY = named("entry", Entry)
CASTER = named("caster", Caster)
CASTERS = named("caster", Caster, Group)
THING = named("caster, item or source", Thing)
THINGS = named("caster, item or source", Thing, Group)
PLACE = named("place", Place)
REGION = named("region", Region)
ITEM = named("item", Item)
ITEMS = named("item", Item, Group)
SOURCE = named("source", Source)
HAND = named("caster or trace", Caster, Trace)
SIGNED = named("caster, trace or source", Caster, Trace, Source)
