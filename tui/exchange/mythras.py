"""Reading the JSON of the Mythras Encounter Generator."""

import json
import re
from typing import Any

from tui import limits, units
from tui.errors import Refusal
from tui.exchange.arrivals import Arrival
from tui.rules.records import NO_ART, SORCERY
from tui.text import fold, printable

# The first art that a creature has a skill for is theirs.
_ARTS = {
    SORCERY: ("invocation",),
    "theism": ("exhort", "devotion"),
    "shamanism": ("trance", "binding"),
    "mysticism": ("mysticism",),
    "folk magic": ("folk magic",),
}
_SPELL_LISTS = ("sorcery_spells", "theism_spells", "folk_spells", "mysticism_spells", "spirits")


def read_creatures(text: str) -> list[Arrival]:
    try:
        root = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"It is not valid JSON: {error.msg}, at line {error.lineno}.") from None
    except (RecursionError, ValueError):
        raise Refusal("It is not JSON that the Mythras Encounter Generator wrote.") from None
    creatures = root if isinstance(root, list) else [root]
    limits.within(len(creatures), limits.CASTERS, "casters")
    return [_creature(f"Creature {n}", creature) for n, creature in enumerate(creatures, 1)]


def _creature(where: str, creature: Any) -> Arrival:
    if not isinstance(creature, dict) or not isinstance(creature.get("name"), str):
        raise Refusal(f"{where} has no name, so this is not the generator's list of creatures.")
    if "skills" not in creature:
        raise Refusal(f"{where} has no skills, so this is not the generator's list of creatures.")
    fields = _art_and_skill(where, _list(where, creature, "skills"))
    if isinstance(notes := creature.get("notes"), str) and notes.strip():
        fields["notes"] = printable(" ".join(notes.split()))
    known = (entry for key in _SPELL_LISTS for entry in _list(where, creature, key))
    names = (entry.get("name") if isinstance(entry, dict) else entry for entry in known)
    spells = tuple(
        printable(" ".join(n.split())) for n in names if isinstance(n, str) and n.strip()
    )
    return Arrival(printable(creature["name"]), where, fields, spells=spells)


def _list(where: str, creature: dict[str, Any], key: str) -> list[Any]:
    value = creature.get(key) or []
    if not isinstance(value, list | dict):
        raise Refusal(f"{where}, {key}: a list was expected.")
    return value if isinstance(value, list) else [value]


def _art_and_skill(where: str, entries: list[Any]) -> dict[str, Any]:
    if not all(isinstance(entry, dict) for entry in entries):
        raise Refusal(f'{where}, skills: each must be like {{"Invocation": 62}}.')
    skills = [(key, value) for entry in entries for key, value in entry.items()]
    for art, names in _ARTS.items():
        values = []
        for key, value in skills:
            if re.split(r"[(\[:]", fold(key))[0].strip() in names:
                try:
                    values.append(units.whole(str(value).strip(), 0, limits.PERCENT))
                except Refusal as fault:
                    raise Refusal(f"{where}, skill {key}: {fault}") from None
        if values:
            return {"art": art, "skill": max(values)}
    return {"art": NO_ART, "skill": 0}
