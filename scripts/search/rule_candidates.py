"""Find the pairs that may become rules, and the evidence for each."""

import json
from pathlib import Path

import pyarrow.parquet as pq

from lexloom.cache import stage
from lexloom.encoder.record import model_files
from lexloom.search.candidates import gathering
from lexloom.search.candidates.dictionary import Dictionary
from lexloom.search.candidates.encoding import WordEncoder
from lexloom.search.candidates.word_forms import WordForms
from lexloom.search.index import Index
from lexloom.search.inputs.documents import ABBREVIATIONS
from lexloom.search.inputs.query_log import read_log
from lexloom.sense_space.weights import shipped_file


def main(
    out: Path,
    index: Path,
    model: Path,
    wordnet: Path | None = None,
    *,
    shipped: str | None = None,  # the weights that adapt the model
    log: str | None = None,
    thesaurus: str | None = None,
    precision: str = "auto",
    device: str = "auto",
) -> stage.Facts:
    documents, weights = Index.load(index), shipped_file(shipped) if shipped else None
    encoder = WordEncoder(model_files(model)[0], device, precision, weights)
    dictionary = Dictionary(wordnet) if wordnet else WordForms(documents.analyser.language)
    found = gathering.gather(
        documents,
        read_log(Path(log)) if log else {},
        dictionary,
        encoder,
        encoder.common_words(dictionary),
        gathering.from_thesaurus(Path(thesaurus), documents.analyser) if thesaurus else [],
        json.loads((index / ABBREVIATIONS).read_bytes()),
    )
    pq.write_table(found, out / gathering.FILE, compression="zstd")
    return {"candidates": len(found)}


if __name__ == "__main__":
    stage.run(main)
