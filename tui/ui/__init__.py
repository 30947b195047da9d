"""The GM's screen."""

import tui.widgets  # noqa: F401 - it sets Textual up, and so must be imported first
