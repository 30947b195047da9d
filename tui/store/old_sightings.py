"""For the migration to format 2: what version 1.0.0 told as sentences becomes clues.

That version kept no numbers. A subject's present signature is taken for the one that was observed,
unless it has another theme by now. The clue then has the theme alone, and shows as stale.
"""

import re
from collections.abc import Iterator, Sequence
from operator import eq

from tui.store.migrating import Table, Tables
from tui.store.storage import Fields

_FEEL = re.compile(r"(.*?) and (.*), in (\S*) (.*?)(?: \((\d+)\))?")
_SIGNATURE_EARNED = re.compile(
    r"You would know it again\.|It is (the same hand as|much like|a little like|nothing like) "
)
_HINT = re.compile(r"master's hand is (a little |somewhat |far |)(higher|lower|just like it)\.$")
_BANDS = {"a little ": "close", "somewhat ": "apart", "far ": "far", "": "same"}
_IDENTITY = re.compile(r"You know it for (.+?)(?:, with .+? at work)?\.(?: |$)")
_THEME_WORDS = {
    "quality": "ragged,clumsy,coarse,plain,steady,tidy,deft,fine,exquisite,flawless",
    "mood": "sullen,fearful,angry,restless,wary,calm,eager,playful,proud,serene",
    "colour": "black,umber,red,amber,gold,green,teal,blue,violet,white",
    "pattern": "blots,shards,streaks,knots,waves,rings,spirals,lattices,feathers,stars",
}


class _State:
    """One state of a campaign, as far as its sightings need it."""

    def __init__(self, entries: Table, rulings: Table, state: Table) -> None:
        self.entries, self.now = entries, state.get(1, {})
        self.die = self.now.get("die", 100)
        chosen = {ruling["name"]: ruling["value"] for ruling in rulings.values()}
        tables = (chosen.get(name, words).split(",") for name, words in _THEME_WORDS.items())
        words = ([word.strip() for word in table if word.strip()] for table in tables)
        self.feels = list(zip(*words, strict=True))
        self.ids = {entry["name"]: key for key, entry in entries.items()}

    def signature(self, key: int) -> int:
        entry = self.entries.get(key, {})
        for _ in self.entries:  # A hand edit may have made a circle of owners.
            if not entry.get("by"):
                break
            entry = self.entries.get(entry["by"], {})
        return int((entry.get("lineage") or [0])[0])

    def numbers(self, key: int) -> list[int]:
        """An item's marks, or another entry's one signature."""
        if "marks" not in (entry := self.entries.get(key, {})):
            return [self.signature(key)]
        marks = (self.signature(m.get("of", 0)) or m.get("signature", 0) for m in entry["marks"])
        return list(dict.fromkeys(marks))

    def theme_told(self, words: Sequence[str]) -> int:
        """The GM may have changed some of its words since."""
        return 1 + max(range(10), key=lambda index: sum(map(eq, self.feels[index], words)))


class SightingsAsClues:
    """It remembers its work, as few reveals differ among the many states of an undo history."""

    def __init__(self) -> None:
        self._made: dict[int, tuple[Fields, list[int], object, Fields]] = {}

    def __call__(
        self, reveals: Table, entries: Table, pairs: Table, rulings: Table, state: Table
    ) -> Tables:
        now, labels = _State(entries, rulings, state), _last_labels(reveals)
        numbers = {key: now.numbers(key) for key in labels}
        for key, other in _told_to_match(reveals):
            if key not in entries and other in entries:
                numbers[key] = [now.signature(other)]
        table = {
            key: self._converted(now, reveal, labels, numbers) for key, reveal in reveals.items()
        }
        for link in _links_owed(now, table, pairs, labels):
            key = max(table) + 1
            table[key] = {"id": key, "scene": now.now.get("scene_number", 1), "link": link}
        return {"reveals": table, "npc_clues": _npc_clues(now, pairs)}

    def _converted(
        self, now: _State, reveal: Fields, labels: dict[int, str], numbers: dict[int, list[int]]
    ) -> Fields:
        if "sightings" not in reveal:
            return _with_identity(now, reveal)
        old = self._made.get(reveal["id"])
        keys = old[1] if old and old[0] is reveal else [_subject(s)[0] for s in reveal["sightings"]]
        inputs = now.die, now.feels, [(labels[key], numbers[key]) for key in keys]
        if not old or old[0] is not reveal or old[2] != inputs:
            old = reveal, keys, inputs, _with_clues(now, reveal, labels, numbers)
            self._made[reveal["id"]] = old
        return old[3]


def _theme(signature: int) -> int:
    while signature > 10:
        signature = sum(map(int, str(signature)))
    return signature


def _subject(sighting: Fields) -> tuple[int, str]:
    """Its entry, and the players' name for that."""
    key, is_mark, _ = sighting["key"].partition(".")
    return int(key), sighting["label"].partition(" mark in ")[2] if is_mark else sighting["label"]


