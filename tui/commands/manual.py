"""Help pages, made from the verbs' declarations."""

from tui.commands.declare import VERBS, Topic, Verb, verb_of


def by_topic() -> dict[str, list[Verb]]:
    return {topic.value: [v for v in VERBS.values() if v.topic is topic] for topic in Topic}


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
