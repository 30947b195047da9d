"""Saves from earlier and later versions."""

import json
import os
import shutil
from copy import deepcopy
from pathlib import Path

import msgspec.inspect
import pytest

from tests.store.old_saves import FIXTURES, ORIGINAL, PLAYED, old_states
from tests.support.game import Game
from tests.support.process import spellspoor
from tui.players.reading import read_published
from tui.rules.campaign import Campaign
from tui.store import migrations
from tui.store.format import Contents, Header
from tui.store.journal import Step
from tui.store.migrating import Migration, Upgrade, upgraded_journal
from tui.store.migrations import FORMAT

LAST_RELEASED_FORMAT = 1


@pytest.fixture
def old(saves, no_fsync):
    shutil.copytree(PLAYED, saves)
    return Game(saves / "played.json")


def campaign_in(save):
    return Contents(json.dumps(save).encode()).campaign


def numbered(save):
    return {
        name: {int(k): table[k] for k in sorted(table, key=int)} for name, table in save.items()
    }


def test_a_format_1_save_opens_whole(tmp_path):
    old = Game(Path(shutil.copy(FIXTURES / "format-1.json", tmp_path)))
    assert old.chance("Koli", "Rake") == 54
    assert old.chance("Sefa", "Orm") is None
    assert old("show Pupil")["lineage"] == [2, 63, 20]
    assert old("show artifact")["marks"] == "42(5), 7(10), 58(3)"
    assert old("rule dice")["value"] == "legend"
    assert [row["published"] for row in old("list reveals")["rows"]] == [True, False]
    assert "next" in old("redo")["text"]
    assert old("undo", "undo", "odds Koli Rake")["chance"] == 34


def test_a_played_campaign_keeps_every_entry_line_and_reveal(old):
    was = numbered(json.loads(ORIGINAL))
    assert all(was.values())
    shown = [reveal["text"] for reveal in was["reveals"].values() if "published" in reveal]
    for _ in ("as it was", "once it has been written"):
        campaign = old.reopened().campaign
        assert {e["name"] for e in was["entries"].values()} <= {
            entry.name for entry in campaign.entries.values()
        }
        assert [(line.line, line.text) for line in campaign.log.values()] == [
            (line["line"], line["text"].removeprefix("Noted: ")) for line in was["log"].values()
        ]
        assert sorted(told.text for told in read_published(old.path).lines) == sorted(shown)
        assert old("show Brann")["lineage"] == [71, 4]
        assert old("show Pupil")["lineage"] == [2, 63, 20]
        assert old("rule dice")["value"] == "legend"
        assert old.chance("Sefa", "Brann") is None  # A fumble's lock.
        old("redo", "undo")


@pytest.mark.parametrize("verb", ["undo", "redo"])
def test_every_old_step_leads_to_the_state_that_it_did(old, verb):
    old("redo", "undo")
    game, states = old.reopened(), list(old_states(back=verb == "undo"))
    assert len(states) == {"undo": 243, "redo": 4}[verb]
    start = game.campaign
    for state in states:
        game(verb)
        assert game.campaign == campaign_in(state)
    assert "nothing to" in game.refused(verb)
    game(f"{'redo' if verb == 'undo' else 'undo'} {len(states)}")
    assert game.reopened().campaign == start


def test_an_old_step_leaves_a_later_hand_edit_alone(old):
    old("redo", "undo")  # The last command is now: set Rake runes=2
    old.path.write_text(old.path.read_text().replace("Leads the cutthroats", "Follows them"))
    rake = old("undo", "show Rake")
    assert rake["runes"] == 0
    assert "Follows them" in rake["text"]


def test_every_old_checkpoint_loads(old):
    paths = sorted((PLAYED / "played.d" / "checkpoints").glob("*.json"))
    assert {row["name"] for row in old("list checkpoints")["rows"]} == {p.stem for p in paths}
    for path in paths:
        old(f"load {path.stem}")
        assert old.campaign.entries == Contents(path.read_bytes()).campaign.entries
    assert old("load before the murder", "odds Koli Rake")["chance"] == 34


def test_reading_writes_nothing(old, saves):
    def everything():
        return {path: path.read_bytes() for path in saves.rglob("*") if path.is_file()}

    before = everything()
    old("list", "due", "log", "list checkpoints")
    old.session.foresee("undo 5")
    assert spellspoor("do", "played", "show Koli").returncode == 0
    assert spellspoor("list").returncode == 0
    assert everything() == before


def test_the_first_write_keeps_the_original_for_good(old, saves):
    for _ in range(12):
        old("next", "save", "open played")
    assert json.loads(old.path.read_bytes())["spellspoor"]["1"]["format"] == FORMAT
    kept = saves / "played.d" / "checkpoints"
    assert [path.read_bytes() for path in kept.glob("format-*")] == [ORIGINAL]
    assert "automatic" in old.refused("save format-1")

    other = ORIGINAL.replace(b"Leads the", b"Led the")
    old.path.write_bytes(other)
    old("next")
    assert {path.read_bytes() for path in kept.glob("format-*")} == {ORIGINAL, other}


