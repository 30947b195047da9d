"""Changing rulings, with the theme tables and the GM's own masks among them."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from tui import limits
from tui.commands.declare import (
    CAMPAIGN,
    LEDGER,
    MAGIC,
    Args,
    Key,
    Param,
    Value,
    flag,
    option,
    verb,
    word,
)
from tui.commands.turn import Reply, Turn
from tui.commands.values import REST, TEXT, WORD, whole
from tui.errors import Refusal
from tui.rules.campaign import Campaign, next_id
from tui.rules.records import Choice
from tui.rules.rulings import rulings
from tui.rulings import RULINGS, THEME_TABLES, Ruling, ruling_named
from tui.text import fold
from tui.views.rulings import described


def _rule_as(turn: Turn, ruling: Ruling[Any], text: str) -> str:
    text = text.strip()
    is_default = fold(text) == "default" or ruling.read(text) == ruling.read(ruling.default)
    old = [choice for choice in turn.campaign.rulings.values() if choice.name == ruling.name]
    turn.drop(*old)
    if not is_default:
        choice_id = old[0].id if old else next_id(turn.campaign.rulings)
        turn.put(Choice(choice_id, ruling.name, fold(text) if ruling.choices else text))
    return described(turn.campaign, ruling)


def _values(campaign: Campaign, args: Args) -> Iterable[str]:
    return (*args["name"].choices, "default")


@cache
def _as_options() -> Sequence[Param]:
    return [
        option(name, Value("VALUE", TEXT.read), ruling.help, field=f"={name}")
        for name, ruling in RULINGS.items()
    ]


@verb(
    "rule",
    CAMPAIGN,
    "List the rulings, or show or change one. `default` puts it back.",
    word("name", Value("NAME", lambda t, _: ruling_named(t), lambda *_: RULINGS), optional=True),
    word("value", Value("VALUE", REST.read, _values, rest=True), optional=True),
    more=lambda _, args: () if "name" in args else _as_options(),
    example="rule dice legend",
    keys=[Key("O", "rule", "rulings")],
)
def _rule(turn: Turn, args: Args) -> Reply:
    changes = [(RULINGS[key[1:]], text) for key, text in args.items() if key.startswith("=")]
    if "value" in args:
        if "name" not in args:
            raise Refusal("NAME is missing: rule NAME VALUE")
        changes.append((args["name"], args["value"]))
    if changes:
        return Reply("\n".join(_rule_as(turn, ruling, text) for ruling, text in changes))
    if ruling := args.get("name"):
        facts = {"name": ruling.name, "value": rulings(turn.campaign).text(ruling.name)}
        return Reply(described(turn.campaign, ruling), facts)
    lines = (described(turn.campaign, ruling) for ruling in RULINGS.values())
    return Reply("\n".join(lines), screen="rulings")


def _plain_word(text: str, campaign: Campaign) -> str:
    if "," in text:
        raise Refusal(f"'{text}' cannot hold a comma.")
    return str(WORD.read(text, campaign))


_PLAIN_WORD = Value("WORD", _plain_word)


@verb(
    "theme",
    LEDGER,
    "Show or change the words for one theme.",
    word("n", whole(1, 10)),
    *(option(table, _PLAIN_WORD, f"Its {table}.") for table in THEME_TABLES),
    example="theme 3 quality=rough colour=rust",
)
def _theme(turn: Turn, args: Args) -> Reply:
    index, now = args["n"] - 1, {}
    for table in THEME_TABLES:
        words = list(getattr(rulings(turn.campaign), table))
        now[table] = words[index] = args.get(table, words[index])
        _rule_as(turn, RULINGS[table], ", ".join(words))
    return Reply(f"Theme {args['n']}: {', '.join(now.values())}.", now)


@verb(
    "mask",
    MAGIC,
    "Make another spell a mask, with its penalty. 0 makes it an ordinary spell again.",
    word("spell", _PLAIN_WORD),
    word("penalty", whole(-limits.PERCENT)),
    flag("per-rank", "The penalty is for each rank."),
    example="mask Shadow -30",
)
def _mask(turn: Turn, args: Args) -> Reply:
    more = rulings(turn.campaign).more_masks
    masks = {name: penalty for name, penalty in more.items() if fold(name) != fold(args["spell"])}
    if args["penalty"]:
        masks[args["spell"]] = (-abs(args["penalty"]), args.get("per-rank", False))
    text = ", ".join(
        f"{name} {value}{'/rank' if each else ''}" for name, (value, each) in masks.items()
    )
    _rule_as(turn, RULINGS["more-masks"], text or "none")
    return Reply(f"Masks besides Invisibility and Countermagic: {text or 'none'}.")
