"""Judging a d100 against a chance."""

from typing import Literal

from msgspec import Struct

from tui.rulings import Detail, DiceTable, Rulings

Result = Literal["critical", "special", "success", "failure", "fumble"]
SUCCESSES: tuple[Result, ...] = ("critical", "special", "success")


class Outcome(Struct, frozen=True, gc=False):
    chance: int
    roll: int
    result: Result
    margin: int = 0
    details: tuple[Detail, ...] = ()

    @property
    def succeeded(self) -> bool:
        return self.result in SUCCESSES


def judge(ruled: Rulings, chance: int, roll: int) -> Outcome:
    result = _result(ruled.dice, chance, roll)
    if result not in SUCCESSES:
        return Outcome(chance, roll, result)
    margin = max(0, chance - roll)
    return Outcome(chance, roll, result, margin, ruled.details[: margin // ruled.detail_margin])


def _result(table: DiceTable, chance: int, roll: int) -> Result:
    always_fails = 95 if table == "article" else 96
    if roll >= always_fails or roll > max(chance, 5):
        return "fumble" if roll >= _lowest_fumble(table, chance) else "failure"
    if table != "runequest":
        return "critical" if roll <= -(-chance // 10) else "success"
    if roll <= max(1, (chance + 10) // 20):
        return "critical"
    return "special" if roll <= max(1, (chance + 2) // 5) else "success"


def _lowest_fumble(table: DiceTable, chance: int) -> int:
    if table == "runequest":
        return 101 - max(1, (110 - chance) // 20)
    assured = chance > 100 if table == "mythras" else chance >= 100
    return 100 if assured else 99
