"""Every ruling, declared once: its default, its help, and whose it is."""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar, get_args, overload

from tui import limits
from tui.calendars import read_calendar
from tui.errors import BadValue, Refusal
from tui.map_units import read_pace
from tui.text import clipped, did_you_mean, fold, listed
from tui.units import length, microns, seconds, whole

T = TypeVar("T")
OURS, STAPLES, PORKY = "ours", "Staples", "Porky"
DiceTable = Literal["article", "legend", "mythras", "runequest"]
Prompting = Literal["party", "all", "potent", "off"]
OtherArts = Literal["active-only", "harder", "alike"]
Masking = Literal["on", "workings", "off"]
RankCounting = Literal["highest", "sum"]
MarkReading = Literal["majority", "strict", "strongest", "rounded"]
NumberTelling = Literal["hidden", "shown"]
Revealing = Literal["manual", "auto"]
Measures = Literal["imperial", "metric"]
Detail = Literal["direction", "distance", "type", "element", "identity", "potency"]
DETAILS: tuple[Detail, ...] = get_args(Detail)
THEME_TABLES = ("quality", "mood", "colour", "pattern", "letter")
RULINGS: dict[str, "Ruling[Any]"] = {}


class Ruling(Generic[T]):
    def __init__(
        self,
        default: str,
        read: Callable[[str], T],
        whose: str,
        help: str,
        choices: tuple[str, ...] = (),
    ) -> None:
        self.default, self.read, self.whose = default, read, whose
        self.help, self.choices = help, choices

    @property
    def is_length(self) -> bool:
        return self.read is _length

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute, self.name = attribute, attribute.replace("_", "-")
        RULINGS[self.name] = self

    @overload
    def __get__(self, rulings: None, owner: type) -> "Ruling[T]": ...
    @overload
    def __get__(self, rulings: "Rulings", owner: type) -> T: ...
    def __get__(self, rulings: "Rulings | None", owner: type) -> "T | Ruling[T]":
        if rulings is None:
            return self
        value = vars(rulings)[self.attribute] = self.read(rulings.text(self.name))
        return value


def _choice(literal: object, whose: str, help: str) -> Ruling[Any]:
    """The first of the Literal's words is the default."""
    choices = get_args(literal)

    def read(text: str) -> str:
        if fold(text) not in choices:
            raise BadValue(f"'{clipped(text)}' is not {listed(choices, 'or')}.")
        return fold(text)

    return Ruling(choices[0], read, whose, help, choices)


def _number(default: int, whose: str, help: str, least: int = 0) -> Ruling[int]:
    # A penalty takes no plus value, so a forgotten minus sign cannot turn it into a bonus.
    bounds = (-limits.PERCENT, 0) if default < 0 else (least, limits.PERCENT)
    return Ruling(str(default), lambda text: whole(text, *bounds), whose, help)


def _length(text: str) -> str:
    if not microns(text):
        raise Refusal("That length must be more than zero.")
    return length(text)


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(",") if word.strip())


def _details(text: str) -> tuple[Detail, ...]:
    names = tuple(fold(text).replace(",", " ").split())
    if sorted(names) != sorted(DETAILS):
        raise Refusal(f"Give each of these once, in your order: {', '.join(DETAILS)}.")
    return tuple(sorted(DETAILS, key=names.index))


def _table(default: str, what: str) -> Ruling[tuple[str, ...]]:
    def read(text: str) -> tuple[str, ...]:
        if len(words := _words(text)) != 10:
            raise Refusal(f"A theme table has ten words between commas, not {len(words)}.")
        return words

    return Ruling(default.replace(" ", ", "), read, OURS, f"The {what} of themes 1 to 10.")


def _masks(text: str) -> dict[str, tuple[int, bool]]:
    masks = {}
    for mask in () if fold(text) == "none" else _words(text):
        name, _, penalty = mask.rpartition(" ")
        if not name.strip():
            raise Refusal("Write each mask with its penalty, such as: Shadow -30, Veil -10/rank")
        value = whole(penalty.removesuffix("/rank"), -limits.PERCENT, limits.PERCENT)
        masks[name.strip()] = (-abs(value), penalty.endswith("/rank"))
    return masks


def written_masks(masks: dict[str, tuple[int, bool]]) -> str:
    each = (f"{name} {value}{'/rank' * per_rank}" for name, (value, per_rank) in masks.items())
    return ", ".join(each) or "none"


