"""Record where the vocabulary's words occur in one shard of sentences."""

from pathlib import Path

from lexloom import stage
from lexloom.contexts import index
from lexloom.vocabulary.scanning import Finding, scan
from lexloom.vocabulary.table import read_vocabulary


def main(
    out: Path,
    sentences: Path,
    vocabulary: Path,
    wordnet: Path | None = None,
    collocations: Path | None = None,
    *,
    finding: Finding,
) -> None:
    scanned = scan("Indexing", sentences, finding, wordnet, collocations)
    rows = ((sentence_id, found) for sentence_id, _, found in scanned)
    index.write_index(rows, read_vocabulary(vocabulary), out / index.FILE)


if __name__ == "__main__":
    stage.run(main)
