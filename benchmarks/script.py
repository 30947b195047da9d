"""What is timed: a line for every verb, and the keys that open each screen."""

from pathlib import Path

DOWN, UP, ESCAPE, ENTER = "\x1b[B", "\x1b[A", "\x1b", "\r"
SCREEN_KEYS = {
    "form": "e",
    "help": "?",
    "map": "H",
    "log screen": "L",
    "rulings screen": "O",
    "checkpoints screen": "l",
    "palette": "f",
}


def roster_file(path: Path, rows: int, stem: str) -> Path:
    lines = (f"{stem} {n},{30 + n % 60},{n % 3}\n" for n in range(rows))
    path.write_text("name,skill,runes\n" + "".join(lines))
    return path


def lines(casters: list[str], n: int, folder: Path) -> list[str]:
    """Run number `n`. Each line works where it stands, and each run makes its own entries."""
    pc, friend, npc = casters[0], casters[1], casters[-1 - n]
    return f"""\
place yard{n} in=city
add New{n} 60 at=yard{n}
set New{n} runes=2
show {npc}
list casters
move {npc} yard{n}
away New{n}
group band{n} {npc} New{n}
move band{n} yard{n}
place keep{n} {5 + n}mi {40 * n % 360} from=city span=10yd
add Warden{n} 70 at=keep{n}
risk {pc} keep{n}
travel {pc} keep{n}
travel
place camp{n} here
map
move {pc} ward0
distance city keep{n} 9mi
distance {pc} {npc} 20yd
know {pc} {npc}
forget {pc} {npc}
cast {npc} Bolt 6 for=10r
due
odds {pc} {npc}
check {pc} {npc} roll=26
amend roll=100
unlock {pc} {npc}
tune {friend} {npc}
track {pc} {npc}
skip {pc} {npc}
roll
skip all
next
extend {npc} Bolt 5r
end {npc} Bolt
date 18:0{n}
dice 2d6+3
mask Shadow{n} -30
size d100
region land{n} offset=30
trace blood{n} sig={900 + n}
add Twin{n} 70 sig={900 + n}
compare blood{n} Twin{n}
resolve blood{n} Twin{n} masters
identify {pc} blood{n}
master {npc} 12 ability=Bolt
chase blood{n} closer
theme 3 mood=grim{n}
source gate{n} rate=1/c at=yard{n}
item idol{n} marks="88(20), 14(1)"
give idol{n} {pc}
power idol{n} Frost 5 on
expose idol{n} gate{n} 10c
near idol{n} gate{n} times=2
mark idol{n} {npc} 3
attach idol{n} 14 gate{n}
read idol{n} by={pc}
search {pc}
clues
history idol{n}
bands {pc} New{n}
matrix
tree
numbers
reword 1 A chill, {n} times
reveal
set blood{n} sig={800 + n}
keep
say The bell tolls {n}
drop {2 + n}
remove Twin{n}
wait 100c
scene Act {n}
rule known {11 + n}
note A note
log fumble
help cast
skip all
save
set {npc} runes=3
undo
redo
load
export gm {folder}/gm.md
export players {folder}/players.md
export players {folder}/players.html
share stop
export roster {folder}/roster.csv
import {roster_file(folder / f"in{n}.csv", 10, f"Thug{n}")}
open
skip all""".split("\n")
