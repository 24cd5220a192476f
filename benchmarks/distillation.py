"""A trial: `best`, with its vectors in context from a small model that imitates the large one.

The student is a frozen sentence encoder under a linear head. It learns the teacher's token vectors
on the words that are no untuned queries. Words encoded alone stay the teacher's.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
from timing import HERE, describe_machine, race

from lexloom import Encoder
from lexloom.contexts import table
from lexloom.encoder.store import TokenReader, TokenWriter
from lexloom.files import artifacts
from lexloom.statistics.means import estimate
from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.metrics import measure
from lexloom.vectors.lists import read_lists

STUDENT, LAYERS = "sentence-transformers/all-MiniLM-L6-v2", [1, 2, 3, 4, 5, 6]
TEACHER = "sentence-transformers/all-mpnet-base-v2"
RIDGE, TIMED = 0.01, 500


def inputs_of(job: Path) -> dict[str, list[Path]]:
    inputs = artifacts.read_meta(job)["origin"]["inputs"]
    return {name: [job.parents[1] / x for x in paths] for name, paths in inputs.items()}


def redo(job: Path, done: dict[Path, Path], folder: Path, **replaced: list[Path]) -> Path:
    """A job of the cache once more, if it or one before it has other inputs."""
    if job not in done and job.parent.name in ("whiten", "neighbours", "rerank", "relations"):
        meta, done[job] = artifacts.read_meta(job), folder / job.parent.name
        command: list[Any] = [sys.executable, HERE / f"scripts/thesaurus/{meta['format']}.py"]
        for name, paths in inputs_of(job).items():
            own = replaced.get(name) or [redo(x, done, folder, **replaced) for x in paths]
            command += [f"--{name}", *own]
        command += ["--out", done[job], "--settings", json.dumps(meta["settings"])]
        subprocess.run(command, check=True)
    return done.get(job, job)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="of a run of `best`, with its cache")
    results = parser.parse_args().results
    best = results / "cache" / artifacts.read_meta(results / "thesaurus/best")["parts"][0]
    (whiten,) = inputs_of(best)["uses"]
    (contexts,), layers = (
        inputs_of(whiten)["contexts"],
        artifacts.read_meta(whiten)["settings"]["layers"],
    )
    entries = pq.read_table(results / "thesaurus/words.parquet").to_pylist()
    gold = {
        x["word"]: x["synonyms"] for x in entries if x["synonyms"] and not is_for_tuning(x["word"])
    }
    texts = {x["id"]: x["text"] for x in pq.read_table(contexts / table.SENTENCES).to_pylist()}
    uses = pq.read_table(contexts / table.OCCURRENCES).sort_by("sentence_id").to_pylist()
    spans, ids = (
        [(texts[x["sentence_id"]], x["start"], x["end"]) for x in uses],
        [x["id"] for x in uses],
    )
    with TokenReader(inputs_of(whiten)["tokens"], layers) as reader:
        wanted = reader.read(0, len(ids))[ids]

    student, teacher = (Encoder(name, precision="int8") for name in (STUDENT, TEACHER))
    runners = {"student": (student, LAYERS), "teacher": (teacher, layers)}
    seconds = race(
        {name: partial(x.embed, spans[:TIMED], own) for name, (x, own) in runners.items()}, 3
    )
    print(describe_machine(), f"\n{seconds['teacher'] / seconds['student']:.1f} times as fast")
    seen = np.hstack(student.embed(spans, LAYERS))
    seen, learnt = (
        (seen - seen.mean(0)) / seen.std(),
        np.array([x["word"] not in gold for x in uses]),
    )
    gram = seen[learnt].T @ seen[learnt] + RIDGE * learnt.sum() * np.eye(seen.shape[1])
    head = np.linalg.solve(gram, seen[learnt].T @ (wanted - wanted.mean(0))[learnt])
    imitated = (seen @ head.astype(np.float32) + wanted.mean(0))[np.argsort(ids)]

    with tempfile.TemporaryDirectory() as name:
        (tokens := Path(name, "tokens")).mkdir()
        with TokenWriter(tokens, len(ids), layers, imitated.shape[1], "float16") as writer:
            writer.add_run(np.arange(len(ids)), np.stack([imitated] * len(layers)))
        words = [x["word"] for x in entries]
        lists = (best, redo(best, {}, Path(name), tokens=[tokens]))
        usual, fast = (measure(read_lists(x, words), gold)["MAP"] for x in lists)
    print(f"untuned MAP: best {usual.mean():.2f}, with the student {fast.mean():.2f}")
    print("difference:", estimate(fast - usual))


if __name__ == "__main__":
    main()
