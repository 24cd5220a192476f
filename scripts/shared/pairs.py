"""Count the neighbouring content words in one shard of sentences."""

from pathlib import Path

from lexloom import stage
from lexloom.vocabulary import collocations
from lexloom.vocabulary.scanning import Finding, scan


def main(out: Path, sentences: Path, wordnet: Path | None = None, *, finding: Finding) -> None:
    scanned = scan("Counting pairs", sentences, finding, wordnet, None)
    collocations.write_pairs(((text, found) for _, text, found in scanned), out / collocations.FILE)


if __name__ == "__main__":
    stage.run(main)
