import pytest


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (path := tmp_path / "table").write_bytes(text.encode())
        return path

    return saved
