"""Words of like meaning: by the encoder, by the passages that they share, and by WordNet.

Each of the three errs in its own way. The encoder joins names that look alike, passages join a
brand to a colour, and WordNet joins rare senses. So a pair needs two of them.
"""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix
from rapidfuzz.fuzz import ratio

from lexloom.lexicon import compounds, function_words, lemmas
from lexloom.search.candidates.dictionary import Words
from lexloom.search.candidates.usage import Usage
from lexloom.vectors.table import Matrix, unit

Embed = Callable[[Sequence[str]], Matrix]
Row = dict[str, str | float]
MOST_WORDS = 30_000  # the commonest of the documents' words are compared
_CANDIDATES = 12
_ROWS = 256
FEW = 5  # documents, which say little of a word's topic
_UNLIKE, ALIKE = 0.1, 0.25  # cosines of topics
_NEAR, _CLOSE, _VERY_CLOSE = 0.4, 0.6, 0.85  # cosines by the encoder
_RELATED = 0.3  # by the trained encoder, which serves other languages
# What the encoder needs without WordNet: for a logged word that finds nothing, and for any other.
_ALONE_IN_PROSE, _ALONE_IN_TITLES = (0.4, 0.55), (0.65, 0.85)
_TIED = 0.2  # the share of two words' uses that WordNet ties
_OFTEN = 0.03  # the share of a word's passages that have the other too
_SUFFIX = re.compile(
    r"(?:[aeiy]|[ai]?[ct]|al|ly|[aeo]r|on|ty|ness|ment|ve|ous|[sz]e?|an|ce|ing|ed)*"
)


def has_meaning(word: str, language: str) -> bool:
    return word.isalpha() and 1 < len(word) < 30 and word not in function_words.of(language)


def _is_code(word: str, language: str) -> bool:
    """WordNet reads "ca" as California and as calcium."""
    return len(word) < 4 and not lemmas.is_word(word, language)


