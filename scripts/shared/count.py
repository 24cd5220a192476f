"""Count the words of one shard of sentences, by lemma, part of speech and form."""

from pathlib import Path

from lexloom import stage
from lexloom.vocabulary import counting
from lexloom.vocabulary.scanning import Finding, scan


def main(
    out: Path,
    sentences: Path,
    wordnet: Path | None = None,
    collocations: Path | None = None,
    *,
    finding: Finding,
) -> stage.Facts:
    scanned = scan("Counting", sentences, finding, wordnet, collocations)
    return {"tokens": counting.write_counts((found for *_, found in scanned), out / counting.FILE)}


if __name__ == "__main__":
    stage.run(main)
