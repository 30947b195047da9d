"""What is timed: a line for every verb, the key that opens each page, and the keys on each."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
HOME, END, PAGE_UP, PAGE_DOWN = "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~"
ESCAPE, ENTER, TAB, BACKSPACE = "\x1b", "\r", "\t", "\x7f"
# A lone Escape is held back in case a sequence follows. F7 does nothing, and ends that wait.
TO_THE_PANES = ESCAPE * 3 + "\x1b[18~"

PAGES = {
    "form": "e",
    "help": "?",
    "map": "H",
    "case board": "B",
    "matrix": "M",
    "log": "L",
    "rulings": "O",
    "checkpoints": "l",
    "palette": "f",
    "recap": "W",
    "themes": "V",
}
KEYS_THAT_RUN_LINES = "nrRuUs"


class Tour(NamedTuple):
    """Keys to time on one screen, by what they do."""

    way_in: str
    small: Mapping[str, Sequence[str]]  # These are held to a cursor key's bytes,
    sweeping: Mapping[str, Sequence[str]] = {}  # and these, which change all in view, to a pan's.


_CURSOR = {"cursor": [DOWN] * 10 + [UP] * 4}
_SCROLL = {"scroll": [DOWN] * 5 + [UP] * 5}
_PAGING = {"page": [PAGE_DOWN, END, PAGE_UP, HOME] * 2}
PLAYERS_TOURS = {
    "Players' story": Tour("", {"scroll": [UP] * 5 + [DOWN] * 5}, {"Tab": [TAB] * 4}),
    "Players' board": Tour(TAB, _SCROLL, _PAGING),
}


def tours(casters: list[str]) -> dict[str, Tour]:
    pc, npc = casters[0], casters[-1]
    roster = {"mark": [RIGHT] * 3 + [LEFT] * 2, "Tab": [TAB] * 8}
    reshaping = {"fold": "----", "sort": "GGGGGG", "zoom": "zzzz"}
    searching = {"search": [*"/rel", BACKSPACE, BACKSPACE]}
    typing = {"open": [":", "\x03"] * 3, "letter": f":note {npc} asks"}
    casting = {"letter": f"{npc} Bolt", "complete": [BACKSPACE, TAB], "preview": "3\x7f4\x7f5"}
    arrows = [RIGHT, UP, LEFT, DOWN] * 2
    return {
        "Roster": Tour(f"1{HOME}", _CURSOR | roster, reshaping | _PAGING),
        "Spells": Tour("2", _CURSOR, _PAGING),
        "Checks": Tour(f"3{HOME} ", _CURSOR, _PAGING),
        "Ledger": Tour("4", _CURSOR, _PAGING | searching),
        "Line": Tour("1", typing),
        "Cast line": Tour(":cast ", casting),
        "Move line": Tour(f":move {pc} ward", {"preview": "1\x7f2\x7f3"}),
        "Map": Tour("H", {"select": arrows}, {"pan": "wasdwasd", "zoom": "+--+-+", "all": "0000"}),
        "Case board": Tour("B", _SCROLL, _PAGING),
        "Matrix": Tour("M", _CURSOR | {"across": [RIGHT] * 4}),
        "Log": Tour("L", _CURSOR, _PAGING | searching),
        "Help": Tour("?", _SCROLL),
        "Rulings": Tour("O", _CURSOR),
        "Palette": Tour("f", _CURSOR, {"letter": "trace"}),
        "Form": Tour(f"1{HOME}{DOWN}e", {"cursor": [DOWN] * 4, "letter": "1234"}),
    }


def roster_file(path: Path, rows: int, stem: str) -> Path:
    lines = (f"{stem} {n},{30 + n % 60},{n % 3}\n" for n in range(rows))
    path.write_text("name,skill,runes\n" + "".join(lines))
    return path


def lines(casters: list[str], n: int, folder: Path) -> list[str]:
    """Run number `n`. Each line works where it stands, and each run makes its own entries.

    A line with a comment is a case of its own.
    """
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
add Runner{n} 60 at=ward0
check {pc} Runner{n} roll=3
travel Runner{n} keep{n} 300yd pace=5mi/h meanwhile  # of one who flees
travel Warden{n} city meanwhile  # of one who sets out
next  # with two under way
wait 1min  # with two under way
travel {pc} Runner{n} pace=6mi/h  # in pursuit
travel {pc} keep{n}  # past others under way
travel halt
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
roll all  # of a whole scene
undo  # of a whole scene's rolls
skip all  # of a whole scene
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
table names Ada{n}, Bors{n}
generate caster
generate sandbox
undo
open
skip all""".split("\n")
