"""Train fastText on the corpus, and keep the vocabulary's vectors."""

from pathlib import Path

from lexloom import stage
from lexloom.thesaurus import static
from lexloom.vectors.table import write_vectors
from lexloom.vocabulary.scanning import Finding, scan
from lexloom.vocabulary.table import read_vocabulary


def main(
    out: Path,
    sentences: list[Path],
    vocabulary: Path,
    wordnet: Path | None = None,
    collocations: Path | None = None,
    *,
    finding: Finding,
    dimensions: int = 100,
    window: int = 5,
    epochs: int = 5,
    threads: int = 1,
    seed: int = 0,
) -> None:
    entries, text = read_vocabulary(vocabulary), out / "text.txt"
    shards = (scan("Lemmatising", shard, finding, wordnet, collocations) for shard in sentences)
    tokens = static.write_text((found for shard in shards for *_, found in shard), entries, text)
    vectors = static.train_fasttext(
        text,
        tokens,
        [entry.word for entry in entries],
        vector_size=dimensions,
        window=window,
        epochs=epochs,
        workers=threads,
        seed=seed,
    )
    text.unlink()
    write_vectors(vectors, out)


if __name__ == "__main__":
    stage.run(main)
