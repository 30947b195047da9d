"""The page as HTML: the newest reveals, the story from its last scene back, and the case board."""

import re
import sys
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from hashlib import sha256
from itertools import islice, takewhile
from pathlib import Path
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from msgspec import Struct

from tui import bundled, limits
from tui.players import sigils
from tui.players.board import BoardRow, Card
from tui.players.published import Published, Scene, Told, with_times
from tui.players.web.parts import in_parts
from tui.players.wording import capitalised
from tui.text import printable

LINES_IN_A_PART, ROWS_IN_A_PART, MOST_NEWEST = 30, 24, 4
_PIECES_AT_ONCE = 2000
_MATCH = "the same signature"
_STRONG_MATCH = f"<strong>{_MATCH}</strong>"
_TEMPLATES = Path(__file__).with_name("templates")
_STYLE = bundled.PAGE_STYLESHEET.read_text("utf-8")
_SCRIPT = (_TEMPLATES / "live.js").read_text("utf-8")
_TINTS = frozenset(re.findall(r"\.tint-([a-z]+)", _STYLE))


def _source(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


# Only this very stylesheet and script may apply, and only the live page may reach its own server.
_FILE_POLICY = (
    f"default-src 'none'; style-src {_source(_STYLE)}; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
LIVE_POLICY = (
    f"{_FILE_POLICY}; script-src {_source(_SCRIPT)}; connect-src 'self'; frame-ancestors 'none'"
)


class Position(Struct, frozen=True):
    """Which part of the story, and which of the board. The first of each is the newest."""

    story: int = 1
    board: int = 1


class Pages:
    """Every page of one state of what is published."""

    def __init__(self, published: Published, whole: bool = False) -> None:
        self.published = published
        self._scenes = published.scenes[::-1]
        lines, rows = (sys.maxsize,) * 2 if whole else (LINES_IN_A_PART, ROWS_IN_A_PART)
        self._story = in_parts((len(scene.lines) for scene in self._scenes), lines)
        self._board = in_parts(map(len, published.board.groups), rows)
        self._last = Position(len(self._story), len(self._board))
        self._cards = published.board.cards
        self._rendered: dict[Position, str] = {}

    def content(self, wanted: Position) -> str:
        """The HTML of all that can change. A part that is not there gives the nearest that is."""
        last = self._last
        at = Position(min(wanted.story, last.story), min(wanted.board, last.board))
        if at not in self._rendered:
            if len(self._rendered) >= limits.PAGE_CONNECTIONS:
                self._rendered.clear()
            self._rendered[at] = _render("content.html", **self.values_at(at))
        return self._rendered[at]

    def values_at(self, at: Position) -> dict[str, object]:
        """What content.html is given."""
        return {
            "newest": self._newest[:MOST_NEWEST][::-1],
            "has_more_newest": len(self._newest) > MOST_NEWEST,
            "scenes": self._scenes_in(at.story),
            "cards": self._cards_in(at.board),
            "at": at,
            "last": self._last,
        }

    @cached_property
    def _newest(self) -> list[Told]:
        batch = takewhile(lambda told: told.newest, reversed(self.published.lines))
        return list(islice(batch, MOST_NEWEST + 1))

    def _scenes_in(self, part: int) -> list[tuple[Scene, Sequence[Told]]]:
        """A long scene is cut from its end, so that its newest lines are in the first part."""
        found = []
        for piece in self._story[part - 1]:
            scene = self._scenes[piece.group]
            total = len(scene.lines)
            found.append((scene, scene.lines[total - piece.stop : total - piece.start]))
        return found

    def _cards_in(self, part: int) -> list[tuple[Card, Sequence[BoardRow]]]:
        cards = self._cards
        return [
            (cards[piece.group], cards[piece.group].rows[piece.start : piece.stop])
            for piece in self._board[part - 1]
        ]


def live_page(content: str) -> str:
    """With no content, it says that the story cannot be read just now."""
    return _render("page.html", content=content, script=_SCRIPT, policy="")


def page_as_file(published: Published) -> Iterator[str]:
    """The whole story, in pieces, for one file that has no script and needs no server."""
    values = Pages(published, whole=True).values_at(Position())
    page = _environment().get_template("page.html")
    pieces = page.generate(values, content=None, script="", policy=_FILE_POLICY)
    while batch := list(islice(pieces, _PIECES_AT_ONCE)):
        yield "".join(batch)


def _passage(text: str) -> str:
    """A match stands out from the words around it. The template escapes what has none."""
    text = printable(text)
    return Markup(str(escape(text)).replace(_MATCH, _STRONG_MATCH)) if _MATCH in text else text


def _tint(feel: str) -> str:
    """The class for the last colour that a feel names, of those that the stylesheet has."""
    named = [word for word in re.findall("[a-z]+", feel.lower()) if word in _TINTS]
    return f" tint-{named[-1]}" if named else ""


def _anchor(card: Card) -> str:
    """An id that stays while the cards around it come and go."""
    first = card.rows[0]
    return f"card-{crc32(ascii((card.sigil, first.name, first.met)).encode()):x}"


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "anchor": _anchor,
        "capitalised": capitalised,
        "passage": _passage,
        "text": printable,
        "tint": _tint,
        "with_times": with_times,
    }
    environment.globals |= {"style": _STYLE, "sigil_size": (sigils.WIDTH, sigils.HEIGHT)}
    return environment
