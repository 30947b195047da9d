"""Spellspoor as a real process."""

import json
import subprocess
import sys
import time

from benchmarks.ptymeter import PtyMeter

COMMAND = [sys.executable, "-m", "tui"]


def spellspoor(*arguments, **options):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120} | options
    if "input" not in options:
        options["stdin"] = subprocess.DEVNULL
    return subprocess.run([*COMMAND, *map(str, arguments)], check=False, **options)


def answers(campaign, *lines):
    run = spellspoor("do", campaign, "--json", "--keep-going", input="\n".join(lines))
    return [json.loads(line) for line in run.stdout.splitlines()]


class Writer(subprocess.Popen):
    """`spellspoor do`, fed a line at a time."""

    def __init__(self, campaign):
        arguments = [*COMMAND, "do", str(campaign), "--json", "--keep-going"]
        super().__init__(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def feed(self, *lines):
        self.stdin.write("".join(f"{line}\n" for line in lines))
        self.stdin.flush()

    def ask(self, line):
        self.feed(line)
        return json.loads(self.stdout.readline())


def on_terminal(*arguments, **options):
    return PtyMeter([*COMMAND, *map(str, arguments)], **options)


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
