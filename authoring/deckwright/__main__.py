"""The `deckwright` command, and `python -m deckwright`."""

import sys


def main() -> None:
    try:
        from deckwright.cli.main import main as run

        run()
    except KeyboardInterrupt:  # before any command has begun
        sys.exit(130)


if __name__ == "__main__":
    main()
