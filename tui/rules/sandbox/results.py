"""What `generate` can make, and what it reports. The rest is loaded only when it runs."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tui.rules.change import Event, Objection
from tui.rules.records import Caster

Kind = Literal["sandbox", "caster", "school", "site", "source", "relic", "mystery"]


class Mystery(Struct, frozen=True):
    trace: int
    suspects: int  # Their group.
    culprit: int
    double: int  # The innocent who has the culprit's signature.
    level: int  # The lowest that can tell them all apart.


class Generated(Event, frozen=True):
    kind: Kind
    seed: int
    main: Sequence[int]  # For each one asked for, the entry that it is known by.
    made: Sequence[int]
    mysteries: Sequence[Mystery]


class CannotBeCulprit(Objection, frozen=True):
    """They have no signature, or an open tie keeps their master from being rolled."""

    caster: Caster
