"""A corpus's files as a run found them at its start, whatever comes or goes afterwards.

Stored sentences name their file by its number in this list, so all jobs must share one.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexloom.corpus import sources
from lexloom.files.errors import LexloomError
from lexloom.files.hashes import file_digest

if TYPE_CHECKING:
    from lexloom.corpus.reader import CorpusReader, Sentence

Corpus = list[str] | str  # a stage's setting: files, folders and globs, or a stored listing


class Listing(NamedTuple):
    patterns: list[str]
    files: list[str]
    digests: list[str]
    words: int  # an estimate
    skipped: dict[str, str]  # each with the reason

    def read(
        self, number: int, reader: "CorpusReader", digest: Callable[[Path], str]
    ) -> Iterator["Sentence"]:
        """One file. Work is kept under the listed content, so no other may be read."""
        if (file := Path(self.files[number])).exists():
            yield from reader.read(file)
        if not file.exists() or digest(file) != self.digests[number]:
            raise LexloomError(f"{file} changed or went during the run. Run again.")


def listing_of(corpus: Corpus, digest: Callable[[Path], str] = file_digest) -> Listing:
    if isinstance(corpus, str):
        return Listing(*json.loads(Path(corpus).read_bytes()))
    files = sources.find_files(corpus, skipped := dict[str, str]())
    names, digests = list(map(str, files)), list(map(digest, files))
    return Listing(corpus, names, digests, sources.estimate_words(files), skipped)
