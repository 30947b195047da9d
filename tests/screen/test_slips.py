"""A forgotten colon, a stray key or a paste never publishes, loads, removes or renames."""

from random import Random

import pytest

from tests.support.screen import playing
from tui.commands.declare import VERBS

PROSE = [
    "The priest is lying, and Vell knows it!",
    "He whispers: say nothing to the guard.",
    "Note: remove Koli",
    "Plan: load good",
    "Please reveal the map at 10:30 (or later).",
    "freveal",
    "x marks the spot",
    "Later, perhaps",
    "Cut it out",
    "Use the other door",
    "place ruin",
    "help",
    "load",
    "exit",
]
WORDS = " ".join([*PROSE, *VERBS, "Koli Rake good auto reveals"]).split()


def stakes(game):
    campaign = game.campaign
    return {
        "names": {key: entry.name for key, entry in campaign.entries.items()},
        "reveals": set(campaign.reveals),
        "shown": {reveal.text for reveal in campaign.reveals.values() if reveal.published},
        "loads": [
            step.line for step in game.session.save.journal.values() if step.line.startswith("load")
        ],
        "file": game.session.save.path,
    }


@pytest.fixture
def secrets(sample):
    """With a checkpoint to load, and a secret that waits."""
    sample("save good", "save", "identify Koli murder roll=45", "wait 1min")
    return sample


@pytest.mark.parametrize("ruling", ["manual", "auto"])
@pytest.mark.parametrize("pane", "1234")
async def test_no_example_and_no_prose_does_harm(secrets, game, no_fsync, pane, ruling):
    secrets(f"rule reveals {'auto' if ruling == 'auto' else 'default'}")
    random = Random(pane + ruling)
    examples = [verb.example for verb in VERBS.values()]
    sentences = [" ".join(random.choices(WORDS, k=random.randint(1, 5))) for _ in range(8)]
    # Between them, the eight runs type every example, and each run types some of the prose.
    share = int(pane) - 1 + 4 * (ruling == "auto")
    harm, run = [], secrets.session.run

    def watched(line, *rest, **options):
        before, reply, after = stakes(secrets), run(line, *rest, **options), stakes(secrets)
        lost = (
            before["names"].items() - after["names"].items() or before["reveals"] - after["reveals"]
        )
        loaded = after["loads"] or after["file"] != before["file"]
        if after["shown"] - before["shown"] or loaded or (lost and not line.startswith("undo")):
            harm.append(line)
        return reply

    secrets.session.run = watched
    async with playing(secrets) as gm:
        gm.app.action_quit = lambda: None
        for text in [*examples[share::8], *PROSE[share % 2 :: 2], *sentences]:
            await gm.press(pane, *text, "enter")
            assert not harm, text
            await gm.press(*["ctrl+l"] * ("uncover" in gm.text), "escape", "escape", "escape")


@pytest.mark.parametrize(
    ("keys", "shown", "done"),
    [
        ("p", "Show the players: Koli", lambda game: stakes(game)["shown"]),
        ("x\r", "Remove Koli.", lambda game: "Koli" not in stakes(game)["names"].values()),
        ("elp\r", "Rename Koli to lp.", lambda game: game("show lp")["skill"] == 64),
        ("l\r", "Load the checkpoint quick-1", lambda game: stakes(game)["loads"]),
        ("fsay\rhello\r", "Show the players: hello", lambda game: stakes(game)["shown"]),
        (": say hello\r", "Show the players: hello", lambda game: stakes(game)["shown"]),
        (
            "O/reveals\r\rauto\r",
            "From now on",
            lambda game: "= auto" in game("rule reveals")["text"],
        ),
    ],
)
async def test_it_shows_what_it_would_do_and_only_ctrl_y_agrees(secrets, keys, shown, done):
    keys = ["enter" if key == "\r" else key for key in keys]
    async with playing(secrets) as gm:
        before = secrets.path.read_bytes()
        await gm.press(*keys, *"yes Y!", "tab")
        assert shown in gm.flowing
        assert secrets.path.read_bytes() == before
        await gm.press("ctrl+y")
    assert done(secrets)


