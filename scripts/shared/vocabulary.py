"""Choose the vocabulary, and list the frequent words that it leaves out."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.lexicon import lemmas
from lexloom.lexicon import wordnet as wordnet_tables
from lexloom.terminal.progress import notice
from lexloom.vocabulary import choice, counting
from lexloom.vocabulary.abbreviations import defined_words
from lexloom.vocabulary.scanning import Finding, excluded_words, found_collocations, listed_words
from lexloom.vocabulary.table import LEFT_OUT, Entry, write_vocabulary
from lexloom.workflow import stage


def _without_twins(entries: list[Entry], listed: list[str]) -> list[Entry]:
    """Vector files spell "a b" as "a_b", so only one can stay: the listed one, or else the term."""
    words, dropped = {entry.word for entry in entries}, set()
    for term in words:
        if " " in term and (twin := term.replace(" ", "_")) in words:
            if term in listed and twin in listed:
                raise LexloomError(f"The word list has both '{term}' and '{twin}'. Keep one.")
            dropped.add(term if twin in listed else twin)
    return [entry for entry in entries if entry.word not in dropped]


def main(
    out: Path,
    counts: list[Path],
    wordnet: Path | None = None,
    collocations: Path | None = None,
    abbreviations: Path | None = None,
    *,
    finding: Finding,
    source: str,
    pos: list[str] | None = None,
    min_sentences: int = 10,
    size: int | None = None,
    exclude: str | None = None,
) -> stage.Facts:
    listed, defined = listed_words(finding), defined_words(abbreviations)
    wanted = {*listed, *defined}
    criteria = choice.Criteria(
        source,
        pos,
        min_sentences,
        size,
        listed,
        set(found_collocations(collocations)),
        wordnet_tables.lemmas(wordnet) if wordnet else set(),
        excluded_words(exclude),
        defined,
    )
    files = [folder / counting.FILE for folder in counts]
    entries, left_out = choice.choose(counting.read_counts(files, min_sentences, wanted), criteria)
    entries = choice.with_real_words(
        _without_twins(entries, listed),
        lambda word: word in wanted or word.isupper() or lemmas.is_word(word, finding["language"]),
    )
    tokens = sum(artifacts.read_meta(folder)["tokens"] for folder in counts)
    rare = [entry.word for entry in entries if entry.sentences < min_sentences and not entry.exempt]
    if sum(entry.sentences >= min_sentences for entry in entries) < 2:
        untagged = any(reason == "no part of speech" for *_, reason in left_out)
        raise LexloomError(
            "vocabulary.pos needs parts of speech, and the corpus has none. Name a spaCy pipeline "
            "in vocabulary.tagger, give CoNLL-U files, or set vocabulary.pos to auto."
            if untagged
            else f"Fewer than two wanted words occur in {min_sentences} sentences or more; the "
            f"corpus has {tokens:,} words. Give more text, lower contexts.min, or widen the "
            "vocabulary (vocabulary.source: corpus)."
        )
    write_vocabulary(entries, out)
    schema = pa.schema({"word": pa.string(), "frequency": pa.int64(), "reason": pa.string()})
    rows = [dict(zip(schema.names, row, strict=True)) for row in left_out]
    pq.write_table(pa.Table.from_pylist(rows, schema), out / LEFT_OUT)
    notice(f"Vocabulary: {len(entries):,} words, from a corpus of {tokens:,}.")
    if rare:
        notice(
            f"Listed, but in fewer than {min_sentences} sentences, so encoded without context "
            f"(iso): {', '.join(rare)}"
        )
    return {"words": len(entries), "tokens": tokens, "too_rare": rare}


if __name__ == "__main__":
    stage.run(main)
