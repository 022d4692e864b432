import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.support.harness import CAST, Journal

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def _keep_settings_in(folder, monkeypatch):
    """Point fatelog's settings folder there. Subprocesses inherit the variable."""
    variable = {"win32": "APPDATA", "darwin": "HOME"}.get(sys.platform, "XDG_CONFIG_HOME")
    monkeypatch.setenv(variable, str(folder))


@pytest.fixture(autouse=True, scope="session")
def _shared_settings(tmp_path_factory):
    """Covers the fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        _keep_settings_in(tmp_path_factory.mktemp("settings"), monkeypatch)
        yield


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    # Outside tmp_path, whose contents some tests list.
    _keep_settings_in(tmp_path.with_name(f"{tmp_path.name}-settings"), monkeypatch)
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
