"""The Textual parts that both screens share. They know nothing of a campaign."""

import os

# Textual reads these as it is imported.
os.environ.setdefault("TEXTUAL_FPS", "1000")  # Nothing animates; this only shortens the wait.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")  # Plain keys, the same everywhere.
