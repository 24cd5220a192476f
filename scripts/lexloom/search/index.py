"""The documents as an engine indexes them, and its BM25 ranking."""

import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexloom.search.analysis import analyser

Numbers = NDArray[np.int64]
Ranking = tuple[Numbers, NDArray[np.float32]]  # documents and their scores, the best first
K1, B = 1.2, 0.75
DEPTH = 100
_PASSAGE_WORDS = 400
_NAMES, _TOKENS = "names.json", "tokens.npz"
_SCORES_AT_ONCE = 20_000_000


class Index:
    def __init__(
        self, ids: list[str], words: list[str], tokens: Numbers, ends: Numbers, language: str
    ) -> None:
        """`tokens` has the number of each running word, and `ends` each document's end in it."""
        self.ids, self.words, self.tokens, self.ends = ids, words, tokens, ends
        self.analyser, self.terms = analyser(language), dict[str, int]()
        stop_words, stem = self.analyser.stop_words, self.analyser.stem
        numbers = (
            -1 if word in stop_words else self.terms.setdefault(stem(word), len(self.terms))
            for word in words
        )
        self.term_of_word = np.fromiter(numbers, np.int32)

    @classmethod
    def of(cls, documents: Iterable[tuple[str, str]], language: str = "en") -> "Index":
        """From each document's id and text."""
        ids, numbers, tokens, ends = [], dict[str, int](), array("i"), []
        words_of = analyser(language).words_of
        for name, text in documents:
            tokens.extend(numbers.setdefault(word, len(numbers)) for word in words_of(text))
            ids.append(name)
            ends.append(len(tokens))
        return cls(ids, list(numbers), np.asarray(tokens), np.array(ends, np.int64), language)

    @classmethod
    def load(cls, folder: Path) -> "Index":
        with np.load(folder / _TOKENS) as stored:
            ids, words, language = json.loads((folder / _NAMES).read_bytes())
            return cls(ids, words, stored["tokens"], stored["ends"], language)

    def save(self, folder: Path) -> None:
        (folder / _NAMES).write_text(json.dumps([self.ids, self.words, self.analyser.language]))
        np.savez(folder / _TOKENS, tokens=self.tokens, ends=self.ends)

    def term(self, word: str) -> int:
        """Its number, or -1 if no document has it."""
        is_stopped = word in self.analyser.stop_words
        return -1 if is_stopped else self.terms.get(self.analyser.stem(word), -1)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.ids)}

    @cached_property
    def uses(self) -> dict[str, int]:
        return dict(zip(self.words, np.bincount(self.tokens).tolist(), strict=True))

    @cached_property
    def spellings(self) -> list[str]:
        """Each term's commonest word."""
        words = sorted(self.words, key=lambda word: (self.uses[word], word))
        commonest = {self.term(word): word for word in words}
        return [commonest[term] for term in range(len(self.terms))]

    @cached_property
    def counts(self) -> sparse.csr_array:
        """Documents × terms."""
        return self._count(self.ends)

    @cached_property
    def passage_counts(self) -> sparse.csr_array:
        """With long documents cut up, as words that are pages apart say little of each other."""
        spans = zip([0, *self.ends[:-1]], self.ends, strict=True)
        cuts = [x for start, end in spans for x in range(end, start, -_PASSAGE_WORDS)]
        return self._count(np.sort(cuts))

    def _count(self, ends: Numbers) -> sparse.csr_array:
        is_kept = (terms := self.term_of_word[self.tokens]) >= 0
        bounds = np.concatenate([[0], np.cumsum(is_kept, dtype=np.int32)])[np.append(0, ends)]
        cells = np.ones(bounds[-1], np.float32), terms[is_kept], bounds
        counts = sparse.csr_array(cells, shape=(len(ends), len(self.terms)))
        counts.sum_duplicates()
        return counts

    @cached_property
    def frequency(self) -> Numbers:
        """How many documents have each term. A last 0 stands for the term -1."""
        return np.bincount(self.counts.indices, minlength=len(self.terms) + 1)

    @cached_property
    def idf(self) -> NDArray[np.float64]:
        return np.log1p((len(self.ids) - self.frequency + 0.5) / (self.frequency + 0.5))

    def bm25(self, counts: sparse.csr_array) -> sparse.csr_array:
        lengths, scores = counts.sum(1), counts.copy()
        damping = np.repeat(K1 * (1 - B + B * lengths / lengths.mean()), np.diff(counts.indptr))
        scores.data *= self.idf[counts.indices] / (counts.data + damping)
        return scores

    @cached_property
    def postings(self) -> sparse.csr_array:
        """Terms × documents: what each term adds to each document's score."""
        return self.bm25(self.counts).T.tocsr()

    def bags(self, texts: Sequence[str]) -> sparse.csr_array:
        """Texts × terms: how often each text has each term."""
        analysed = map(self.analyser.terms_of, texts)
        known = [[self.terms[x] for x in terms if x in self.terms] for terms in analysed]
        return incidence(known, len(self.terms))

    def search(self, queries: sparse.csr_array, depth: int = DEPTH) -> Iterator[Ranking]:
        """Each query is a row with a weight for each term. Ties go to the earlier document."""
        step = _SCORES_AT_ONCE // len(self.ids) + 1
        for first in range(0, queries.shape[0], step):
            for documents, scores in rows(queries[first : first + step] @ self.postings):
                least = np.partition(scores, -depth)[-depth] if len(scores) > depth else 0
                kept = np.flatnonzero(scores >= least)
                best = kept[np.lexsort((documents[kept], -scores[kept]))[:depth]]
                yield documents[best], scores[best]


def incidence(columns: Sequence[Sequence[int]], width: int) -> sparse.csr_array:
    """A row for each list, which counts the numbers in it."""
    flat, bounds = [x for row in columns for x in row], np.cumsum([0, *map(len, columns)])
    cells = np.ones(len(flat), np.float32), np.array(flat, np.int32), bounds.astype(np.int32)
    matrix = sparse.csr_array(cells, shape=(len(columns), width))
    matrix.sum_duplicates()
    return matrix


def rows(matrix: sparse.csr_array) -> Iterator[Ranking]:
    """The columns and values of each row."""
    for start, end in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        yield matrix.indices[start:end], matrix.data[start:end]
