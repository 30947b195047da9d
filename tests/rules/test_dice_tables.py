import pytest

from tui.rules.detection.roll import judge
from tui.rulings import Rulings


def results(table, chance):
    """For each result, the lowest and highest roll that gives it."""
    bands = {}
    for roll in range(1, 101):
        result = judge(Rulings({"dice": table}), chance, roll).result
        bands[result] = (bands.get(result, (roll,))[0], roll)
    return bands


@pytest.mark.parametrize(
    ("table", "chance", "critical", "special", "success", "failure", "fumble"),
    [
        ("article", 34, (1, 4), None, (5, 34), (35, 98), (99, 100)),
        ("article", 99, (1, 10), None, (11, 94), (95, 98), (99, 100)),
        ("article", 100, (1, 10), None, (11, 94), (95, 99), (100, 100)),
        ("article", -50, None, None, (1, 5), (6, 98), (99, 100)),
        ("legend", 109, (1, 11), None, (12, 95), (96, 99), (100, 100)),
        ("mythras", 100, (1, 10), None, (11, 95), (96, 98), (99, 100)),
        ("mythras", 101, (1, 11), None, (12, 95), (96, 99), (100, 100)),
        ("runequest", 10, (1, 1), (2, 2), (3, 10), (11, 95), (96, 100)),
        ("runequest", 50, (1, 3), (4, 10), (11, 50), (51, 97), (98, 100)),
        ("runequest", 90, (1, 5), (6, 18), (19, 90), (91, 99), (100, 100)),
    ],
)
def test_bands(table, chance, critical, special, success, failure, fumble):
    bands = {"critical": critical, "special": special, "success": success}
    bands |= {"failure": failure, "fumble": fumble}
    assert results(table, chance) == {result: band for result, band in bands.items() if band}


def test_a_runequest_fumble_needs_a_failed_roll():
    assert results("runequest", -1900) == {
        "critical": (1, 1),
        "success": (2, 5),
        "fumble": (6, 100),
    }


def test_details_come_one_for_each_ten_in_the_ruled_order():
    ruled = Rulings({"details": "identity potency type element direction distance"})
    assert judge(ruled, 64, 35).details == ("identity", "potency")
    assert len(judge(ruled, 200, 1).details) == 6


@pytest.mark.parametrize("chance", range(6, 123))
def test_runequest_is_the_published_ability_results_table(chance):
    """Each row of the RuneQuest Starter Set's table begins at one of these chances."""
    highest_critical = 1 + sum(chance >= start for start in (30, 50, 70, 90, 110))
    highest_special = 1 + sum(chance >= start for start in range(8, 123, 5))
    lowest_fumble = 96 + sum(chance >= start for start in (11, 31, 51, 71))
    bands = results("runequest", chance)
    assert bands["critical"] == (1, highest_critical)
    assert bands["success"] == (highest_special + 1, min(chance, 95))
    assert bands["fumble"] == (lowest_fumble, 100)
