"""What import-linter and mypy cannot hold about the layers."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tui.rules
import tui.views
from tui.commands.declare import VERBS
from tui.rules.change import Event, Inapplicable, Objection
from tui.views.reply import EVENT_WORDS, OBJECTION_WORDS

RULES = Path(tui.rules.__file__).parent


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_event_and_objection_has_words():
    for package in (tui.rules, tui.views):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    assert descendants(Event) == EVENT_WORDS.keys()
    assert descendants(Objection) - {Inapplicable} == OBJECTION_WORDS.keys()


@pytest.mark.parametrize("path", sorted(RULES.rglob("*.py")), ids=lambda path: path.stem)
def test_rules_hold_no_sentence_for_the_user(path):
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    assert [t for t in texts if isinstance(t, str) and re.search(r"\w \w.*[.?!]$", t)] == []
    assert not any(isinstance(node, ast.Name) and node.id == "Refusal" for node in nodes)


def test_every_option_and_flag_has_help():
    options = [(v.name, p) for v in VERBS.values() for p in v.params if p.role != "word"]
    assert options
    assert [(verb, param.name) for verb, param in options if not param.help] == []


def in_a_new_process(code):
    done = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)
    return done.stdout.split()


def test_one_verb_is_found_without_the_rest_and_help_keeps_its_order():
    loaded, *names = in_a_new_process(
        "import sys; from tui.commands.declare import VERBS; VERBS['wait'];"
        "print(','.join(name for name in sys.modules if 'verbs.' in name), *VERBS)"
    )
    assert loaded == "tui.commands.verbs.clock"
    assert names == list(VERBS)
    assert names[0] == "add"
