"""Build word vectors that are whitened by within-word variance, and mixed with the word alone."""

from collections.abc import Sequence
from pathlib import Path

from lexloom.cache import stage
from lexloom.thesaurus.methods.whitened import whiten
from lexloom.thesaurus.vectors.reranking import write_uses
from lexloom.thesaurus.vectors.tokens import Tokens
from lexloom.vectors.table import WordVectors, read_vectors, write_vectors


def main(
    out: Path,
    contexts: Path,
    tokens: list[Path],
    alone: Path,
    selection: Path | None = None,
    *,
    layers: Sequence[int],
    uses: int = 10,
    power: float = 0.7,
    iso_weight: float = 0.3,
    drop: int = 2,
) -> None:
    isolated, selected = read_vectors(alone), Tokens(tokens, layers, contexts, selection)
    vectors, compared = whiten(selected, isolated, power, iso_weight, drop)
    write_uses(compared, (len(vectors), uses, vectors.shape[1]), out)
    write_vectors(WordVectors(isolated.words, vectors), out)


if __name__ == "__main__":
    stage.run(main)
