"""Find the words of one shard of sentences, and count them by lemma, part of speech and form."""

from pathlib import Path

from lexloom.vocabulary import counting
from lexloom.vocabulary.numbered import NumberedText, write_numbered
from lexloom.vocabulary.scanning import Finding, make_finder, scan_batches
from lexloom.workflow import stage


def main(
    out: Path,
    sentences: Path,
    wordnet: Path | None = None,
    collocations: Path | None = None,
    abbreviations: Path | None = None,
    *,
    finding: Finding,
) -> stage.Facts:
    finder = make_finder(finding, wordnet, collocations, abbreviations)
    write_numbered(scan_batches("Counting", sentences, finder), finder.readings, out)
    return {"tokens": counting.write_counts(NumberedText(out), out / counting.FILE)}


if __name__ == "__main__":
    stage.run(main)
