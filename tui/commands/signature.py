"""Reading a verb's words, options and flags from its function's signature."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Struct, UnsetType

from tui.copying import replace
from tui.errors import BadValue
from tui.rules.campaign import Campaign
from tui.text import clipped, fold, listed

Given = Mapping[str, object]  # The arguments read so far, by the names of their parameters.
_HELP_LINE = re.compile(r"^ *(\w+): (.+)$", re.MULTILINE)  # Python 3.13 strips the indent.


class Value(Struct, frozen=True):
    """A kind of thing that can be typed. A parameter's type carries one: Annotated[int, ...]."""

    label: str
    read: Callable[[str, Campaign], object]
    choices: Callable[[Campaign, Given], Iterable[str]] = lambda *_: ()
    write: Callable[[Any, Campaign], str] = lambda value, _: str(value)  # From a record's field.
    spaced: bool = False  # It may run over several words, as `7 mi` does.
    rest: bool = False  # It takes the rest of the line.
    kinds: tuple[type, ...] = ()  # The kinds of entry that it names.
    apart: bool = False  # In a group's line, it is never the entry that the first word is.
    several: bool = False  # It may be given many times, and then stands for a group of them.
    acts: bool = False  # In a group's line, those who are away are left out, unless all are.
    steps: bool = False  # In `set`, a number with a sign changes it by that much.
    in_company: bool = False  # Several may be named before a place, and are then a group.
    clearable: bool = False  # `none` clears it.
    unquoted: Callable[[str, Campaign], None] | None = None  # A check that quotes switch off.
    # Its value when it is left out, from the word that stands in its place; or None.
    implied: Callable[[str, Campaign], object] | None = None
    tails: Callable[[Given], Mapping[str, str]] = lambda _: {}  # What a choice adds to the line.


class Flag:
    """The words of a flag, each with the value that it gives: Flag(pc=True, npc=False)."""

    def __init__(self, **words: object) -> None:
        self.words = words


class Spelt(Struct, frozen=True):
    """An option's name on the line, where that is not its parameter's."""

    name: str


class Param(Struct, frozen=True):
    role: Literal["word", "option", "flag"]
    name: str  # As it is typed.
    field: str  # The function's parameter.
    value: Value
    help: str = ""
    optional: bool = True
    many: bool = False
    bare: bool = False  # An option that a number gives without its name, as in `set Koli 58`.
    words: Mapping[str, object] = {}  # A flag's spellings and their values.

    @property
    def usage(self) -> str:
        if self.role == "word":
            few_choices = "|" in self.value.label and len(self.value.label) < 30
            text = self.value.label if few_choices else self.name.upper()
            text += "…" if self.many else ""
        else:
            text = "|".join(self.words) or f"{self.name}={self.value.label}"
        return f"[{text}]" if self.optional else text


def next_word(params: Sequence[Param], args: Given) -> Param | None:
    return next((p for p in params if p.role == "word" and (p.many or p.field not in args)), None)


def summary_of(function: Callable[..., object]) -> str:
    return " ".join((function.__doc__ or "").split("\n\n")[0].split())


def params_of(function: Callable[..., object], skipped: int = 1) -> list[Param]:
    """After the `skipped` parameters come the words; after `*`, the options and flags.

    A `name: text` line in the docstring is that parameter's help.
    """
    hints = get_type_hints(function, include_extras=True)
    helps = dict(_HELP_LINE.findall((function.__doc__ or "").partition("\n\n")[2]))
    declared = _declared(function)[skipped:]
    params = [_param(each, hints[each.name], helps.pop(each.name, "")) for each in declared]
    assert not helps, f"{function.__name__} has help for what it does not take: {helps}"
    return params


class _Declared(Struct, frozen=True):
    name: str
    is_word: bool
    default: object  # NODEFAULT if it has none.


def _declared(function: Callable[..., object]) -> list[_Declared]:
    """`inspect` would do this, but loading it is a twentieth of a `spellspoor do` call."""
    code, last_words = function.__code__, function.__defaults__ or ()
    words = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(words[::-1], last_words[::-1], strict=False)) | (
        function.__kwdefaults__ or {}
    )
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return [_Declared(name, name in words, defaults.get(name, NODEFAULT)) for name in names]


def _param(declared: _Declared, hint: object, help: str) -> Param:
    parts = list(_parts(hint))
    spelt = next((part.name for part in parts if isinstance(part, Spelt)), declared.name)
    name = spelt.removesuffix("_").replace("_", "-")
    optional, is_word = declared.default is not NODEFAULT, declared.is_word
    words: Mapping[str, object] = {part: part for part in parts if isinstance(part, str)}
    value = next((part for part in parts if isinstance(part, Value)), None)
    if not value and not is_word:
        flag = next((part.words for part in parts if isinstance(part, Flag)), words or {name: True})
        value = Value("FLAG", lambda text, _: flag[text], lambda *_: flag)
        return Param("flag", name, declared.name, value, help, words=flag)
    value = or_words(value, words) if value else _one_of(*words)
    # Where None is not just the default, it can be asked for.
    value = replace(value, clearable=NoneType in parts and declared.default is not None)
    role: Literal["word", "option"] = "word" if is_word else "option"
    many = list in parts or value.several
    return Param(role, name, declared.name, value, help, optional, many)


def _parts(hint: object) -> Iterator[object]:
    """A type taken apart: its classes, the words of its Literals, and what it is annotated with."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Literal:
        yield from inner
    elif origin is Annotated:
        yield from inner[1:]
        if not any(isinstance(mark, Value | Flag) for mark in inner[1:]):
            yield from _parts(inner[0])
    elif origin in (Union, UnionType, list):
        yield origin
        for member in inner:
            yield from _parts(member)
    elif hint is not UnsetType:
        yield hint


def or_words(value: Value, words: Mapping[str, object]) -> Value:
    """A value that also takes these words."""

    def read(text: str, campaign: Campaign) -> object:
        return words[fold(text)] if fold(text) in words else value.read(text, campaign)

    def choices(campaign: Campaign, given: Given) -> Iterable[str]:
        return [*value.choices(campaign, given), *words]

    label = "|".join([value.label, *words])
    return replace(value, label=label, read=read, choices=choices) if words else value


def _one_of(*words: str) -> Value:
    def read(text: str, _: Campaign) -> str:
        begun = [word for word in words if word.startswith(fold(text))]
        if len(begun) != 1:
            raise BadValue(f"'{clipped(text)}' is not {listed(words, 'or', len(words))}.")
        return begun[0]

    return Value("|".join(words), read, lambda *_: words)
