"""The truth of a campaign and the meaning of the players' lines, with no help from the product.

It reads the save as plain JSON, and the lines as a listener would.
"""

import json
import re
from dataclasses import dataclass, field

QUALITIES = "ragged clumsy coarse plain steady tidy deft fine exquisite flawless".split()  # noqa: SIM905
FEEL = re.compile(rf"\b({'|'.join(QUALITIES)}) and \w+, in \w+ \w+")
NAME = rf"(?:the (?:{'|'.join(QUALITIES)}) mark in )?N\d+"
BANDS = {"close to": "close", "some way apart from": "apart", "far from": "far"}
HINT_BANDS = {"a little": "close", "somewhat": "apart", "much": "far"}


def theme(number):
    return number if number <= 10 else theme(sum(int(digit) for digit in str(number)))


def band(die, one, other):
    gap = abs(one - other)
    return (
        "same" if not gap else "close" if gap <= die / 10 else "apart" if gap <= die / 3 else "far"
    )


def hint(die, pupil, master):
    direction = "same" if master == pupil else "higher" if master > pupil else "lower"
    return {"direction": direction, "by": band(die, pupil, master)}


class Truth:
    def __init__(self, path):
        save = json.loads(path.read_bytes())
        self.entries = {entry["id"]: entry for entry in save["entries"].values()}
        self.die = save["state"]["1"].get("die", 100)
        self.shown = sorted(
            (r["published"], r["id"]) for r in save["reveals"].values() if "published" in r
        )

    def named(self, name):
        found = (e for e in self.entries.values() if name in (e["name"], e.get("called")))
        return next(found, None)

    def owner(self, entry):
        return self.owner(self.entries[entry["by"]]) if "by" in entry else entry

    def signature(self, entry):
        return self.owner(entry).get("lineage", [None])[0]

    def master(self, entry):
        owner = self.owner(entry)
        for_spell = [a for a in owner.get("abilities", ()) if a["spell"] == entry.get("spell")]
        usual = {"master": owner.get("master"), "lineage": owner.get("lineage", [])[1:]}
        teacher = entry.get("taught") or (for_spell or [usual])[0]
        if teacher.get("master"):
            return self.signature(self.entries[teacher["master"]])
        return (teacher["lineage"] or [None])[0]

    def marks(self, item):
        """Each signature's strength. These games have no source with a rate."""
        found = {}
        for mark in item.get("marks", ()):
            origin = self.entries.get(mark.get("of"), {})
            number = self.signature(origin) or mark["signature"]
            made = origin.get("creates", 0) if mark.get("made") else 0
            found[number] = found.get(number, 0) + mark.get("strength", 0) + made
        return {number: strength for number, strength in found.items() if strength}


@dataclass
class Heard:
    """What a passage says of one subject."""

    name: str
    is_mark: bool = False
    theme: int | None = None
    weaker: bool = False  # Than the mark before it.
    has_signature: bool = False
    own: list = field(default_factory=list)
    same: list = field(default_factory=list)
    near: list = field(default_factory=list)
    twins: list = field(default_factory=list)
    other_master: list = field(default_factory=list)
    hint: dict | None = None

    @property
    def label(self):
        return f"the {QUALITIES[self.theme - 1]} mark in {self.name}" if self.is_mark else self.name


def listen(passage):
    """Every sentence must be understood, so that no claim goes unchecked."""
    subjects, item = [], None
    # Marks of one theme share a label here, which stands for all of their numbers.
    passage = re.sub(r"he (second|third|fourth|fifth) ", "he ", passage)
    for sentence in passage.removesuffix(".").split(". "):
        names, feel = re.findall(NAME, sentence), FEEL.search(sentence)
        if re.search("studies|examines|turns to", sentence):
            subjects.append(Heard(names[-1]))
        elif sentence.startswith("In "):
            item = names[0]
            subjects += [Heard(item, is_mark=True)] if feel else []
        elif feel and re.match("The (strong|weak)|A weaker|Another|One", sentence):
            subjects.append(Heard(item, is_mark=True, weaker="weaker" in sentence))
        elif re.match(r"N\d+ is ", sentence):
            subjects.append(Heard(names[0]))
        elif "too fine to tell" in sentence:
            subjects[-1].has_signature = False
        elif sentence.endswith("'s own"):
            subjects[-1].own = names
        elif "the same signature" in sentence:
            subjects[-1].same = names
        elif sentence.startswith("Its signature is"):
            for words, rest in re.findall(rf"({'|'.join(BANDS)}) ([^,]+)", sentence):
                subjects[-1].near += [(name, BANDS[words]) for name in re.findall(NAME, rest)]
        elif "different signature" in sentence:
            subjects[-1].twins = names
        elif "different master" in sentence:
            subjects[-1].other_master = names
        elif told := re.fullmatch(
            r"Its master's signature is (?:just the same|(.+) (higher|lower))", sentence
        ):
            by = HINT_BANDS.get(told[1], "same")
            subjects[-1].hint = {"direction": told[2] or "same", "by": by}
        else:
            assert feel or re.search(
                "searches| over$|Spells have left|too subtle|not there|know it again|mistaken",
                sentence,
            ), sentence
        if feel:
            subjects[-1].theme, subjects[-1].has_signature = QUALITIES.index(feel[1]) + 1, True
    return subjects
