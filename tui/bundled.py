"""Where the styles and the sample are: inside the package once installed, else in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
IN_CHECKOUT = not (_PACKAGE / "_bundled").exists()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "_bundled"
STYLESHEET = ROOT / "styles" / "spellspoor.tcss"
PAGE_STYLESHEET = ROOT / "styles" / "page.css"
SAMPLE = ROOT / "saves" / "bundled" / "sample.json"
THEMES = ROOT / "styles" / "themes.json"
