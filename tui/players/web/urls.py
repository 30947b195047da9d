"""Reading the address at which a tunnel or proxy puts the page."""

import re

from tui.errors import BadValue
from tui.text import clipped

_LONGEST = 200


def read_url(text: str) -> str:
    pattern = r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[\w.~%/-]*)?"
    if len(text) > _LONGEST or not re.fullmatch(pattern, text, re.IGNORECASE):
        raise BadValue(
            f"'{clipped(text)}' is not an address such as https://game.example.org "
            "or http://192.168.1.20:8437."
        )
    return text.rstrip("/")
