"""Cutting text into rows of cells: CSV and its kin, a spreadsheet's clipboard, and Markdown."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from tui.errors import Refusal
from tui.exchange import cells
from tui.exchange.numbers import Mark

DELIMITERS = ",;\t|"

_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|+ \t]+")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")
_MARKUP = (
    (re.compile(r"\[([^\[\]]+)\]\([^()]*\)"), r"\1"),
    (re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+)(?<=\S)\1(?!\w)"), r"\2"),
    (re.compile(r"<br ?/?>"), "\n"),
    (re.compile(r"\\([^\w\s]|_)"), r"\1"),
)


class Grid(Struct, frozen=True):
    rows: Callable[[], Iterator[list[str]]]  # Each call starts again from the top.
    first_row: int = 1  # Its number in the file.
    title: str = ""  # Which sheet or table this is, where a file has several.
    decimal_mark: Mark | None = "."  # The usual one in this form, if it has one.
    from_workbook: bool = False


def delimited(text: str, delimiter: str) -> Grid:
    return Grid(partial(_rows, text, delimiter), decimal_mark=None if delimiter == ";" else ".")


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(_requoted(text, delimiter), newline="")
    number = 0
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            number += 1
            yield [cells.tidy(cell) for cell in row] if any(row) else []
    except csv.Error as error:
        fault = f"Row {number + 1} has a broken quote or an outsize cell ({error})."
        raise Refusal(fault) from None


def _requoted(text: str, delimiter: str) -> str:
    """Quote properly the cells whose quotation marks are part of what was typed.

    A spreadsheet's clipboard quotes only cells that hold a line break. So quotes with a tab between
    them are two cells' own if they are on different lines, or if the second stands for inches.
    """
    if '"' not in text:
        return text
    stop = re.escape(delimiter) + r"\r\n"
    if delimiter == "\t":
        proper, typed = r'"(?:[^"\t]|"")*+"|"(?:[^"\r\n]|"")*+(?<![0-9])"', rf'"[^{stop}]*'
    else:
        proper, typed = r'"(?:[^"]|"")*+"', rf'"[^"{stop}]*"[^{stop}]+'
    pattern = re.compile(rf"(?<![^{stop}]) *+(?:({proper}) *+(?![^{stop}])|({typed}))")
    unquoted_form = delimiter == "\t" and any(cell[2] for cell in pattern.finditer(text))

    def mended(cell: re.Match[str]) -> str:
        if cell[1] and (not unquoted_form or "\n" in cell[1]):
            return cell[1]
        return '"' + (cell[1] or cell[2]).replace('"', '""') + '"'

    return pattern.sub(mended, text)


def markdown_tables(text: str) -> list[Grid]:
    """Each table of a Markdown page: a row of headings, a rule, and rows up to the next gap."""
    lines = re.split(r"\r\n?|\n", text) if "|" in text else []
    lines = [line.lstrip("> \t").rstrip() for line in lines]
    grids, end = [], 0
    for index, line in enumerate(lines):
        if index > end and "|" in lines[index - 1] and _MARKDOWN_RULE.fullmatch(line):
            end = index + 1
            while end < len(lines) and "|" in lines[end]:
                end += 1
            rows = partial(_markdown_rows, lines[index - 1 : end])
            grids.append(Grid(rows, index, f"the table at line {index}"))
    return grids


def _markdown_rows(lines: list[str]) -> Iterator[list[str]]:
    for line in lines:
        line = _WIKI_LINK.sub(r"\1", line)  # Its bar parts no cells.
        if _MARKDOWN_RULE.fullmatch(line):
            yield []
            continue
        between_edges = re.sub(r"^\||(?<!\\)\|$", "", line)
        yield [_without_markup(cell) for cell in re.split(r"(?<!\\)\|", between_edges)]


def _without_markup(cell: str) -> str:
    cell = cell.replace("\\|", "|")
    for markup, plain in _MARKUP:
        cell = markup.sub(plain, cell)
    return cells.tidy(cell)
