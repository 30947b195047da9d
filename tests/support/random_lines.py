"""Random lines, made from the verbs' own declarations so that a new verb is covered at once."""

from tui.commands.declare import VERBS
from tui.commands.parse import parse
from tui.errors import Refusal
from tui.rulings import RULINGS

_BY_LABEL = {
    "LENGTH": ["10yd", "30 yd", "1mi", "2.5km", "7mi", "0ft", "-3mi"],
    "north|DEGREES": ["45", "200.5"],
    '"12mi north"': ["2mi north", "500yd 120", "9km sw", "30 yd east", "0mi 0"],
    "0304": ["0101", "0102", "0304"],
    "3mi/h": ["3mi/h", "10yd/r"],
    "TIME": ["1r", "7s", "15min", "3d", "2c"],
    "10r": ["1r", "3r", "15min", "1d6r"],
    "DATE": ["18:00", "day 40", "year 3 day 2 6pm"],
    "DICE": ["2d6+3", "d%"],
    "dN": ["d2", "d6", "d100"],
    "SPELL": ["Glow", "Bolt", "Ward", "Countermagic", "invisibility"],
    "39-5": ["1", "2", "39", "2-1", "39-5-9"],
    "1/century": ["1/c", "3/2d", "1/r"],
    '"42(5), 7(10)"': ['"1(5), 2(10)"', '"39(1)"', '""'],
    "PORT": ["8437"],
    "URL": ["https://game.example.org", "none"],
    "ROWS": ["Ada, Bors", "Pit | Deep.", "Fears {caster}.", "Zed"],
    "VALUE": ["0", "1", "5", "-10", "10yd"],
}
_NUMBERS = ["1", "1", "2", "3", "4", "5", "6", "39", "64", "95"]
_ROLLS = ["1", "2", "5", "26", "99", "00", "1,1,2"]
_COMMON = [
    "add",
    "add",
    "cast",
    "cast",
    "check",
    "check",
    "set",
    "set",
    "item",
    "trace",
    "identify",
]


def random_line(random, campaign, names, leave_out=(), text="some words"):
    verb = VERBS[random.choice([name for name in (*VERBS, *_COMMON) if name not in leave_out])]
    line, args = verb.name, {}
    for declared in (verb.params, None):
        try:
            args = parse(line, campaign, finished=False)[1]
        except Refusal:
            return line
        params = (
            verb.params_given(campaign, args)[len(verb.params) :] if declared is None else declared
        )
        for param in params:
            odds = 0.8 if param.role == "word" else min(0.3, 2 / len(params))
            if not param.optional or random.random() < odds:
                value = _value(random, param, campaign, line, names, text)
                line += f" {param.name}={value}" if param.role == "option" else f" {value}"
    return line


def _value(random, param, campaign, line, names, text):
    label = param.value.label
    if param.value.clearable and random.random() < 0.15:
        return "none"
    if param.name == "count" or (param.name == "n" and line.startswith("generate")):
        return random.choice(["1", "2", "3"])  # Crowds would only make the tests slow.
    if param.name == "roll":
        return random.choice(_ROLLS)
    if param.name in RULINGS and RULINGS[param.name].choices:
        return random.choice(RULINGS[param.name].choices)
    if label == "TEXT":
        return "public" if param.name == "called" else f'"{text}"'
    try:
        choices = list(param.value.choices(campaign, parse(line, campaign, finished=False)[1]))
    except (Refusal, KeyError):
        choices = []
    samples = _BY_LABEL.get(label) or _BY_LABEL.get(label.split("|")[0], [])
    if label.split("|")[0] in ("N", "K"):
        samples = _NUMBERS
    return random.choice(choices + samples or names)
