"""Where `spellspoor` and `python -m tui` start."""

import sys
from importlib.util import find_spec


def main() -> None:
    # The saves are locked through fcntl, so the rest of the app cannot be imported without it.
    if not find_spec("fcntl"):
        print(
            "spellspoor: On Windows, run it in WSL, or over SSH on a Linux or macOS host.",
            file=sys.stderr,
        )
        sys.exit(2)
    from tui import cli

    cli.main()


if __name__ == "__main__":
    main()
