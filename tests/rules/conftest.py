from pathlib import Path

import pytest

from deckwright.rules import registry


def forget_rules():
    registry._find_entry_points.cache_clear()
    registry.find_rules.cache_clear()


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    """Registers rules as a package would: `install("a-package", race="race_rules:RULES")`."""

    def register(package, **points):
        site = tmp_path_factory.mktemp("site")
        about = site / f"{package.replace('-', '_')}-1.0.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        lines = [f"[{registry.GROUP}]", *(f"{name} = {value}" for name, value in points.items())]
        (about / "entry_points.txt").write_text("\n".join(lines))
        monkeypatch.syspath_prepend(site)
        forget_rules()
        return site

    monkeypatch.syspath_prepend(Path(__file__).parent / "race")
    yield register
    forget_rules()
