"""Cluster each word's uses."""

import json
from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.contexts.table import read_words
from lexloom.dictionary.linking import Linker
from lexloom.senses.drafting.induction import induce
from lexloom.senses.method_steps import clusterer
from lexloom.senses.sampling.sample import CLUSTERS, read_with_vectors
from lexloom.terminal.progress import bar


def main(
    out: Path,
    sample: Path,
    tokens: list[Path],
    *,
    method: str,
    options: dict[str, Any],
    language: str = "en",
    fitted: str,
) -> None:
    cluster, linker, found = clusterer(method, options), Linker(language, fitted), {}
    with bar("Clustering", len(read_words(sample)[0]), "words") as progress:
        for word, vectors, embed in read_with_vectors(sample, tokens):
            labels = induce(word, vectors, linker, embed, cluster).tolist()
            found[word.word] = {use.id: label for use, label in zip(word.uses, labels, strict=True)}
            progress.update()
    (out / CLUSTERS).write_text(json.dumps(found))


if __name__ == "__main__":
    stage.run(main)
