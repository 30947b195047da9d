"""Binding a line's words to a verb's declaration."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from tui.commands import misreadings
from tui.commands.declare import Verb, verb_of
from tui.commands.reading import read_value
from tui.commands.signature import Given, Param, next_word
from tui.commands.spoken import as_typed, entries, is_filler
from tui.commands.tokens import Token, tokens
from tui.copying import replace
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.text import clipped, fold, listed, nearest

_USE_QUOTES = " A name with spaces goes in quotes."
_STARTS_A_NUMBER = re.compile(r"[-+−–]?\.?\d")


def is_blank(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def parse(line: str, campaign: Campaign, finished: bool = True) -> tuple[Verb, Given]:
    """With `finished` false, words that are still wanted are no fault."""
    verb = verb_of(line)
    words = tokens(line.replace(":", " ", 1) if line.lstrip().startswith(":") else line)[1:]
    try:
        return verb, _Binding(verb, line, campaign).of(words, finished)
    except misreadings.Ambiguous:
        raise
    except Refusal as refusal:
        misreadings.refuse_one_sought(verb, words)
        as_spoken = _Binding(verb, line, campaign, is_loose=True)
        try:
            return verb, as_spoken.of(words, finished)
        except Refusal as spoken_refusal:
            cause = spoken_refusal if _was_meant_as_spoken(verb, words) else refusal
        # The line may have left out a first word that its second implies, as `end Sharpen` does.
        imply = verb.params[0].value.implied if verb.params and words else None
        second = next((word for word in words if not is_filler(word)), None)
        if imply and second and (first := imply(second.text, campaign)):
            given = {verb.params[0].field: first}
            with suppress(Refusal):
                return verb, _Binding(verb, line, campaign).of(words, finished, given)
            return verb, as_spoken.of(words, finished, given)
        if verb.params and verb.params[0].value.kinds:
            misreadings.refuse_absent_copy(words, campaign)
        if as_spoken.fits_with_a_die_last(words):
            face = words[-1].text
            raise Refusal(f"{cause} If {face} is the face of a die: roll={face}") from None
        raise cause from None


def _was_meant_as_spoken(verb: Verb, words: Sequence[Token]) -> bool:
    """An option with no `=` says so. So do fillers and commas, but not in a new name."""
    starts_with_an_entry = bool(verb.params and verb.params[0].value.kinds)
    options = {param.name for param in verb.params if param.role == "option"}
    if any(word.is_bare and word.text in options for word in words[1:-1]):
        return True
    return starts_with_an_entry and any(is_filler(w) or w.text.endswith(",") for w in words)


class _Binding(Struct, frozen=True):
    verb: Verb
    line: str
    campaign: Campaign
    is_loose: bool = False  # The words may be as they are spoken: see `spoken.py`.

    def of(self, words: Sequence[Token], finished: bool, given: Given | None = None) -> Given:
        verb, campaign, args = self.verb, self.campaign, dict(given or {})
        waiting, several = list(words), list[object]()
        while waiting:
            params = verb.params_given(campaign, args)
            if self.is_loose:
                waiting = as_typed(params, args, waiting, campaign)
            param = _param_for(verb, params, args, waiting[0])
            others = [other for other in params if other is not param and other.field not in args]
            value, used = self._value(param, others, args, waiting)
            if len(waiting) < len(words):
                self._check_reading(param, value, args, words[-len(waiting) - 1], waiting)
            del waiting[:used]
            if param.many:
                several.append(value)
                args[param.field] = several
            elif args.setdefault(param.field, value) != value:
                raise Refusal(f"{param.usage.strip('[]')} is given twice, and differently.")
        for param in verb.params if finished else ():
            if not param.optional and param.field not in args:
                raise Refusal(f"{param.usage} is missing: {verb.usage}")
        return args

    def fits_with_a_die_last(self, words: Sequence[Token]) -> bool:
        """A bare number is never taken for one, as it might be meant for another option."""
        if self.verb.rolls and words and words[-1].is_bare and words[-1].text.isdigit():
            with suppress(Refusal):
                return bool(self.of([*words[:-1], replace(words[-1], key="roll")], finished=True))
        return False

    def _check_reading(
        self, param: Param, value: object, args: Given, before: Token, waiting: Sequence[Token]
    ) -> None:
        token, last = waiting[0], next(reversed([*args.values()]), None)
        if value is last:
            misreadings.refuse_split_name(value, before, token)
        if token.is_bare:
            misreadings.refuse_more_text(before, token)
        if token.is_bare and param.bare:
            misreadings.refuse_missing_one(param, before, token, self.campaign)
        if param.many and param.field in args and not self.is_loose:
            misreadings.refuse_one_name_or_two(before, token, self.campaign)
        if last == before.text and all(each.key != "count" for each in waiting):
            misreadings.refuse_next_copy(param, before, token, self.campaign)

    def _value(
        self, param: Param, others: list[Param], args: Given, waiting: list[Token]
    ) -> tuple[object, int]:
        if self.is_loose and param.value.kinds and _is_a_name(param, waiting[0]):
            takes_no_other = not any(other.value.kinds for other in others)
            return entries(param, waiting, self.campaign, takes_no_other)
        try:
            return read_value(param, others, waiting, self.line, self.campaign)
        except Refusal as refusal:
            after_a_name = args and isinstance([*args.values()][-1], str)
            if after_a_name and param.role == "word" and any(t.text.istitle() for t in waiting[:3]):
                cause = str(refusal).removesuffix(_USE_QUOTES)
                raise Refusal(cause + _USE_QUOTES) from None
            raise


def _is_a_name(param: Param, token: Token) -> bool:
    is_none = param.value.clearable and fold(token.text) == "none"
    return bool(token.text) and not (token.unclosed or is_none)


def _param_for(verb: Verb, params: Sequence[Param], args: Given, token: Token) -> Param:
    wanted = next_word(params, args)
    spelling = token.key or (fold(token.text) if token.is_bare else "")
    if (
        token.key
        or not wanted
        or wanted.optional
        or (wanted.value.several and wanted.field in args)
    ):
        for param in params:
            if spelling in param.words or (token.key == param.name and param.role != "flag"):
                return param
    if wanted and (wanted.value.rest or not token.key):
        return wanted
    if token.is_bare and _STARTS_A_NUMBER.match(token.text):
        for param in params:
            if param.bare:
                return param
    spellings = [s for p in params if p.role != "word" for s in p.words or [f"{p.name}="]]
    typed = f"{token.key}=" if token.key else token.text
    if close := nearest(typed, spellings, cutoff=0.7):
        hint = f" Did you mean {listed(close, 'or')}?"
    else:
        quotes = "" if token.key else _USE_QUOTES
        takes = f" It takes: {' '.join(spellings) or 'no options'}.{quotes}"
        hint = takes if params else " It needs nothing after it."
    raise Refusal(f"{verb.name} does not take '{clipped(typed)}'.{hint}")
