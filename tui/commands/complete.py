"""Completions and hints for a half-typed line, from the verb's declaration."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice

from msgspec import Struct

from tui.commands.declare import VERBS, Verb, verb_of
from tui.commands.parse import parse
from tui.commands.signature import Given, Param, next_word
from tui.commands.spoken import is_filler
from tui.commands.tokens import Token, tokens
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
        verb, args, key = _so_far(campaign, typed, found[:-1] if current else found)
    except Refusal as fault:
        return Suggestions(hint=str(fault))
    key = (current and current.key) or key
    params = verb.params_given(campaign, args)
    unused = [param for param in params if param.field not in args or param.many]
    param = next_word(params, args)
    if key:
        param = next((p for p in params if p.name == key), None)
    choices = param.value.choices(campaign, args) if param else ()
    if not key and (not param or (param.optional and not param.value.rest)):
        keys = (word for p in unused if p.role != "word" for word in p.words or [f"{p.name}="])
        choices = chain(choices, keys)
    return Suggestions(
        current.value_start if current else len(typed),
        beginning(current.text if current else "", choices),
        _hint(unused, param),
        param.value.tails(args) if param else {},
    )


def _so_far(campaign: Campaign, typed: str, done: Sequence[Token]) -> tuple[Verb, Given, str]:
    """What the finished words give, and any option that the last names, as in `at the`."""
    if done[1:] and done[-1].is_bare and done[-1].text == "the":
        done = done[:-1]
    last, verb = done[-1], verb_of(typed[: done[0].end])
    may_be_an_option = verb.more or any(param.name == last.text for param in verb.params)
    if done[1:] and last.is_bare and last.text.islower() and (may_be_an_option or is_filler(last)):
        with suppress(Refusal):
            verb, args = parse(typed[: last.start], campaign, finished=False)
            params = verb.params_given(campaign, args)
            wanted = next_word(params, args)
            if wanted and wanted.value.kinds and is_filler(last):
                return verb, args, ""
            if not wanted and any(p.role == "option" and p.name == last.text for p in params):
                return verb, args, last.text
    return *parse(typed[: last.end], campaign, finished=False), ""


def _hint(unused: Sequence[Param], param: Param | None) -> str:
    if param and param.role == "option":
        return f"{param.usage.strip('[]')}  {param.help}"
    return " ".join(p.usage for p in unused)
