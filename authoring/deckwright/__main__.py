"""The `deckwright` command, and `python -m deckwright`."""

import sys


def main() -> None:
    """Run the command line, and exit quietly on ctrl-c even while it is still being imported."""
    try:
        from deckwright.cli.main import main as run

        run()
    except KeyboardInterrupt:  # before any command has begun
        sys.exit(130)


if __name__ == "__main__":
    main()
