"""Train fastText on the corpus, and keep the vocabulary's vectors."""

from pathlib import Path

from gensim.models import FastText

from lexloom.cache import stage
from lexloom.thesaurus.vectors.training_text import write_text
from lexloom.vectors.files import token
from lexloom.vectors.table import WordVectors, write_vectors
from lexloom.vectors.training import epoch_bar
from lexloom.vocabulary.table import read_vocabulary


def main(
    out: Path,
    counts: list[Path],
    vocabulary: Path,
    *,
    dimensions: int = 100,
    window: int = 5,
    epochs: int = 5,
    threads: int = 1,
    seed: int = 0,
) -> None:
    entries, text = read_vocabulary(vocabulary), out / "text.txt"
    tokens = write_text(counts, entries, text)
    with epoch_bar("fastText", epochs) as callbacks:
        model = FastText(
            corpus_file=str(text),
            sg=1,
            vector_size=dimensions,
            window=window,
            epochs=epochs,
            workers=threads,
            seed=seed,
            # fastText's own 2 million buckets would take most of a gigabyte, whatever the corpus.
            bucket=min(2_000_000, max(10_000, tokens // 4)),
            min_count=5 if tokens > 100_000 else 1,
            sample=1e-4 if tokens > 5_000_000 else 1e-3,
            alpha=0.05,
            callbacks=callbacks,
        )
    text.unlink()
    words = [entry.word for entry in entries]  # a rare one gets the vector of its n-grams
    write_vectors(WordVectors(words, model.wv[list(map(token, words))]), out)


if __name__ == "__main__":
    stage.run(main)