async def test_enter_says_no_and_a_typed_line_is_never_asked_about(secrets):
    async with playing(secrets) as gm:
        await gm.press("p", "enter")
        assert "start with a colon" in gm.flowing
        await gm.press("ctrl+y")
        assert not stakes(secrets)["shown"]
        await gm.run("reveal", "remove Orm")
    assert stakes(secrets)["shown"]
    assert "Orm" not in stakes(secrets)["names"].values()


@pytest.mark.parametrize(("lines", "key"), [(["reveal", "undo"], "U"), (["reveal", "drop 1"], "u")])
async def test_undo_and_redo_ask_if_they_would_publish(secrets, lines, key):
    secrets(*lines)
    async with playing(secrets) as gm:
        await gm.press(key)
        assert "Show the players" in gm.text
        assert not stakes(secrets)["shown"]


async def test_a_roll_that_would_be_shown_at_once_asks(sample):
    sample("rule reveals auto")
    async with playing(sample) as gm:
        await gm.press("enter", *"26", "enter")
        assert "Show the players: Koli senses" in gm.flowing
        assert not stakes(sample)["shown"]


async def test_agreement_covers_only_what_was_shown(secrets):
    async with playing(secrets) as gm:
        await gm.press("p")
        secrets.reopened()("identify Koli Orm")
        await gm.press("ctrl+y")
        assert "This would" in gm.text
        assert not stakes(secrets)["shown"]


async def test_redo_steps_that_a_pane_key_discards_are_kept(sample):
    sample("add Brann 55")
    async with playing(sample) as gm:
        await gm.press("u", "n")
    assert sample("load undone", "show Brann")["skill"] == 55


async def test_a_line_begun_by_a_key_still_asks_after_a_new_login(secrets):
    async with playing(secrets) as gm:
        await gm.press("x")
    async with playing(secrets) as gm:
        await gm.press("enter")
        assert "Remove Koli." in gm.text


async def test_a_paste_into_a_begun_line_is_text(sample):
    async with playing(sample) as gm:
        await gm.press(*":note ")
        await gm.paste("Vell did it.\r\nSay nothing yet.\n")
        await gm.press("enter")
    assert "Vell did it. Say nothing yet." in sample("log Vell did")["text"]
    assert not stakes(sample)["shown"]


async def test_a_pasted_block_that_would_publish_asks_before_any_of_it_runs(sample):
    async with playing(sample) as gm:
        await gm.paste("next\nSay nothing of Vell.\n")
        assert "Show the players: nothing of Vell." in gm.flowing
        await gm.press("enter")
        assert "round 1" in gm.text
        await gm.paste("next\nsay The bell tolls.\n")
        await gm.press("ctrl+y")
        assert "round 2" in gm.text
    assert stakes(sample)["shown"] == {"The bell tolls."}


async def test_a_pasted_block_stops_before_what_it_could_not_foresee(sample):
    async with playing(sample) as gm:
        await gm.paste("check Koli Rake roll=26\nreveal\nnext\n")
        assert not stakes(sample)["shown"]
        await gm.press("ctrl+y")
        assert "round 2" in gm.text
    assert stakes(sample)["shown"]


@pytest.mark.parametrize(("key", "script"), [("т", "Cyrillic"), ("ν", "Greek")])
async def test_a_key_of_another_layout_gets_a_hint(sample, key, script):
    async with playing(sample) as gm:
        await gm.press(key)
        assert script in gm.text and "layout" in gm.text
        await gm.press("L", key)
        assert "layout" in gm.text


async def test_an_editing_key_or_an_unknown_one_does_nothing_at_the_panes(secrets):
    async with playing(secrets) as gm:
        await gm.press("f5")
        before = gm.text
        await gm.press("alt+d", "alt+f", "alt+backspace", "alt+left", "alt+p", "ctrl+y", "f5")
        assert gm.text == before


async def test_naming_the_first_place_is_not_asked_about(game):
    async with playing(game) as gm:
        await gm.press("+", *"oasis here", "enter")
        assert "Remove" not in gm.text
    assert [row["name"] for row in game("list places")["rows"]] == ["oasis"]
