"""Markdown in which users' text stays text, on GitHub and in Obsidian."""

import re
from collections.abc import Iterable, Sequence

from tui.text import printable

_MARKUP = re.compile(
    r"[\\`*_\[\]<>#|~$^&]"  # Emphasis, links, tags, tables, maths, block ids and entities.
    r"|(?<==)=|=(?==)|(?<=%)%|%(?=%)"  # Obsidian's highlights and comments.
    r"|:(?=[^\s0-9])|(?<=www)\.|(?<!\w)@"  # Automatic links, emoji and mentions.
    r"|^[-+=]"
)


def escaped(text: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return re.sub(r"^([0-9]+)([.)])(?= |$)", r"\1\\\2", line)


def bullets(lines: Iterable[str], indent: int = 0) -> list[str]:
    return [f"{' ' * indent}- {escaped(line)}" for line in lines if line.strip()]


def table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    body = [[escaped(str(cell)) for cell in row] for row in rows]
    lines = [titles, ["---"] * len(titles), *body]
    return [f"| {' | '.join(cells)} |" for cells in lines] if body else []


def section(title: str, lines: list[str], level: int = 2) -> list[str]:
    return ["", f"{'#' * level} {escaped(title)}", "", *lines] if lines else []
