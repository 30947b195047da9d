import json
from pathlib import Path

import pytest

from tests.support.screen import playing
from tui.store.resume import Resume, read_resume, write_resume


async def test_a_typed_word_never_fires_pane_keys(sample):
    async with playing(sample) as gm:
        await gm.press(":", *"log", "enter", *"matrix", "enter", *"quns", "enter")
        assert "no verb 'quns'" in gm.text
        assert ":quns" in gm.text
        assert "round 1" in gm.text


async def test_a_refused_line_stays_to_be_mended(sample):
    async with playing(sample) as gm:
        await gm.press(":", *"set Rkae runes=2", "enter")
        assert "Did you mean Rake?" in gm.text
        await gm.press("home", *["right"] * 8)
        assert "Did you mean Rake?" in gm.text
        await gm.press("ctrl+w", *"Rake", "enter")
        assert gm.chances("Rake")[0] == "54%"


async def test_hints_completion_and_a_preview_that_changes_nothing(sample):
    async with playing(sample) as gm:
        await gm.press(":", *"cas", "tab")
        assert "CASTER SPELL RANK" in gm.text
        await gm.press("K", "tab", "tab", "3")
        assert ":cast Koli Sharpen 3 for=15min" in gm.text
        assert "Rake → Koli 99% to 79%" in gm.flowing
        await gm.press("escape", *":distance city tower 1mi")
        assert "Koli → Orm 34% to 64%" in gm.flowing
        assert sample.reopened().chance("Rake", "Koli") == 99


async def test_history_pane_row_and_half_typed_line_survive_a_restart(sample):
    async with playing(sample) as gm:
        await gm.run("note first")
        await gm.press("2", "down", *":cast Ra")
    async with playing(sample.reopened()) as gm:
        assert gm.app.main.board.active.title == "Spells"
        assert gm.selected("Spells").startswith("Rake")
        assert ":cast Ra" in gm.text
        await gm.press("up")
        assert ":note first" in gm.text


async def test_a_pasted_block_runs_as_lines_and_stops_at_a_refusal(game):
    async with playing(game) as gm:
        await gm.paste("# quns\r\nadd Koli 64 pc\r\n\r\nadd Rake 79\r\nodds Koli Rkae\r\nnext\r\n")
        assert gm.chances("Rake") == ["64%", "79%"]
        assert ":odds Koli Rkae" in gm.text
        assert "round 1" in gm.text
        await gm.press("ctrl+w", *"Rake", "enter")
        assert "round 2" in gm.text


async def test_a_pasted_word_is_only_typed(sample):
    async with playing(sample) as gm:
        await gm.paste("nun")
        assert ":nun" in gm.text
        assert "round 1" in gm.text


async def test_imports_are_previewed_whether_pasted_or_from_a_file(game):
    Path("many.csv").write_text("name\n" + "".join(f"N{n}\n" for n in range(300)))
    async with playing(game) as gm:
        await gm.paste("Name\tSkill\tPlace\nKoli\t64%\tbazaar\nRake\t79%\tbazaar\n")
        assert "Added 2" in gm.text
        assert game.campaign.log == {}
        await gm.press("enter")
        assert gm.chances("Rake") == ["64%", "79%"]
        await gm.press(*":import many.csv", "enter", "escape", "up", "enter")
        assert len(game.campaign.log) == 1
        await gm.press("enter", "escape", "n")
        await gm.until(lambda text: "round 2" in text)
        assert [record.line for record in game.campaign.log.values()][1:] == [
            "import many.csv",
            "next",
        ]


async def test_a_form_edits_an_entry_and_keeps_a_wrong_value_to_mend(sample):
    async with playing(sample) as gm:
        await gm.press("down", "down", "e", "down", "down", " ", "down", *"two", "enter")
        assert "'two' is not a number" in gm.text
        await gm.press("ctrl+u", "2", "enter")
        assert sample("show Rake")["pc"]
        assert sample.chance("Koli", "Rake") == 54
        await gm.press("4", "end", "e", *"old crown", "enter", "ctrl+y")
        assert sample('show "old crown"')["marks"] == "42(5), 7(10)"


async def test_the_palette_finds_a_verb_by_its_meaning(sample):
    async with playing(sample) as gm:
        await gm.press("ctrl+p", *"fumble lift", "enter")
        assert ":unlock" in gm.text


async def test_the_rulings_log_and_campaign_screens(sample, game):
    game("add Newt 50")
    async with playing(sample) as gm:
        await gm.press("O", "/", *"countermagic", "enter")
        assert "Default -10 (Staples)" in gm.flowing
        await gm.press("enter", "ctrl+w", *"-5", "enter", "escape")
        assert gm.chances("Rake")[0] == "44%"
        await gm.press("L")
        assert "rule countermagic -5" in gm.text
        await gm.press("escape", "C", "/", *"game", "enter", "enter", "ctrl+y")
        assert gm.roster_row("Newt")[1] == "50"


async def test_log_with_a_word_opens_the_log_at_the_lines_that_hold_it(game, no_fsync):
    game("note Zoë hides the key", *(f"note Day {n}" for n in range(600)), "note ZOE runs")
    assert game.campaign.old_log
    async with playing(game) as gm:
        await gm.press(*":log zoe", "enter")
        assert gm.text.index("note ZOE runs") < gm.text.index("note Zoë hides the key")
        assert "note Day" not in gm.text


