"""Scores for each instance's candidates, in the cache and as published."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.substitution.instances import Instance

FILE = "ranking.parquet"
_SCHEMA = pa.schema(
    {"id": pa.string(), "rank": pa.int32(), "candidate": pa.string(), "score": pa.float64()}
)
Ranking = dict[str, dict[str, float]]  # by id, then candidate; as read, best first


def of_pools(instances: Sequence[Instance], scores: Iterable[Iterable[float]]) -> Ranking:
    """Some pools hold the target itself, which is no substitute and goes last."""
    ranking = {}
    for instance, own in zip(instances, scores, strict=True):
        found = dict(zip(instance.candidates, map(float, own), strict=True))
        itself = (instance.lemma.lower(), instance.marked.word.lower())
        last = min(found.values(), default=0) - 1
        ranking[instance.id] = {x: last if x.lower() in itself else found[x] for x in found}
    return ranking


def write_ranking(ranking: Mapping[str, Mapping[str, float]], path: Path) -> None:
    rows = [
        {"id": number, "rank": rank, "candidate": word, "score": scores[word]}
        for number, scores in ranking.items()
        for rank, word in enumerate(sorted(sorted(scores), key=lambda x: -scores[x]), 1)
    ]
    pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), path)


def read_ranking(folders: Iterable[Path]) -> Ranking:
    ranking: Ranking = defaultdict(dict)
    for folder in folders:
        columns = pq.read_table(folder / FILE, columns=["id", "candidate", "score"])
        for number, word, score in zip(*(column.to_pylist() for column in columns), strict=True):
            ranking[number][word] = score
    return ranking
