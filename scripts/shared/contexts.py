"""Sample sentences for each word."""

from collections.abc import Sequence
from pathlib import Path

from lexloom.cache import stage
from lexloom.contexts import sampling, table
from lexloom.contexts.index import FILE as INDEX
from lexloom.corpus import store
from lexloom.vocabulary.table import read_vocabulary


def main(
    out: Path,
    sentences: list[Path],
    vocabulary: Path,
    index: list[Path],
    *,
    minimum: int = 10,
    maximum: int = 10,
    lengths: Sequence[int] = (5, 40),
    seed: int = 0,
) -> stage.Facts:
    occurrences = sampling.sample(
        [folder / INDEX for folder in index],
        read_vocabulary(vocabulary),
        minimum=minimum,
        maximum=maximum,
        lengths=lengths,
        seed=seed,
    )
    corpus = store.batches(sentences, table.SENTENCE_SCHEMA.names)
    kept = table.write_contexts(occurrences, corpus, out)
    return {"occurrences": len(occurrences), "sentences": kept}


if __name__ == "__main__":
    stage.run(main)
