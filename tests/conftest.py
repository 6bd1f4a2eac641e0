import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(200_000)  # as the command has it
pytest.register_assert_rewrite("support")

settings.register_profile(
    "quick",
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long",
    settings.get_profile("quick"),
    max_examples=int(os.environ.get("FUZZ_INPUTS") or 12_000),
    derandomize=False,
    deadline=5_000,
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture
def game(tmp_path):
    """Makes a game folder: `game("small-dice-t", {"cards.yaml": "…"})` starts from one under tests/games."""
    from support import make_game

    return lambda base=None, files=None, name="game": make_game(tmp_path / name, base, files)
