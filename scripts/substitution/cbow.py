"""Pre-train CBOW vectors for DMSE."""

from pathlib import Path
from typing import Any

from lexloom.cache import stage
from lexloom.substitution.trained import dmse
from lexloom.substitution.trained.word_ids import Text, Words
from lexloom.vectors.table import WordVectors, write_vectors


def main(out: Path, text: Path, *, options: dict[str, Any]) -> None:
    model = dmse.pretrain(Text(text), Words(text), out / "text", **options)
    model.save(out)
    write_vectors(WordVectors(model.words, model.vectors), out)


if __name__ == "__main__":
    stage.run(main)
