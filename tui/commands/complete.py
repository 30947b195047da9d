"""Completions and hints for a half-typed line, from the verb's declaration."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

from msgspec import Struct

from tui.commands.declare import VERBS
from tui.commands.parse import next_word, parse
from tui.commands.signature import Param
from tui.commands.tokens import tokens
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.text import fold, plain

_MOST = 60


class Suggestions(Struct, frozen=True):
    start: int = 0  # Where the word that they would replace begins.
    words: Sequence[str] = ()
    hint: str = ""
    tails: Mapping[str, str] = {}  # What some words bring to the end of the line.


def beginning(typed: str, words: Iterable[str]) -> list[str]:
    begun = plain(typed)
    found = (word for word in words if plain(word.removeprefix('"')).startswith(begun))
    return sorted(islice(found, _MOST), key=lambda word: "@" in word)


def suggest(campaign: Campaign, typed: str) -> Suggestions:
    """`typed` is the line up to the cursor."""
    found = tokens(typed)
    current = found[-1] if found and found[-1].end == len(typed) else None
    if not found or current is found[0]:
        verbs = beginning(typed, VERBS) if found else []
        verbs.sort(key=lambda name: name != fold(typed))
        return Suggestions(0, verbs, f"{VERBS[verbs[0]].usage}" if verbs else "")
    try:
        verb, args = parse(typed[: current.start] if current else typed, campaign, finished=False)
    except Refusal as fault:
        return Suggestions(hint=str(fault))
    params = verb.params_given(campaign, args)
    unused = [param for param in params if param.field not in args or param.many]
    param = next_word(params, args)
    if current and current.key:
        param = next((p for p in params if p.name == current.key), None)
    choices = param.value.choices(campaign, args) if param else ()
    if not (current and current.key) and (not param or (param.optional and not param.value.rest)):
        keys = (key for p in unused if p.role != "word" for key in p.words or [f"{p.name}="])
        choices = chain(choices, keys)
    return Suggestions(
        current.value_start if current else len(typed),
        beginning(current.text if current else "", choices),
        _hint(unused, param),
        param.value.tails(args) if param else {},
    )


def _hint(unused: Sequence[Param], param: Param | None) -> str:
    if param and param.role == "option":
        return f"{param.usage.strip('[]')}  {param.help}"
    return " ".join(p.usage for p in unused)
