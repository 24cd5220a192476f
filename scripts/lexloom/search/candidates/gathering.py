"""All candidates in one table, each with its evidence."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, permutations
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexloom.lexicon import casing, function_words
from lexloom.lexicon.variants import INFLECTION, plain_spelling
from lexloom.pairs import relations
from lexloom.search.analysis import Analyser
from lexloom.search.candidates import short_forms, spelling
from lexloom.search.candidates.dictionary import Words
from lexloom.search.candidates.meaning import MOST_WORDS, Embed, Meanings, Row, has_meaning
from lexloom.search.candidates.titles import borne_out
from lexloom.search.candidates.usage import Candidate, Usage
from lexloom.search.index import Index
from lexloom.search.rules import LONGEST, WEAK

FILE = "candidates.parquet"
_FULL_WEIGHT = 0.9  # the running words above this quantile of burstiness keep all their weight
_MEASURES = (
    "chance", "place", "encoder", "topic", "together", "synonym", "narrower", "broader", "sibling",
    "documents", "rarity", "burstiness", "function_word", "verb", "adverb",
    "number",
)  # fmt: skip
SCHEMA = pa.schema(
    {
        **dict.fromkeys(("query", "expansion", "kind", "headword"), pa.string()),
        "forms": pa.list_(pa.string()),
        **dict.fromkeys(_MEASURES, pa.float32()),
    }
)


def gather(
    index: Index,
    log: Mapping[str, int],
    dictionary: Words,
    embed: Embed,
    common: Iterable[str],
    given: Iterable[Candidate],
    defined: Mapping[str, Mapping[str, int]],
) -> pa.Table:
    """`common` are words of the language, and `given` the pairs from a thesaurus."""
    usage, is_english = Usage(index, log), index.analyser.language == "en"
    is_meant = partial(has_meaning, language=usage.language)
    seen = sorted(index.uses, key=lambda word: (-index.uses[word], word))
    words = [
        x for x in dict.fromkeys(chain(usage.logged, seen, common)) if x not in usage.stop_words
    ]
    forms = _forms(words, dictionary, index.analyser)
    meant = [x for x in forms if is_meant(x) and usage.documents(x)][:MOST_WORDS]
    meant += [x for x in forms if is_meant(x) and not usage.documents(x) and x in dictionary]
    first = {form: word for word in forms if usage.documents(word) for form in forms[word]}
    equal = chain(
        short_forms.units(usage) if is_english else (),
        short_forms.measures(usage),
        _variants(words) if is_english else _without_accents(words, dictionary),
        spelling.compounds(usage, dictionary, words),
        spelling.parts_of_compounds(usage, list(forms)),
        spelling.separated_verbs(usage, dictionary),
        spelling.misspellings(usage, dictionary),
        short_forms.abbreviations(defined, usage),
        given,
    )
    related = Meanings(usage, dictionary, embed).related(meant)
    rows = chain(
        _weak_words(forms, index, dictionary) if usage.is_prose else (),
        (x._replace(query=first.get(x.query, x.query))._asdict() for x in equal),
        related if usage.is_prose else borne_out(related, usage, embed),
    )
    batches, batch = [], []
    for row in _effective(rows, index):
        query = str(row["query"])
        is_slip = row["kind"] == "spelling" and query not in first and query in usage.logged
        its_forms = [query] if is_slip else forms.get(query, [query])
        named = {"headword": dictionary.headword(query), "forms": its_forms}
        batch.append(row | named)
        if len(batch) == 50_000:
            batches.append(pa.RecordBatch.from_pylist(batch, SCHEMA))
            batch = []
    return pa.Table.from_batches([*batches, pa.RecordBatch.from_pylist(batch, SCHEMA)])


def from_thesaurus(file: Path, analyser: Analyser) -> Iterator[Candidate]:
    """The pairs that a thesaurus would export."""
    is_sure = pc.field("confidence") >= relations.CONFIDENT
    for row in pq.read_table(file, filters=is_sure).to_pylist():
        kind = "spelling" if row["relation"] == "variant" else row["relation"]
        for pair in permutations(map(analyser.as_typed, (row["word"], row["neighbour"]))):
            if row["relation"] in relations.SAME and row["source"] != INFLECTION:
                yield Candidate(pair[0], pair[1], kind, row["confidence"])


def _forms(words: Iterable[str], dictionary: Words, analyser: Analyser) -> dict[str, list[str]]:
    """The forms that share a headword and a stem, and so their rules, by the first of them."""
    groups: dict[tuple[str, str], dict[str, None]] = {}
    for word in words:
        for form in (word, *dictionary.forms.get(dictionary.headword(word), ())):
            if form not in analyser.stop_words:
                groups.setdefault((dictionary.headword(form), analyser.stem(form)), {})[form] = None
    return {next(iter(group)): list(group) for group in groups.values()}


def _variants(words: list[str]) -> Iterator[Candidate]:
    """British and American spellings, and those with and without accents."""
    groups: dict[str, list[str]] = {}
    for word in (x for x in words if x.isalpha() and len(x) > 3):
        groups.setdefault(plain_spelling(word, "en"), []).append(word)
    for word, other in chain.from_iterable(permutations(x, 2) for x in groups.values()):
        yield Candidate(word, other, "spelling", 1)


def _without_accents(words: list[str], dictionary: Words) -> Iterator[Candidate]:
    """People leave them out when they type."""
    for word in words:
        if (bare := casing.without_accents(word)) != word and bare not in dictionary:
            yield Candidate(bare, word, "spelling", 1)


def _weak_words(words: Iterable[str], index: Index, dictionary: Words) -> Iterator[Row]:
    """In prose, a word that says what a passage is about tends to come again: it is bursty."""
    counts = index.passage_counts
    uses, passages = counts.sum(0), np.bincount(counts.indices, minlength=counts.shape[1])
    usual = uses.sum() / passages.sum()
    burstiness = np.log((uses + 2) / (passages + 2 / usual) / usual)
    burstiness = np.minimum(burstiness - np.quantile(burstiness[counts.indices], _FULL_WEIGHT), 0)
    for word in words:
        if (term := index.term(word)) >= 0:
            yield {
                "query": word,
                "expansion": word,
                "kind": WEAK,
                "burstiness": burstiness[term],
                "function_word": float(word in function_words.of(index.analyser.language)),
                "verb": float(dictionary.part_of_speech(word) == "verb"),
                "adverb": float(dictionary.part_of_speech(word) == "adverb"),
                "number": float(not word.isalpha()),
            }


def _effective(rows: Iterable[Row], index: Index) -> Iterator[Row]:
    """Without those that do nothing after analysis, or what an earlier one does."""
    made, idf, frequency = set(), index.idf.tolist(), index.frequency.tolist()
    for row in rows:
        query, expansion = str(row["query"]), str(row["expansion"])
        analysed = map(index.analyser.terms_of, (query, expansion))
        typed, added = ([index.terms.get(x, -1) for x in terms] for terms in analysed)
        if not (typed and added) or -1 in added or query.count(" ") >= LONGEST:
            continue
        is_new = row["kind"] == WEAK or set(added).isdisjoint(typed)
        if is_new and (key := (query, *added)) not in made:
            made.add(key)
            yield row | {
                "documents": min(frequency[x] for x in typed),
                "rarity": sum(idf[x] for x in added) / sum(idf[x] for x in typed),
            }
