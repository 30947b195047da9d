"""Making and changing entries. The verb that makes a kind also gives `set` and the form."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar

from msgspec import UNSET, Struct

from tui import limits, units
from tui.commands.declare import VERBS, Game, Key, Topic, Verb
from tui.commands.names import NewName
from tui.commands.signature import Param, params_of, summary_of
from tui.commands.tokens import tokens
from tui.commands.values import ROLL, Text, whole
from tui.copying import replace
from tui.declarations import Declarations
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.entries import Maybe, blank, given, make_numbered, store
from tui.rules.ledger.signatures import level, strength
from tui.rules.records import Caster, Entry, Group, Item, Place, Signed, Trace
from tui.text import listed, quoted

Edit = TypeVar("Edit", bound=Callable[..., Change])
Copies = Annotated[int, whole(1, limits.COPIES)]


class _Editor(Struct, frozen=True):
    edit: Callable[..., Change]  # It takes the game, an entry of the kind, and the kind's options.
    rolls: bool = False


def _plain(game: Game, entry: Entry) -> Change:
    return store(game.campaign, entry)


_EDITORS = Declarations[type[Entry], _Editor]("tui.commands.verbs", lambda _: "@maker(")
_EDITORS[Group] = _Editor(_plain)
_MAKERS: set[str] = set()  # The verbs that make entries.


def maker(
    kind: type[Entry], topic: Topic, *, example: str, keys: Sequence[Key] = (), rolls: bool = False
) -> Callable[[Edit], Edit]:
    """Declare the verb that makes a kind of entry.

    The function's first word is the entry: a blank one when it is made, and itself for `set`.
    """

    def register(function: Edit) -> Edit:
        def make(
            game: Game, name: NewName, *, count: Copies | None = None, **options: object
        ) -> Change:
            """Its own first word and option.

            count: Make this many, numbered.
            """

            def make_one(campaign: Campaign, name: str) -> Change:
                return edit(replace(game, campaign=campaign), blank(campaign, kind, name), options)

            if count:
                return make_numbered(game.campaign, name, count, make_one)
            return make_one(game.campaign, name)

        def read_params(_: object) -> list[Param]:
            name, count = params_of(make)
            return [name, *_own_params(kind), *[count] * issubclass(kind, Caster | Item)]

        _EDITORS[kind] = _Editor(function, rolls)
        name, make.__module__ = function.__name__, function.__module__
        _MAKERS.add(name)
        VERBS[name] = Verb(
            name,
            topic,
            summary_of(function),
            make,
            example,
            keys,
            rolls=rolls,
            read_params=read_params,
        )
        return function

    return register


def _labelled(
    entry: Entry,
    *,
    name: Maybe[NewName] = UNSET,
    called: Maybe[Text | None] = UNSET,
    notes: Maybe[Text | None] = UNSET,
) -> Entry:
    """The options that every kind shares.

    name: A new name.
    called: The name under which the players may hear of it.
    notes: Anything that the GM wants to remember.
    """
    return replace(
        entry,
        name=given(name, entry.name),
        called=given(called, entry.called) or "",
        notes=given(notes, entry.notes) or "",
    )


@cache
def label_params() -> Sequence[Param]:
    return params_of(_labelled)


@cache
def _own_params(kind: type[Entry]) -> Sequence[Param]:
    _, called, notes = label_params()
    heard_of = [called] if issubclass(kind, Signed | Item | Place) else []
    return [*params_of(_EDITORS[kind].edit, skipped=2), *heard_of, notes]


@cache
def settable(kind: type[Entry]) -> Sequence[Param]:
    """What `set` takes for a kind of entry. What is a word when it is made is an option here."""
    own = (
        replace(p, role="option", bare=True) if p.role == "word" else p for p in _own_params(kind)
    )
    return [label_params()[0], *map(_taking_steps, own), *[ROLL] * _EDITORS[kind].rolls]


class _Step(Struct, frozen=True):
    by: int
    param: Param


def _taking_steps(param: Param) -> Param:
    def read(text: str, campaign: Campaign) -> object:
        if text.startswith(("+", "-", "−", "–")):
            if not param.value.steps:
                raise Refusal("A signature takes no sign. Give the whole of it, as in sig=39.")
            return _Step(units.whole(text, -limits.NUMBER, limits.NUMBER), param)
        return param.value.read(text, campaign)

    is_a_number = param.value.steps or param.name == "sig"
    return replace(param, value=replace(param.value, read=read)) if is_a_number else param


def _stepped(campaign: Campaign, entry: Entry, step: _Step) -> object:
    """It starts from what is in force, such as the level that a skill gives."""
    name = step.param.name
    if name == "level" and isinstance(entry, Caster | Trace):
        present = level(campaign, entry)
    elif name == "strength" and isinstance(entry, Caster | Trace):
        present = strength(campaign, entry)
    else:
        present = getattr(entry, step.param.field)
    if present is None:
        raise Refusal(f"{entry.name} has no {name} to change. Give it with no sign.")
    try:
        return step.param.value.read(str(present + step.by), campaign)
    except Refusal as fault:
        raise Refusal(f"{entry.name}'s {name} would be {present + step.by:,}. {fault}") from None


def edit(game: Game, entry: Entry, options: Mapping[str, Any]) -> Change:
    """`options` are as parsed by `settable`."""
    options = {
        field: _stepped(game.campaign, entry, value) if isinstance(value, _Step) else value
        for field, value in options.items()
    }
    shared = {param.field for param in label_params()}
    entry = _labelled(entry, **{key: options[key] for key in options.keys() & shared})
    return _EDITORS[type(entry)].edit(
        game, entry, **{k: options[k] for k in options.keys() - shared}
    )


def settings(campaign: Campaign, entry: Entry) -> list[tuple[Param, str]]:
    """Each thing that `set` can change, with its present value as it would be typed."""
    found = []
    for param in settable(type(entry)):
        value = getattr(entry, param.field, None)  # A parameter is named for the field it sets.
        if param.role == "flag":
            text = next((spelling for spelling, v in param.words.items() if v == value), "")
        else:
            text = "" if value is None else param.value.write(value, campaign)
        if param is not ROLL:
            found.append((param, text))
    return found


def correction(line: str) -> str:
    """The start of a line that puts an old one right. What was made is changed, not made again."""
    match tokens(line):
        case [verb, name, *_] if (word := verb.text.lower()) in VERBS and not name.key:
            if VERBS[word].name in _MAKERS:
                return f"set {quoted(name.text)} "
    return line


def only_one(choices: Mapping[str, object]) -> None:
    """Refuse a line that gives more than one of these, which are keyed by how they are typed."""
    if len(chosen := [label for label, value in choices.items() if value]) > 1:
        raise Refusal(f"Give {listed(chosen, 'or')}, not both.")
