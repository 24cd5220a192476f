"""A test collection in BEIR's layout: documents, queries, and which documents answer which."""

import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from lexloom.files.errors import LexloomError
from lexloom.files.rows import as_number
from lexloom.files.tables import read_named
from lexloom.files.text import read_lines

_FILES = {
    "corpus": ("corpus.jsonl*",),
    "queries": ("queries.jsonl*",),
    "qrels": ("qrels.[tc]sv*", "qrels/test.[tc]sv*", "qrels/*.[tc]sv*"),
}
_COLUMNS = {
    "query-id": ["qid", "query"],
    "corpus-id": ["doc-id", "docid", "document-id", "document"],
    "score": ["grade", "relevance", "rating"],
}


class Judgement(NamedTuple):
    query: str
    grades: dict[str, int]  # of the relevant documents, by id


def find(folder: Path, part: str) -> Path | None:
    return next((file for pattern in _FILES[part] for file in sorted(folder.glob(pattern))), None)


def files(folder: Path) -> tuple[Path, Path]:
    """The queries and the judgements."""
    if not ((queries := find(folder, "queries")) and (qrels := find(folder, "qrels"))):
        raise LexloomError(
            f"search.data should be a folder with queries.jsonl, and qrels.tsv or qrels/test.tsv. "
            f"'{folder}' is not."
        )
    return queries, qrels


def read_judgements(folder: Path) -> list[Judgement]:
    """The queries that have a relevant document."""
    queries, qrels = files(folder)
    texts, grades = _texts(queries), defaultdict[str, dict[str, int]](dict)
    for line, row in read_named(qrels, _COLUMNS):
        if (grade := as_number(row["score"])) is None or not grade.is_integer() or grade > 100:
            raise LexloomError(f"{qrels}, line {line}: a grade is a whole number, up to 100.")
        if row["query-id"] not in texts:
            raise LexloomError(f"{qrels}, line {line}: {queries} has no '{row['query-id']}'.")
        if grade > 0:
            grades[row["query-id"]][row["corpus-id"]] = int(grade)
    if not grades:
        raise LexloomError(f"{qrels} calls no document relevant: all its grades are 0.")
    return [Judgement(text, grades[name]) for name, text in texts.items() if name in grades]


def _texts(path: Path) -> dict[str, str]:
    texts = {}
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                record = json.loads(line)
                texts[str(record["_id"])] = str(record["text"])
        except (ValueError, KeyError, TypeError, RecursionError):
            raise LexloomError(f'{path}, line {number}: expected "_id" and "text".') from None
    return texts
