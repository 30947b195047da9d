"""Reading one parameter's value from the next words of a line."""

from itertools import takewhile

from tui.commands.signature import Param
from tui.commands.spoken import MOST_IN_A_NAME, leads_on
from tui.commands.tokens import Token
from tui.errors import BadValue, Refusal
from tui.rules.campaign import Campaign
from tui.rules.world import by_name
from tui.text import fold

_MOST_JOINED = 40
_YES_NO = {"yes": True, "true": True, "no": False, "false": False}


def read_value(
    param: Param, others: list[Param], waiting: list[Token], line: str, campaign: Campaign
) -> tuple[object, int]:
    """A value, and how many tokens it took. `others` are the parameters not yet given."""
    flags = {word for other in others for word in other.words}
    is_last = not any(other.role == "word" for other in others)
    token, value = waiting[0], param.value
    if param.role == "flag":
        return _read_flag(param, token), 1
    # Free text keeps its own quotes, but for one pair of double ones around it all.
    wrapped = len(waiting) == 1 and line[token.start] in '"“' and not token.unclosed
    if value.rest and not wrapped:
        return value.read(line[token.start :].strip(), campaign), len(waiting)
    if token.unclosed:
        raise Refusal("A quote is opened and never closed.")
    if not token.text and not token.quoted:
        raise Refusal(f"{param.name}= needs a value: {param.usage.strip('[]')}")
    if value.clearable and not token.quoted and fold(token.text) == "none":
        return None, 1
    if value.kinds and (name := _unquoted_name(waiting, campaign)):
        return value.read(" ".join(name), campaign), len(name)
    if value.kinds and leads_on(waiting) and fold(token.text) not in by_name(campaign):
        raise Refusal(f"'{token.text}' is not taken for the start of a name. Type more of it.")
    texts = [token.text]
    if value.spaced and not token.quoted:
        run = takewhile(lambda t: t.is_bare and fold(t.text) not in flags, waiting[1:_MOST_JOINED])
        texts += (each.text for each in run)
    if value.unquoted and not token.quoted:
        value.unquoted(token.text, campaign)
    faults = []
    for used in range(len(texts), 0, -1):
        try:
            found = value.read(" ".join(texts[:used]), campaign)
        except Refusal as fault:
            faults.append(fault)
        else:
            # A number that is left over is part of what was meant, as in `2h 1 fortnight`.
            if not (is_last and texts[used:] and texts[used][0].isdigit()):
                return found, used
            break
    # Where nothing else can follow, all the words were meant for this value.
    cause = faults[0 if is_last else -1]
    label = param.name.upper() if param.role == "word" else param.name
    raise Refusal(f"{label}: {cause}") if isinstance(cause, BadValue) else cause


def _unquoted_name(waiting: list[Token], campaign: Campaign) -> list[str]:
    """The words that spell out one whole name, as `Guard 2` does, unless they are two names."""
    names = by_name(campaign)
    run = takewhile(lambda token: token.is_bare, waiting[1:MOST_IN_A_NAME])
    words = [waiting[0].text, *(token.text for token in run)]
    if waiting[0].quoted or all(fold(word) in names for word in words[:2]):
        return []
    longest_first = (words[:used] for used in range(len(words), 1, -1))
    return next((name for name in longest_first if fold(" ".join(name)) in names), [])


def _read_flag(param: Param, token: Token) -> object:
    if not token.key:
        return param.words[fold(token.text)]
    value, answer = param.words[token.key], _YES_NO.get(fold(token.text))
    if answer is None or not isinstance(value, bool):
        raise Refusal(f"{token.key} is a flag: give it alone, with no =.")
    return value == answer
