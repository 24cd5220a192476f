import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexloom.cli.main import main
from lexloom.pairs import relations as table
from lexloom.thesaurus.published import WORDS_SCHEMA
from reviewed import write_neighbours, write_relations
from runs import REPO


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts pairs into a released run's folder. Each is a `Related` with its score."""
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(REPO / "tests/formats/1/thesaurus", tmp_path / "results/thesaurus")

    def publish(pairs, *, typed=True, **columns):
        turned = [(b, a, table.converse(kind), *rest) for a, b, kind, *rest in pairs]
        rows = sorted([*pairs, *turned], key=lambda row: (row[0], -row[-1], row[1]))
        write_neighbours(folder / "iso", [(*row[:2], row[-1]) for row in rows])
        (folder / "iso" / table.FILE).unlink(missing_ok=True)
        if typed:
            write_relations(folder / "iso", [row[:-1] for row in rows])
        plain = {"pos": "noun", "frequency": 5, "synonyms": [], "antonyms": [], "variants": []}
        words = [
            {"word": word, **plain} | {name: x[word] for name, x in columns.items() if word in x}
            for word in sorted({row[0] for row in rows})
        ]
        pq.write_table(pa.Table.from_pylist(words, WORDS_SCHEMA), folder / "words.parquet")

    return publish


@pytest.fixture
def lexloom(capsys):
    def call(*arguments):
        main(arguments)
        return capsys.readouterr()

    return call


@pytest.fixture
def export(capsys):
    def export(*arguments):
        main(["export", *map(str, arguments)])
        return capsys.readouterr()

    return export
