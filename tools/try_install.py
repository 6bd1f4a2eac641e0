"""Install Deckwright and the example plugin into a clean environment outside the checkout, and use them.

    python tools/try_install.py [wheel] [sdist] [git]

`git` installs the last commit, not the working tree.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path, where: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(command, cwd=where, env=environment, check=True, stdout=subprocess.DEVNULL)


def try_install(kind: str, scratch: Path) -> None:
    source = f"git+{ROOT.as_uri()}"
    if kind != "git":
        run(
            sys.executable,
            "-m",
            "build",
            "--no-isolation",
            f"--{kind}",
            "--outdir",
            scratch / "dist",
            where=ROOT,
        )
        source = str(next((scratch / "dist").iterdir()))
    venv.create(scratch / "env", with_pip=True)
    programs = scratch / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(
        programs / "python",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        source,
        ROOT / "docs" / "examples" / "deckwright-pairs",
        where=scratch,
    )
    # All that follows runs on the wheels that a designer's own workflow would install.
    run(programs / "deckwright", "new", "checked", "--from", "pairs", "--workflow", where=scratch)
    wheels = list(scratch.glob("checked/.github/workflows/*.whl"))
    run(
        programs / "python",
        "-m",
        "pip",
        "install",
        "-q",
        "--force-reinstall",
        "--no-deps",
        *wheels,
        where=scratch,
    )
    for starter in ("tidbit", "dice-t", "plain", "pairs"):
        run(programs / "deckwright", "new", starter, "--from", starter, where=scratch)
        run(programs / "deckwright", "check", "--strict", starter, where=scratch)
        run(programs / "deckwright", "pdf", starter, where=scratch)
        if not (scratch / "output" / starter / "print-and-play.pdf").read_bytes().startswith(b"%PDF"):
            sys.exit(f"{starter} was not printed")
    run(programs / "deckwright", "report", "tidbit", "--games", "5", where=scratch)
    run(programs / "python", "-c", "import deckwright.preview.server", where=scratch)


for wanted in sys.argv[1:] or ["wheel", "sdist", "git"]:
    with tempfile.TemporaryDirectory() as folder:
        try_install(wanted, Path(folder))
    print(f"Installed from the {wanted}: new, check and pdf work.")
