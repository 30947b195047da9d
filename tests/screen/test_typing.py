from pathlib import Path

from tests.support.screen import playing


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
        await gm.press("home", *["right"] * 8, "ctrl+w", *"Rake", "enter")
        assert gm.roster_row("Rake")[3] == "54%"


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
        assert "[2 Spells]" in gm.text
        assert ">Rake  Countermagic" in gm.text
        assert ":cast Ra" in gm.text
        await gm.press("up")
        assert ":note first" in gm.text


async def test_a_pasted_block_runs_as_lines_and_stops_at_a_refusal(game):
    async with playing(game) as gm:
        await gm.paste("# quns\r\nadd Koli 64 pc\r\n\r\nadd Rake 79\r\nodds Koli Rkae\r\nnext\r\n")
        assert gm.roster_row("Rake")[3:] == ["64%", "79%"]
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
        assert gm.roster_row("Rake")[3:] == ["64%", "79%"]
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
        await gm.press("down", "e", "down", "down", " ", "down", *"two", "enter")
        assert "'two' is not a number" in gm.text
        await gm.press("ctrl+u", "2", "enter")
        assert sample("show Rake")["pc"]
        assert sample.chance("Koli", "Rake") == 54
        await gm.press("4", "end", "e", *"old crown", "enter")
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
        assert gm.roster_row("Rake")[3] == "44%"
        await gm.press("L")
        assert "rule countermagic -5" in gm.text
        await gm.press("escape", "C", "/", *"game", "enter", "enter")
        assert gm.roster_row("Newt")[1] == "50"


async def test_help_is_for_the_focused_pane(sample):
    async with playing(sample) as gm:
        await gm.press("2", "?")
        assert "end CASTER SPELL" in gm.text
        assert "skip OBSERVER" not in gm.text
