"""How a verb is declared. Parsing, completion, hints, forms, keys and help all read this."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from tui import limits
from tui.commands.requests import Request
from tui.commands.signature import Given, Param, params_of, summary_of
from tui.commands.synonyms import SYNONYMS
from tui.commands.values import ROLL
from tui.declarations import Declarations
from tui.errors import Refusal
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.dice import Dice
from tui.text import clipped, did_you_mean, fold
from tui.views.reply import Reply

Answer = Change | Reply | Request
Handler = TypeVar("Handler", bound=Callable[..., Answer])


class Game(Struct, frozen=True):
    """All that a verb is given besides its arguments."""

    campaign: Campaign
    dice: Dice
    name: str = ""  # The campaign's.
    pasted: str = ""


class Topic(Enum):
    WORLD = "Roster and world"
    SPELLS = "Spells and time"
    DETECTION = "Detection"
    LEDGER = "Ledger"
    PICTURES = "Pictures"
    PLAYERS = "Players"
    CAMPAIGN = "Campaign"


class Effect(Enum):
    CHANGES = auto()  # It may change the campaign, as one undo step.
    ASKS = auto()  # It leaves the save alone, so it needs no lock.
    SESSION = auto()  # It acts on the undo history or the checkpoints.


class Preview(Enum):
    NONE = auto()
    CHANCES = auto()  # While it is typed, the chances that it would change.
    CONFIRM = auto()  # Its whole reply, before it is applied.
    ROLLED = auto()  # What its dice give, to be kept or rolled again.


class Key(Struct, frozen=True):
    """A key that fills in a line. It applies where the selected row has all of its `{fields}`.

    A line with a `|` waits to be finished there; one without runs at once.
    """

    key: str
    line: str
    label: str
    panes: str = ""  # Their titles; empty for any.


class Verb(Struct, frozen=True, dict=True):
    name: str
    topic: Topic
    summary: str
    run: Callable[..., Answer]
    example: str
    keys: Sequence[Key] = ()
    effect: Effect = Effect.CHANGES
    preview: Preview = Preview.NONE
    rolls: bool = False  # It takes roll=.
    amendable: bool = True  # Running it again gives the same but for the dice.
    despite_damage: bool = False  # It works while the save is damaged.
    publishes: bool = False  # It is meant to change what the players see.
    progress: str = ""  # What to show meanwhile, if its work grows with the whole campaign.
    more: Callable[[Campaign, Given], Sequence[Param]] | None = None  # Options that a word brings.
    read_params: Callable[[Callable[..., Answer]], Sequence[Param]] = params_of

    @cached_property
    def params(self) -> Sequence[Param]:
        """Read when first wanted, as a start needs few verbs' signatures."""
        return [*self.read_params(self.run), *[ROLL] * self.rolls]

    def params_given(self, campaign: Campaign, given: Given) -> Sequence[Param]:
        return [*self.params, *self.more(campaign, given)] if self.more else self.params

    @property
    def usage(self) -> str:
        more = ["[KEY=VALUE…]"] if self.more else []
        return " ".join([self.name, *(param.usage for param in self.params), *more])


# Help lists the verbs of these modules in this order, and then those of any other.
_HELP_ORDER = (
    "roster", "generate", "entries", "places", "travel", "spells", "clock",
    "what_if", "checks", "signatures", "studying", "materials", "pictures", "players",
    "sharing", "history", "rulings", "pages", "files", "tables",
)  # fmt: skip


def _place_in_help(verb: Verb) -> int:
    module = verb.run.__module__.rpartition(".")[2]
    return (*_HELP_ORDER, module).index(module)


VERBS = Declarations[str, Verb]("tui.commands.verbs", lambda name: f"\ndef {name}", _place_in_help)


def verb(
    topic: Topic,
    *,
    example: str,
    keys: Sequence[Key] = (),
    effect: Effect = Effect.CHANGES,
    preview: Preview = Preview.NONE,
    rolls: bool = False,
    amendable: bool = True,
    despite_damage: bool = False,
    publishes: bool = False,
    progress: str = "",
    more: Callable[[Campaign, Given], Sequence[Param]] | None = None,
) -> Callable[[Handler], Handler]:
    """The function gives the verb its name, its parameters and its help. See `params_of`."""

    def register(run: Handler) -> Handler:
        name = run.__name__.removesuffix("_")
        VERBS[name] = Verb(
            name,
            topic,
            summary_of(run),
            run,
            example,
            keys,
            effect,
            preview,
            rolls,
            amendable,
            despite_damage,
            publishes,
            progress,
            more,
        )
        return run

    return register


def verb_of(line: str) -> Verb:
    limits.within(len(line), limits.LINE_LENGTH, "characters in a line")
    typed = next(iter(line.strip().removeprefix(":").split(maxsplit=1)), "")
    if found := VERBS.get(fold(typed)):
        return found
    hint = did_you_mean(typed, VERBS) or " `help all` lists them."
    if meant := SYNONYMS.get(fold(typed)):
        hint = f" To {meant.does}, use `{meant.line.strip()}`."
    raise Refusal(f"There is no verb '{clipped(typed)}'.{hint}")
