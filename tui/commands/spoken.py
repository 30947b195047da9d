"""Lines as a GM says them: `move Koli and Sefa to the tower`, `cast Koli Bolt 3 on Rake`.

A line is read in this way only once it has been refused as it stands.
"""

from collections.abc import Sequence
from itertools import takewhile
from operator import attrgetter

from tui.commands.name_index import known_to_players_as
from tui.commands.signature import Given, Param, next_word
from tui.commands.tokens import Token
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.records import Group, Place, Thing
from tui.rules.world import by_name, member_ids
from tui.text import fold, listed

MOST_IN_A_NAME = 6  # Words.
_MOST_BEFORE_A_PLACE = 40
_FILLERS = {"to", "toward", "towards", "the", "for", "and"}
_OTHER_WORDS = {"of": "from"}  # For options.


def is_filler(token: Token) -> bool:
    return token.is_bare and fold(token.text) in _FILLERS


def leads_on(waiting: Sequence[Token]) -> bool:
    """Whether the first word is a filler before another, and so not `to` for Tom."""
    return is_filler(waiting[0]) and bool(waiting[1:]) and not waiting[1].key


def as_typed(
    params: Sequence[Param], args: Given, waiting: list[Token], campaign: Campaign
) -> list[Token]:
    """The words that are left, with the first as it would be typed."""
    while not waiting[0].key and (later := _mended(params, args, waiting, campaign)) != waiting:
        waiting = later
    return waiting


def _mended(
    params: Sequence[Param], args: Given, waiting: list[Token], campaign: Campaign
) -> list[Token]:
    first, *rest = waiting
    options = [param for param in params if param.role == "option" and param.field not in args]
    key = _OTHER_WORDS.get(fold(first.text), fold(first.text))
    option = next((each for each in options if first.is_bare and each.name == key), None)
    if option and rest and not rest[0].key:
        while _is_passed_over(option, rest, campaign):
            del rest[0]
        return [replace(rest[0], key=key), *rest[1:]]
    if (wanted := next_word(params, args)) and _is_passed_over(wanted, waiting, campaign):
        return rest
    if wanted and wanted.optional and first.is_bare and _is_a_measure(waiting, campaign):
        # As in `travel Koli 2mi`, which leaves out where to.
        later = (p for p in params if p.role == "word" and p.field not in args and p.value.spaced)
        return [replace(first, key=next((p.name for p in later), "")), *rest]
    if not wanted and (option := _only_option_for(options, args, first, campaign)):
        return [replace(first, key=option.name), *rest]
    return waiting


def _is_passed_over(param: Param, waiting: Sequence[Token], campaign: Campaign) -> bool:
    """In a new name or free text, and in a name such as `the beggar`, a filler is a part."""
    may_have_fillers = param.value.kinds or param.value.spaced
    return bool(may_have_fillers) and leads_on(waiting) and not _whole_name(waiting, campaign)


def _is_a_measure(waiting: Sequence[Token], campaign: Campaign) -> bool:
    return waiting[0].text[:1].isdigit() and not _whole_name(waiting, campaign)


def _only_option_for(
    options: Sequence[Param], args: Given, token: Token, campaign: Campaign
) -> Param | None:
    """The one that takes this kind of entry. After a new name, it might be more of that."""
    if token.text.isdigit():
        return options[0] if len(options) == 1 and not options[0].optional else None
    entry = by_name(campaign).get(fold(token.text))
    if not entry or not args or isinstance([*args.values()][-1], str):
        return None
    fitting = [option for option in options if isinstance(entry, option.value.kinds)]
    return fitting[0] if len(fitting) == 1 else None


def entries(
    param: Param, waiting: Sequence[Token], campaign: Campaign, is_last: bool
) -> tuple[object, int]:
    """The entry that the next words name, or several as an unstored group, and the words used.

    `and` or a comma joins names. So does a space, where no other entry is wanted, or only a place.
    """
    first, used = _entry(param, waiting, campaign)
    if param.many or not (Group in param.value.kinds or param.value.in_company):
        return first, used
    found = [first]
    while rest := waiting[used:]:
        is_joined = waiting[used - 1].text.endswith(",") and not waiting[used - 1].quoted
        if leads_on(rest) and fold(rest[0].text) == "and":
            is_joined, rest = True, rest[1:]
        while is_joined and _is_passed_over(param, rest, campaign):
            rest = rest[1:]
        if not is_joined and not _is_another(param, rest, campaign, is_last):
            break
        entry, words = _entry(param, rest, campaign)
        found, used = [*found, entry], len(waiting) - len(rest) + words
    return _as_group(found) if found[1:] else first, used


def _entry(param: Param, waiting: Sequence[Token], campaign: Campaign) -> tuple[object, int]:
    used = _whole_name(waiting, campaign) or 1
    return param.value.read(_text(waiting[:used]), campaign), used


def _is_another(param: Param, waiting: Sequence[Token], campaign: Campaign, is_last: bool) -> bool:
    """Whether a thing's whole name comes next, and cannot be meant for a later word."""
    used = 0 if waiting[0].key else _whole_name(waiting, campaign)
    if not (used and isinstance(by_name(campaign).get(fold(_text(waiting[:used]))), Thing)):
        return False
    return is_last or (param.value.in_company and _leads_to_a_place(waiting, campaign))


def _leads_to_a_place(waiting: Sequence[Token], campaign: Campaign) -> bool:
    """Past nothing but whole names and fillers."""
    waiting = waiting[:_MOST_BEFORE_A_PLACE]
    while waiting and not waiting[0].key:
        if not ((used := _whole_name(waiting, campaign)) or is_filler(waiting[0])):
            break
        if used and isinstance(by_name(campaign).get(fold(_text(waiting[:used]))), Place):
            return True
        waiting = waiting[used or 1 :]
    return False


def _as_group(found: Sequence[object]) -> Group:
    named = [each for each in found if isinstance(each, Thing | Group)]
    if len(named) < len(found):
        raise Refusal("Only casters, items and sources can be named together.")
    return Group(0, listed(each.name for each in named), members=member_ids(named))


def _whole_name(waiting: Sequence[Token], campaign: Campaign) -> int:
    """How many of the next words spell out a name, the GM's or the players'. The longest wins."""
    later = takewhile(attrgetter("is_bare"), waiting[1:MOST_IN_A_NAME])
    for used in range(1 if waiting[0].quoted else 1 + len([*later]), 0, -1):
        text = _text(waiting[:used])
        if fold(text) in by_name(campaign) or known_to_players_as(campaign, text):
            return used
    return 0


def _text(words: Sequence[Token]) -> str:
    text = " ".join(token.text for token in words)
    return text if words[-1].quoted else text.removesuffix(",")
