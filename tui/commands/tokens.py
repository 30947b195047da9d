"""Cutting a line into words."""

import re

from msgspec import Struct

from tui.text import DOUBLE_QUOTES, SINGLE_QUOTES

_KEY = r"[A-Za-z][\w-]*"
_WORD_START = re.compile(rf"(?=\S)(?:(?P<key>{_KEY})\s*=(?:\s+(?=\S)(?!{_KEY}\s*=))?)?")
_BARE = re.compile(r"\S*")
# By opening quote: a pattern for the text within and the closing quote.
_QUOTED = {
    '"': r'"((?:[^"]|"")*)("?)',
    **{mark: rf".([^{ends}]*)([{ends}]?)" for mark, ends in DOUBLE_QUOTES.items()},
    # An apostrophe is a letter, so these count only as a pair around whole words.
    **{mark: rf".(.+?)([{ends}])(?!\S)" for mark, ends in SINGLE_QUOTES.items()},
}


class Token(Struct, frozen=True):
    text: str
    key: str  # Lower case; empty for a plain word or flag.
    start: int
    value_start: int
    end: int
    quoted: bool
    unclosed: bool

    @property
    def is_bare(self) -> bool:
        return not self.key and not self.quoted


def tokens(line: str) -> list[Token]:
    """Never fails, since free text and half-typed lines may hold a lone quote."""
    found: list[Token] = []
    while start := _WORD_START.search(line, found[-1].end if found else 0):
        key, at = (start["key"] or "").lower(), start.end()
        pattern = _QUOTED.get(line[at : at + 1])
        if pattern and (within := re.compile(pattern).match(line, at)):
            text = within[1].replace('""', '"')
            found.append(Token(text, key, start.start(), at, within.end(), True, not within[2]))
        else:
            bare = _BARE.match(line, at)
            assert bare
            found.append(Token(bare[0], key, start.start(), at, bare.end(), False, False))
    return found
