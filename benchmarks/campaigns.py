"""The usual, the large and the long campaign, played out from a seed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from tui import limits
from tui.commands.declare import Game
from tui.commands.execute import Played, execute
from tui.errors import Refusal
from tui.rules.campaign import difference
from tui.rules.dice import Dice
from tui.rules.log import archived
from tui.session import Session

SCALES = {"usual": 1, "large": 10, "long": 1}  # The long one starts as the usual one does.
SCENES = 1_000  # Of the long campaign: ten an evening, of 30 commands each.
SAVED_LINES = 2 * limits.UNDO_STEPS  # The last are saved one by one, to fill the undo history.
SPELLS = ("Sharpen", "Glow", "Haste", "Ward", "Countermagic", "Invisibility", "Smother", "Fly")


def names(random: Random, amount: int) -> list[str]:
    found: set[str] = set()
    while len(found) < amount:
        found.add("".join(random.choice("bdgklmrstv") + random.choice("aeiou") for _ in range(3)))
    return random.sample([name.title() for name in sorted(found)], amount)


def setting_up(random: Random, scale: int, casters: list[str]) -> Iterator[str]:
    """For each step of scale: 20 casters, 30 running spells, 200 ledger rows and 16 places."""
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


def investigating(random: Random, scale: int, casters: list[str]) -> Iterator[str]:
    """For each step of scale, 30 clues."""
    for found, n in enumerate(random.sample(range(75 * scale), 30 * scale)):
        yield f"identify {random.choice(casters[:4])} clue{n}"
        if found % 30:  # The rest are left held, if they are in a tie.
            yield f"resolve clue{n} masters"
        yield "reveal"
    yield "scene The city"


def sitting_still(random: Random, turns: int, casters: list[str]) -> Iterator[str]:
    for _ in range(turns):
        pc, other = random.choice(casters[:4]), random.choice(casters[4:])
        yield from ("next", f"check {pc} {other} roll={random.randint(1, 98)}", "next", "reveal")
        yield from ("next", f"note {other} asks about the {random.choice(SPELLS)} again", "next")


def scene(random: Random, n: int, party: list[str], stranger: str) -> Iterator[str]:
    """The party goes to a new place, fights someone there, and looks for clues."""
    place, last = f"stop{n}", f"stop{n - 1}" if n % 10 else "city"
    pc, friend, spell = *random.sample(party, 2), random.choice(SPELLS[:4])
    way = f"{random.randint(2, 12 if n % 10 else 90)}mi {random.randrange(360)}"
    yield from (f"scene Meeting {stranger}", f"place {place} {way} from={last} span=30yd")
    yield f"add {stranger} {random.randint(40, 95)} runes={random.randint(0, 2)} at={place}"
    yield from (f"travel party {place}" if n % 3 == 0 else "wait 2h", f"move party {place}")
    yield from (f"cast {stranger} {spell} {random.randint(2, 6)} for=5r", "roll")
    yield from (f"check {pc} {stranger}", "reveal", "next", f"check {friend} {stranger}", "reveal")
    yield f"cast {pc} Bolt {random.randint(1, 5)} on={stranger} for=instant"
    yield from ("roll", "next", f"cast {stranger} Bolt 3 on={friend} for=instant", "skip all")
    yield from ("next", "dice 2d6+3", "next 3")
    yield f"resolve {stranger} {random.choice(['masters', 'masters', 'masters', 'chance'])}"
    yield from (f"identify {pc} {stranger}", "reveal", f"search {friend}", "reveal")
    yield f"say The road from {place} runs on through the rain."
    yield f"note {stranger} owes the party a favour, and asks about the {spell}."
    if n % 10 == 0:
        yield from (f"item prize{n} random with={pc}", f"read prize{n} by={pc}", "reveal")
    yield from (f"away {stranger}", "next", "wait 8h")


def lines_of(size: str, random: Random, casters: list[str], strangers: list[str]) -> Iterator[str]:
    scale = SCALES[size]
    yield from setting_up(random, scale, casters)
    yield from investigating(random, scale, casters)
    if size == "long":
        for n, stranger in enumerate(strangers):
            yield from scene(random, n, casters[:4], stranger)
        yield "move party ward0"
    else:
        yield from sitting_still(random, 110 * scale, casters)
    yield "skip all"


def build(path: Path, size: str, seed: int) -> list[str]:
    """Gives the names of the casters on stage. The queue is left empty, which is the most work."""
    random, cast = Random(seed), 20 * SCALES[size]
    everyone = names(random, cast + SCENES)
    lines = list(lines_of(size, random, everyone[:cast], everyone[cast:]))
    session = Session(path, seed)
    campaign = session.campaign
    for line in lines[:-SAVED_LINES]:
        with suppress(Refusal):  # Such as an answer to a tie that did not come up.
            played = execute(Game(campaign, Dice(lambda sides: random.randint(1, sides))), line)
            assert isinstance(played, Played)
            campaign = archived(played.campaign)
    with session.save.writing():
        session.save.commit(campaign, difference(session.campaign, campaign), {})
    for line in lines[-SAVED_LINES:]:
        with suppress(Refusal):
            session.run(line)
    return everyone[:cast]
