"""The ways in which Spellspoor says no."""


class Refusal(Exception):
    """A known reason not to do something, worded for the GM. Nothing has changed."""


class BadValue(Refusal):
    """Text that is not the kind of value wanted. Whoever asked may add where it stood."""


class DamagedSave(Refusal):
    """A file that must not be opened or overwritten as it stands."""


class Unexpected(Refusal):
    """A fault in Spellspoor itself, caught and logged so that play can go on."""


def cause(error: OSError) -> str:
    return error.strerror or str(error)
