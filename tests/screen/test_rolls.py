"""A crowded city in the Checks pane."""

import pytest

from tests.support.city import city_lines
from tests.support.screen import playing


@pytest.fixture
def city(game, no_fsync):
    game(*city_lines(), "scene")
    return game


def rows(gm):
    return [" ".join(line[1:].split()) for line in gm.pane("Checks") if line.strip()]


async def test_a_scene_opens_with_five_rows_and_is_rolled_in_seventeen_keys(city):
    async with playing(city) as gm:
        await gm.press("3")
        players = [f"{name} 20 checks 54%" for name in ("Koli", "Sefa", "Tam", "Una")]
        assert rows(gm) == [*players, "NPCs 80 checks 49%"]
        gm.keys_pressed = 0
        await gm.press("R")
        assert city("due")["rolls"][-1]["observer"] == "Una"
        for left in (3, 2, 1, 0):
            await gm.press("enter", "2", "6", "enter")
            assert len(city("due")["rolls"]) == left
        assert gm.keys_pressed == 1 + 4 * 4
        assert "Within a mile, Una senses several presences." in gm.flowing
    assert len(city.campaign.reveals) == 4


async def test_a_roll_opens_into_its_checks_by_place(city):
    city("know Koli Mage5")
    async with playing(city, (120, 50)) as gm:
        await gm.press("3", " ")
        assert rows(gm)[1:4] == ["docks · 5", "Koli → Mage5 64%", "Koli → Mage1 54%"]
        assert "bazaar · 5" in rows(gm)
        await gm.press("down", "down", "x")
        assert rows(gm)[0] == "Koli 19 checks 54%"
    assert ("Koli", "Mage5") not in city.due()


async def test_x_skips_one_players_roll_or_the_npcs(city):
    async with playing(city) as gm:
        await gm.press("3", "x", "end", "x")
    assert [roll["observer"] for roll in city("due")["rolls"]] == ["Sefa", "Tam", "Una"]


async def test_unknown_ranges_are_one_row_that_opens_into_a_list(game):
    game("add Koli 64 pc sig=1")
    for number, place in enumerate(("isle", "moon", "pit"), 2):
        game(f"place {place}", f"add Mage{number} 50 at={place} sig={number}")
    async with playing(game) as gm:
        await gm.press("3")
        assert rows(gm) == ["3 unknown ranges"]
        await gm.press(" ", "down", "down", "x")
        assert rows(gm) == [
            "2 unknown ranges",
            *(f"how far is here from {p}" for p in ("isle", "pit")),
        ]


async def test_an_unknown_range_from_the_road_names_the_traveller(game):
    game("place camp", "place ruin", "distance camp ruin 5mi", "add Koli 64 pc at=camp sig=1")
    game("travel Koli ruin 1mi", "place isle", "add Mage 50 at=isle sig=2")
    async with playing(game) as gm:
        await gm.press("3", " ")
        assert any("Koli" in row and "isle" in row for row in rows(gm))


async def test_the_most_urgent_row_stays_in_view_while_a_long_list_is_worked_through(city):
    async with playing(city) as gm:
        await gm.press("3", " ", *["down"] * 15)
        chosen = gm.selected("Checks")
        await gm.run("cast Sefa Bolt 5")
        assert rows(gm)[0] == "NPCs Bolt 5 69%"
        for _ in range(12):
            await gm.press("up")
            assert gm.selected("Checks") != chosen
        await gm.mouse("NPCs  ")
        assert "The NPCs have 80 checks" in gm.text


async def test_a_roll_that_was_opened_and_cleared_comes_back_shut(city):
    async with playing(city) as gm:
        await gm.press("3", " ", "down", "down")
        await gm.run("skip Koli all")
        assert "Sefa rolls once" in gm.text
        await gm.press("u")
        assert [row.split()[0] for row in rows(gm)] == ["Koli", "Sefa", "Tam", "Una", "NPCs"]
