"""How the documents and the log use words: side by side, in one passage, or on one topic."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexloom.search.index import Index
from lexloom.vectors.table import Matrix, unit

_TOPICS = 8, 128  # at least, and at most
_PROSE = 18  # terms in a passage, on average; titles have fewer


class Candidate(NamedTuple):
    query: str
    expansion: str
    kind: str
    chance: float  # that it is what was meant, as far as its source can tell


class Usage:
    def __init__(self, index: Index, log: Mapping[str, int]) -> None:
        self.index, self.logged, self.logged_pairs = index, Counter[str](), set[tuple[str, str]]()
        self._beside: dict[str, list[str]] = {}  # in the commonest query that has the word
        for words in map(index.analyser.words_of, log):
            self._beside |= {word: words for word in words if word not in self._beside}
            self.logged.update(words)
            self.logged_pairs.update(pairwise(words))
        self.language, self.stop_words = index.analyser.language, index.analyser.stop_words
        self.is_prose = bool(index.passage_counts.sum(1).mean() >= _PROSE)
        self._has = index.passage_counts.sign()
        self._is_in = sparse.vstack([self._has.T, self._has[:, [0]].T * 0], "csr")  # a row for -1

    def documents(self, word: str) -> int:
        return int(self.index.frequency[self.index.term(word)])

    def shared_passages(self, terms: list[int]) -> Matrix:
        """These terms × all terms."""
        return np.asarray((self._is_in[terms] @ self._has).toarray())

    def meetings(self, word: str, other: str) -> int:
        """The passages that have both."""
        if not (self.documents(word) and self.documents(other)):
            return 0
        one, two = (self._is_in[[self.index.term(x)]].indices for x in (word, other))
        return len(np.intersect1d(one, two, assume_unique=True))

    def fit(self, word: str, meant: str) -> float:
        """The share of the words typed beside it that some passage has beside what was meant."""
        beside = [x for x in self._beside.get(word, ()) if x != word and self.documents(x)]
        met = [self.meetings(meant.split()[0], x) > 0 for x in beside[:8]]
        return float(np.mean(met)) if met else 1.0

    def is_attested_beside(self, word: str, meant: str) -> bool:
        """Whether a word that was typed next to it stands next to what was meant in documents."""
        pairs = (x for x in pairwise(self._beside.get(word, ())) if word in x)
        terms = (tuple(self.index.term(meant if y == word else y) for y in x) for x in pairs)
        return any(x in self._adjacent_terms for x in terms)

    @cached_property
    def _adjacent_terms(self) -> set[tuple[int, ...]]:
        terms = (tuple(map(self.index.term, pair)) for pair in self.neighbours)
        return {pair for pair in terms if -1 not in pair}

    @cached_property
    def neighbours(self) -> dict[tuple[str, str], int]:
        """How often one word follows another, if more than once."""
        tokens, words = self.index.tokens, self.index.words
        codes = tokens[:-1].astype(np.int64) * len(words) + tokens[1:]
        across = self.index.ends[(self.index.ends > 0) & (self.index.ends < len(tokens))] - 1
        codes, counts = np.unique(np.delete(codes, across), return_counts=True)
        firsts, seconds = (x[counts > 1].tolist() for x in np.divmod(codes, len(words)))
        pairs = zip(firsts, seconds, counts[counts > 1].tolist(), strict=True)
        return {(words[first], words[second]): count for first, second, count in pairs}

    @cached_property
    def topics(self) -> Matrix:
        """A vector for each term, by latent semantic analysis. That of -1 is zero."""
        scores = self.index.bm25(self.index.passage_counts)
        passages = sparse.diags_array((scores.power(2).sum(1) + 1e-9) ** -0.5).tocsr() @ scores
        # With too many topics, synonyms, which never meet, would each get their own.
        topics = np.clip(scores.shape[1] // 25, *_TOPICS)
        basis = np.random.default_rng(0).standard_normal((scores.shape[1], topics), np.float32)
        for _ in range(5):
            basis = np.linalg.qr(passages.T @ (passages @ basis))[0]
        values, axes = np.linalg.eigh(basis.T @ (passages.T @ (passages @ basis)))
        return np.pad(unit(basis @ axes * np.sqrt(values.clip(0))), [(0, 1), (0, 0)])

    def likeness(self, word: str, other: str) -> float:
        """Of the topics of two words or phrases. It is 1 if the documents lack the first."""
        one, two = (
            unit(self.topics[[*map(self.index.term, x.split())]].sum(0)) for x in (word, other)
        )
        return float(one @ two) if one.any() else 1.0