class Rulings:
    """A campaign's rulings, read as attributes."""

    dice: Ruling[DiceTable] = _choice(DiceTable, OURS, "Bands for criticals and fumbles.")
    prompts: Ruling[Prompting] = _choice(Prompting, OURS, "Which checks come due.")
    others: Ruling[OtherArts] = _choice(
        OtherArts, STAPLES, "Whether other arts sense a bare presence."
    )
    masks: Ruling[Masking] = _choice(
        Masking, STAPLES, "Whether masks screen, and screen one's spells."
    )
    ranks: Ruling[RankCounting] = _choice(
        RankCounting, OURS, "Whether the loudest spell counts, or each in turn."
    )
    reading: Ruling[MarkReading] = _choice(MarkReading, OURS, "Which mark any reader senses.")
    numbers: Ruling[NumberTelling] = _choice(
        NumberTelling, OURS, "Whether players hear signatures as numbers."
    )
    reveals: Ruling[Revealing] = _choice(
        Revealing, OURS, "Whether what a PC learns waits for `reveal`."
    )

    units: Ruling[Measures] = _choice(Measures, OURS, "Whether lengths show in metres and km.")
    calendar = Ruling(
        "plain", read_calendar, OURS, "plain, glorantha, or your own months, as: Frost 30, Thaw 31"
    )

    rune = _number(10, STAPLES, "For each rune that a sorcerer target has mastered.")
    mastery = _number(-20, STAPLES, "For a sorcerer target who has mastered the skill.")
    mastery_at = _number(90, STAPLES, "The skill that counts as mastery.")
    known = _number(10, STAPLES, "For a sorcerer target known to the observer.")
    rank = _number(10, STAPLES, "For each rank of active magic above the quiet rank.")
    quiet_rank = _number(3, STAPLES, "The highest rank that adds nothing and is not potent.")
    near = _number(10, STAPLES, "Within the near range.")
    near_range = Ruling("30 yd", _length, STAPLES, "How near is near, itself included.")
    far = _number(-10, STAPLES, "Beyond the first mile, and again at each doubling.")
    first_mile = Ruling("1 mi", _length, STAPLES, "Where the far penalty begins.")
    obstruction = _number(-10, STAPLES, "For anything in the way, once.")
    invisibility = _number(-20, STAPLES, "For Invisibility.")
    countermagic = _number(-10, STAPLES, "For each rank of Countermagic.")
    more_masks = Ruling("none", _masks, OURS, "Further masks, as: Shadow -30, Veil -10/rank")
    other_art = _number(-20, STAPLES, "For an observer who is not a sorcerer.")
    bare_presence = _number(-20, OURS, "The further penalty under others=harder.")
    details = Ruling(", ".join(DETAILS), _details, OURS, "The order in which details come.")
    detail_margin = _number(10, STAPLES, "The margin that earns each detail.", least=1)
    span = Ruling("100 yd", _length, OURS, "The span of a place that was given none.")
    hex = Ruling("6 mi", _length, OURS, "The width of a hex, from centre to centre.")
    pace = Ruling("3 mi/h", read_pace, OURS, "How fast travellers go, unless they are told.")
    round = Ruling(
        "5",
        lambda text: whole(text, 1, 3600) if text.isdigit() else seconds(text, 5),
        OURS,
        "Seconds in a round.",
    )
    tune_after = Ruling(
        "1d",
        lambda text: seconds(text, 5),
        OURS,
        "How long two in a busy place take to tune each other out.",
    )

    gap_master = _number(1, OURS, "The widest level gap that reveals the master.")
    gap_signature = _number(3, OURS, "The widest level gap that reveals the signature.")
    gap_theme = _number(5, OURS, "The widest level gap that reveals the theme.")
    strength_step = _number(5, OURS, "The strength that narrows a level gap by 1.", least=1)
    maker_mark = _number(5, OURS, "The mark of a maker who has no strength=.")
    source_creates = _number(5, OURS, "The creates= of a new source that is given none.")
    same_hand = _number(5, PORKY, "The least 1d6 that makes a trace the suspect's.", least=1)
    generations = _number(10, OURS, "The most generations that back=roll gives.", least=1)
    chase_step = _number(10, PORKY, "Faces lost with each step of a chase.", least=1)

    quality = _table(
        "ragged clumsy coarse plain steady tidy deft fine exquisite flawless", "quality"
    )
    mood = _table("sullen fearful angry restless wary calm eager playful proud serene", "mood")
    colour = _table("black umber red amber gold green teal blue violet white", "colour")
    pattern = _table(
        "blots shards streaks knots waves rings spirals lattices feathers stars", "pattern"
    )
    letter = _table("B D G K L M R S T V", "letter")

    def __init__(self, changed: dict[str, str]) -> None:
        self.changed = changed

    def text(self, name: str) -> str:
        return self.changed.get(name, RULINGS[name].default)


def ruling_named(name: str) -> Ruling[Any]:
    if found := RULINGS.get(fold(name).replace("_", "-").replace("color", "colour")):
        return found
    hint = did_you_mean(name, RULINGS) or " `rule` lists them."
    raise Refusal(f"There is no ruling '{clipped(name)}'.{hint}")