def _last_labels(reveals: Table) -> dict[int, str]:
    """The old list of signatures had one row for an entry, under its last published name."""
    told = [reveal for reveal in reveals.values() if "sightings" in reveal]
    told.sort(key=lambda reveal: reveal.get("published", 0))
    return dict(_subject(sighting) for reveal in told for sighting in reveal["sightings"])


def _told_to_match(reveals: Table) -> Iterator[tuple[int, int]]:
    for sighting in (each for reveal in reveals.values() for each in reveal.get("sightings", ())):
        for other in sighting.get("same_as", ()) if "." not in sighting["key"] else ():
            yield int(sighting["key"]), int(other)
            yield int(other), int(sighting["key"])


def _with_clues(
    now: _State, reveal: Fields, labels: dict[int, str], numbers: dict[int, list[int]]
) -> Fields:
    text = reveal["text"]
    clues = [_clue(now, text, sighting, labels, numbers) for sighting in reveal["sightings"]]
    is_reading = clues[0]["kind"] == "mark"
    named = re.match(r"In .+?, (.+?) senses " if is_reading else "(.+?) studies ", text)
    observer = now.ids.get(named[1], 0) if named else 0
    who = now.entries.get(observer, {})
    made = {key: value for key, value in reveal.items() if key != "sightings"}
    made["observer"] = [observer, named[1] if named else ""]
    made["level"] = who.get("level") or max(1, who.get("skill", 0) // 10)
    made |= {"study": "read", "item": clues[0]["subject"]} if is_reading else {}
    made |= {"numbers": True} if re.search(r" \(\d+\)$", reveal["sightings"][0]["theme"]) else {}
    if "published" not in reveal:  # It will be worded afresh, from its clues.
        del made["text"]
    return made | {"clues": clues, "die": now.die}


def _clue(
    now: _State, text: str, sighting: Fields, labels: dict[int, str], numbers: dict[int, list[int]]
) -> Fields:
    key, label = _subject(sighting)
    mark = [int(part) for part in sighting["key"].split(".")[1:]]  # Its theme, and which of those.
    kind = "mark" if mark else now.entries.get(key, {}).get("kind")
    kind = kind or ("trace" if label.startswith("trace ") else "caster")
    clue: Fields = {"kind": kind, "subject": [key, labels[key]]}
    if not (feel := _FEEL.fullmatch(sighting["theme"])):
        return clue
    *words, shown = feel.groups()
    theme = mark[0] if mark else _theme(int(shown)) if shown else now.theme_told(words)
    clue["feel"] = [theme, *words]
    fitting = [n for n in numbers[key] if n and _theme(n) == theme][mark[1] if mark else 0 :]
    if shown or (fitting and (mark or _SIGNATURE_EARNED.search(text))):
        clue["signature"] = int(shown or fitting[0])
    if not mark and (hint := _HINT.search(text)):
        clue["master"] = [hint[2] if hint[1] else "same", _BANDS[hint[1]]]
    return clue


def _with_identity(now: _State, reveal: Fields) -> Fields:
    named = _IDENTITY.search(reveal["text"]) if " senses a magical " in reveal["text"] else None
    if not named or named[1] not in now.ids:
        return reveal
    return reveal | {"slots": [[now.ids[named[1]], named[1], named.start(1), True]]}


def _links_owed(
    now: _State, reveals: Table, pairs: Table, labels: dict[int, str]
) -> Iterator[list[object]]:
    """For each subject that the players now know by another name than they last heard."""
    party = {key for key, entry in now.entries.items() if entry.get("pc")}
    named = {p["target"] for p in pairs.values() if p.get("known") and p["observer"] in party}
    named.update(party, (slot[0] for r in reveals.values() for slot in r.get("slots", ())))
    published = (reveal for reveal in reveals.values() if "published" in reveal)
    heard = {clue["subject"][0] for reveal in published for clue in reveal.get("clues", ())}
    for key in sorted(heard & now.entries.keys()):
        entry = now.entries[key]
        name = entry.get("called") or (entry["name"] if key in named else entry.get("stand_in"))
        if name and name != labels[key]:
            yield [key, labels[key], name]


def _npc_clues(now: _State, pairs: Table) -> Table:
    """An NPC remembered which entries they had identified, and no more."""
    clues = {}
    for key, pair in pairs.items():
        if pair.get("identified") and not now.entries.get(pair["observer"], {}).get("pc"):
            target, theme = pair["target"], _theme(number := now.signature(pair["target"]))
            if number:
                clue = {"kind": now.entries[target]["kind"], "subject": [target]}
                clue |= {"feel": [theme, *now.feels[theme - 1]], "signature": number}
                clues[key] = {"id": key, "observer": [pair["observer"]], "clues": [clue]}
    return clues
