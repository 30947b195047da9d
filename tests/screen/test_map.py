"""The map: its picture, and playing with it open."""

import re
from random import Random

import pytest
from rich.cells import cell_len

from tests.support.screen import playing
from tui import terminal
from tui.rules.world import by_name
from tui.views.map.looking import Looking


@pytest.fixture
def land(game, no_fsync):
    game("place camp x=0 y=0", "place ruin x=0 y=9mi span=10yd", "place hill x=12mi y=0")
    game("place ford x=-6mi y=0", "place inn in=hill", "add Koli 64 pc at=camp", "remove here")
    game("add Rake 79 at=ruin", "add Nim 70 at=inn")
    return game


def where(text, wanted):
    y, line = next((y, line) for y, line in enumerate(text.splitlines()) if wanted in line)
    return line.index(wanted), y


def selected(gm):
    return gm.text.splitlines()[-7].strip()


def test_places_are_to_scale_with_north_up_and_a_true_scale_bar(land):
    text = land("map")["text"]
    (camp_x, camp_y), (hill_x, hill_y) = where(text, "◆ camp"), where(text, "● hill")
    (ruin_x, ruin_y), (ford_x, _) = where(text, "● ruin"), where(text, "○ ford")
    bar = re.search(r"├(─*)┤ (\d+) mi", text)
    columns_a_mile = (len(bar[1]) + 1) / int(bar[2])
    assert (ruin_x, hill_y) == (camp_x, camp_y)
    assert hill_x - camp_x == pytest.approx(12 * columns_a_mile, rel=0.08)
    assert camp_x - ford_x == pytest.approx(6 * columns_a_mile, rel=0.1)
    assert 2 * (camp_y - ruin_y) == pytest.approx(9 * columns_a_mile, rel=0.1)
    assert where(text, "Nim") == (hill_x + 2, hill_y + 1)


def test_the_map_opens_on_the_selected_caster_while_another_is_on_a_journey(land):
    land("add Sefa 50 pc at=camp", "travel Sefa ruin 8mi")
    looking = Looking(land.campaign, by_name(land.campaign)["koli"].id)
    assert looking.picture.marker_of(looking.site)
    assert land.campaign.name(looking.site) == "camp"


def test_rings_lie_where_the_casters_chance_changes(land):
    text = land("map Rake")["text"]
    (x, y), (_, camp_y) = where(text, "● ruin"), where(text, "◆ camp")
    rows_a_mile = (camp_y - y) / 9
    for words, miles in (("4 mi -30", 4), ("8 mi -40", 8)):
        assert where(text, words)[1] - y == pytest.approx(miles * rows_a_mile, abs=1)
    assert text.splitlines()[y].rindex("·", 0, x) < x


def test_marks_show_who_senses_whom(land):
    land("check Koli Rake roll=1", "check Nim Koli roll=1")
    assert {"→Rake", "Nim!"} <= set(land("map")["text"].split())
    assert "Koli!" in land("map Rake")["text"].split()
    assert not {"→Rake", "Nim!"} & set(land("scene", "map")["text"].split())


def test_a_crowded_spot_shows_a_count_and_what_is_left_off_is_named(land):
    land("place well x=12mi y=30yd", "place barn x=12mi y=60yd", "place far x=900mi y=0")
    text = land("place moon", "map")["text"]
    assert "hill +2" in text
    assert "Out of view: far." in text
    assert "On no map: moon." in text


def test_with_no_map_it_says_how_to_start_one(game):
    text = game("map")["text"]
    game("place city", "place tower")
    for line in text.splitlines()[2:]:
        game("remove tower", re.sub(r"\s+from where.*", "", line)) if "place" in line else game(
            line
        )
        assert "tower" in game("map")["text"].split()


@pytest.mark.parametrize("seed", range(6))
def test_labels_never_overlap_and_lines_keep_their_width(game, no_fsync, seed):
    random, names = Random(seed), set()
    for n in range(random.choice([8, 60])):
        name = f"{random.choice(['P', '東京', 'É', '[/b]'])}{n}q"
        game(f"place {name} x={random.randint(-9, 9)}mi y={random.randint(-9, 9)}mi")
        game(*[f"add C{n}q at={name} {'pc' * (n < 2)}"][: n < 12], "rule prompts off")
        names |= {name, f"C{n}q"}
    looking = Looking(game.campaign, None)
    width, height = random.choice([(48, 5), (78, 13), (68, 32)])
    looking.resize(width, height)
    for _ in range(40):
        way = random.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        random.choice([looking.select_toward, looking.select_toward, looking.pan])(*way)
        looking.zoom(random.choice([1, 2, 0.5]))
        lines = ["".join(text for text, _ in line) for line in looking.picture.lines(looking.site)]
        assert [cell_len(line) for line in lines] == [width] * height
        drawn = re.sub(r"\[?[◆●○\d#]\]|[·,()]", " ", " ".join(lines)).split()
        assert {word for word in drawn if re.search("[PÉC東京q]", word)} <= names | {"["}


