"""Lines as a GM says them: `move Koli and Sefa to the tower`, `cast Koli Bolt 3 on Rake`.

A line is read in this way only once it has been refused as it stands.
"""

from collections.abc import Sequence
from itertools import takewhile

from tui.commands.name_index import known_to_players_as
from tui.commands.signature import Given, Param, next_word
from tui.commands.tokens import Token
from tui.copying import replace
from tui.rules.campaign import Campaign
from tui.rules.records import Entry, Group, Place, Thing
from tui.rules.world import by_name
from tui.text import fold, listed

_FILLERS = {"to", "toward", "towards", "the", "for", "and"}


def is_filler(token: Token) -> bool:
    return token.is_bare and fold(token.text) in _FILLERS


def as_typed(
    params: Sequence[Param], args: Given, waiting: list[Token], campaign: Campaign
) -> list[Token]:
    """The words that are left, with the first as it would be typed."""
    first, *rest = waiting
    options = [param for param in params if param.role == "option" and param.field not in args]
    is_option = first.is_bare and any(option.name == fold(first.text) for option in options)
    if is_option and rest and not rest[0].key:
        return [replace(rest[0], key=fold(first.text)), *rest[1:]]
    wanted = next_word(params, args)
    # A new name or free text has no fillers: they would be a part of it.
    may_have_fillers = wanted and (wanted.value.kinds or wanted.value.spaced)
    if may_have_fillers and rest and is_filler(first) and not _starts_a_name(waiting, campaign):
        return as_typed(params, args, rest, campaign)
    if not (wanted or first.key) and (option := _only_option_for(options, args, first, campaign)):
        return [replace(first, key=option.name), *rest]
    return waiting


def _starts_a_name(waiting: Sequence[Token], campaign: Campaign) -> bool:
    """As `the` does in `the beggar`."""
    runs = (" ".join(token.text for token in waiting[:used]) for used in range(2, 5))
    return any(fold(run) in by_name(campaign) or known_to_players_as(campaign, run) for run in runs)


def _only_option_for(
    options: Sequence[Param], args: Given, token: Token, campaign: Campaign
) -> Param | None:
    """The one that takes this kind of entry. After a new name, it might be more of that."""
    entry = _named(token, campaign)
    if not entry or not args or isinstance([*args.values()][-1], str):
        return None
    fitting = [option for option in options if isinstance(entry, option.value.kinds)]
    return fitting[0] if len(fitting) == 1 else None


def company(waiting: Sequence[Token], campaign: Campaign) -> tuple[Group, int] | None:
    """Several whole names before a place's, as a group that is not stored, and their tokens."""
    run = list(takewhile(lambda t: is_filler(t) or isinstance(_named(t, campaign), Thing), waiting))
    things = dict.fromkeys(filter(None, (_named(t, campaign) for t in run if not is_filler(t))))
    after = waiting[len(run) :]
    if len(things) < 2 or not after or not isinstance(_named(after[0], campaign), Place):
        return None
    names = listed(thing.name for thing in things)
    return Group(0, names, members=tuple(thing.id for thing in things)), len(run)


def _named(token: Token, campaign: Campaign) -> Entry | None:
    return None if token.key else by_name(campaign).get(fold(token.text).removesuffix(","))
