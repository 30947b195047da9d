"""Cutting a line into words."""

import re

from msgspec import Struct

_KEY = r"[A-Za-z][\w-]*"
_TOKEN = re.compile(
    rf"""(?=\S)(?:(?P<key>{_KEY})\s*=(?:\s+(?=\S)(?!{_KEY}\s*=))?)?
    (?: "(?P<straight>(?:[^"]|"")*)(?P<shut>"?)
      | “(?P<curly>[^”"]*)(?P<curled>[”"]?)
      | (?P<bare>\S*) )""",
    re.VERBOSE,
)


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
    found = []
    for match in _TOKEN.finditer(line):
        form = next(name for name in ("straight", "curly", "bare") if match[name] is not None)
        quoted = form != "bare"
        found.append(
            Token(
                match[form].replace('""', '"') if quoted else match[form],
                (match["key"] or "").lower(),
                match.start(),
                match.start(form) - quoted,
                match.end(),
                quoted,
                quoted and not (match["shut"] or match["curled"]),
            )
        )
    return found
