"""Count the phrases in one shard of sentences."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.vocabulary import collocations
from lexloom.vocabulary.scanning import Finding, batches, make_finder


def main(
    out: Path,
    sentences: Path,
    wordnet: Path | None = None,
    lemmas: Path | None = None,
    *,
    finding: Finding,
) -> None:
    finder = make_finder(finding, wordnet, lemmas=lemmas)
    collocations.write_pairs(batches("Counting pairs", sentences), finder, out / collocations.FILE)


if __name__ == "__main__":
    stage.run(main)
