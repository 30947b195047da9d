"""What each format changed. This is the only file to edit when the stored records change.

A new field with a default, or a new table that starts empty, needs no step. Anything else is a
function here. Steps run in the order in which they are written, on plain JSON documents in which
a field at its default is left out. They are applied to the campaign, to every state in its undo
history, and to each checkpoint that is loaded.

To change documents one at a time, edit the copy that you are given:

    @TO_FORMAT_2.each_document("entries")
    def _rename_notes(entry: Fields) -> None:
        if "notes" in entry:
            entry["remarks"] = entry.pop("notes")

To see other tables, name them as parameters and return the tables that you make or replace. Leave
the ones that you are given unchanged, and give a new document an id that follows from its source:

    @TO_FORMAT_2.whole_tables
    def _list_quarries(entries: Table) -> Tables:
        return {"quarries": {key: {"id": key} for key, e in entries.items() if "chase" in e}}

Old lines of the log are packed in `old_log`, so a step that changes `log` must change those too.

A step must not use the records or rules, since they go on changing and an old format does not.
"""

import re

from tui.store.migrating import Migration
from tui.store.old_sightings import SightingsAsClues
from tui.store.storage import Fields

# Format 2 counts its revisions, and its undo steps name the fields that they changed.
TO_FORMAT_2 = Migration()


@TO_FORMAT_2.each_document("entries")
def _rename_stand_ins(entry: Fields) -> None:
    if "lettered" in entry:
        entry["stand_in"] = entry.pop("lettered")


@TO_FORMAT_2.each_document("entries")
def _keep_days_from_being_dice(entry: Fields) -> None:
    """A remembered `1d 6h` was stored without its space."""
    if "spells" in entry:
        entry["spells"] = [
            spell | {"duration": re.sub(r"(?<=d)(?=[0-9])", " ", spell["duration"])}
            if "duration" in spell
            else spell
            for spell in entry["spells"]
        ]


@TO_FORMAT_2.each_document("log")
def _mark_notes_and_quiet_rounds(line: Fields) -> None:
    if line.get("note"):
        line["text"] = line["text"].removeprefix("Noted: ")
    elif re.fullmatch(r"Round \d+\.", line["text"]):
        line["quiet"] = True


TO_FORMAT_2.remembering(SightingsAsClues)


@TO_FORMAT_2.each_document("pairs")
def _leave_identifying_to_the_clues(pair: Fields) -> None:
    pair.pop("identified", None)


MIGRATIONS = [TO_FORMAT_2]  # The first starts from format 1.
FORMAT = len(MIGRATIONS) + 1
