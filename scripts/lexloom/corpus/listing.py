"""A corpus's files as a run found them at its start, whatever comes or goes afterwards.

Stored sentences name their file by its number in this list, so all jobs must share one.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from lexloom.corpus import sources
from lexloom.files.hashes import file_digest

Corpus = list[str] | str  # a stage's setting: files, folders and globs, or a stored listing


class Listing(NamedTuple):
    patterns: list[str]
    files: list[str]
    digests: list[str]
    words: int  # an estimate
    skipped: dict[str, str]  # each with the reason


def listing_of(corpus: Corpus, digest: Callable[[Path], str] = file_digest) -> Listing:
    if isinstance(corpus, str):
        return Listing(*json.loads(Path(corpus).read_bytes()))
    files = sources.find_files(corpus, skipped := dict[str, str]())
    names, digests = list(map(str, files)), list(map(digest, files))
    return Listing(corpus, names, digests, sources.estimate_words(files), skipped)
