"""Read the documents, and index them as a search engine's stock analyser does."""

import json
from itertools import chain
from pathlib import Path

from lexloom.cache import stage
from lexloom.corpus.listing import Corpus, listing_of
from lexloom.corpus.reader import CorpusReader
from lexloom.files.errors import LexloomError
from lexloom.files.memo import FileMemo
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
    memo: FileMemo,
) -> stage.Facts:
    reader = CorpusReader(language, file_format, column, encoding, whole=True)
    reader.skipped_files |= (listing := listing_of(corpus, memo.digest)).skipped
    files = (listing.read(number, reader, memo.digest) for number in range(len(listing.files)))
    index, defined = index_passages(chain.from_iterable(files), language)
    notice(f"{reader.account()}\nDocuments: {len(index.ids):,}.")
    if not index.terms:
        raise LexloomError("The corpus is empty: no document holds a word. Check 'corpus'.")
    index.save(out)
    (out / ABBREVIATIONS).write_text(json.dumps(defined))
    return {"documents": len(index.ids)}


if __name__ == "__main__":
    stage.run(main)
