"""A small published thesaurus whose relations are known."""

import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.pairs import relations as table
from lexloom.thesaurus.published import WORDS_SCHEMA
from runs import REPO, Project

HEADER = "word\tneighbour\trelation\n"
HOSTILE = '=</script><img src=x>"'
NOTICE = "No weights were trained for <this> language."
FREQUENCY = {
    **{"car": 900, "auto": 50, "vehicle": 400, "truck": 300, "cars": 800, "motor car": 20},
    **{"sofa": 30, "couch": 20, HOSTILE: 10, "road": 500},
}
# Best first. The doubtful ones by their use: car/vehicle, couch/sofa, auto/car, HOSTILE/sofa.
PAIRS = [
    ("car", "motor car", "synonym", 0.99, "model"),
    ("car", "truck", "sibling", 0.05, "model"),
    ("car", "auto", "abbreviation", 0.85, "model"),
    ("car", "cars", "variant", 0.5, "inflection"),
    ("car", "vehicle", "broader", 0.4, "model"),
    ("couch", "sofa", "synonym", 0.5, "model"),
    (HOSTILE, "sofa", "related", 0.21, "model"),
]


def write_neighbours(folder, rows):
    """Each row is a word, its neighbour and their score, or None for one that falls with rank."""
    lists = []
    for word, other, score in rows:
        rank = 1 + sum(row["word"] == word for row in lists)
        score = 1 / (1 + rank) if score is None else score
        lists.append({"word": word, "rank": rank, "neighbour": other, "score": score})
    pq.write_table(pa.Table.from_pylist(lists), folder / "neighbours.parquet")


def write_relations(folder, rows):
    pq.write_table(pa.table(list(zip(*rows, strict=True)), table.SCHEMA), folder / table.FILE)


def small_project(folder):
    """`best` has relations, and `iso` has the same neighbours without them."""
    project = Project(folder)
    run = shutil.copytree(REPO / "tests/formats/1/thesaurus", project.results / "thesaurus")
    (folder / "config.yaml").touch()
    turned = [(b, a, table.converse(name), *rest) for a, b, name, *rest in PAIRS]
    rows = sorted(PAIRS + turned, key=lambda row: row[0])
    write_neighbours(run / "iso", [(*row[:2], None) for row in rows])
    best = shutil.copytree(run / "iso", run / "best")
    write_relations(best, [(*row[:4], 0.5, row[4]) for row in rows])
    words = pa.Table.from_pylist(list(map(_entry, sorted(FREQUENCY))), WORDS_SCHEMA)
    pq.write_table(words, run / "words.parquet")
    for place, facts in ((run, {"methods": ["iso", "best"]}), (best, {"relations_notice": NOTICE})):
        file = place / "meta.json"
        file.write_text(json.dumps(json.loads(file.read_text()) | facts))
    return project


def _entry(word):
    text = f"I saw a {word} today.\x1b[2J"
    example = {"text": text, "start": 8, "end": 8 + len(word), "document": "a.txt"}
    empty = {name: [] for name in ("synonyms", "antonyms", "variants")}
    facts = {"word": word, "pos": "noun", "frequency": FREQUENCY[word], "forms": [word]}
    return facts | empty | {"examples": [example]}
