"""Outputs are replaced whole or not at all, and other people's files are left alone."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import deckwright
from deckwright.core.outputs import write_files
from deckwright.printing import pdf
from support import run


@pytest.fixture
def printed(game, tmp_path):
    """A game that was printed and then edited, and the folder of that printing."""
    folder = game(None, {"cards.yaml": "- name: Old"})
    run("pdf", folder, "--out", tmp_path / "out")
    (folder / "cards.yaml").write_text("- name: New")
    return folder, tmp_path / "out" / "game"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def failing_once(real, failure, on_call):
    calls = []

    def call(*arguments, **options):
        calls.append(None)
        if len(calls) == on_call:
            raise failure
        return real(*arguments, **options)

    return call


@pytest.mark.parametrize(
    ("owner", "name", "failure", "status", "message"),
    [
        (pdf, "paint", KeyboardInterrupt(), 130, "Interrupted"),
        (Path, "replace", KeyboardInterrupt(), 130, "Interrupted"),
        (os, "fsync", OSError(errno.ENOSPC, "full"), 1, "no room on the disk"),
        (os, "fsync", OSError(errno.EROFS, "read-only"), 1, "read-only"),
        (Path, "replace", PermissionError(errno.EACCES, "held"), 1, "open in a viewer"),
    ],
)
def test_a_failure_at_the_second_file_leaves_the_earlier_output_whole(
    printed, monkeypatch, owner, name, failure, status, message
):
    folder, out = printed
    before = contents(out)
    monkeypatch.setattr(owner, name, failing_once(getattr(owner, name), failure, 2))
    assert message in run("pdf", folder, "--out", out.parent, status=status).stderr
    assert contents(out) == before


def test_runs_at_once_take_turns(tmp_path):
    def write(number):
        write_files(tmp_path, ((f"{n}.json", str(number).encode()) for n in range(30)), force=True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(8)))
    assert len(contents(tmp_path)) == 30
    assert len(set(contents(tmp_path).values())) == 1


def test_stale_outputs_go_and_other_files_stay(printed):
    folder, out = printed
    deckwright.export(folder, "png", out.parent, dpi=20)
    shutil.copy(out / "cards.pdf", out / "my-copy.pdf")
    (out / "tokens.pdf").write_text("mine")
    (out / "png" / "mine.png").write_text("mine")
    write_files(out, [("stickers.pdf", pdf.paint([], "stickers.pdf"))])
    (folder / "cards.yaml").write_text("- name: Newer")
    run("pdf", folder, "--out", out.parent, "--only", "cards")
    assert (out / "stickers.pdf").exists()  # a partial run can't tell what is stale
    run("pdf", folder, "--out", out.parent)
    deckwright.export(folder, "png", out.parent, dpi=20)
    assert sorted(path.name for path in out.iterdir()) == [
        "cards.pdf",
        "my-copy.pdf",
        "png",
        "print-and-play.pdf",
        "tokens.pdf",
    ]
    assert sorted(contents(out / "png")) == [
        "cards-001-newer-front.png",
        "cards-back.png",
        "index.json",
        "mine.png",
    ]


def test_a_file_in_the_way_is_replaced_only_when_asked_and_never_through_a_link(printed, tmp_path):
    folder, out = printed
    (mine := tmp_path / "mine.txt").write_text("mine")
    (out / "print-and-play.pdf").unlink()
    (out / "print-and-play.pdf").symlink_to(mine)
    before = contents(out)
    assert "--force" in run("pdf", folder, "--out", out.parent, status=1).stderr
    assert contents(out) == before
    run("pdf", folder, "--out", out.parent, "--force")
    assert (mine.read_text(), (out / "print-and-play.pdf").read_bytes()[:4]) == ("mine", b"%PDF")


def test_out_that_is_a_file_and_games_with_one_name(printed, game, tmp_path):
    folder, out = printed
    assert "Can't write" in run("pdf", folder, "--out", out / "cards.pdf", status=1).stderr
    twin = game(None, {"cards.yaml": "- name: A"}, "elsewhere/game")
    assert "same folder" in run("pdf", folder, twin, "--out", tmp_path, status=2).stderr
