import pytest


@pytest.fixture
def project(built, tmp_path, monkeypatch):
    """A copy of the module's run, as the working folder."""
    monkeypatch.chdir((copied := built.copy(tmp_path / "project")).folder)
    return copied
