"""Coverage-guided fuzzing, outside CI. It needs the `fuzz` extra.

python -m tests.fuzz lines -max_total_time=600
python -m tests.fuzz saves -max_total_time=600
"""

import os
import re
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["tui"]):
    from tests.support.drawing import draw_everything
    from tui.commands.complete import suggest
    from tui.commands.declare import VERBS, verb_of
    from tui.commands.execute import Played, execute
    from tui.errors import DamagedSave, Refusal
    from tui.rules.campaign import difference
    from tui.session import Session, _cleaned
    from tui.store import integrity, journal
    from tui.store.format import Contents

FIXTURE = Path(__file__).parent / "fixtures" / "format-1.json"
FOLDER = Path(tempfile.mkdtemp())
SESSION = Session(Path(shutil.copy(FIXTURE, FOLDER)))
SESSION.run("redo")  # This writes it in the present format.
for line in ("place ford 4mi east", "travel party ford 1mi", "identify Koli Orm", "reveal"):
    SESSION.run(line)
READ_FILES = ("import", "table")
START, SAVED = SESSION.campaign, SESSION.save.data
IN_PLAY = Contents(SAVED)
EDGES = (b"null", b"0", b"-1", b'""', b"[]", b"9" * 30)
AFTER_READING = ("next", "due", "roll all", "tree", "numbers", "list items", "remove Orm", "add N")
AFTER_READING += ("travel", "map", "clues", "identify Koli Rake")


def opened(data, like=None):
    try:
        return Contents(data, like)
    except DamagedSave:
        return None


def rewritten(data, changes, steps):
    contents = Contents(data)
    contents.stage(contents.campaign.changed(changes), changes, steps)
    return b"".join(contents.database.flush())


def pretend(campaign):
    """Let the session rehearse from this campaign, at no cost in saving it."""
    SESSION.save._contents.campaign = campaign


def fuzz_lines(data):
    """Any lines give a result or a refusal, and what results can be saved and read back."""
    pretend(START)
    for line in data.decode(errors="surrogateescape").split("\n")[:4]:
        with suppress(Refusal):
            suggest(SESSION.campaign, line)
            if verb_of(line).name not in READ_FILES:
                # What a verb asks of the session, such as an export, is not carried out.
                played = execute(SESSION._game(Random(0), ""), _cleaned(line))
                if isinstance(played, Played):
                    assert isinstance(played.reply.in_full, str)
                    pretend(played.campaign)
    if changes := difference(START, SESSION.campaign):
        assert Contents(rewritten(SAVED, changes, {})).campaign == SESSION.campaign
        draw_everything(SESSION.campaign, Random(0))


def fuzz_saves(data):
    """Any bytes are refused as damaged, or give a campaign that can be drawn and played."""
    contents, as_an_edit = opened(data), opened(data, like=IN_PLAY)
    assert (contents and contents.campaign) == (as_an_edit and as_an_edit.campaign)
    if not contents:
        return
    campaign, steps = contents.campaign, contents.journal
    assert Contents(rewritten(data, {}, {})).campaign == campaign
    pretend(campaign)
    draw_everything(campaign, Random(0))
    for line in AFTER_READING:
        after = campaign
        with suppress(Refusal):
            after, reply = SESSION.rehearse(line)
            assert isinstance(reply.in_full, str)
        integrity.check(after)
    for back in (True, False):
        with suppress(Refusal):
            journal.stepped(steps, campaign, back)


def mutate_save(data, most, seed):
    """Mostly one value for another, since most changes of bytes are not even JSON."""
    random = Random(seed)
    values = list(re.finditer(rb'(?<=[:\[,])(-?\d+|true|false|"[^"]*"(?!:))', data))
    if not values or random.random() < 0.2:
        return atheris.Mutate(data, most)
    old = random.choice(values)
    new = random.choice([random.choice(values)[0], b"%d" % random.randrange(30), *EDGES])
    return (data[: old.start()] + new + data[old.end() :])[:most]


def main():
    corpus = FOLDER / "corpus"
    corpus.mkdir()
    if sys.argv[1] == "lines":
        scenarios = (path.read_text() for path in FIXTURE.parents[1].glob("scenarios/*.txt"))
        lines = [line for text in scenarios for line in text.split("\n") if line[:1] != "#"]
        seeds = [line.encode() for line in (*lines, *(verb.example for verb in VERBS.values()))]
        target, options = fuzz_lines, {}
    else:
        recent = dict.fromkeys(list(SESSION.save.journal)[:-3])
        short = {"log": dict.fromkeys(list(START.log)[:-2])}
        seeds = [rewritten(SAVED, short, recent), FIXTURE.read_bytes()]
        target, options = fuzz_saves, {"custom_mutator": mutate_save}
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    os.chdir(FOLDER)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=5", *sys.argv[2:]], target, **options)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