async def test_one_key_opens_it_and_arrows_select_places(land):
    async with playing(land) as gm:
        await gm.press("H")
        assert "[◆]camp" in gm.text
        await gm.press("up")
        assert selected(gm) == "ruin: 9 mi north of Koli"
        assert "Rake 24%/39%" in gm.text
        await gm.press("right", "space")
        assert "rings from Nim" in gm.text
        await gm.mouse("○ ford")
        assert selected(gm) == "ford: 18 mi west of Nim"
        await gm.press("escape")
        assert "Roster" in gm.text


async def test_keys_pan_and_zoom_and_the_selection_is_never_lost(land):
    async with playing(land) as gm:
        await gm.press("H")
        start, (x, y) = gm.text, where(gm.text, "◆")
        await gm.press("d", "w")
        assert where(gm.text, "ruin") == (where(start, "ruin")[0] - 19, where(start, "ruin")[1] + 3)
        await gm.press("a", "s", *"++++")
        assert (where(gm.text, "◆"), "hill" in gm.text) == ((x, y), False)
        await gm.press("right")
        assert "[●]hill" in gm.text
        await gm.press("0", "left")
        assert gm.text == start
        await gm.press(*"-" * 40, *"+" * 80, *"d" * 5, "left")
        assert "[" in gm.text


async def test_the_approach_is_played_with_the_map_open(land):
    async with playing(land) as gm:
        await gm.press("H", "up", "v")
        assert "has noticed Koli" in gm.flowing
        await gm.press("escape", "j", "enter", "J")
        assert "under 4 mi from ruin" in gm.flowing
        assert "to roll: NPCs (R), Koli (Enter)" in gm.text
        assert where(gm.text, "◆")[1] > where(gm.text, "[●]")[1]
        await gm.press("enter", "2", "enter")
        await gm.run("check Rake Koli roll=2")
        assert "→Rake!" in gm.text
        await gm.press(*"JJJJ")
        assert "arrives at ruin" in gm.flowing
        await gm.press("u")
        assert selected(gm) == "ruin: 30 yd north of Koli"
        await gm.press("escape")
        assert "30 yd short of ruin" in gm.text


async def test_a_place_is_added_from_the_selected_one_and_found_by_name(land):
    async with playing(land) as gm:
        await gm.press("H", "right", *"ptomb 30mi e", "enter")
        assert selected(gm) == "tomb: 42 mi east of Koli"
        assert "tomb" in gm.text.split("╯")[0]
        await gm.run("place isle", "place reef 2mi n from=isle")
        await gm.press("m")
        assert "reef" not in gm.text.split("╯")[0]
        await gm.press(*"/isle", "enter")
        assert "[○]isle" in gm.text
        await gm.press("?")
        assert "travel TRAVELLERS PLACE" in gm.text


async def test_on_a_wide_terminal_it_stays_beside_the_panes_and_follows_the_roster(land):
    async with playing(land, size=(160, 45)) as gm:
        await gm.press("H", "tab", "down", "down")
        assert gm.selected().startswith("Rake")
        assert "rings from Rake" in gm.text
        await gm.run("move Nim ford")
        assert "● ford" in gm.text
        await gm.press("H", "escape")
        assert "rings from" not in gm.text


async def test_it_reads_in_ascii_on_a_small_terminal(land, monkeypatch):
    monkeypatch.setattr(terminal, "ASCII_ONLY", True)
    land("travel Koli hill 5mi")
    assert "?" not in terminal.displayable(land("map")["text"])
    async with playing(land, size=(50, 16)) as gm:
        await gm.press("H")
        assert gm.text.isascii()
        assert "[@]hill" in gm.text
        assert "* Koli" in gm.text


async def test_p_starts_a_place_on_an_empty_map_and_one_inside_the_selected(game):
    async with playing(game) as gm:
        await gm.press("H", "p", *"town hex=0304", "enter")
        await gm.press("p", *"market in=town", "enter")
    assert game("show market")["text"].startswith("market: place in town")
