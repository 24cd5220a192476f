"""What a search engineer would try without Lexloom. Each gives queries × terms, as rules do."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract
from scipy import sparse

from lexloom.lexicon import wordnet
from lexloom.search.index import Index, incidence, rows

PLAIN = "BM25"
# At full weight, as in an engine's synonym file, both lose much more.
_LIGHT, _NEIGHBOURS = 0.2, 5
_FEEDBACK_DOCUMENTS, _FEEDBACK_TERMS = 10, 20
_TRAINING_WORDS = 20_000_000
Expansions = Mapping[int, float]


def baselines(
    queries: Sequence[str], index: Index, dictionary: Path | None, seed: int
) -> Iterator[tuple[str, sparse.csr_array]]:
    stop_words, words_of = index.analyser.stop_words, index.analyser.words_of
    typed = [[x for x in words_of(query) if x not in stop_words] for query in queries]
    words = {word: n for n, word in enumerate(sorted({x for query in typed for x in query}))}
    has_word = incidence([[words[x] for x in query] for query in typed], len(words))

    def expanded(found: Sequence[Expansions]) -> sparse.csr_array:
        cells = [x for row in found for x in row.values()], [x for row in found for x in row]
        bounds = np.cumsum([0, *map(len, found)])
        return has_word @ sparse.csr_array((*cells, bounds), (len(words), len(index.terms)), "f4")

    yield PLAIN, (plain := index.bags(queries))
    yield "fuzziness", expanded(list(_fuzzy(list(words), index)))
    sources = {"WordNet": _synonyms(list(words), index, dictionary)} if dictionary else {}
    for name, found in (sources | {"word2vec": _neighbours(list(words), index, seed)}).items():
        pairs = zip(map(index.term, words), found, strict=True)
        yield name, plain + expanded([_lightly(term, others, index) for term, others in pairs])
    yield "feedback", plain + _feedback(plain, index)


def _fuzzy(words: list[str], index: Index) -> Iterator[Expansions]:
    """Lucene's: the 50 closest terms, all with the idf of the commonest."""
    terms = list(index.terms)
    for term in map(index.analyser.stem, words):
        edits = (len(term) > 2) + (len(term) > 5)
        close = extract(term, terms, scorer=OSA.distance, score_cutoff=edits, limit=50)
        idf = min((index.idf[n] for *_, n in close), default=0)
        yield {n: (1 - d / min(len(x), len(term))) * idf / index.idf[n] for x, d, n in close}


def _lightly(term: int, others: Sequence[int], index: Index) -> Expansions:
    return {x: _LIGHT * min(1, index.idf[term] / index.idf[x]) for x in set(others) - {term, -1}}


def _synonyms(words: list[str], index: Index, folder: Path) -> Iterator[list[int]]:
    forms, members, synsets = wordnet.forms(folder), defaultdict(list), defaultdict(list)
    for lemma, synset, *_ in wordnet.senses(folder):
        members[synset].append(lemma.lower())
        synsets[lemma.lower()].append(synset)
    for word in words:
        lemma = forms[word].lemma if word in forms else word
        yield [index.term(other) for synset in synsets[lemma] for other in members[synset]]


def _neighbours(words: list[str], index: Index, seed: int) -> Iterator[list[int]]:
    from gensim.models import Word2Vec

    terms = (x[x >= 0] for x in np.split(index.term_of_word[index.tokens], index.ends))
    texts = [[index.spellings[term] for term in text] for text in terms]
    epochs = int(np.clip(_TRAINING_WORDS // len(index.tokens), 1, 5))
    vectors = Word2Vec(texts, sg=1, min_count=1, epochs=epochs, workers=1, seed=seed).wv
    for term in map(index.term, words):
        found = vectors.most_similar(index.spellings[term], topn=_NEIGHBOURS) if term >= 0 else []
        yield [index.term(other) for other, _ in found]


def _feedback(plain: sparse.csr_array, index: Index) -> sparse.csr_array:
    """Pseudo-relevance feedback: the first documents' main terms, at half the query's weight."""
    added, scores = sparse.lil_array(plain.shape, dtype=np.float32), index.postings.T.tocsr()
    found = zip(index.search(plain, _FEEDBACK_DOCUMENTS), rows(plain), strict=True)
    for number, ((documents, fit), (_, typed)) in enumerate(found):
        if len(documents):
            weights = fit / np.sqrt(scores[documents].power(2).sum(1)) @ scores[documents]
            main = np.argsort(-weights, kind="stable")[:_FEEDBACK_TERMS]
            added[number, main] = weights[main] * typed.sum() / weights[main].sum() / 2
    return added.tocsr()