def test_a_later_format_says_to_upgrade_and_offers_no_rollback(game):
    game("add Koli 64", "save")
    later = game.path.read_text().replace(f'"format":{FORMAT}', f'"format":{FORMAT + 1},"more":1')
    game.path.write_text(later := later.replace('"skill":64', '"skill":64,"luck":3'))
    said = [game.refused("next"), game.refused("load quick")]
    said += [spellspoor(*call).stderr for call in (("do", "game", "next"), ("recover", "game"))]
    for message in said:
        assert "upgrade" in message
        assert "checkpoint" not in message
    assert game.path.read_text() == later


def test_no_step_changes_the_tables_that_it_is_given():
    tables = numbered(json.loads(ORIGINAL))
    for migration in migrations.MIGRATIONS:
        for reads, edit in (step.begun() for step in migration.steps):
            given = [tables.get(name, {}) for name in reads]
            untouched = deepcopy(given)
            tables = tables | edit(*given)
            assert given == untouched
    assert Upgrade(migrations.MIGRATIONS)(numbered(json.loads(ORIGINAL))) == tables


def made_up_migrations():
    first, second = Migration(), Migration()

    @first.each_document("entries")
    def rename(entry):
        entry["title"] = entry.pop("name")

    @second.whole_tables
    def casters_of_spells(spells, entries):
        made = {k: {"id": k, "by": entries[s["caster"]]["title"]} for k, s in spells.items()}
        return {"castings": made}

    return [first, second]


def test_the_journal_follows_a_chain_of_migrations_that_look_across_tables():
    chain, save = made_up_migrations(), numbered(json.loads(ORIGINAL))
    steps = msgspec.json.decode(json.dumps(save.pop("journal")), type=dict[int, Step])
    halfway = upgraded_journal(steps, save, Upgrade(chain[:1]))
    journal = upgraded_journal(steps, save, Upgrade(chain))
    in_two_goes = upgraded_journal(halfway, Upgrade(chain[:1])(save), Upgrade(chain[1:]))
    for one, other in zip(journal.values(), in_two_goes.values(), strict=True):
        assert json.loads(bytes(one.swap)) == json.loads(bytes(other.swap))

    state = Upgrade(chain)(save)
    done = [step for step in reversed(journal.values()) if not step.undone]
    for step, was in zip(done, old_states(back=True), strict=True):
        for name, documents in json.loads(bytes(step.swap)).items():
            merged = state[name] | {int(key): d for key, d in documents.items()}
            state[name] = {key: d for key, d in merged.items() if d is not None}
        names = {int(key): entry["name"] for key, entry in was["entries"].items()}
        assert {key: entry["title"] for key, entry in state["entries"].items()} == names
        assert {key: casting["by"] for key, casting in state["castings"].items()} == {
            int(key): names[spell["caster"]] for key, spell in was["spells"].items()
        }


def schema_lines():
    """One line for each field of each stored record."""
    lines, seen = set(), set()

    def written(kind):
        if isinstance(kind, msgspec.inspect.StructType):
            name = kind.cls.__name__
            if name not in seen:
                seen.add(name)
                for field in kind.fields:
                    default = "" if field.default is msgspec.NODEFAULT else f" = {plain(field)}"
                    lines.add(f"{name}.{field.encode_name}: {written(field.type)}{default}")
            return f"{name}({kind.tag})" if kind.tag else name
        if isinstance(kind, msgspec.inspect.Type):
            traits = {k: v for k, v in msgspec.structs.asdict(kind).items() if v is not None}
            parts = [
                written(value) if key.endswith(("type", "types")) else f"{key}={written(value)}"
                for key, value in traits.items()
            ]
            name = type(kind).__name__.removesuffix("Type").lower()
            return f"{name}[{', '.join(parts)}]" if parts else name
        if isinstance(kind, tuple):
            return " | ".join(sorted(map(written, kind)))
        return getattr(kind, "__name__", str(kind))

    def plain(field):
        return msgspec.json.encode(field.default).decode()

    for root in (Campaign, Header, Step):
        written(msgspec.inspect.type_info(root))
    return sorted(lines)


def test_the_stored_records_are_those_of_the_recorded_format():
    recorded = FIXTURES / f"format-{FORMAT}.schema.txt"
    if os.environ.get("UPDATE_SCHEMA") and FORMAT > LAST_RELEASED_FORMAT:
        recorded.write_text("\n".join(schema_lines()) + "\n")
    assert schema_lines() == recorded.read_text().splitlines(), (
        "What is stored has changed. In tui/store/migrations.py, extend the newest migration if "
        "its format is unreleased, or else add one. Then run this test with UPDATE_SCHEMA=1."
    )
