"""Find the words of one shard of sentences, and count them by lemma, part of speech and form.

Where a sentence has been gone through before, its words are only copied.
"""

from collections.abc import Sequence
from pathlib import Path

from lexloom.cache import stage
from lexloom.corpus import store
from lexloom.files import artifacts
from lexloom.files.hashes import digest
from lexloom.files.packages import with_versions
from lexloom.vocabulary import counting
from lexloom.vocabulary.numbered import NumberedText
from lexloom.vocabulary.numbering import write_numbered
from lexloom.vocabulary.scanning import Finding, batches, make_finder


def main(
    out: Path,
    sentences: Path,
    wordnet: Path | None = None,
    collocations: Path | None = None,
    abbreviations: Path | None = None,
    lemmas: Path | None = None,
    *,
    finding: Finding,
    reusable: Sequence[Path] = (),
) -> stage.Facts:
    finder = make_finder(finding, wordnet, collocations, abbreviations, lemmas)
    rules = [finding["language"], finding["lemmas"], with_versions("simplemma", "lemminflect")]
    rules += [lemmas.name] if lemmas else []  # more text may change any form's lemma
    same = None if store.analysed_share(sentences) else digest(rules)  # an id says nothing of tags
    alike = [x for x in reusable if same and artifacts.read_meta(x)["finder"] == same]
    reused = write_numbered(batches("Counting", sentences), finder, out, alike)
    tokens = counting.write_counts(NumberedText(out), out / counting.FILE, finding["language"])
    return {"tokens": tokens, "finder": same, "reused": reused}


if __name__ == "__main__":
    stage.run(main)
