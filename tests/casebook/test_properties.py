"""Seeded games with edits, removals, drops, undo and load, held against the oracle."""

import re
from collections import Counter
from itertools import count, permutations
from random import Random

import pytest

from tests.casebook.oracle import Truth, band, hint, listen, theme
from tests.support.game import Game
from tests.support.seeds import seeds
from tui.commands.declare import Game as Table
from tui.commands.execute import execute
from tui.errors import Refusal, Unexpected
from tui.players.reading import read_published
from tui.players.recap import recap
from tui.rules.campaign import new_campaign
from tui.rules.dice import Dice

pytestmark = pytest.mark.usefixtures("no_fsync")
DIE = 24  # Small, so that numbers are often shared.
PLAY = [
    *["add {new} {skill}", "trace {new}", "identify {pc} {hand}", "reveal"] * 2,
    *["trace {new}", "search Pc1", "reveal"],
    *["identify {pc} {trace}", "resolve {tied} chance", "resolve {tied} masters"] * 2,
    *["add {new} {skill} sig={unsolved}-{number}", "resolve {pair} chance"] * 3,
    *["identify {pc} {npc}", "identify Pc1 {npc}", "reveal"],
    "resolve {pair} same",
    "add {new} {skill} master={npc}",
    "add {new} {skill} sig={shared}",
    "add {new} {skill} chase={npc}",
    "trace {new} sig={shared}",
    "trace {new} sig=?",
    "trace {new} by={npc}",
    "source {new}",
    "item {new} from={source} maker={npc}",
    "item {new} random",
    "identify {pc} {source}",
    "identify {npc} {hand}",
    "read {item} by={pc}",
    "search {pc}",
    "cast {npc} Glow 1 on={item}",
    "resolve {trace} {npc} chance",
    "resolve {trace} {trace} chance",
    "resolve {tied} same",
    "scene",
    "drop {reveal}",
    "drop {reveal} stale",
    "keep {reveal}",
    "save",
]
EDITS = [
    "set {hand} sig={number}",
    "set {pc} sig={number}",
    "set {npc} sig={number}-{number}",
    "set {npc} master={npc}",
    "master {npc} {number} ability=Glow",
    "set {npc} skill={skill}",
    "set {trace} by={npc}",
    "set {source} sig={number}",
    "set {item} random",
    "resolve {tied} same anyway",
    "remove {hand}",
    "remove {source}",
    "undo",
    "undo 3",
    "redo",
    "load quick",
]


def same_number(one, other):
    return one["lineage"][0] == other["lineage"][0]


def random_game(game, seed, turns, label="called=N{}", without=None):
    """Each line that ran, with its answer and the truth after it."""
    random, numbers = Random(seed), count(3)
    game(f"size d{DIE}", "rule prompts off", "add Pc1 90 pc called=N1", "add Pc2 50 pc called=N2")
    game(*["rule reveals auto"] * (seed % 4 == 3), "save")
    truth, prepared = Truth(game.path), len(game.session.save.journal)

    def value(kind):
        entries = list(truth.entries.values())
        casters = [e for e in entries if e["kind"] == "caster"]
        signed = [e for e in entries if e.get("lineage")]
        shared = Counter(e["lineage"][0] for e in signed)
        pools = {
            "pc": [e for e in casters if e.get("pc")],
            "npc": [e for e in casters if not e.get("pc")],
            "hand": [e for e in entries if e["kind"] in ("caster", "trace") and not e.get("pc")],
            "tied": [e for e in signed if shared[e["lineage"][0]] > 1 and not e.get("pc")],
        }
        unsolved = [e for e in signed if e["kind"] == "trace" and "by" not in e]
        hinted = [e for e in unsolved if len(e["lineage"]) > 1] or unsolved
        match kind:
            case "unsolved":
                return random.choice(hinted or signed)["lineage"][0]
            case "pair":
                pairs = [(t, c) for t in hinted for c in casters if same_number(t, c)]
                return " ".join(e["name"] for e in random.choice(pairs[-3:])) if pairs else ""
            case "new":
                number = next(numbers)
                return f"Secret{number}x"
            case "skill":
                return random.choice([30, 50, 60, 80, 100, 140])
            case "number":
                return random.randint(1, DIE)
            case "shared":
                return random.choice(list(shared))
            case "reveal":
                return random.choice([*game.campaign.reveals][-6:] or [1])
        pool = pools.get(kind, [e for e in entries if e["kind"] == kind])
        return random.choice(pool[-7:])["name"] if pool else "nobody"

    for _ in range(turns):
        form = random.choice(EDITS if random.random() < 0.2 else PLAY)
        done = sum(not step.undone for step in game.session.save.journal.values())
        if form.split()[0] == without or (form.startswith("undo") and done < prepared + 3):
            continue
        line = re.sub(r"\{(\w+)\}", lambda blank: str(value(blank[1])), form)
        if "{new}" in form:
            line += " " + label.format(re.search(r"\d+", line)[0])
        try:
            answer = game(line)
        except Unexpected:
            raise
        except Refusal:
            continue
        if line.startswith("cast"):
            trace = game("list traces")["rows"][-1]["name"]
            if "@" in trace:
                number = next(numbers)
                game(f'set "{trace}" name=Secret{number}x {label.format(number)}')
        truth = Truth(game.path)
        if any("@" in entry["name"] for entry in truth.entries.values()):  # An undo took its name.
            game("undo")
            truth = Truth(game.path)
        yield line, form in EDITS, answer, truth


