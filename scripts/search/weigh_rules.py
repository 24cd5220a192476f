"""Turn the candidates into weighted rules, and try those on the judged or logged queries."""

import json
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from lexloom.cache import stage
from lexloom.files.errors import LexloomError
from lexloom.files.parquet import write_rows
from lexloom.files.tree import ROOT
from lexloom.lexicon.user_files import read_word_list
from lexloom.search.candidates.gathering import FILE
from lexloom.search.index import Index
from lexloom.search.inputs.judgements import Judgement, read_judgements
from lexloom.search.inputs.query_log import read_log
from lexloom.search.published import QUERIES
from lexloom.search.rules import Rule, write_rules
from lexloom.search.scoring import trial
from lexloom.search.weighing import selection, tuning
from lexloom.search.weighing.model import Coefficients
from lexloom.settings import methods
from lexloom.terminal.progress import warn


def main(
    out: Path,
    index: Path,
    candidates: Path,
    *,
    method: str,
    weights: str,
    limits: tuple[float, int, int],
    tune: bool = False,
    log: str | None = None,
    data: str | None = None,
    protect: str | None = None,
    options: dict[str, Any] | None = None,
) -> stage.Facts:
    documents, table = Index.load(index), pq.read_table(candidates / FILE)
    protected = read_word_list(Path(protect)) if protect else []
    table = selection.unprotected(table, protected, documents)
    strengths = methods.function("search", method, "strengths", options)

    def rules_by(coefficients: Coefficients) -> list[Rule]:
        given = [table] if methods.is_file(method) else [table, coefficients]
        found = strengths(*given, shape=[len(table)]).clip(0, 1)
        return list(selection.select(table, found, documents, selection.Limits(*limits)))

    coefficients = json.loads((ROOT / weights).read_bytes())
    if data:
        queries = read_judgements(Path(data))
        counts = [1] * len(queries)
        judged = {name for query in queries for name in query.grades}
        if (missing := judged - documents.numbers.keys()) and missing != judged:
            warn(f"relevant documents that are missing from the corpus or empty: {len(missing):,}.")
        elif missing:
            raise LexloomError(f"No judged document of '{data}' is in the corpus: the ids differ.")
    else:
        logged = list(read_log(Path(log)).items())[: trial.MOST_QUERIES] if log else []
        queries, counts = [Judgement(x, {}) for x, _ in logged], [n for _, n in logged]
    if tune:
        coefficients, rows = tuning.cross_validate(
            documents, table, queries, coefficients, rules_by
        )
    write_rules(rules := rules_by(coefficients), out)
    if not tune:
        rows = trial.try_rules(queries, counts, rules, documents)
    write_rows(rows, trial.SCHEMA, out / QUERIES)
    return {"published": {"coefficients": coefficients, "protected": protected}}


if __name__ == "__main__":
    stage.run(main)
