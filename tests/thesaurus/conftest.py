import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lexloom.cli.main import main
from lexloom.thesaurus.published import WORDS_SCHEMA
from lexloom.thesaurus.relations import table
from runs import REPO


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Puts pairs into a released run's folder. Each is a `Related` with its score."""
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(REPO / "tests/formats/1/thesaurus", tmp_path / "results/thesaurus")

    def publish(pairs, *, typed=True, **columns):
        turned = [(b, a, table.converse(kind), *rest) for a, b, kind, *rest in pairs]
        rows = sorted([*pairs, *turned], key=lambda row: (row[0], -row[-1], row[1]))
        lists = [{"word": row[0], "neighbour": row[1], "score": row[-1]} for row in rows]
        pq.write_table(pa.Table.from_pylist(lists), folder / "iso/neighbours.parquet")
        (folder / "iso" / table.FILE).unlink(missing_ok=True)
        if typed:
            related = [table.Related(*row[:-1])._asdict() for row in rows]
            pq.write_table(pa.Table.from_pylist(related, table.SCHEMA), folder / "iso" / table.FILE)
        plain = {"pos": "noun", "frequency": 5, "synonyms": [], "antonyms": [], "variants": []}
        words = [
            {"word": word, **plain} | {x: own[word] for x, own in columns.items() if word in own}
            for word in sorted({row[0] for row in rows})
        ]
        pq.write_table(pa.Table.from_pylist(words, WORDS_SCHEMA), folder / "words.parquet")

    return publish


@pytest.fixture
def export(capsys):
    def export(*arguments):
        main(["export", *map(str, arguments)])
        return capsys.readouterr()

    return export
