import pytest
from rich.cells import cell_len

from tests.support.screen import playing
from tui import terminal


async def test_the_bazaar_scene(sample):
    async with playing(sample) as gm:
        assert gm.roster_row("Rake") == ["Rake", "79", "bazaar", "34%", "99%"]
        assert "34% = 64 skill -10 obstructed -20 Countermagic 2" in gm.text
        await gm.run("check Koli Rake roll=26")
        assert "success by 8" in gm.text
        await gm.run("set Rake runes=2")
        assert gm.roster_row("Rake")[3] == "54%!"
        await gm.run("set Rake sig=58 roll=5,5,9,30")
        assert "58-5-9" in gm.text
        assert "58-5-30" in gm.text


async def test_the_chances_follow_the_cursor_and_the_working_the_mark(sample):
    async with playing(sample) as gm:
        await gm.press("down")
        assert gm.roster_row("Koli")[3:] == ["99%", "34%"]
        await gm.press("right", "right")
        assert "Rake → Orm 39%" in gm.text


async def test_rulings_time_and_outside_changes_all_recalculate(sample):
    async with playing(sample) as gm:
        await gm.run("rule obstruction -25")
        assert gm.roster_row("Rake")[3] == "19%"
        await gm.run("wait 1h")
        assert gm.roster_row("Rake")[3] == "39%"
        assert "No spells are running" in gm.text
        sample.reopened()("know Koli Rake")
        await gm.until(lambda _: gm.roster_row("Rake")[3] == "49%")
        sample.path.write_text(sample.path.read_text().replace('"skill":64', '"skill":65'))
        await gm.until(lambda _: gm.roster_row("Rake")[3] == "50%")


async def test_the_selection_follows_its_entry(sample):
    async with playing(sample) as gm:
        await gm.press("down", "down", "down")
        await gm.run("remove Rake")
        assert "\n> Orm" in gm.text


async def test_an_empty_campaign_says_what_to_type(game):
    async with playing(game) as gm:
        assert "add Koli 64 pc" in gm.text
        for pane in "1234":
            await gm.press(pane, *"rxtvime", "enter", "left", " ", "M", "enter", "escape", "escape")
        assert game.campaign.log == {}


async def test_the_queue_is_cleared_by_single_keys(game):
    game("add Koli 64 pc sig=1", "add Rake 79 sig=2", "add Thug 40 sig=3", "trace murder sig=3")
    game("place isle", "add Orm 92 at=isle sig=4")
    async with playing(game) as gm:
        await gm.press("3")
        assert "Checks (6)" in gm.text
        await gm.press("enter", *"26", "enter", "t", "x", "r")
        assert game.due() == {}
        assert gm.roster_row("Rake")[3] == "64%!"
        assert gm.roster_row("Thug")[3] == "64%~"
        await gm.press("enter", *"900mi", "enter", "enter", "s", "tab", "enter")
        assert game("show murder")["by"] == "Thug"
        await gm.press("enter", *" Brr.", "enter", "p", "n")
        assert game("list reveals")["rows"][0]["text"].endswith("Brr.")
        assert "Nothing is due" in gm.text


async def test_a_long_result_keeps_its_working_and_its_line_to_read(sample):
    async with playing(sample) as gm:
        await gm.press("3", "enter", *"37", "enter")
        assert "success by 62. Rake → Koli 99% = 79 skill +10 known" in gm.flowing
        assert "Its power is strong." in gm.flowing
        await gm.press("A")
        assert "Rolled 37" in gm.text


async def test_the_murder_and_the_artifact_by_keyboard(sample):
    async with playing(sample) as gm:
        await gm.press("4", "/", *"docks", "enter", "i", "enter")
        assert "It is coarse" in gm.flowing
        await gm.press("escape", "/", *"39 caster", "enter")
        assert "Same: murder" in gm.flowing
        await gm.press("i", "enter")
        assert "the same hand as at the murder" in gm.flowing
        await gm.press("escape", "/", *"item", "enter")
        assert "42(5) 33% from level 3" in gm.flowing
        await gm.press("i", "enter")
        assert "senses 42 and 7" in gm.flowing


async def test_the_matrix_scrolls_and_opens_a_working(sample):
    async with playing(sample, (50, 16)) as gm:
        await gm.press("M")
        assert "Vell" not in gm.text.split("\n")[2]
        await gm.press(*["right"] * 5)
        assert "Vell" in gm.text.split("\n")[2]
        await gm.press("enter")
        assert "Koli → Vell 54%" in gm.text


async def test_resizing_shows_one_pane_at_a_time(sample):
    async with playing(sample) as gm:
        await gm.pilot.resize_terminal(50, 16)
        await gm.until(lambda text: "Ledger" not in text and "34%" in text)
        await gm.press("shift+tab")
        assert "63-20" in gm.text
        await gm.pilot.resize_terminal(200, 60)
        await gm.until(lambda text: all(t in text for t in ("Roster", "Spells", "Checks", "Log")))


@pytest.mark.parametrize("ascii_only", [False, True])
async def test_awkward_names_break_no_column_and_no_screen(game, monkeypatch, ascii_only):
    monkeypatch.setattr(terminal, "ASCII_ONLY", ascii_only)
    for name in ("Koli [/b]", "東京の魔法使いの長い名前です", "{0}%s\\", "e\u0301" * 30, "ESCAPE"):
        game(f'add "{name}" 50 pc notes="{name}"', f'cast "{name}" "{name}" 5', f"scene {name}")
    game.path.write_text(game.path.read_text().replace("ESCAPE", "\\u001b[2J\\n\\u009b"))
    game = game.reopened()
    async with playing(game) as gm:
        assert "Koli [/b]" in gm.text
        edge = "|" if ascii_only else "│"
        assert {cell_len(line.split(edge)[0]) for line in gm.text.split("\n")[2:10]} == {40}
        for key in ("end", *"eMLONTlC?f234v"):
            await gm.press(key)
            assert gm.text.replace("\n", "").isprintable()
            assert gm.text.isascii() or not ascii_only
            assert {strip.cell_length for strip in gm.strips} == {80}
            await gm.press("escape")


async def test_cover_hides_everything_and_ignores_keys(sample):
    async with playing(sample) as gm:
        await gm.press("b", "n", ":", "escape")
        assert gm.text.split() == ["b", "uncover"]
        await gm.press("b", *":note Vell", "ctrl+l")
        assert gm.text.split() == ["b", "uncover"]
        await gm.press("ctrl+l")
        assert ":note Vell" in gm.text
        assert "round 1" in gm.text


async def test_a_save_damaged_in_play_is_reported_and_recovered(sample):
    async with playing(sample) as gm:
        await gm.run("set Rake runes=2")
        sample.path.write_text("{")
        await gm.until(lambda text: "cut short" in text)
        await gm.press("n")
        assert sample.path.read_text() == "{"
        await gm.press("l", "enter")
        assert "saved" in gm.text.split("\n")[0]
        assert sample.reopened().chance("Koli", "Rake") == 54


async def test_an_unexpected_error_does_not_close_the_screen(sample, monkeypatch):
    async with playing(sample, errors_expected=True) as gm:
        monkeypatch.setattr("tui.rules.clock.take_away", None)
        await gm.press("n")
        assert "errors.log" in gm.text.replace("\n   ", "")
        await gm.run("set Rake runes=2")
        assert gm.roster_row("Rake")[3] == "54%"
