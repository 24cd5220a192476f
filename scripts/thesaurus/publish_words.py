"""Publish what look-ups need to know of each word, and the frequent words that were left out."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.contexts.examples import examples
from lexloom.files import artifacts
from lexloom.files.tables import as_tsv
from lexloom.lexicon.antonyms import find_antonyms
from lexloom.lexicon.variants import find_variants
from lexloom.lexicon.wordnet import antonyms
from lexloom.thesaurus import published
from lexloom.thesaurus.gold import read_gold
from lexloom.vocabulary.table import LEFT_OUT, read_vocabulary
from lexloom.workflow import stage
from lexloom.workflow.published import WORDS


def main(
    out: Path,
    vocabulary: Path,
    contexts: Path,
    gold: Path,
    wordnet: Path | None = None,
    *,
    settings: dict[str, Any],
    methods: list[str],
) -> None:
    entries, language = read_vocabulary(vocabulary), settings["language"]
    words = [entry.word for entry in entries]
    variants = find_variants(words, language)
    lists: dict[str, Any] = {
        "synonyms": read_gold(gold),
        "antonyms": find_antonyms(words, antonyms(wordnet) if wordnet else [], language),
        "variants": {word: list(found.items()) for word, found in variants.items()},
        "examples": examples(contexts, settings["thesaurus"]["examples"]),
    }
    rows = [
        entry._asdict() | {column: found.get(entry.word, []) for column, found in lists.items()}
        for entry in entries
    ]
    with artifacts.writing(out / WORDS) as partial:
        table = pa.Table.from_pylist(rows, published.WORDS_SCHEMA)
        pq.write_table(table, partial, published.GROUP_WORDS, compression="zstd")
    left_out = pq.read_table(vocabulary / LEFT_OUT)
    lines = [left_out.column_names, *(list(row.values()) for row in left_out.to_pylist())]
    artifacts.write_text(out / published.LEFT_OUT, as_tsv(lines))
    counts = artifacts.read_meta(vocabulary)
    artifacts.write_meta(
        out,
        "thesaurus",
        settings=settings,
        methods=methods,
        wordnet_antonyms=wordnet is not None,
        tokens=counts["tokens"],
        too_rare=counts["too_rare"],
    )


if __name__ == "__main__":
    stage.run(main, whole_folder=False)
