"""Neighbour search against gensim, its memory at 100,000 words, and the time of `agg-gen-agg`."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from timing import describe_machine, race

from lexloom.contexts.table import write_words_alone
from lexloom.encoder.store import TokenWriter
from lexloom.thesaurus.settings import Paragram
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import WordVectors, write_vectors

SCRIPTS = Path(__file__).parents[1] / "scripts" / "thesaurus"
WIDTH, TOP, CONTEXTS = 768, 100, 10
# A child's peak counts its parent's memory at the fork, so a small process stands between.
MEASURED = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def random_vectors(count: int) -> WordVectors:
    matrix = np.random.default_rng(0).standard_normal((count, WIDTH), np.float32)
    return WordVectors([f"w{n:06}" for n in range(count)], matrix)


def run_stage(name: str, *arguments: str | Path) -> str:
    start = time.perf_counter()
    command = [sys.executable, "-c", MEASURED, sys.executable, SCRIPTS / f"{name}.py", *arguments]
    peak = int(subprocess.check_output(command).split()[-1]) * 1024
    return f"{time.perf_counter() - start:.1f} s, start-up included; {peak / 1e9:.2f} GB"


def against_gensim(count: int) -> None:
    vectors, theirs = random_vectors(count), []
    model = KeyedVectors(WIDTH)
    model.add_vectors(*vectors)

    def by_gensim() -> None:
        theirs[:] = [model.most_similar(word, topn=TOP) for word in vectors.words]

    seconds = race({"lexloom": lambda: nearest(vectors, TOP), "gensim": by_gensim}, 3)
    ours = nearest(vectors, TOP)
    differ = ours.neighbours != [[model.key_to_index[word] for word, _ in row] for row in theirs]
    gap = np.abs(ours.scores - [[score for _, score in row] for row in theirs]).max()
    print(f"{count:,} words: lexloom {seconds['lexloom']:.2f} s, gensim {seconds['gensim']:.2f} s")
    print(f"  {seconds['gensim'] / seconds['lexloom']:.1f}x gensim")
    print(f"  {differ.sum()} of {differ.size:,} entries differ, with scores within {gap:.0e}")


def agg_gen_agg(count: int, folder: Path) -> None:
    words, centres = random_vectors(count)
    repeated = [word for word in words for _ in range(CONTEXTS)]
    write_words_alone(repeated, ["noun"] * len(repeated), folder)
    tokens = centres.repeat(CONTEXTS, 0) + random_vectors(len(repeated)).matrix[::-1]
    with TokenWriter(folder, len(tokens), [5], WIDTH, "float32") as writer:
        writer.add_run(np.arange(len(tokens)), tokens[None])
    options = {**Paragram().model_dump(), "seed": 0}
    settings = json.dumps(
        {"method": "agg-gen-agg", "layers": [5], "options": options, "device": "auto"}
    )
    paths = ["--contexts", folder, "--tokens", folder, "--out", folder / "vectors"]
    print(f"agg-gen-agg, {count:,} words:", run_stage("vectors", *paths, "--settings", settings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=10_000)
    parser.add_argument("--many-words", type=int, default=100_000, help="0 skips that part")
    options = parser.parse_args()
    print(describe_machine())
    against_gensim(options.words)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        agg_gen_agg(options.words, folder)
        if options.many_words:
            write_vectors(random_vectors(options.many_words), folder)
            found = run_stage("neighbours", "--vectors", folder, "--out", folder / "neighbours")
            print(f"neighbours, {options.many_words:,} words: {found}")


if __name__ == "__main__":
    main()
