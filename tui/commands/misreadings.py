"""Refusing two words in a row that would fit the verb, but were likely meant as one thing."""

import re

from tui.commands.name_index import with_word_beginning
from tui.commands.signature import Param
from tui.commands.tokens import Token
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.records import Entry
from tui.rules.world import by_name
from tui.text import clipped, fold, plain, quoted

_NAMING = ("name", "called")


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
    stem = plain(before.text)
    if token.text.isdigit() and before.is_bare and fold(before.text) not in by_name(campaign):
        names = (plain(entry.name) for entry in with_word_beginning(campaign, stem))
        if any(re.fullmatch(rf"{re.escape(stem)} \d+", name) for name in names):
            raise Refusal(
                f"There is no {before.text} {token.text}. For a {param.name}, type: "
                f"{param.name}={token.text}"
            )
