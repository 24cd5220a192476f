"""What the training reads: tagged uses, and the senses of their words with their definitions."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexloom.contexts.table import write_spans
from lexloom.dictionary.reading import find_word
from lexloom.files.errors import LexloomError
from lexloom.lexicon.parts_of_speech import BY_LETTER
from lexloom.lexicon.wordnet_import import Reader
from lexloom.sense_space.training.semcor import TaggedUse, read_semcor

USES, SYNSETS = "tagged.parquet", "synsets.parquet"


def all_synsets(reader: Reader) -> dict[str, Any]:
    return {_name(x): x for letter in BY_LETTER for x in reader.all_synsets(letter)}


def in_semcor(semcor: Path, synsets: dict[str, Any]) -> list[TaggedUse]:
    keys = {lemma.key(): name for name, synset in synsets.items() for lemma in synset.lemmas()}
    uses = [x._replace(lemma=x.lemma.lower()) for x in read_semcor(semcor, keys)]
    if unknown := [x for x in uses if x.synset not in synsets]:
        raise LexloomError(
            f"{semcor}: {len(unknown):,} of {len(uses):,} uses have a sense that this copy of "
            f"WordNet 3.0 lacks, such as {unknown[0].synset} for '{unknown[0].lemma}'. Debian's "
            "copy has other offsets than Princeton's. Set 'wordnet' to the copy that the file "
            "follows, or give sense keys as 'synset', or give NLTK's SemCor."
        )
    if not (uses := [x for x in uses if x.lemma in _lemmas(synsets[x.synset])]):
        raise LexloomError(f"No use in {semcor} is tagged with a sense of WordNet 3.0.")
    return uses


def write_examples(reader: Reader, semcor: Path, folder: Path, *, from_wordnet: bool) -> int:
    """Synset n is row n of its table, and its definition is occurrence n of the folder."""
    synsets, senses = all_synsets(reader), defaultdict(list)
    for name, synset in synsets.items():
        for lemma in _lemmas(synset):
            senses[lemma, name[0]].append(name)
    from_semcor = len(uses := in_semcor(semcor, synsets))
    if from_wordnet:
        uses += in_examples(reader, synsets)
    rivals = [senses[use.lemma, use.synset[0]] for use in uses]
    number = {name: n for n, name in enumerate(sorted(set().union(*rivals)))}
    rows = [
        use._asdict() | {"synset": number[use.synset], "senses": [number[x] for x in names]}
        for use, names in zip(uses, rivals, strict=True)
    ]
    table = pa.Table.from_pylist(rows).append_column("semcor", [np.arange(len(rows)) < from_semcor])
    pq.write_table(table, folder / USES, compression="zstd")
    _write_synsets([synsets[name] for name in number], folder)
    return len(uses)


def _name(synset: Any) -> str:
    return f"{synset.pos().replace('s', 'a')}{synset.offset()}"


def _lemmas(synset: Any) -> list[str]:
    return list(dict.fromkeys(x.lower().replace("_", " ") for x in synset.lemma_names()))


def _write_synsets(synsets: list[Any], folder: Path) -> None:
    number = {synset: n for n, synset in enumerate(synsets)}
    rows = [
        {
            "category": int(synset.lexname().removeprefix("lex")),
            "linked": sorted({number[x] for x in _linked(synset) if x in number}),
        }
        for synset in synsets
    ]
    schema = pa.schema({"category": pa.int64(), "linked": pa.list_(pa.int64())})
    pq.write_table(pa.Table.from_pylist(rows, schema), folder / SYNSETS)
    texts = [f"{', '.join(_lemmas(x)[:4])}: {x.definition()}" for x in synsets]
    names = list(map(_name, synsets))
    pos = [BY_LETTER[name[0]] for name in names]
    write_spans(names, pos, [(text, 0, len(text)) for text in texts], folder)


def _linked(synset: Any) -> list[Any]:
    """The synsets that share most of its meaning."""
    forms = (y for x in synset.lemmas() for y in x.derivationally_related_forms() + x.pertainyms())
    above = synset.hypernyms() + synset.instance_hypernyms() + synset.topic_domains()
    head = synset.similar_tos() if synset.pos() == "s" else []
    return [*above, *head, *synset.verb_groups(), *(form.synset() for form in forms)]


def in_examples(reader: Reader, synsets: dict[str, Any]) -> Iterator[TaggedUse]:
    """WordNet's examples show the rare senses, which SemCor lacks."""
    is_form = cache(lambda letter, form, word: word in (form, *reader._morphy(form, letter)))
    for name, synset in synsets.items():
        lemmas = sorted(_lemmas(synset), key=lambda lemma: -len(lemma.split()))
        for text in synset.examples():
            found = ((x, find_word(x, text, partial(is_form, name[0]))) for x in lemmas)
            yield from islice((TaggedUse(*use, lemma, name) for lemma, use in found if use), 1)
