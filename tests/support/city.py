"""A crowded city, and random play in a small world that is all about detection."""

WARDS = ("bazaar", "docks", "temple", "slums")


def city_lines(sorcerers=20, players=("Koli", "Sefa", "Tam", "Una")):
    """The party is at an inn, and the sorcerers are spread over four wards."""
    yield "place city span=1mi obstructed busy"
    yield "place inn in=city span=10yd"
    yield from (f"place {ward} in=city span=300yd" for ward in WARDS)
    yield from (f"add {name} 64 pc at=inn sig={n}" for n, name in enumerate(players, 1))
    for n in range(sorcerers):
        yield f"add Mage{n} {40 + n % 40} at={WARDS[n % 4]} sig={100 + n}"


_WORLD = (
    "place city span=1mi busy x=0mi y=0mi",
    "place inn in=city span=40yd",
    "place docks in=city obstructed",
    "place tower x=3mi y=0mi",
    "place ruin",
    "place isle",
    "distance tower ruin 2mi bearing=north",
    "add Koli 74 pc at=inn",
    "add Sefa 58 pc at=inn",
    "add Rake 79 at=docks",
    "add Orm 92 runes=2 at=tower",
    "add Ysha 65 art=shamanism at=inn",
    "add Nim 40 at=ruin",
    "add Guard art=none at=docks",
    "item stave with=Guard maker=Rake",
    "item ring with=Koli",
    "item idol at=ruin maker=Orm",
    "power idol Glow 2 on",
    "source well rank=4 at=isle element=water",
    "group party Koli Sefa",
)
_CHOICES = {
    "pc": ["Koli", "Sefa"],
    "caster": ["Koli", "Sefa", "Rake", "Orm", "Ysha", "Nim"],
    "thing": ["Koli", "Sefa", "Rake", "Orm", "Ysha", "Guard", "stave", "ring", "idol", "well"],
    "item": ["stave", "ring", "idol"],
    "place": ["city", "inn", "docks", "tower", "ruin", "isle"],
    "spell": ["Bolt", "Glow", "Countermagic", "Invisibility"],
    "rank": ["2", "4", "6"],
    "length": ["10yd", "400yd", "1mi", "3mi", "9mi"],
    "lasts": ["instant", "3r", "2d", "scene"],
    "roll": ["1", "12", "30", "60", "99", "00"],
    "state": ["on", "off", "permanent"],
    "ruling": [
        "prompts all", "prompts party", "prompts potent", "masks workings", "masks on",
        "others harder", "ranks sum", "tune-after 2h", "units metric", "span 20yd", "dice legend",
        "far -20", "near-range 500yd", "first-mile 3mi", "obstruction -30", "known 30", "rune 25",
        "invisibility -40", "more-masks Glow -15", "masks off", "round 60", "quiet-rank 1",
    ],
}  # fmt: skip
_LINES = (
    "cast {caster} {spell} {rank} for={lasts}",
    "cast {caster} {spell} {rank} on={thing}",
    "end {caster} {spell}",
    "power {item} {spell} {rank} {state}",
    "give {item} {thing}",
    "move {thing} {place}",
    "move {thing} {place}",
    "move party {place}",
    "travel {pc} {place}",
    "travel party {place} {length}",
    "away {thing}",
    "distance {place} {place} {length}",
    "distance {place} {place} {length} bearing=west",
    "distance {thing} {thing} {length} oneway",
    "distance {thing} {place} {length}",
    "set {place} span={length}",
    "set {place} x={length} y=1mi",
    "set {place} in={place}",
    "set {place} obstructed",
    "set {place} busy",
    "set {caster} skill={roll}",
    "set {caster} pc",
    "set {pc} npc",
    "set {thing} notes=something",
    "check {caster} {thing} roll={roll}",
    "check {caster} due roll={roll}",
    "check {pc} roll={roll}",
    "roll roll={roll},{roll},{roll}",
    "skip all",
    "skip all",
    "know {caster} {thing}",
    "tune {caster} {thing}",
    "tune {caster} {thing} in",
    "track {pc} {thing}",
    "unlock {caster} {thing}",
    "next",
    "wait 1d",
    "scene",
    "undo",
    "rule {ruling}",
)


class _Picker:
    def __init__(self, random):
        self.random = random

    def __getitem__(self, field):
        return self.random.choice(_CHOICES[field])


def detection_game(random, length):
    """Lines to play. Some will be refused."""
    yield from _WORLD
    for _ in range(length):
        yield random.choice(_LINES).format_map(_Picker(random))
