"""How a verb is declared. Parsing, completion, hints, forms, keys and help all read this."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from tui.commands.turn import Reply, Turn
from tui.rules.campaign import Campaign

Args = dict[str, Any]
Run = Callable[[Turn, Args], Reply]


class Value(Struct, frozen=True):
    """A kind of thing that can be typed."""

    label: str
    read: Callable[[str, Campaign], Any]
    choices: Callable[[Campaign, Args], Iterable[str]] = lambda *_: ()
    write: Callable[[Any, Campaign], str] = lambda value, _: str(value)
    spaced: bool = False  # It may run over several words, as `7 mi` does.
    rest: bool = False  # It takes the rest of the line.
    kinds: tuple[type, ...] = ()  # The kinds of entry that it names.
    clearable: bool = False  # `none` clears it.
    unquoted: Callable[[str, Campaign], None] | None = None  # A check that quotes switch off.


class Param(Struct, frozen=True):
    role: Literal["word", "option", "flag"]
    name: str
    field: str  # Its key in the arguments, and the record's field if there is one.
    value: Value
    help: str
    optional: bool = True
    many: bool = False
    words: dict[str, Any] = {}  # A flag's spellings and their values.

    @property
    def usage(self) -> str:
        if self.role == "word":
            few_choices = "|" in self.value.label and len(self.value.label) < 30
            text = self.value.label if few_choices else self.name.upper()
            text += "…" if self.many else ""
        else:
            text = "|".join(self.words) or f"{self.name}={self.value.label}"
        return f"[{text}]" if self.optional else text


def word(
    name: str, value: Value, help: str = "", optional: bool = False, many: bool = False
) -> Param:
    return Param("word", name, name, value, help, optional, many)


def option(name: str, value: Value, help: str, field: str = "", optional: bool = True) -> Param:
    return Param("option", name, field or name, value, help, optional)


def flag(field: str, help: str, words: dict[str, Any] | None = None) -> Param:
    spellings = words or {field: True}
    value = Value("FLAG", lambda text, _: spellings[text], lambda *_: spellings)
    return Param("flag", field, field, value, help, words=spellings)


class Key(Struct, frozen=True):
    """A key that fills in a line. It applies where the selected row has all of its `{fields}`.

    A line with a `|` waits to be finished there; one without runs at once.
    """

    key: str
    line: str
    label: str
    panes: str = ""  # Their titles; empty for any.


class Verb(Struct, frozen=True):
    name: str
    topic: str
    summary: str
    params: Sequence[Param]
    run: Run
    example: str
    keys: Sequence[Key] = ()
    effect: Literal["changes", "asks", "session"] = "changes"
    more: Callable[[Campaign, Args], Sequence[Param]] | None = None  # Params that follow a word.
    preview: Literal["", "chances", "confirm"] = ""

    def params_given(self, campaign: Campaign, args: Args) -> Sequence[Param]:
        return [*self.params, *self.more(campaign, args)] if self.more else self.params

    @property
    def usage(self) -> str:
        more = ["[KEY=VALUE…]"] if self.more else []
        return " ".join([self.name, *(param.usage for param in self.params), *more])


VERBS: dict[str, Verb] = {}


def verb(
    name: str, topic: str, summary: str, *params: Param, **traits: Any
) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        VERBS[name] = Verb(name, topic, summary, params, run, **traits)
        return run

    return register


WORLD, MAGIC, DETECTION = "Roster and world", "Spells and time", "Detection"
LEDGER, PICTURES, PLAYERS, CAMPAIGN = "Ledger", "Pictures", "Players", "Campaign"
TOPICS = (WORLD, MAGIC, DETECTION, LEDGER, PICTURES, PLAYERS, CAMPAIGN)