def observed(truth, heard):
    """The signatures that a subject may have, with its master, having checked what was said."""
    entry = truth.named(heard.name)
    if heard.is_mark:
        numbers = {number for number in truth.marks(entry) if theme(number) == heard.theme}
        assert numbers
        return numbers, None
    if heard.theme:
        assert theme(truth.signature(entry)) == heard.theme
    if heard.hint:
        assert heard.hint == hint(DIE, truth.signature(entry), truth.master(entry))
    return {truth.signature(entry)}, truth.master(entry) if heard.hint else None


def check_passage(truth, passage, known):
    """`known` has what was observed of each label before. Gives what this passage adds to it."""
    added, strength = {}, 0
    for heard in listen(passage):
        if not truth.named(heard.name):  # It was true while it lasted.
            added[heard.label] = None
            continue
        numbers, master = observed(truth, heard)
        others = {name: seen for name, seen in (known | added).items() if seen}
        for name in heard.own:
            assert truth.signature(truth.named(name)) in numbers
        for name in heard.same + heard.twins + [name for name, _ in heard.near]:
            assert name in known or name in added, f"{name} has not been met"
        for name in others.keys() & heard.same:
            assert others[name][0] & numbers
        for name in others.keys() & heard.twins:
            assert any(n not in numbers or heard.is_mark for n in others[name][0])
            assert heard.theme in map(theme, others[name][0])
        for name, said in (each for each in heard.near if each[0] in others):
            assert said in {
                band(DIE, ours, theirs) for ours in numbers for theirs in others[name][0]
            }
        for name in others.keys() & heard.other_master:
            assert others[name][1] not in (None, master)
        assert len(heard.near + heard.twins) <= 2
        if heard.is_mark:
            strengths = [truth.marks(truth.named(heard.name))[number] for number in numbers]
            assert not heard.weaker or min(strengths) < strength
            strength = max(strengths)
            numbers |= others.get(heard.label, (set(),))[0]
        if heard.has_signature:
            earlier = others.get(heard.label)
            kept = earlier[1] if earlier and earlier[0] == numbers else None
            added[heard.label] = numbers, master or kept
    return added


@pytest.mark.parametrize("seed", seeds(4))
def test_every_statement_was_true_when_it_was_made(game, seed):
    game, learnt, was_shown, checked = Game(game.path, seed), {}, [], 0
    for line, _, answer, truth in random_game(game, seed, 160):
        if line.startswith(("identify Pc", "read", "search")) and answer["aloud"]:
            for heard in listen(answer["aloud"]):
                observed(truth, heard)
        if line.startswith("load"):
            assert {key for _, key in truth.shown} <= {key for _, key in was_shown}
        known, texts = {}, [told.text for told in read_published(game.path).lines]
        for key, text in zip(truth.shown, texts, strict=True):
            if key not in was_shown and not line.startswith(("undo", "redo", "load")):
                learnt[key[1], text] = check_passage(truth, text, known)
                checked += 1
            # What is left of a passage that was partly withdrawn is taken on trust.
            known |= learnt.get((key[1], text)) or dict.fromkeys(h.label for h in listen(text))
        was_shown = truth.shown
    assert checked > 2


def untrue_subjects(truth, subjects):
    found = set()
    for subject in subjects:
        name, _, mark = subject["name"].partition(":")
        if not (entry := truth.named(name)) or not subject["signature"]:
            continue
        if mark:
            is_true = int(mark) in truth.marks(entry)
        else:
            number, master = truth.signature(entry), truth.master(entry)
            is_true = number == subject["signature"]
            if is_true and subject["master"]:
                is_true = master is not None and subject["master"] == hint(DIE, number, master)
        found |= set() if is_true else {subject["name"]}
    return found


