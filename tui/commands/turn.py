"""One command under way: the campaign as it changes, its dice, and the reply."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct

from tui import limits
from tui.copying import replace
from tui.players.reveals import Reveal, Sighting
from tui.rules.campaign import Campaign, Stored, next_id
from tui.rules.dice import Dice, Roll
from tui.rules.records import ID_SPAN
from tui.rules.rulings import rulings


class Reply(Struct, frozen=True):
    text: str
    facts: dict[str, Any] = {}
    aloud: str = ""
    picture: bool = False  # Its lines must not be wrapped.
    screen: str = ""  # The screen that shows this better than text can.
    about: int | None = None  # The entry to select.

    @property
    def in_full(self) -> str:
        return f'{self.text}\nRead aloud: "{self.aloud}"' if self.aloud else self.text


class Desk(Protocol):
    """What a verb may ask of the session, for whatever lies outside the campaign."""

    width: int
    on_screen: bool  # If so, a verb that has a screen of its own need not make its text.
    pasted: str

    def step(self, back: bool) -> str: ...
    def last_command(self) -> tuple[Campaign, str, Sequence[Roll]]: ...
    def save_checkpoint(self, name: str | None) -> str: ...
    def load_checkpoint(self, name: str | None) -> tuple[Campaign, str]: ...
    def checkpoint_facts(self) -> list[dict[str, Any]]: ...
    def campaigns(self) -> list[str]: ...
    def switch(self, campaign: str, new: bool) -> str: ...
    def export(self, kind: str, path: Path, text: str, replace: bool) -> None: ...
    @property
    def name(self) -> str: ...


class Turn:
    def __init__(self, campaign: Campaign, dice: Dice, desk: Desk) -> None:
        self.before = self.settled = self.campaign = campaign
        self.dice, self.desk = dice, desk
        self.remarks: list[str] = []
        self.may_roll_masters = True
        self.amends = ""  # The line that this turn runs again.

    def put(self, *records: Stored) -> None:
        self.campaign = self.campaign.put(*records)

    def drop(self, *records: Stored) -> None:
        self.campaign = self.campaign.drop(*records)

    def set_state(self, **fields: Any) -> None:
        self.put(replace(self.campaign.now, **fields))

    def tick(self) -> int:
        """Mark this turn as an event, later than all before it."""
        self.set_state(tick=self.before.now.tick + 1)
        return self.campaign.now.tick

    def new_id(self) -> int:
        entry_id = max(self.campaign.now.last_entry + 1, next_id(self.campaign.entries))
        limits.within(entry_id, ID_SPAN - 1, "entries ever made")
        self.set_state(last_entry=entry_id)
        return entry_id

    def tell_players(self, texts: Sequence[str], sightings: Sequence[Sighting] = ()) -> None:
        """Queue what a player character has learnt. The sightings go with the first text."""
        reveals, scene = self.campaign.reveals, self.campaign.now.scene_number
        if sightings and any(r.text in texts and not r.published for r in reveals.values()):
            return
        at_once = self.tick() if texts and rulings(self.campaign).reveals == "auto" else 0
        self.put(
            *(
                Reveal(next_id(reveals) + n, text, () if n else tuple(sightings), at_once, scene)
                for n, text in enumerate(texts)
            )
        )
