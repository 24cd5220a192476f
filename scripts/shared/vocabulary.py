"""Choose the vocabulary, and list the frequent words that it leaves out."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.cache import stage
from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.lexicon import lemmas
from lexloom.lexicon import wordnet as wordnet_tables
from lexloom.terminal.progress import notice
from lexloom.vocabulary import choice, counting
from lexloom.vocabulary.abbreviations import defined_words
from lexloom.vocabulary.scanning import (
    COLLOCATIONS,
    Finding,
    excluded_words,
    found_collocations,
    listed_words,
)
from lexloom.vocabulary.table import LEFT_OUT, Entry, write_vocabulary


def _without_twins(entries: list[Entry], listed: list[str]) -> list[Entry]:
    """Vector files spell "a b" as "a_b", so only one can stay: the listed one, or else the term."""
    words, dropped = {entry.word for entry in entries}, set()
    for term in words:
        if " " in term and (twin := term.replace(" ", "_")) in words:
            if term in listed and twin in listed:
                raise LexloomError(f"The word list has both '{term}' and '{twin}'. Keep one.")
            dropped.add(term if twin in listed else twin)
    return [entry for entry in entries if entry.word not in dropped]


def _write_left_out(left_out: list[choice.LeftOut], folder: Path) -> None:
    schema = pa.schema({"word": pa.string(), "frequency": pa.int64(), "reason": pa.string()})
    left_out.sort(key=lambda row: (-row[1], row[0]))
    rows = [dict(zip(schema.names, row, strict=True)) for row in left_out]
    pq.write_table(pa.Table.from_pylist(rows, schema), folder / LEFT_OUT)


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
    names: bool = True,
    min_sentences: int = 10,
    size: int | None = None,
    exclude: str | None = None,
    trial: bool = False,
) -> stage.Facts:
    """A `trial` only chooses among the collocations. All else is then counted without the rest."""
    listed, defined = listed_words(finding), defined_words(abbreviations)
    terms = set(found_collocations(collocations)) - {*listed, *defined}
    chosen = set() if trial else terms
    wanted = {*listed, *defined, *chosen}
    criteria = choice.Criteria(
        source,
        pos,
        min_sentences,
        size and max(size - len(chosen), 0),
        listed,
        terms,
        wordnet_tables.lemmas(wordnet) if wordnet else set(),
        excluded_words(exclude),
        {*defined, *chosen},
        names,
    )
    files = [folder / counting.FILE for folder in counts]
    entries, left_out = choice.choose(counting.read_counts(files, min_sentences, wanted), criteria)
    entries = choice.with_real_words(
        _without_twins([x for x in entries if x.sentences or x.word not in terms], listed),
        lambda word: word in wanted or word.isupper() or lemmas.is_word(word, finding["language"]),
    )
    if trial:
        kept = (f"{entry.word}\n" for entry in entries if entry.word in terms)
        (out / COLLOCATIONS).write_text("".join(kept), encoding="utf-8")
        _write_left_out([row for row in left_out if row[0] in terms], out)
        return {}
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
    if collocations and (collocations / LEFT_OUT).exists():
        left_out += zip(*pq.read_table(collocations / LEFT_OUT).to_pydict().values(), strict=True)
    _write_left_out(left_out, out)
    notice(f"Vocabulary: {len(entries):,} words, from a corpus of {tokens:,}.")
    if rare:
        notice(
            f"Listed, but in fewer than {min_sentences} sentences, so encoded without context "
            f"(iso): {', '.join(rare)}"
        )
    return {"words": len(entries), "tokens": tokens, "too_rare": rare}


if __name__ == "__main__":
    stage.run(main)
