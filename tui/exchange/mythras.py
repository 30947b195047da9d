"""Reading the JSON of the Mythras Encounter Generator: a list of creatures, or a party."""

import json
import re
from hashlib import sha256

from tui import limits
from tui.errors import Refusal
from tui.exchange import cells
from tui.exchange.arrivals import Arrival, CasterArrival, Reading
from tui.exchange.numbers import Numbers
from tui.rules.import_report import Format, ImportReport
from tui.rules.records import NO_ART, SORCERY
from tui.text import clipped, fold

Creature = dict[str, object]

# The first art that a creature has a skill for is theirs.
_ARTS = {
    SORCERY: ("invocation",),
    "theism": ("exhort", "devotion"),
    "shamanism": ("trance", "binding"),
    "mysticism": ("mysticism",),
    "folk magic": ("folk magic",),
}
_SPELL_LISTS = ("sorcery_spells", "theism_spells", "folk_spells", "mysticism_spells", "spirits")
_OTHER_KEYS = ("stats", "hit_locations", "combat_styles", "cult_rank")
_NOT_OURS = "so this is not a creature from the Mythras Encounter Generator."


def is_json(text: str) -> bool:
    return "".join(_unfenced(text[:400]).split()).startswith(("[{", '{"'))


def _unfenced(text: str) -> str:
    """Without the fence that a chat or a Markdown page puts around code."""
    return re.sub(r"\A```\w*", "", text.strip()).removesuffix("```")


def read_creatures(text: str) -> Reading:
    try:
        root = json.loads(_unfenced(text) if "```" in text else text)
        if isinstance(root, dict):
            root = _list("The party", root, "enemies") if "enemies" in root else [root]
        if not isinstance(root, list) or not root:
            raise Refusal("It holds no creatures.")
        limits.within(len(root), limits.CASTERS, "casters")
        found = [_creature(f"Creature {n}", creature) for n, creature in enumerate(root, 1)]
    except json.JSONDecodeError as error:
        raise Refusal(f"It is not valid JSON: {error.msg}, at line {error.lineno}.") from None
    except (RecursionError, ValueError):
        raise Refusal("It is not JSON that the Mythras Encounter Generator wrote.") from None
    return Reading(found, ImportReport("casters", Format.GENERATOR))


def _creature(where: str, creature: object) -> Arrival:
    if not isinstance(creature, dict) or not isinstance(creature.get("name"), str):
        raise Refusal(f"{where} has no name, {_NOT_OURS}")
    if "skills" not in creature:
        raise Refusal(f"{where} has no skills, {_NOT_OURS}")
    art, skill = _art_and_skill(where, creature)
    if art == NO_ART and not creature.keys() & {*_SPELL_LISTS, *_OTHER_KEYS}:
        is_plain = isinstance(creature["skills"], list) and creature.keys() <= {"name", "skills"}
        if not is_plain:
            raise Refusal(f"{where} has no magical skill and no spell lists, {_NOT_OURS}")
    known = (entry for key in _SPELL_LISTS for entry in _list(where, creature, key))
    spells = (entry.get("name") if isinstance(entry, dict) else entry for entry in known)
    try:
        name = cells.name(_text(creature["name"]))
    except Refusal as fault:
        raise Refusal(f"{where}, name: {fault}") from None
    return CasterArrival(
        where,
        name,
        notes=_text(creature.get("notes")) or None,
        fingerprint=sha256(json.dumps(creature, sort_keys=True).encode()).hexdigest()[:12],
        art=art,
        skill=skill,
        spells=tuple(clipped(s, limits.NAME_LENGTH) for s in map(_text, spells) if fold(s)) or None,
    )


def _text(value: object) -> str:
    return cells.tidy(" ".join(value.split())) if isinstance(value, str) else ""


def _list(where: str, creature: Creature, key: str) -> list[object]:
    value = creature.get(key) or []
    if not isinstance(value, list | dict):
        raise Refusal(f"{where}, {key}: a list was expected.")
    return value if isinstance(value, list) else [value]


def _art_and_skill(where: str, creature: Creature) -> tuple[str, int]:
    skills: list[tuple[str, object]] = []
    for entry in _list(where, creature, "skills"):
        if not isinstance(entry, dict) or any(
            fold(key) in ("name", "skill") or isinstance(value, list | dict)
            for key, value in entry.items()
        ):
            raise Refusal(f'{where} has skills that are not like {{"Invocation": 62}}, {_NOT_OURS}')
        skills += entry.items()
    for art, names in _ARTS.items():
        values = [
            _percentage(where, key, value)
            for key, value in skills
            if re.split(r"[(\[:/,]| [-–] ", fold(key))[0].strip() in names
        ]
        # The generator writes 0 for each skill that the creature does not have.
        if any(values):
            return art, max(values)
    return NO_ART, 0


def _percentage(where: str, skill: str, value: object) -> int:
    try:
        return 0 if value is None else Numbers().whole(str(value).strip(), 0, limits.PERCENT)
    except Refusal as fault:
        raise Refusal(f"{where}, skill {clipped(cells.tidy(skill))}: {fault}") from None
