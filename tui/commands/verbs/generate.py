"""Rolling up the world. Its code loads only when it runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, get_args

from tui import limits
from tui.commands.declare import Game, Key, Preview, Topic, verb
from tui.commands.editing import Copies, edit, only_one, settable
from tui.commands.signature import Given, Param, Value
from tui.commands.values import whole
from tui.copying import replace
from tui.errors import BadValue
from tui.rules.campaign import Campaign
from tui.rules.change import Change
from tui.rules.dice import Dice
from tui.rules.records import Caster, Entry, Item, Place, Source, Trace
from tui.rules.sandbox.results import Kind
from tui.text import clipped, fold, listed

_KINDS: tuple[Kind, ...] = get_args(Kind)
# The entry whose options each kind takes, and those of them that it has no use for.
_STANDS_FOR: dict[Kind, tuple[type[Entry], tuple[str, ...]]] = {
    "sandbox": (Place, ("in", "here")),
    "caster": (Caster, ()),
    "school": (Caster, ("pc",)),
    "site": (Place, ()),
    "source": (Source, ()),
    "relic": (Item, ()),
    "mystery": (Trace, ()),
}
_ALSO: dict[str, Kind] = {
    "mysteries": "mystery",
    "sandboxes": "sandbox",
    "place": "site",
    "item": "relic",
    "npc": "caster",
}


def _kind(text: str, _: Campaign) -> Kind:
    word = fold(text)
    if meant := _ALSO.get(word) or _ALSO.get(word := word.removesuffix("s") or word):
        return meant
    if len(begun := [kind for kind in _KINDS if kind.startswith(word)]) != 1:
        raise BadValue(f"'{clipped(text)}' is not {listed(_KINDS, 'or')}.")
    return begun[0]


def _options(_: Campaign, given: Given) -> Sequence[Param]:
    if not (kind := next((kind for kind in _KINDS if kind == given.get("kind")), None)):
        return ()
    entry, left_out = _STANDS_FOR[kind]
    taken = (replace(p, bare=False) for p in settable(entry) if p.name not in left_out)
    # What is new has no skill for a signed number to change.
    return [replace(p, value=whole(0)) if p.name == "skill" else p for p in taken]


OneKind = Annotated[Kind, Value("|".join(_KINDS), _kind, lambda *_: _KINDS)]
Seed = Annotated[int, whole(1, limits.SEEDS)]


@verb(
    Topic.WORLD,
    example="generate caster 3 art=theism",
    keys=[Key("F", "generate |", "generate")],
    preview=Preview.ROLLED,
    amendable=False,
    progress="Rolling…",
    more=_options,
)
def generate(
    game: Game, kind: OneKind, n: Copies = 1, *, seed: Seed | None = None, **options: object
) -> Change:
    """Roll up a sandbox, caster, school, site, source, relic or mystery. It takes the options of
    the verb that it stands for, and rolls the rest.

    seed: Roll the same as the line that gave this seed.
    """
    from tui.rules.sandbox import generating
    from tui.rules.sandbox.draft import Options

    def edited(campaign: Campaign, dice: Dice, entry: Entry, given: Mapping[str, object]) -> Change:
        return edit(replace(game, campaign=campaign, dice=dice), entry, given)

    for field, typed in (("lineage", "sig="), ("quarry", "chase="), ("back", "back=")):
        only_one({"by=": options.get("by"), typed: options.get(field)})
    name = str(options.pop("name", ""))
    return generating.generate(
        game.campaign, game.dice, kind, n, Options(options, edited, name), seed
    )
