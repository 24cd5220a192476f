import pytest

from lexloom.cli.main import main
from saved_tables import SCORING


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (path := tmp_path / "table").write_bytes(text.encode())
        return path

    return saved


@pytest.fixture
def lexloom(monkeypatch, capsys):
    def lexloom(*arguments):
        monkeypatch.chdir(SCORING)
        main(list(arguments))
        return capsys.readouterr()

    return lexloom
