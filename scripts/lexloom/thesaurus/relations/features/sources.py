"""A run's pairs of words, and all the evidence on them."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexloom.thesaurus.relations.features import cooccurrence, geometry, spelling
from lexloom.thesaurus.relations.pairs import CARRIED_OVER, ENGLISH, SECOND, Evidence, Pairs
from lexloom.thesaurus.vectors.reranking import read_uses
from lexloom.vectors.lists import NONE, read_lists
from lexloom.vectors.neighbours import nearest
from lexloom.vectors.table import Matrix, WordVectors, read_vectors
from lexloom.vocabulary.numbered import NumberedText
from lexloom.vocabulary.table import read_vocabulary

_MORE_CANDIDATES = 20


class Sources:
    """The cached folders that evidence comes from."""

    def __init__(
        self, vocabulary: Path, counts: Sequence[Path], neighbours: Path, uses: Path
    ) -> None:
        self.entries, self._counts, self._uses = read_vocabulary(vocabulary), counts, uses
        self.words = [entry.word for entry in self.entries]
        self._lists = read_lists(neighbours, self.words)

    def numbered(self, pairs: Sequence[Sequence[str]]) -> NDArray[np.int64]:
        """Two rows of word numbers, with `NONE` for other words."""
        number = {word: n for n, word in enumerate(self.words)}
        return np.array([[number.get(x[side], NONE) for x in pairs] for side in (0, 1)], np.int64)

    def candidates(self, spaces: Mapping[str, Matrix], known: Sequence[Sequence[str]]) -> Pairs:
        found, ends = [self._lists], [self.numbered(known)]
        if spaces:
            projected = WordVectors(self.words, spaces["projected"])
            found.append(nearest(projected, _MORE_CANDIDATES, exact_up_to=len(self.words)))
        ends += (np.stack([rows, others]) for rows, _, others in (x.cells() for x in found))
        one, other = np.concatenate(ends, 1)
        return Pairs(one, other, len(self.words))

    def closeness(self, pairs: Pairs) -> Matrix:
        """Each pair's score in the lists that it came from, or else the least that there can be."""
        rows, ranks, others = self._lists.cells()
        scores = np.full(len(pairs), -1, np.float32)
        scores[pairs.find(rows, others)] = self._lists.scores[rows, ranks]
        return scores

    def gather(
        self, pairs: Pairs, spaces: Mapping[str, Matrix], language: str, *, english: bool
    ) -> Evidence:
        """`english` asks for the evidence that only a trained encoder can hold in check."""
        vectors = read_vectors(self._uses).matrix
        with ThreadPoolExecutor(1) as beside:
            texts = map(NumberedText, self._counts)
            from_text = beside.submit(cooccurrence.from_text, pairs, self.entries, texts, language)
            evidence = {
                **geometry.from_space("vectors", pairs, vectors),
                **geometry.from_lists(pairs, self._lists, vectors),
                **geometry.from_uses(pairs, read_uses(self._uses)),
                **from_text.result(),
                **spelling.from_spelling(pairs, self.words, language),
            }
        for name, space in spaces.items():
            evidence |= geometry.from_space(f"{SECOND}{name}", pairs, space)
        allowed = evidence.keys() if language == "en" else CARRIED_OVER
        return {x: y for x, y in evidence.items() if ENGLISH not in x or (english and x in allowed)}
