import os

import pytest

from tests.support.process import spellspoor


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ("LC_CTYPE=C", "Zoe"),
        ("LC_CTYPE=POSIX LANG=C.UTF-8 PYTHONUTF8=0", "Zoe"),
        ("LANG=C", "Zoe"),
        ("LC_ALL=C LC_CTYPE=C.UTF-8 PYTHONUTF8=1", "Zoe"),
        ("LANG=xx_XX.ISO-8859-1", "Zoe"),
        ("LC_ALL=xx_XX.UTF-8 PYTHONUTF8=0", "Zoe"),
        ("LANG=C LC_CTYPE=C.UTF-8", "Zoë"),
        ("LANG=C LC_CTYPE=C.UTF-8 PYTHONUTF8=1", "Zoë"),
        ("LC_ALL=xx_XX.UTF-8", "Zoë"),  # The client's locale, which the host lacks.
        ("LC_CTYPE=UTF-8", "Zoë"),  # As macOS sends it.
        ("", "Zoë"),
    ],
)
def test_the_first_of_lc_all_lc_ctype_and_lang_decides_between_ascii_and_utf8(
    game, settings, shown
):
    game("add Zoë 50")
    locale_settings = ("LC_", "LANG", "PYTHONUTF8", "PYTHONIOENCODING")
    others = {name: os.environ[name] for name in os.environ if not name.startswith(locale_settings)}
    given = dict(setting.split("=") for setting in settings.split())
    assert shown in spellspoor("do", "game", "show Zo", env=others | given).stdout
