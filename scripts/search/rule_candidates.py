"""Find the pairs that may become rules, and the evidence for each."""

import json
from pathlib import Path

import pyarrow.parquet as pq

from lexloom.cache import stage
from lexloom.files import artifacts
from lexloom.search.candidates import gathering
from lexloom.search.candidates.dictionary import Dictionary
from lexloom.search.candidates.encoding import WordEncoder
from lexloom.search.index import Index
from lexloom.search.inputs.documents import ABBREVIATIONS
from lexloom.search.inputs.query_log import read_log


def main(
    out: Path,
    index: Path,
    wordnet: Path,
    model: Path,
    *,
    log: str | None = None,
    thesaurus: str | None = None,
    precision: str = "auto",
    device: str = "auto",
) -> stage.Facts:
    dictionary = Dictionary(wordnet)
    encoder = WordEncoder(Path(artifacts.read_meta(model)["folder"]), device, precision)
    found = gathering.gather(
        Index.load(index),
        read_log(Path(log)) if log else {},
        dictionary,
        encoder,
        encoder.common_words(dictionary),
        gathering.from_thesaurus(Path(thesaurus)) if thesaurus else [],
        json.loads((index / ABBREVIATIONS).read_bytes()),
    )
    pq.write_table(found, out / gathering.FILE, compression="zstd")
    return {"candidates": len(found)}


if __name__ == "__main__":
    stage.run(main)
