"""Help pages, made from the verbs' declarations."""

from tui.commands.declare import VERBS, Topic, Verb, verb_of

# The dozen that carry most evenings: a key, a line, and what it is for.
_EVERYDAY = (
    ("a", "add Rake 79", "Put a caster on the roster"),
    ("+", "place tower 7mi north", "Put a place on the map"),
    ("m", "move party docks", "Be somewhere at once"),
    ("j", "travel party tower", "Go there, a stop at a time"),
    ("S", "scene The tower", "Start a scene, with its rolls"),
    ("c", "cast Koli Sharpen 5 for=1h", "Cast a spell"),
    ("Enter", "check Koli due roll=26", "A player's roll, in Checks"),
    ("R", "roll", "Roll for all the NPCs"),
    ("w", "wait 2h", "Let time pass; n is a round"),
    ("i", "identify Koli murder", "Study a signature"),
    ("p", "reveal", "Tell the players"),
    ("u", "undo", "Take back anything"),
)


def by_topic() -> dict[str, list[Verb]]:
    return {topic.value: [v for v in VERBS.values() if v.topic is topic] for topic in Topic}


def everyday() -> list[str]:
    rows = [f"  {key:6}{line:28}{use}" for key, line, use in _EVERYDAY]
    return [*rows, "Also: H map, B clues, generate to roll up a world, share for phones."]


def first_page() -> list[str]:
    return [
        "These carry most evenings. Press the key, or type the line:",
        *everyday(),
        f"`help VERB` explains one, and `help all` lists all {len(VERBS)}.",
    ]


def contents() -> list[str]:
    lines = ["A line is a verb, its words, then key=value options. `help VERB` says more."]
    for topic, verbs in by_topic().items():
        lines += ["", topic, *(f"  {verb.name:9}{verb.summary}" for verb in verbs)]
    return lines


def page(name: str) -> list[str]:
    verb = verb_of(name)
    lines = [verb.usage, verb.summary]
    lines += [
        f"  {param.usage.strip('[]'):20}  {param.help}" for param in verb.params if param.help
    ]
    keys = [f"{key.key}{f' ({key.panes})' if key.panes else ''}" for key in verb.keys]
    return [*lines, f"Example: {verb.example}", *([f"Keys: {', '.join(keys)}"] if keys else [])]