async def test_log_looks_for_a_phrase_and_shows_the_part_of_a_reply_that_holds_it(game):
    game("add Koli 64 pc", "add Guard 50 count=6", "move party here", "roll", "note 5 for a guard")
    async with playing(game) as gm:
        await gm.press(*":log guard 5", "enter")
        assert "5 for a guard" not in gm.text
        assert "Guard 5" in gm.text.split("╯")[-1]


async def test_a_long_line_to_read_aloud_takes_the_workings_room_until_the_next_key(game):
    game("add Koli 90 pc", "trace ash sig=3", "trace blood sig=50", "trace soot sig=97")
    async with playing(game) as gm:
        board = gm.app.main.board.region
        await gm.press(*":search Koli", "enter")
        aloud = gm.app.main.replies.reply.aloud
        assert " ".join(aloud.split()[:45]) in gm.flowing
        assert gm.app.main.board.region == board
        await gm.press("ctrl+o")
        assert aloud in gm.flowing
        await gm.press("escape")
        assert gm.app.main.working.display


async def test_help_is_for_the_focused_pane(sample):
    async with playing(sample) as gm:
        await gm.press("2", "?")
        assert "end CASTER SPELL" in gm.text
        assert "skip OBSERVER" not in gm.text


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        (["alt+backspace", *"priest"], "note the high-priest"),
        (["ctrl+w", *"end"], "note the end"),
        (["alt+b", "alt+b", "alt+d", *"low"], "note the low-prest"),
        (["home", "alt+f", "ctrl+right", "ctrl+k"], "note the"),
        (["ctrl+left", "alt+left", "ctrl+u", "ctrl+e", " ", "ctrl+y"], "high-prest note the"),
        (["ctrl+a", "ctrl+f", "ctrl+d", "alt+right", "ctrl+b", "backspace"], "ne the high-prest"),
        (["f7", "alt+x", "insert"], "note the high-prest"),
    ],
)
async def test_the_shells_editing_keys(sample, keys, left):
    async with playing(sample) as gm:
        await gm.press(*":note the high-prest", *keys)
        assert gm.line == f":{left}"


async def test_up_brings_back_a_line_that_escape_closed(sample):
    async with playing(sample) as gm:
        await gm.press(*":note half a thou", "escape", ":", "up")
        assert gm.line == ":note half a thou"


async def test_the_filter_and_tab_are_blind_to_accents(sample):
    sample("add Élodie 50")
    async with playing(sample) as gm:
        await gm.press(*"/elod", "enter")
        assert gm.selected().startswith("Élodie")
        await gm.press(*":show elo", "tab")
        assert gm.line == ":show Élodie"


async def test_a_stale_login_does_not_bring_back_its_line(sample):
    async with playing(sample) as stale:
        await stale.press(*":wait 10min")
        await stale.until(lambda _: read_resume(sample.path).line == "wait 10min")
        later = sample.reopened()
        write_resume(sample.path, Resume("Ledger"))  # As a later login's keys would.
        later("remove Koli", "next")
        await stale.until(lambda text: "round 2" in text)
    assert read_resume(sample.path) == Resume("Ledger")


async def test_pasted_json_goes_to_the_import_preview(game):
    creature = {"name": "Acolyte", "skills": [{"Invocation": 61}], "sorcery_spells": ["Glow"]}
    for indent in (None, 2):
        async with playing(game) as gm:
            await gm.paste(json.dumps([creature], indent=indent))
            assert "Import preview" in gm.text and "Acolyte" in gm.text
    assert game.campaign.log == {}


async def test_the_palette_is_fuzzy_and_has_the_screens_keys_too(sample):
    async with playing(sample) as gm:
        await gm.press("f", *"idfy", "enter")
        assert gm.line == ":identify"
        await gm.press("escape", "f", *"zoom", "enter")
        assert "Sharpen 5  " not in gm.text


async def test_a_new_reply_never_mixes_with_old_text(sample):
    async with playing(sample) as gm:
        await gm.press(*":note first", "enter", *"cast Ko")
        assert "Noted" not in gm.text
        await gm.press("ctrl+u", *"note second", "enter")
        assert "Noted: second" in gm.text
        assert "first" not in gm.text and "SPELL" not in gm.text


async def test_choosing_a_line_of_the_log_offers_to_go_back_to_it(sample):
    sample("add Brann 55", "next", "remove Orm", "say A bell tolls.")
    async with playing(sample) as gm:
        await gm.press("L", *"/brann", "enter", "enter")
        assert "Take back 3 commands" in gm.flowing
        assert "Take 1 reveal off the players' screen" in gm.flowing
        await gm.press("ctrl+y")
        assert "round 1" in gm.text
    assert sample("show Orm")["skill"] == 92
    assert sample("show Brann")["skill"] == 55


async def test_long_work_shows_its_progress_first_and_keys_still_wait_their_turn(sample):
    sample("save start", "next 5")
    async with playing(sample) as gm:
        run, seen = sample.session.run, []
        sample.session.run = lambda *line, **how: seen.append(gm.text) or run(*line, **how)
        await gm.press(*":load start", "enter", "escape", "n")
        assert "Loading…" in seen[0]
        assert "round 2" in gm.text and "Loading…" not in gm.text


async def test_typing_replaces_the_value_that_a_ruling_starts_with(sample):
    async with playing(sample) as gm:
        await gm.press("O", "/", *"calendar", "enter", "enter", *"Rime 28, Thaw 30", "enter")
    assert "calendar = Rime 28, Thaw 30." in sample("rule calendar")["text"]
