"""What many tests share: making games, running the command, and reading PDFs back."""

import json
import shutil
import subprocess
from pathlib import Path
from textwrap import dedent

import numpy as np
import pdfplumber
import pypdfium2
from typer.testing import CliRunner

from deckwright.cli.main import build_command_line

ROOT = Path(__file__).parent.parent
CONTENT = ROOT / "content"
GAMES = ROOT / "tests" / "games"
PLAIN = "format: 1\nrules: none\ntitle: Test\n"
MM = 72 / 25.4  # points


def make_game(folder, base=None, files=None):
    """Without a base, a plain game.

    A file's content is text, bytes, or None to remove it; "+name" appends.
    """
    if base:
        shutil.copytree(GAMES / base if isinstance(base, str) else base, folder)
    else:
        folder.mkdir(parents=True)
        (folder / "game.yaml").write_text(PLAIN)
    for name, content in (files or {}).items():
        path = folder / name.removeprefix("+")
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
        else:
            with path.open("ab" if name.startswith("+") else "wb") as file:
                file.write(dedent(content).encode() if isinstance(content, str) else content)
    return folder


def run(*arguments, status=0):
    """The command, in this process. A traceback fails the test."""
    words = [str(argument) for argument in arguments]
    result = CliRunner().invoke(build_command_line(*words), words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments, status=0):
    return json.loads(run(*arguments, "--format", "json", status=status).stdout)


def found(result):
    """Each finding as its code, its file's name and its line."""
    return [(finding.code, Path(finding.file).name, finding.line) for finding in result.findings]


def git(folder, *arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", "-C", folder, *who, *arguments], check=True, capture_output=True)


def commit_all(folder):
    for arguments in (["init"], ["add", "-A"], ["commit", "-m", "Save"]):
        git(folder, *arguments)


def page_texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in document]


def page_pixels(pdf, page=0, dpi=72):
    """Row × column × RGB."""
    with pypdfium2.PdfDocument(pdf) as document:
        return np.array(document[page].render(scale=dpi / 72).to_pil().convert("RGB"))


def page_objects(pdf):
    """For each page: its size, characters, rectangles and lines, in points from its top left."""
    with pdfplumber.open(pdf) as document:
        return [
            {"size": (page.width, page.height), "chars": page.chars, "rects": page.rects, "lines": page.lines}
            for page in document.pages
        ]


def centre(thing):
    return (thing["x0"] + thing["x1"]) / 2, (thing["top"] + thing["bottom"]) / 2
