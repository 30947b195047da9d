"""Everyday words that are no verb, each with the start of the line that does it."""

from msgspec import Struct


class Meant(Struct, frozen=True):
    line: str
    does: str


_WORDS = {
    "camp": Meant("place Camp here", "make a place where the party stands"),
    "town city village dungeon room": Meant("place ", "make a place"),
    "relic artifact artefact treasure": Meant("item ", "make an item"),
    "npc character sorcerer": Meant("add ", "put someone on the roster"),
    "clue evidence": Meant("trace ", "leave a trace of magic to be found"),
    "investigate": Meant("search ", "study every trace at a place"),
    "pursue follow flee walk ride go": Meant("travel ", "head somewhere while the clock runs"),
    "ambush teleport arrive": Meant("move ", "put someone in a place at once"),
    "sneak scout stealth": Meant("risk ", "see how close they can get unnoticed"),
    "sense detect scan": Meant("check ", "roll to sense"),
    "dispel cancel": Meant("end ", "end a running spell"),
    "round turn": Meant("next", "go on a round"),
    "chance": Meant("odds ", "see a chance with its working"),
    "rest sleep": Meant("wait ", "let time pass"),
    "kill die leave": Meant("away ", "take someone off stage"),
    "delete": Meant("remove ", "take an entry out"),
    "rename edit improve": Meant("set ", "change an entry, as with name= or skill=+3"),
    "steal loot": Meant("give ", "hand an item to another bearer"),
}
SYNONYMS = {word: meant for words, meant in _WORDS.items() for word in words.split()}
