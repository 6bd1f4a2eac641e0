"""What some tests need of the machine: Chromium, LibreOffice, Git LFS and Debian's fonts. See `.ci/run`."""

import os
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def require(found, lack):
    """Without it the test is skipped; or fails, where everything must be tested."""
    if not found:
        assert not os.environ.get("DECKWRIGHT_NEEDS_BROWSER"), lack
        pytest.skip(lack)
    return found


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    require(program, "no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])


@cache
def debian_fonts():
    return {path.name: path for path in sorted(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))}


def debian_font(*names):
    """The first that is there: a file's name may differ between releases."""
    path = next(filter(None, map(debian_fonts().get, names)), None)
    return require(path, f"no {names[0]} under /usr/share/fonts; .ci/run lists the packages")
