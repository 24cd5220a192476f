"""Score every method's rules on the judged queries, beside what an engine can do without them."""

import json
from pathlib import Path

import pyarrow.parquet as pq

from lexloom.cache import stage
from lexloom.search.index import Index
from lexloom.search.inputs.judgements import read_judgements
from lexloom.search.published import IDF, QUERIES
from lexloom.search.scoring import measures
from lexloom.search.scoring.baselines import baselines
from lexloom.statistics.scores import write_scores


def main(
    out: Path,
    index: Path,
    tried: list[Path],
    wordnet: Path | None = None,
    *,
    methods: list[str],
    data: str | None = None,
    seed: int = 0,
) -> stage.Facts:
    documents, scores = Index.load(index), dict[str, measures.Scores]()
    if data:
        judged = read_judgements(Path(data))
        for method, folder in zip(methods, tried, strict=True):
            table = pq.read_table(folder / QUERIES)
            scores[method] = {name: table[name].to_numpy() for name in measures.MEASURES}
        for name, queries in baselines([x.query for x in judged], documents, wordnet, seed):
            scores[name] = measures.measure_rankings(judged, documents.search(queries), documents)
    means, tests = measures.tables(scores)
    write_scores(out, measures.headline(means, tests), means, tests)
    idf = zip(documents.terms, documents.idf.round(3).tolist(), strict=False)
    (out / IDF).write_text(json.dumps(dict(idf)))
    return {"published": {"documents": len(documents.ids), "index": index.name}}


if __name__ == "__main__":
    stage.run(main)
