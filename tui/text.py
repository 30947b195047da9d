"""Small tools for words: comparing names, joining lists and making any text safe to show."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

# The patterns here are slow to compile and seldom needed, so that waits for their first use.
# Control codes, line separators, bidirectional overrides and lone surrogates.
_UNSAFE = "[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_ASCII = str.maketrans("→←↑↓·…─│├└┬┌┤╱╲○●◆░▒▓█▀▄“”’", '><^v.~-|+`+++/\\o@*.:*#"o""\'')
# Letters whose stroke or ligature Unicode does not count as an accent.
_BARE = {
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "ı": "i",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
}
_ACCENTED = f"[\u0300-\u036f{''.join(_BARE)}]"
# Each opening quote that a keyboard or phone makes, with those that may close it.
DOUBLE_QUOTES = {
    "“": '”"',
    "”": '”"',
    "„": '“”"',
    "«": "»",
    "»": "«»",
    "「": "」",
    "『": "』",
    "《": "》",
}
SINGLE_QUOTES = {"'": "'’", "‘": "’'", "’": "’", "‚": "‘’", "‹": "›", "›": "‹›"}
_NEEDS_QUOTES = rf'[\s"“”=]|^$|^[{"".join(DOUBLE_QUOTES | SINGLE_QUOTES)}]'


def printable(text: str) -> str:
    """Spell out whatever could drive a terminal. Line feeds stay."""
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_UNSAFE, lambda code: " " if code[0] == "\t" else ascii(code[0])[1:-1], text)


def in_ascii(text: str) -> str:
    """For terminals without UTF-8: drawing characters get stand-ins, and accents are dropped."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII))
    return "".join(c if c.isascii() else "?" for c in letters if not unicodedata.combining(c))


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """The form in which names are compared."""
    if name.isascii():
        return " ".join(name.lower().split())
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


@lru_cache(maxsize=1 << 16)
def plain(name: str) -> str:
    """The form in which names are looked for: folded, and without accents."""
    return unaccented(fold(name))


def unaccented(text: str) -> str:
    """In lower case, too."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold())
    return unicodedata.normalize("NFC", re.sub(_ACCENTED, lambda m: _BARE.get(m[0], ""), letters))


def quoted(text: str, always: bool = False) -> str:
    """`text` as one word of a command line."""
    if not always and (text.isalnum() or not re.search(_NEEDS_QUOTES, text)):
        return text
    return '"' + text.replace('"', '""') + '"'


def has_word(text: str, word: str) -> bool:
    """Whole, and not as a part of a longer one."""
    return word in text and bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))


def clipped(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def a(noun: str) -> str:
    return f"an {noun}" if noun[:1] in "aeiou" else f"a {noun}"


def listed(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    every_one = words if isinstance(words, Sequence) else list(words)
    items = list(every_one[:most])
    if len(every_one) > most:
        items.append(f"{len(every_one) - most:,} more")
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> Sequence[str]:
    from difflib import get_close_matches

    spelt = {plain(name): name for name in names}
    return [spelt[key] for key in get_close_matches(plain(typed), spelt, 3, cutoff)]


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    known = list(names)
    close = (
        nearest(typed, known) or [name for name in known if plain(typed) in plain(name).split()][:3]
    )
    return f" Did you mean {listed(close, 'or')}?" if close else ""


def numbered(name: str, taken: Container[str]) -> str:
    """`name`, or `name 2` and so on if its folded form is taken."""
    candidate, number = name, 1
    while fold(candidate) in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate
