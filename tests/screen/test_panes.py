import errno
import os
import re
import time

import pytest
from rich.cells import cell_len
from textual import events

from tests.support.screen import playing
from tui import terminal
from tui.listing import Column, Listing, Row
from tui.rules.records import Place
from tui.rules.world import every
from tui.ui.panes import Pane, default_panes


async def test_the_bazaar_scene(sample):
    async with playing(sample) as gm:
        assert gm.roster_row("Rake") == ["Rake", "79", "34%", "99%"]
        assert "34% = 64 skill -10 obstructed -20 Countermagic 2" in gm.text
        await gm.run("check Koli Rake roll=26")
        assert "success by 8" in gm.text
        await gm.run("set Rake runes=2")
        assert gm.chances("Rake")[0] == "54%!"
        await gm.run("set Rake sig=58 roll=5,5,9,30")
        assert "58-5-9" in gm.text
        assert "58-5-30" in gm.text


async def test_the_chances_follow_the_cursor_and_the_working_the_mark(sample):
    async with playing(sample) as gm:
        await gm.press("down", "down")
        assert gm.chances("Koli") == ["99%", "34%"]
        await gm.press("left")
        assert "Rake → Orm 39%" in gm.text


async def test_rulings_time_and_outside_changes_all_recalculate(sample):
    async with playing(sample) as gm:
        await gm.run("rule obstruction -25")
        assert gm.chances("Rake")[0] == "19%"
        await gm.run("wait 1h")
        assert gm.chances("Rake")[0] == "39%"
        assert "No spells are running" in gm.text
        sample.reopened()("know Koli Rake")
        await gm.until(lambda _: gm.chances("Rake")[0] == "49%")
        sample.path.write_text(sample.path.read_text().replace('"skill":64', '"skill":65'))
        await gm.until(lambda _: gm.chances("Rake")[0] == "50%")


async def test_the_selection_follows_its_entry(sample):
    async with playing(sample) as gm:
        await gm.press("down", "down")
        await gm.run("remove Sefa", "move Rake tower")
        assert gm.selected().startswith("Rake")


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
        assert "Checks (4)" in gm.text
        await gm.press(" ", "down", "down", "enter", *"26", "enter", "t", "x")
        assert game.due() == {}
        assert gm.chances("Rake")[0] == "64%!"
        assert gm.chances("Thug")[0] == "64%~"
        await gm.press("enter", *"900mi", "enter", "enter", "s", "tab", "enter")
        assert game("show murder")["by"] == "Thug"
        await gm.press("enter", *" Brr.", "enter", "p", "ctrl+y", "n")
        assert game("list reveals")["rows"][0]["text"].endswith("Brr.")
        assert "Nothing is due" in gm.text


async def test_a_long_result_keeps_its_working_and_its_line_to_read(sample):
    async with playing(sample) as gm:
        await gm.run("set Koli skill=129")
        await gm.press("enter", *"37", "enter")
        assert "success by 62." in gm.flowing
        assert "Koli → Rake 99% = 129 skill -10 obstructed" in gm.flowing
        assert "Its power is at rest." in gm.flowing
        await gm.press("A")
        assert "Rolled 37" in gm.text


async def test_the_murder_and_the_artifact_by_keyboard(sample):
    async with playing(sample) as gm:
        await gm.press("4", "/", *"docks", "enter", "i", "enter")
        assert "coarse and angry" in gm.flowing
        await gm.press("escape", "/", *"39 caster", "enter")
        assert "Same: murder" in gm.flowing
        await gm.press("i", "enter")
        assert "The clue is held" in gm.flowing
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
        await gm.until(lambda text: "signature" not in text and "34%" in text)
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
        await gm.press("ctrl+n")
        assert "Koli [/b]" in gm.text
        edge = "|" if ascii_only else "│"
        assert {cell_len(line[1:].split(edge)[0]) for line in gm.text.split("\n")[2:9]} == {44}
        for key in ("end", *"eMLONTlC?f234vWVxp"):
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
        await gm.press("l", "ctrl+y")
        assert "saved" in gm.text.split("\n")[0]
        assert sample.reopened().chance("Koli", "Rake") == 54


async def test_an_unexpected_error_does_not_close_the_screen(sample, monkeypatch):
    async with playing(sample, errors_expected=True) as gm:
        monkeypatch.setattr("tui.rules.clock.pass_time", None)
        await gm.press("n")
        assert "errors.log" in re.sub(r"[\s▌]", "", gm.text)
        await gm.run("set Rake runes=2")
        assert gm.chances("Rake")[0] == "54%"


async def test_a_save_that_fails_at_the_last_step_leaves_the_panes_as_they_were(
    sample, monkeypatch
):
    def failing(*_):
        raise OSError(errno.EIO, "Input/output error")

    async with playing(sample) as gm:
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", failing)
            await gm.press(*":set Rake runes=2", "enter")
        assert "Not saved" in gm.text
        assert gm.chances("Rake")[0] == "34%"


def names(gm):
    return [line.strip("›+◆ ").split("  ")[0] for line in gm.pane("Roster")[1:] if line]


async def test_the_roster_is_grouped_by_place_nearest_first_and_folds(sample):
    async with playing(sample) as gm:
        assert names(gm) == [
            *("▾ bazaar · here", "Koli", "Sefa", "Rake"),
            *("▾ tavern · within 1 mi", "Ysha", "Dagg", "Vell"),
            *("▾ tower · 7 mi north", "Orm", "▸ away · 2"),
        ]
        await gm.press("-", "end", "enter")
        assert names(gm)[:2] == ["▸ bazaar · here", "▾ tavern · within 1 mi"]
        assert names(gm)[-2:] == ["wellspring", "portal"]
        await gm.press(*"/rake", "enter")
        assert names(gm) == ["▾ bazaar · here", "Rake"]


async def test_sorted_rows_stay_still_under_the_cursor(sample):
    async with playing(sample) as gm:
        await gm.press("G")
        assert names(gm)[:7] == ["Dagg", "Koli", "Orm", "Rake", "Sefa", "Vell", "Ysha"]
        await gm.press("G")
        by_chance = names(gm)
        chances = [sample.chance("Koli", name) for name in by_chance[1:7]]
        assert by_chance[0] == "Koli" and chances == sorted(chances, reverse=True)
        await gm.press("down", "down")
        assert names(gm) == by_chance


async def test_a_bar_is_as_long_as_its_chance(game):
    game("add Koli 100 pc sig=1", "add Rake 70 sig=2")  # Her mastery takes 20 off his.
    async with playing(game, (130, 30)) as gm:
        full, half = re.findall("[━╸·]{3,}", gm.pane("Roster")[3])
        assert set(full) == {"━"}
        assert half.count("━") == len(half) // 2


async def test_cut_names_keep_what_tells_them_apart(game):
    for name in ("North Gate 1", "North Gate 2", "South Gate 1", "South Gate 12", "Old Tower"):
        game(f'add "Guard of the {name}" 50')
    game('add "Daggerford the Elder" 50', 'add "Daggerford the Younger" 50')
    async with playing(game) as gm:
        cut = [re.split(" +50", name)[0] for name in names(gm)[1:]]
        assert len(set(cut)) == 7 and all("…" in name for name in cut)
        assert cut[3].endswith("…12")


async def test_space_follows_content_and_z_zooms(sample):
    sample("trace theft sig=12")
    sample("wait 2h", *(f"add Guard{number} 40 sig={200 + number}" for number in range(20)))
    async with playing(sample) as gm:
        assert gm.pane("Spells") == [" No spells are running."]
        shared = len(gm.pane("Ledger"))
        await gm.press("4")
        assert len(gm.pane("Ledger")) > shared
        await gm.press("z")
        assert len(gm.pane("Ledger")) == 14 and "be sensed" not in gm.text


async def test_a_pane_is_one_declaration(sample):
    def places(campaign):
        keys = [place.id for place in every(campaign, Place)]
        return Listing("Places", [Column("", 20)], keys, lambda key: Row([campaign.name(key)]))

    async with playing(sample, (100, 40), panes=[*default_panes(), Pane("Places", places)]) as gm:
        await gm.run("place lighthouse")
        await gm.press("5", "end")
        assert "5 Places" in gm.text
        assert gm.selected("Places") == "lighthouse"


async def test_a_click_selects_and_the_wheel_scrolls(sample):
    async with playing(sample) as gm:
        await gm.mouse("Ysha")
        assert "chances for Ysha" in gm.text
        await gm.mouse("tower")
        assert "Orm" not in names(gm)
        await gm.mouse("n next")
        assert "round 2" in gm.text
        await gm.mouse("? help")
        await gm.mouse("Esc back")
        assert gm.pane("Ledger")[0].startswith("›Koli")
        await gm.mouse("58 ", events.MouseScrollDown)
        assert "Koli" not in gm.pane("Ledger")[0]
        await gm.press("V", "end", "enter", "escape")
        await gm.mouse("n next")
        assert "round 2" in gm.text


async def test_coming_back_after_hours_shows_where_things_stood(sample):
    sample("note Rake owes the guild", "chase murder closer", "identify Koli murder roll=45")
    async with playing(sample, (80, 30)) as gm:
        assert "Where things stand" not in gm.text
    for path in (sample.path, *sample.path.with_suffix(".d").glob("screen")):
        os.utime(path, (0, time.time() - 4 * 3600))
    async with playing(sample, (80, 30)) as gm:
        for words in ("The bazaar at dusk · day", "Rake owes the guild", "both 39", "murder: sig"):
            assert words in gm.flowing
        assert "Waiting to be revealed" in gm.text
        await gm.press("n")
        assert "round 2" in gm.text and "be sensed" in gm.text


async def test_an_outside_change_that_takes_back_commands_is_shown_until_answered(sample):
    older = sample.path.read_bytes()
    async with playing(sample) as gm:
        await gm.run("add Brann 55")
        sample.path.write_bytes(older)
        await gm.until(lambda text: "taken-back" in text)
        await gm.press("down", "escape", "enter", "escape")
        assert "taken-back" in gm.text
        await gm.press("ctrl+y")
        assert "Brann" in names(gm) and "ctrl+n" not in gm.text


async def test_a_filter_reaches_matches_far_beyond_those_in_view(game):
    game(*(f"note {'Odd' if n % 2 else 'Even'} omen {n}." for n in range(1, 301)))
    async with playing(game) as gm:
        await gm.press("L", *"/odd", "enter")
        assert "omen 299." in gm.text and "Even" not in gm.text
        await gm.press("end")
        assert "omen 1." in gm.text and "Even" not in gm.text
        await gm.press("/", "backspace", "backspace", "enter")
        assert "›" in next(line for line in gm.text.split("\n") if "omen 1." in line)


async def test_a_shortened_filter_starts_at_the_top_if_its_first_row_is_far_down(game, no_fsync):
    game("note An ominous owl.", *(f"note Omen {n}." for n in range(1, 201)))
    async with playing(game) as gm:
        await gm.press("L", *"/omi")
        assert "ominous" in gm.text and "Omen" not in gm.text
        await gm.press("backspace")
        assert "›" in next(line for line in gm.text.split("\n") if "Omen 200." in line)


async def test_a_short_reply_leaves_the_panes_in_view_and_a_long_one_takes_the_board(sample):
    async with playing(sample) as gm:
        await gm.press(*":history artifact", "enter")
        assert "history artifact" in gm.text and "1 Roster" in gm.text
        await gm.press(*"tree", "enter")
        assert "With no master or pupil known" in gm.text and "1 Roster" not in gm.text


async def test_the_footer_and_stale_clues_follow_the_first_frame_with_no_key(game):
    game("add Koli 64 pc sig=10", "trace blood sig=30", "identify Koli blood", "reveal")
    game("set blood sig=70")
    async with playing(game) as gm:
        assert any("stale: " in line for line in gm.pane("Checks"))
        assert "c cast" in gm.text.split("\n")[-1]