@pytest.mark.parametrize("seed", seeds(4, first=100))
def test_no_roll_contradicts_a_clue_and_the_gm_is_told_of_each_edit_that_does(game, seed):
    game, untrue, stale, has_kept = Game(game.path, seed), set(), set(), False
    for line, is_edit, answer, truth in random_game(game, seed, 160):
        subjects = game("clues")["subjects"]
        now = untrue_subjects(truth, subjects)
        assert now <= {subject["name"] for subject in subjects if subject["stale"]}
        if not is_edit and not line.startswith("drop"):  # A drop brings an older clue to the fore.
            assert now <= untrue, line
        elif line.startswith(("set", "resolve")) and now - stale:
            assert "is now stale" in answer["text"], line
        untrue, stale = now, {subject["name"] for subject in subjects if subject["stale"]}
        # One that a waiting look will mend is asked about too, until that is published.
        rows = game("list stale")["text"].splitlines()
        flagged = zip(game("due")["stale"], rows, strict=False)
        asked = {row["name"] for row, said in flagged if "A new look waits" not in said}
        has_kept = has_kept or line.startswith("keep")
        assert asked <= stale if has_kept else asked == stale
        party = [e for e in truth.entries.values() if e.get("pc")]
        for subject in subjects:
            number = subject["signature"]
            same = {s["name"] for s in subjects if number and s["signature"] == number}
            same |= {e["name"] for e in party if truth.signature(e) == number}
            assert set(subject["same"]) - {subject["name"]} == same - {subject["name"]}


@pytest.mark.parametrize("seed", seeds(2, first=200))
def test_no_unearned_name_or_number_reaches_the_players(game, seed):
    game, said = Game(game.path, seed), ""
    game("region Secretland offset=777000", "set here name=Secrettown region=Secretland")
    for line, _, answer, _ in random_game(game, seed, 160, label="notes=Secretnote{}"):
        said += answer["aloud"]
        if line.startswith(("reveal", "load", "undo", "scene")):
            said += "".join(recap(read_published(game.path)))
        if line == "scene":
            game("scene Secrettitle")
    assert re.search("(stranger|trace) [A-Z]", said)
    assert "Secret" not in said
    assert not re.search(r"777,?\d{3}|\(\d+\)", said)


def play(lines, seed=0):
    """In memory, for the many games that odds need. Gives each line's facts."""
    random, campaign, answers = Random(seed), new_campaign(), []
    for line in lines:
        played = execute(Table(campaign, Dice(lambda sides: random.randint(1, sides))), line)
        campaign = played.campaign
        answers.append(played.reply.facts)
    return answers


def test_matches_do_not_depend_on_the_order_of_meeting():
    world = ["add Koli 90 pc sig=58-1", "add Bo 70 sig=19-2", "add Twin 70 sig=58-90"]
    world += ["source well sig=19", "item crown from=well", "trace wound by=Bo"]
    meetings = [f"identify Koli {name}" for name in ("Bo", "Twin", "well", "crown", "wound")]
    nineteens = ["Bo", "crown:19", "well", "wound"]
    expected = {name: [n for n in nineteens if n != name] for name in nineteens} | {
        "Twin": ["Koli"]
    }
    for order in permutations(meetings):
        subjects = play([*world, *order, "clues"])[-1]["subjects"]
        assert {subject["name"]: subject["same"] for subject in subjects} == expected


@pytest.mark.parametrize("others", [[], ["add Twin 60 sig=39"]], ids=["one suspect", "two"])
def test_identifying_a_suspect_first_changes_no_odds(others):
    """With the same dice the outcomes are the same, so the odds are too."""
    start = ["add Koli 90 pc sig=58", "trace murder sig=39", "identify Koli murder", "reveal"]
    start += ["add Vell 60 sig=39", *others]
    end = ["resolve murder Vell chance", "show murder", "show Vell"]
    guilty = copied = 0
    for seed in range(240):
        plain = play([*start, *end], seed)[-3:]
        assert play([*start, "identify Koli Vell", *end], seed)[-3:] == plain
        guilty += plain[0]["same"]
        copied += not plain[0]["same"] and plain[1]["lineage"][1] == plain[2]["lineage"][1]
    assert 55 < guilty < 105  # A third of 240, within 3.4 standard deviations.
    assert copied < 8  # One in a hundred of the innocent.
