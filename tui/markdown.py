"""Markdown in which users' text stays text, on GitHub and in Obsidian."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from tui.text import printable

# Emphasis, code, links, tags, tables, maths, block ids and entities. The backslash comes first.
_ALWAYS = "\\`*_[]<>#|~$^&"
# Obsidian's highlights and comments, automatic links, emoji, mentions and list markers.
_SOMETIMES: tuple[tuple[Sequence[str], re.Pattern[str], Any], ...] = (
    (("==", "%%"), re.compile(r"==+|%%+"), lambda run: "\\" + "\\".join(run[0])),
    (":", re.compile(r":(?=[^\s0-9])"), r"\\:"),
    (("www.",), re.compile(r"www\."), r"www\\."),
    ("@", re.compile(r"@(?<!\w@)|@(?=[\w-]+\.\w)"), r"\\@"),
    ("\n", re.compile(r"\n([0-9]+(?=[.)](?: |$))|(?=[-+=]))", re.MULTILINE), "\n\\1\\\\"),
)


def _all_escaped(texts: Iterable[str]) -> list[str]:
    """All in one pass, as a long log has tens of thousands of lines."""
    block = printable("\n".join(["", *map(" ".join, map(str.split, texts))]))
    for character in _ALWAYS:
        block = block.replace(character, f"\\{character}")
    for signs, pattern, replacement in _SOMETIMES:
        if any(sign in block for sign in signs):  # A search for these is far quicker.
            block = pattern.sub(replacement, block)
    return block.split("\n")[1:]


def escaped(text: str) -> str:
    return _all_escaped([text])[0]


def bullets(lines: Iterable[str]) -> list[str]:
    """A line that starts with two spaces is a bullet within the one before."""
    texts = [line for line in lines if line and not line.isspace()]
    marks = ("  - " if text.startswith("  ") else "- " for text in texts)
    return [mark + text for mark, text in zip(marks, _all_escaped(texts), strict=True)]


def table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    body = [_all_escaped(map(str, row)) for row in rows]
    lines = [titles, ["---"] * len(titles), *body]
    return [f"| {' | '.join(cells)} |" for cells in lines] if body else []


def section(title: str, lines: list[str], level: int = 2) -> list[str]:
    return ["", f"{'#' * level} {escaped(title)}", "", *lines] if lines else []
