"""Seeds for the property tests. MORE_SEEDS=10 runs ten times as many."""

import os


def seeds(amount, first=0):
    return range(first, first + amount * int(os.environ.get("MORE_SEEDS", "1")))
