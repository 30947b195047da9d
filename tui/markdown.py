"""Markdown in which users' text stays text, on GitHub and in Obsidian."""

import re
from collections.abc import Iterable, Sequence

from tui.text import printable

# Emphasis, code, links, tags, tables, maths, block ids and entities. The backslash comes first.
_ALWAYS = "\\`*_[]<>#|~$^&"
# Obsidian's highlights and comments, automatic links, emoji and mentions.
_REPEATED = re.compile(r"==+|%%+")
_COLON = re.compile(r":(?=[^\s0-9])")
_MENTION = re.compile(r"@(?:(?<!\w@)|(?=[\w-]+\.\w))")
_LIST_MARKER = re.compile(r"\n(?:[0-9]+(?=[.)][ \n])|(?=[-+=]))")
_SPACES = re.compile("  +")


def _all_escaped(texts: Iterable[str]) -> list[str]:
    """Each on one line. All are done at once, as a long log has tens of thousands."""
    lines = (text.strip() if text.isprintable() else _spelt_out(text) for text in texts)
    block = _SPACES.sub(" ", "\n".join(["", *lines, ""]))
    for character in _ALWAYS:
        if character in block:
            block = block.replace(character, f"\\{character}")
    if "==" in block or "%%" in block:
        block = _REPEATED.sub(lambda run: "\\" + "\\".join(run[0]), block)
    block = _COLON.sub(lambda _: "\\:", block.replace("www.", "www\\."))
    block = _MENTION.sub(lambda _: "\\@", block)
    return _LIST_MARKER.sub(lambda marker: f"{marker[0]}\\", block).split("\n")[1:-1]


def _spelt_out(text: str) -> str:
    return printable(" ".join(text.split()))


def escaped(text: str) -> str:
    return _all_escaped([text])[0]


def bullets(lines: Iterable[str]) -> list[str]:
    """A line that starts with two spaces is a bullet within the one before."""
    texts = list(filter(str.strip, lines))
    pairs = zip(texts, _all_escaped(texts), strict=True)
    return [f"  - {safe}" if text[:2] == "  " else f"- {safe}" for text, safe in pairs]


def table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    cells, across = _all_escaped(str(cell) for row in rows for cell in row), len(titles)
    body = [cells[start : start + across] for start in range(0, len(cells), across)]
    lines = [titles, ["---"] * across, *body]
    return [f"| {' | '.join(row)} |" for row in lines] if body else []


def heading(title: str, level: int = 2) -> list[str]:
    return ["", f"{'#' * level} {escaped(title)}", ""]


def section(title: str, lines: list[str], level: int = 2) -> list[str]:
    return [*heading(title, level), *lines] if lines else []


def as_text(lines: Iterable[str]) -> str:
    return "\n".join([*lines, ""])