class Meanings:
    def __init__(self, usage: Usage, dictionary: Words, embed: Embed) -> None:
        self._usage, self._dictionary, self._embed = usage, dictionary, embed
        index = usage.index
        commonest = np.argsort(-index.frequency[:-1], kind="stable").tolist()
        meant = (x for x in commonest if has_meaning(index.spellings[x], usage.language))
        self._terms = list(meant)[:MOST_WORDS]
        self._words = [index.spellings[x] for x in self._terms]
        self._shares = dictionary.shares(self._words).sqrt().T.tocsr()
        self._is_known = np.array([word in dictionary for word in self._words], bool)

    def related(self, words: Sequence[str]) -> Iterator[Row]:
        """Each word's likeliest expansions, with the evidence for them."""
        if not self._words:
            return
        headwords = list(dict.fromkeys(map(self._dictionary.headword, [*self._words, *words])))
        written = list(map(self._dictionary.as_written, headwords))
        vectors = dict(zip(headwords, unit(self._embed(written)), strict=True))

        def encoded(words: Sequence[str]) -> Matrix:
            return np.array([vectors[self._dictionary.headword(word)] for word in words])

        targets, topics = encoded(self._words), self._usage.topics[self._terms]
        for first in range(0, len(words), _ROWS):
            terms = list(map(self._usage.index.term, batch := words[first : first + _ROWS]))
            evidence = {
                "encoder": encoded(batch) @ targets.T,
                "topic": self._usage.topics[terms] @ topics.T,
                "shared": self._usage.shared_passages(terms)[:, self._terms],
                **self._ties(batch),
            }
            yield from self._likeliest(batch, terms, evidence)

    def _ties(self, words: Sequence[str]) -> dict[str, Matrix]:
        shares, up = self._dictionary.shares(words), self._dictionary.parents
        below, above = shares @ up.T, shares @ up
        reached = {
            "synonym": shares,
            "narrower": below + below @ up.T / 2,
            "broader": above + above @ up / 2,
            "sibling": above @ up.T,
        }
        return {name: (x @ self._shares).toarray().clip(0, 1) for name, x in reached.items()}

    def _is_attested(
        self, words: Sequence[str], terms: list[int], found: dict[str, Matrix]
    ) -> NDArray[np.bool_]:
        encoder, topic, shared = found["encoder"], found["topic"], found["shared"]
        frequency = self._usage.index.frequency
        typed, added = frequency[terms][:, None], frequency[self._terms]
        are_known = np.array([x in self._dictionary for x in words])[:, None] & self._is_known
        tie = np.maximum(found["synonym"], found["narrower"])
        is_prose, fewest = self._usage.is_prose, np.minimum(typed, added)
        # Documents that have both words often can tell that the two have nothing in common.
        may_agree = (topic > _UNLIKE) | (fewest < FEW)
        agree = (topic > ALIKE) & ((shared > 0) | is_prose)
        by_wordnet = (tie > _TIED) & (encoder > _CLOSE) & may_agree
        # A broader word finds other things too, so the documents must bear it out.
        by_wordnet |= (np.maximum(tie, found["broader"] / 2) > _TIED) & (encoder > _NEAR) & agree
        is_missed = np.array([x in self._usage.logged for x in words])[:, None] & (typed == 0)
        close = np.where(is_missed, *(_ALONE_IN_PROSE if is_prose else _ALONE_IN_TITLES))
        by_encoder = are_known & (encoder > close) & may_agree
        often = (shared >= np.minimum(typed, 2)) & (shared > _OFTEN * typed)
        alike = often | (topic > ALIKE) & (fewest > 2)
        by_passages = is_prose & (typed > 0) & (encoder > _UNLIKE) & alike
        return np.asarray(by_wordnet | by_encoder | by_passages)

    def _likeliest(
        self, words: Sequence[str], terms: list[int], evidence: dict[str, Matrix]
    ) -> Iterator[Row]:
        is_attested = self._is_attested(words, terms, evidence)
        reach = self._usage.index.frequency[self._terms]
        for row, (word, term) in enumerate(zip(words, terms, strict=True)):
            columns = np.flatnonzero(is_attested[row])
            found = {name: values[row, columns] for name, values in evidence.items()}
            new = (reach[columns] - found["shared"]).clip(0)
            found["together"] = found.pop("shared") / max(self._usage.index.frequency[term], 1)
            support = found["topic"].clip(0) + found["together"].clip(0, 1) + 0.3
            promise = found["encoder"] * support * new / (new + 10) + found["synonym"] / 2
            order = (
                n for n in np.argsort(-promise, kind="stable") if self._terms[columns[n]] != term
            )
            for place, n in zip(range(_CANDIDATES), order, strict=False):
                its, other = {x: float(y[n]) for x, y in found.items()}, self._words[columns[n]]
                if kind := self._kind(word, other, its):
                    yield {"query": word, "expansion": other, "kind": kind, "place": place, **its}

    def _kind(self, word: str, other: str, found: dict[str, float]) -> str | None:
        """None for opposites and siblings: who asks for one does not want the other."""
        pair = self._dictionary.headword(word), self._dictionary.headword(other)
        start, encoder = Prefix.similarity(*pair), found["encoder"]
        if self._dictionary.are_opposites(*pair):
            return None
        language = self._usage.language
        if (
            encoder < 0.9
            and not found["together"]
            and any(_is_code(x, language) for x in (word, other))
        ):
            return None
        if language != "en":
            return _kind_without_wordnet(*pair, found, language)
        has_suffixes = start > 3 and all(_SUFFIX.fullmatch(x[start:]) for x in pair)
        if pair[0] == pair[1] or (has_suffixes and encoder > 0.7):
            return "form"
        tie = max(found["synonym"], found["narrower"], found["broader"])
        if (found["synonym"] > 2 * _TIED and encoder > _CLOSE) or (
            tie > _TIED and encoder > _VERY_CLOSE
        ):
            return "synonym"
        looks_alike = start < 6 and (start > 2 or ratio(*pair) > 60)
        if looks_alike and not (tie or found["together"]):  # the encoder went by the letters
            return None
        if found["sibling"] > max(tie, _TIED):
            return None
        return "narrower" if found["narrower"] > _TIED else "related"


def _kind_without_wordnet(
    word: str, other: str, found: dict[str, float], language: str
) -> str | None:
    """Never a synonym: only a thesaurus's relations can tell those from siblings and opposites."""
    if word == other:
        return "form"
    if compounds.is_head(word, other, language):
        return "narrower"
    start, shorter = Prefix.similarity(word, other), min(len(word), len(other))
    if start >= max(4, shorter - 2) and max(len(word), len(other)) - start <= 4:
        return "form" if found["encoder"] > 0.7 else None
    if word in other or other in word or start > 3 or ratio(word, other) > 60:
        return "related" if found["together"] else None
    is_filler = other in function_words.wider(language)
    return "related" if found["encoder"] > _RELATED and not is_filler else None
