"""Print pip constraints that hold each dependency to the lowest version that pyproject.toml allows."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"]:
    if not (found := re.match(r"([\w.-]+)(?:\[.*\])?>=([\d.]+)", requirement)):
        sys.exit(f"{requirement} needs a lower bound, which must be a real release.")
    print(f"{found[1]}=={found[2]}")
