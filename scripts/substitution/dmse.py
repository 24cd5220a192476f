"""Post-train CBOW's vector of each word with each dependency-word."""

from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.substitution.trained.dmse import post_train
from lexloom.substitution.trained.pairs import PairedText
from lexloom.vectors.table import WordVectors, write_vectors
from lexloom.vectors.training import Model


def main(out: Path, model: Path, pairs: Path, *, options: dict[str, Any]) -> None:
    paired = PairedText(pairs)
    vectors = post_train(paired, Model.load(model), out / "text", **options)
    write_vectors(WordVectors(paired.names, vectors), out)


if __name__ == "__main__":
    stage.run(main)
