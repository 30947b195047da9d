"""What a line answers, and how a rule's events and objections are turned into that."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from tui.copying import replace
from tui.declarations import Declarations
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.casebook.names import Telling
from tui.rules.change import Disallowed, Event, Objection

PLAIN_WIDTH = 80  # For text that goes to no screen.
Facts = Mapping[str, object]
V = TypeVar("V", bound=Event)
B = TypeVar("B", bound=Objection)


class Page(Enum):
    """A screen that shows a reply better than text can."""

    MATRIX = auto()
    MAP = auto()
    LOG = auto()
    CASE_BOARD = auto()
    RULINGS = auto()
    CAMPAIGNS = auto()


class Reply(Struct, frozen=True):
    text: str = ""
    facts: Facts = {}  # For `--json`.
    aloud: str = ""
    for_players: Sequence[Telling] = ()
    picture: Callable[[int], list[str]] | None = None  # Drawn once the width is known.
    page: Page | None = None
    about: int | None = None  # The entry to select.
    query: str = ""  # What its page is filtered by.
    gathered: Mapping[str, Sequence[Facts]] = {}  # Facts that a group's answer lists together.
    for_the_log: str = ""  # What it keeps beyond the text, so that a search finds it.
    learner: str = ""  # The observer whose clues `aloud` tells. It starts with this name.

    def text_at(self, width: int) -> str:
        lines = [self.text] if self.text else []
        return "\n".join(lines + (self.picture(width) if self.picture else []))

    @property
    def in_full(self) -> str:
        text = self.text_at(PLAIN_WIDTH)
        return f'{text}\nRead aloud: "{self.aloud}"' if self.aloud else text


_REPLIES, _NAME = "tui.views.replies", attrgetter("__name__")
EVENT_WORDS = Declarations[type, Callable[[Any, Campaign], Reply | str]](_REPLIES, _NAME)
OBJECTION_WORDS = Declarations[type, Callable[[Any, Campaign], str]](_REPLIES, _NAME)


def tells(words: Callable[[V, Campaign], Reply | str]) -> Callable[[V, Campaign], Reply | str]:
    """Declare the reply to the kind of event that the function takes first."""
    EVENT_WORDS[next(iter(words.__annotations__.values()))] = words
    return words


def explains(words: Callable[[B, Campaign], str]) -> Callable[[B, Campaign], str]:
    """Declare the words for the kind of objection that the function takes first."""
    OBJECTION_WORDS[next(iter(words.__annotations__.values()))] = words
    return words


def reply_to(events: Iterable[Event], campaign: Campaign) -> Reply:
    """`campaign` is as the whole line has left it."""
    said = (EVENT_WORDS[type(event)](event, campaign) for event in events)
    return joined([Reply(each) if isinstance(each, str) else each for each in said])


def explained(objection: Objection, campaign: Campaign) -> str:
    return OBJECTION_WORDS[type(objection)](objection, campaign)


@contextmanager
def objections_explained(campaign: Campaign) -> Iterator[None]:
    """Turn a rule's objection into a refusal that the GM can read."""
    try:
        yield
    except Disallowed as disallowed:
        raise Refusal(explained(disallowed.objection, campaign)) from None


def joined(replies: Sequence[Reply]) -> Reply:
    """One reply after another. A paragraph that they repeat is given once."""
    gathered: dict[str, list[Facts]] = {}
    for reply in replies:
        for key, rows in reply.gathered.items():
            gathered.setdefault(key, []).extend(rows)
    facts: list[Any] = [reply.facts for reply in reversed(replies) if reply.facts]
    return Reply(
        "\n".join(dict.fromkeys(reply.text for reply in replies if reply.text)),
        facts[0] if len(facts) == 1 else ChainMap(*facts),  # Any that are `deferred` stay so.
        " ".join(reply.aloud for reply in replies if reply.aloud),
        [telling for reply in replies for telling in reply.for_players],
        _one_after_another([reply.picture for reply in replies if reply.picture]),
        next((reply.page for reply in replies if reply.page), None),
        next((reply.about for reply in replies if reply.about), None),
        next((reply.query for reply in replies if reply.query), ""),
        gathered,
        "".join(reply.for_the_log for reply in replies),
        next((reply.learner for reply in replies if reply.learner), ""),
    )


def without_empty_repeats(replies: Sequence[Reply]) -> Iterator[Reply]:
    """One "nothing" for each of a group's members would tell the players how many there are."""
    answered = {t.observer for reply in replies for t in reply.for_players if t.successes}
    for reply in replies:
        empty = {telling.observer for telling in reply.for_players if not telling.successes}
        yield replace(reply, aloud="", for_players=()) if empty & answered else reply
        answered |= empty


def told_once(replies: Sequence[Reply]) -> list[Reply]:
    """An observer who learns just what an earlier one did is not read all of it again."""
    learnt: dict[str, list[str]] = {}
    for reply in (reply for reply in replies if reply.learner and reply.aloud):
        learnt.setdefault(reply.learner, []).append(reply.aloud.removeprefix(reply.learner))
    first_to_learn = {tuple(words): name for name, words in reversed(learnt.items())}
    instead = {
        name: f"{name} learns the same as {first}."
        for name, words in learnt.items()
        if (first := first_to_learn[tuple(words)]) != name
    }
    echoes = set(instead)
    return [
        replace(r, aloud=instead.pop(r.learner, "")) if r.learner in echoes else r for r in replies
    ]


def _one_after_another(
    pictures: Sequence[Callable[[int], list[str]]],
) -> Callable[[int], list[str]] | None:
    return (lambda width: [line for draw in pictures for line in draw(width)]) if pictures else None
