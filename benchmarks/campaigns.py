"""The usual and the large campaign, played out from a seed."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

from tui import limits
from tui.commands.declare import Game
from tui.commands.execute import execute
from tui.errors import Refusal
from tui.rules.campaign import difference
from tui.rules.dice import Dice
from tui.session import Session

SCALES = {"usual": 1, "large": 10}
SPELLS = ("Sharpen", "Glow", "Haste", "Ward", "Countermagic", "Invisibility", "Smother", "Fly")


def names(random: Random, amount: int) -> list[str]:
    found: set[str] = set()
    while len(found) < amount:
        found.add("".join(random.choice("bdgklmrstv") + random.choice("aeiou") for _ in range(3)))
    return random.sample([name.title() for name in sorted(found)], amount)


def setting_up(random: Random, scale: int, casters: list[str]) -> Iterator[str]:
    """For each step of scale: 20 casters, 30 running spells, 200 ledger rows and a map."""
    places = [f"ward{n}" for n in range(4 * scale)]
    yield from (
        "place city span=1mi obstructed",
        "place tower",
        "distance city tower 7mi bearing=north",
    )
    for n in range(10 * scale):
        yield f"place site{n} {random.randint(2, 30)}mi {random.randrange(360)} from=city"
    yield "remove here"
    for place in places:
        yield f"place {place} in=city span={random.choice([20, 100, 300])}yd obstructed"
    places.append("tower")
    for index, name in enumerate(casters):
        where = "pc at=ward0" if index < 4 + scale // 5 else f"at={random.choice(places)}"
        yield f"add {name} {random.randint(40, 95)} runes={random.randint(0, 2)} {where}"
    yield f"group party {' '.join(casters[:4])}"
    for n in range(5 * scale):
        yield f"source well{n} creates=5 rate=1/c rank={n % 5} at={random.choice(places)}"
    for n in range(30 * scale):
        spell = f"{SPELLS[n // len(casters) + random.choice([0, 2, 4, 6])]} {random.randint(1, 6)}"
        yield f"cast {casters[n % len(casters)]} {spell} for={random.randint(500, 900)}c"
    for n in range(75 * scale):
        yield f"trace clue{n} at={random.choice(places)}" + f" by={random.choice(casters)}" * (
            n % 2
        )
    for n in range(80 * scale):
        where = f"with={random.choice(casters)}" if n % 3 else f"at={random.choice(places)}"
        yield f"item relic{n} random {where}"
        if n % 16 == 0:
            yield f"power relic{n} Frost {random.randint(1, 5)} {random.choice(['on', 'off'])}"


def playing(random: Random, casters: list[str]) -> Iterator[str]:
    while True:
        pc, other = random.choice(casters[:4]), random.choice(casters[4:])
        yield from ("next", f"check {pc} {other} roll={random.randint(1, 98)}", "next", "reveal")
        yield from ("next", f"note {other} asks about the {random.choice(SPELLS)} again", "next")


def build(path: Path, scale: int, seed: int) -> list[str]:
    """Gives the casters' names. The queue is left empty, which is the most work to find out."""
    random = Random(seed)
    casters, session = names(random, 20 * scale), Session(path, seed)
    campaign, play = session.campaign, playing(random, casters)

    def unsaved(line: str) -> None:
        nonlocal campaign
        game = Game(campaign, Dice(lambda sides: random.randint(1, sides)))
        campaign = execute(game, line).campaign

    for line in setting_up(random, scale, casters):
        unsaved(line)
    while len(campaign.log) < 1000 * scale - limits.UNDO_STEPS:
        with suppress(Refusal):
            unsaved(next(play))
    with session.save.writing():
        session.save.commit(campaign, difference(session.campaign, campaign), {})
    for line in (*islice(play, limits.UNDO_STEPS + 20), "skip all"):
        with suppress(Refusal):
            session.run(line)
    return casters
