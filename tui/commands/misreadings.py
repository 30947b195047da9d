"""Refusing two words in a row that would fit the verb, but were likely meant as one thing."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tui.commands.declare import Verb
from tui.commands.name_index import with_word_beginning
from tui.commands.signature import Param
from tui.commands.tokens import Token
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.records import Entry
from tui.rules.world import by_name
from tui.text import clipped, fold, plain, quoted

_NAMING = ("name", "called")
_NEXT_FEW = 3


class Ambiguous(Refusal):
    """The line fits in two ways, so it must not be tried as speech."""


def refuse_split_name(value: object, before: Token, token: Token) -> None:
    """Both words of `Lady Marrow` find her, and the line must not take her twice."""
    if isinstance(value, Entry) and plain(f"{before.text} {token.text}") in plain(value.name):
        raise Refusal(f"{value.name} is one name. Put it in quotes: {quoted(value.name)}")


def refuse_one_name_or_two(before: Token, token: Token, campaign: Campaign) -> None:
    """In a list, with a Guard, a Captain and a Guard Captain, only quotes say which is meant."""
    whole = by_name(campaign).get(fold(f"{before.text} {token.text}"))
    if whole and before.is_bare and token.is_bare:
        raise Ambiguous(
            f"{whole.name} may be one name or two. For one, type {quoted(whole.name)}; "
            f'for two, "{before.text}" {token.text}'
        )


def refuse_more_text(before: Token, token: Token) -> None:
    """`notes=is away` must not send anyone off stage, nor `called=Agent 7` set a skill."""
    may_run_on = before.key == "notes" or (before.key in _NAMING and token.text[:1].isdigit())
    if may_run_on and not before.quoted and fold(before.text) != "none":
        raise Ambiguous(
            f"Is '{clipped(token.text)}' a part of {before.key}=? Put all of its text in quotes, "
            "even if that is one word."
        )


def refuse_missing_one(param: Param, before: Token, token: Token, campaign: Campaign) -> None:
    """With Guard 3 gone, `set Guard 3 away` must not give the other guards a skill of 3."""
    if _copies_meant(before, token, campaign):
        raise Refusal(
            f"There is no {before.text} {token.text}. For a {param.name}, type: "
            f"{param.name}={token.text}"
        )


def refuse_next_copy(param: Param, new_name: Token, token: Token, campaign: Campaign) -> None:
    """After Guard 1 and Guard 2, `add Guard 3` must not make a Guard with a skill of 3."""
    if _is_within_the_copies(new_name, token, campaign):
        raise Ambiguous(
            f'For one more of those, put the name in quotes: "{new_name.text} {token.text}". '
            f"For a {param.name}, type: {param.name}={token.text}"
        )


def refuse_absent_copy(words: Sequence[Token], campaign: Campaign) -> None:
    """For a line that fits in no way, this is a likelier cause than the word where it failed."""
    for stem, number in pairwise(words):
        name = f"{stem.text} {number.text}"
        if fold(name) not in by_name(campaign) and _is_within_the_copies(stem, number, campaign):
            raise Refusal(f"There is no {name}.")


def _is_within_the_copies(stem: Token, number: Token, campaign: Campaign) -> bool:
    """Or among the next few."""
    numbers = _copies_meant(stem, number, campaign)
    return bool(numbers) and len(number.text) < 4 and int(number.text) <= max(numbers) + _NEXT_FEW


def _copies_meant(stem: Token, number: Token, campaign: Campaign) -> list[int]:
    """The numbers of the copies that there are, if the two words look like one more."""
    is_bare_number = stem.is_bare and number.is_bare and number.text.isdecimal()
    if not is_bare_number or fold(stem.text) in by_name(campaign):
        return []
    numbered = re.compile(rf"{re.escape(plain(stem.text))} (\d+)").fullmatch
    names = (plain(entry.name) for entry in with_word_beginning(campaign, plain(stem.text)))
    return [int(found[1]) for found in map(numbered, names) if found]


def refuse_one_sought(verb: Verb, words: Sequence[Token]) -> None:
    """`search for Thief` must not have the thief do the searching."""
    if (
        words
        and verb.params
        and words[0].is_bare
        and fold(words[0].text) == "for"
        and verb.params[0].value.acts
    ):
        raise Refusal(f"Name the one who does it first, as in: {verb.example}")
