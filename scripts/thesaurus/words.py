"""Write what look-ups need to know of each word, and the frequent words that were left out."""

import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.cache import stage
from lexloom.contexts.examples import Uses
from lexloom.contexts.table import read_words
from lexloom.corpus.listing import Corpus, listing_of
from lexloom.files import artifacts
from lexloom.files.tables import write_tsv
from lexloom.lexicon.antonyms import find_antonyms
from lexloom.lexicon.user_files import read_opposites
from lexloom.lexicon.variants import find_variants
from lexloom.lexicon.wordnet import antonyms
from lexloom.published.branch import WORDS
from lexloom.thesaurus import published
from lexloom.thesaurus.scores.metrics import GOLD
from lexloom.vectors.lists import GROUP_WORDS
from lexloom.vocabulary.table import LEFT_OUT, read_vocabulary


def main(
    out: Path,
    vocabulary: Path,
    contexts: Path,
    gold: Path,
    wordnet: Path | None = None,
    *,
    corpus: Corpus,
    language: str = "en",
    examples: int = 3,
    opposites: str | None = None,
    thesaurus: str | None = None,  # the gold, which may know opposites too
) -> stage.Facts:
    known = antonyms(wordnet) if wordnet else []
    if file := opposites or thesaurus:
        known += read_opposites(Path(file), or_rows=bool(opposites))
    entries, files = read_vocabulary(vocabulary), listing_of(corpus).files
    uses, (sampled, bounds) = Uses(contexts, files), read_words(contexts)
    first = (np.arange(low, high)[:examples] for low, high in pairwise(bounds))
    words = [entry.word for entry in entries]
    variants = find_variants(words, language)
    lists: dict[str, Any] = {
        "synonyms": json.loads((gold / GOLD).read_bytes()),
        "antonyms": find_antonyms(words, known, language),
        "variants": {word: list(found.items()) for word, found in variants.items()},
        "examples": dict(zip(sampled, map(uses.of, first), strict=True)),
    }
    rows = [
        entry._asdict() | {column: found.get(entry.word, []) for column, found in lists.items()}
        for entry in entries
    ]
    table = pa.Table.from_pylist(rows, published.WORDS_SCHEMA)
    pq.write_table(table, out / WORDS, GROUP_WORDS, compression="zstd")
    artifacts.write_text(out / published.FILES, json.dumps(files))
    left_out = pq.read_table(vocabulary / LEFT_OUT)
    lines = [left_out.column_names, *(list(row.values()) for row in left_out.to_pylist())]
    write_tsv(out / published.LEFT_OUT, lines)
    counts = {name: artifacts.read_meta(vocabulary)[name] for name in ("tokens", "too_rare")}
    return {"published": {"wordnet_antonyms": bool(known), **counts}}


if __name__ == "__main__":
    stage.run(main)
