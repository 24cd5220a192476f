"""Read the documents, and index them as a search engine's English analyser does."""

import json
from pathlib import Path

from lexloom.cache import stage
from lexloom.corpus.listing import Corpus, listing_of
from lexloom.corpus.reader import CorpusReader
from lexloom.files.errors import LexloomError
from lexloom.search.inputs.documents import ABBREVIATIONS, index_passages
from lexloom.terminal.progress import notice


def main(
    out: Path,
    *,
    corpus: Corpus,
    language: str = "en",
    file_format: str = "auto",
    column: str | None = None,
    encoding: str | None = None,
) -> stage.Facts:
    reader = CorpusReader(language, file_format, column, encoding, whole=True)
    reader.skipped_files |= (listing := listing_of(corpus)).skipped
    index, defined = index_passages(x for file in listing.files for x in reader.read(Path(file)))
    notice(f"{reader.account()}\nDocuments: {len(index.ids):,}.")
    if not index.terms:
        raise LexloomError("The corpus is empty: no document holds a word. Check 'corpus'.")
    index.save(out)
    (out / ABBREVIATIONS).write_text(json.dumps(defined))
    return {"documents": len(index.ids)}


if __name__ == "__main__":
    stage.run(main)
