"""What the report shows of the substitution branch."""

from collections import defaultdict
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.files import artifacts
from lexloom.files.hashes import text_id
from lexloom.published.standings import contest, default_first, standings
from lexloom.statistics.headlines import Row
from lexloom.statistics.means import estimate
from lexloom.substitution.benchmarks import scoring
from lexloom.substitution.benchmarks.instances import FILE, read_instances, read_ranking
from lexloom.substitution.published import PublishedSubstitution

_MOST_WORDS, _SENTENCES_A_WORD, _CANDIDATES, _MOST_METHODS = 1000, 3, 6, 10
_SAMPLES = 4
_GAP, _AUTO = "GAP", "layers 3 to the third last"


def section(folder: Path, sentences: bool) -> dict[str, Any]:
    run = PublishedSubstitution(folder)
    rows = [x for x in run.table("scores.parquet").to_pylist() if x["subset"] == "all"]
    measure = _GAP if any(row["metric"] == _GAP for row in rows) else "P@1"
    gains = [x for x in run.table("comparisons.parquet").to_pylist() if x["subset"] == "all"]
    rows += [row | {"metric": "gain"} for row in gains if row["metric"] == _GAP]
    splits = sorted({row["split"] for row in rows}, key=lambda x: (x != "test", x != "all", x))
    tables = {x: standings((row for row in rows if row["split"] == x), measure) for x in splits}
    split, methods = next(iter(splits), "all"), default_first(run)[:_MOST_METHODS]
    test = partial(_paired_test, run, split, measure)
    examples = _examples(run, methods) if sentences else {}
    return {
        "meta": run.meta,
        "is_demonstration": run.is_demonstration,
        "tables": tables,
        "measure": measure,
        "contest": contest(run, tables.get(split, {}), measure, test),
        "entries": [
            {"word": word, "language": "en", "aliases": [x["form"] for x in uses], "data": uses}
            for word, uses in examples.items()
        ],
        "data": {
            "methods": methods,
            "isDemonstration": run.is_demonstration,
            "judges": "a model" if run.is_demonstration else "people",
            "words": sorted(examples),
            "samples": [uses[0] for uses in [*examples.values()][:_SAMPLES]],
        },
    }


def steps_of(meta: Row) -> list[Row]:
    """With the slot ranker's layers. Older folders have them in `options`, for each model."""
    steps: list[Row] = meta["settings"]["steps"]
    models = [step["model"] for step in steps if step["stage"] == "model"]
    layers = [step["slot"]["layers"] for step in steps if "slot" in step]
    layers += [x or "auto" for step in steps for x in step.get("options", {}).get("layers", ())]
    return steps + [
        {"stage": "model", "model": model, "layers": _AUTO if chosen == "auto" else chosen}
        for model, chosen in zip(models, layers, strict=False)
    ]


def _paired_test(run: PublishedSubstitution, split: str, measure: str, *methods: str) -> Row:
    """A run tests against its baseline, but which method is the runner-up shows only afterwards."""
    instances = [x for x in read_instances(run.folder) if split in ("all", x.split)]
    measured = []
    for folder in (run.folder / method for method in methods):
        generated = artifacts.read_meta(folder)["settings"]["generate"]
        measured.append(scoring.measure(instances, folder, generated=generated))
    return estimate(np.array([*scoring.differences(*measured)[measure].values()]))._asdict()


def _examples(run: PublishedSubstitution, methods: list[str]) -> dict[str, list[Row]]:
    """A few sentences of each word, drawn by their ids. Those with gold come first."""
    rows, by_word = run.table(FILE).to_pylist(maps_as_pydicts="strict"), defaultdict(list)
    for row in sorted(rows, key=lambda row: (not row["gold"], text_id(row["id"]))):
        by_word[row["lemma"]].append(row)
    shown = {word: uses[:_SENTENCES_A_WORD] for word, uses in [*by_word.items()][:_MOST_WORDS]}
    for method in methods:
        ranking = read_ranking(run.folder / run.choose_method(method))
        for row in (row for uses in shown.values() for row in uses):
            row.setdefault("ranked", []).append(list(ranking[row["id"]])[:_CANDIDATES])
    return {word: list(map(_example, uses)) for word, uses in shown.items()}


def _example(row: Row) -> Row:
    """Its sentence is cut into parts at the target and at its dependency-words."""
    text, gold, levels = row["text"], row["gold"], row["levels"]
    roles = dict.fromkeys(map(tuple, row["dependency_words"]), "dependency")
    roles[row["start"], row["end"]] = "target"
    cuts = sorted({0, len(text), *(place for span in roles for place in span)})
    return {
        "word": row["lemma"],
        "form": text[row["start"] : row["end"]].lower(),
        "level": levels.get(row["lemma"]),
        "parts": [(text[start:end], roles.get((start, end), "")) for start, end in pairwise(cuts)],
        "ranked": [[[x, gold.get(x, 0), levels.get(x)] for x in top] for top in row["ranked"]],
    }
