import pytest
from hypothesis import HealthCheck, settings

from tests.harness import CAST, Journal

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FATELOG_FILE", "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def blank(tmp_path):
    """A path with no journal at it yet."""
    return Journal(tmp_path / "fatelog.db")


@pytest.fixture
def journal(blank):
    """Moves 1 to 6: a GM, two PCs, two NPCs and a scene."""
    return blank.given(CAST)
