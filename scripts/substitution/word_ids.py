"""Number the corpus's words, for context2vec and CBOW."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.corpus import store
from lexloom.substitution.trained.word_ids import write_text


def main(out: Path, sentences: list[Path], *, min_count: int = 5) -> stage.Facts:
    return {"digest": write_text(lambda: store.values(sentences, "text"), min_count, out)}


if __name__ == "__main__":
    stage.run(main)
