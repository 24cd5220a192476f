"""Evidence from the text. Siblings and opposites are listed side by side; synonyms seldom are."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import simplemma
from scipy import sparse

from lexloom.lexicon import function_words, lemmas
from lexloom.lexicon.conjunctions import CONJUNCTIONS
from lexloom.thesaurus.relations.pairs import ENGLISH, Evidence, Numbers, Pairs
from lexloom.vectors.table import Matrix, unit
from lexloom.vocabulary.numbered import NumberedText, Part
from lexloom.vocabulary.table import Entry

_REACH = 30  # words of the vocabulary; it keeps the work linear in a sentence's length
_NEAR = 5
# The English words that link two others, by the pattern that they make.
_LINKS: Mapping[str, Sequence[str]] = {
    "and": ("and", "nor", "but", "than", "versus", "vs", "while", "whereas"),
    "or": ("or",),
    "to": ("to",),
    "of": ("of",),
    "such as": ("such", "including", "like", "especially", "particularly"),
    "and other": ("other",),
    "called": ("called", "known", "termed", "referred", "also", "meaning"),
    "is": ("is", "are", "was", "were"),
}
# Beside a word, these tell what kind of thing it is: counted or not, a person, a unit, a time.
_MARKERS = (
    *("the", "a", "an", "of", "in", "on", "at", "to", "by", "for", "with", "from", "into", "as"),
    *("and", "or", "his", "its", "their", "this", "these", "that", "which", "who", "is", "are"),
    *("was", "were", "be", "has", "not", "more", "very", "per", "each", "other", "between"),
    *("during", "about", "no"),
)
_PLAIN_PATTERNS = ("sentence", "near", "adjacent", "listed")


class _Cues:
    """A language's function words, by number. The last three numbers are for all else."""

    def __init__(self, language: str) -> None:
        links = _LINKS if language == "en" else CONJUNCTIONS.get(language, {})
        markers = _MARKERS if language == "en" else sorted(function_words.of(language))
        self.forms = list(
            dict.fromkeys([*markers, *(x for words in links.values() for x in words)])
        )
        # By lemma, as two synonyms may differ in gender.
        is_inflected = language != "en" and lemmas.has_dictionary(language)
        kinds = [simplemma.lemmatize(x, language) if is_inflected else x for x in self.forms]
        numbers = {kind: n for n, kind in enumerate(dict.fromkeys(kinds))}
        self.number, self.other, self.punctuation = range(len(numbers), len(numbers) + 3)
        self.kinds = np.array([*map(numbers.__getitem__, kinds), self.other])
        self.links = {x: self.kinds[list(map(self.forms.index, y))] for x, y in links.items()}


class _Tally:
    def __init__(self, pairs: Pairs, cues: _Cues) -> None:
        self.pairs, self.cues, self.sentences = pairs, cues, 0
        self.patterns = [*_PLAIN_PATTERNS, *cues.links]
        self.together = np.zeros((len(self.patterns), 2, len(pairs)), np.int32)
        self.beside = np.zeros((pairs.words, 2, cues.punctuation + 1), np.int32)
        numbers = sparse.csr_array((np.arange(len(pairs)) + 1, pairs.ends), (pairs.words,) * 2)
        self._is_paired = numbers + numbers.T

    def add(self, part: Part, entries: Numbers, kinds: Numbers, lengths: Numbers) -> None:
        """The three arrays give each token's entry, kind of function word, and length."""
        self.sentences += len(part.ids)
        # Whether only a space follows the token.
        runs_on = np.append(np.diff(part.starts) == lengths[:-1] + 1, False)
        runs_on[:-1] &= np.diff(part.sentence) == 0
        places = np.flatnonzero(entries >= 0)
        before = np.where(runs_on[places - 1], kinds[places - 1], self.cues.punctuation)
        after = np.where(runs_on[places], np.roll(kinds, -1)[places], self.cues.punctuation)
        for side, found in enumerate((before, after)):
            np.add.at(self.beside[:, side], (entries[places], found), 1)
        for step in range(1, _REACH + 1):
            first, second = places[:-step], places[step:]
            same = part.sentence[first] == part.sentence[second]
            if not same.any():
                break
            first, second = first[same], second[same]
            pair = self._is_paired[entries[first], entries[second]] - 1
            first, second, pair = first[pair >= 0], second[pair >= 0], pair[pair >= 0]
            side, gap = (entries[first] > entries[second]).astype(int), second - first
            between = kinds[np.minimum(first[:, None] + [1, 2, 3], second[:, None] - 1)]
            between[(gap == 1) | (gap > _NEAR)] = self.cues.other
            tight = gap <= 3
            links = (
                np.isin(between, words).any(1)
                & (tight if name in ("and", "or", "to", "of") else True)
                for name, words in self.cues.links.items()
            )
            is_adjacent, is_listed = (gap == 1) & runs_on[first], (gap <= 2) & ~runs_on[first]
            plain = gap > 0, gap <= _NEAR, is_adjacent, is_listed
            for counts, seen in zip(self.together, (*plain, *links), strict=True):
                np.add.at(counts, (side[seen], pair[seen]), 1)


def from_text(
    pairs: Pairs, entries: Sequence[Entry], shards: Iterable[NumberedText], language: str
) -> Evidence:
    tally = _Tally(pairs, cues := _Cues(language))
    for shard in shards:
        forms = shard.table["form"]
        places = pc.index_in(pc.utf8_lower(forms), pa.array(cues.forms, pa.string()))
        kinds = cues.kinds[places.fill_null(-1).to_numpy()]
        kinds = np.where(pc.utf8_is_digit(forms).to_numpy(), cues.number, kinds)
        columns = shard.entry_numbers(entries), kinds, pc.utf8_length(forms).to_numpy()
        for part in shard.parts():
            tally.add(part, *(column[part.readings] for column in columns))
    counts = tally.beside[:, 0].sum(1).astype(np.float32) + 1
    return _patterns(tally, counts[pairs.ends]) | _company(tally, counts)


def _patterns(tally: _Tally, counts: Matrix) -> Evidence:
    """Counts are set against the rarer word's, so that they carry over to a corpus of any size."""
    rarer, expected = counts.min(0), counts.prod(0) / max(tally.sentences, 1)
    together = dict(zip(tally.patterns, tally.together.astype(np.float32), strict=True))
    shared = together["sentence"].sum(0)
    evidence: Evidence = {
        "count ratio": np.log(counts / counts[::-1]),
        "association": np.log((shared + 0.5) / (expected + 0.5)),
        "near if together": (together["near"].sum(0) + 0.4) / (shared + 1),
    }
    for name, seen in together.items():
        is_directed = name not in ("sentence", "near", "listed", "and", "or")
        label = f"{ENGLISH if name in _LINKS else ''}pattern {name}"
        evidence[label] = np.log1p(300 * (seen if is_directed else seen.sum(0)) / (rarer + 10))
    return evidence


def _company(tally: _Tally, counts: Matrix) -> Evidence:
    """The function words and punctuation on each side of a word."""
    pairs, beside, cues = tally.pairs, tally.beside, tally.cues
    shares = (beside + 5 * beside.sum(0) / counts.sum()) / (counts[:, None, None] + 5)
    roots = np.sqrt(shares, dtype=np.float32)
    conjunctions = [cues.links[name][0] for name in ("and", "or") if name in cues.links]
    return {
        f"{ENGLISH}same words before": pairs.dot(unit(roots[:, 0])),
        f"{ENGLISH}same words after": pairs.dot(unit(roots[:, 1])),
        "after a number": roots[:, 0, cues.number][pairs.ends],
        "in lists": roots[:, :, cues.punctuation].prod(1)[pairs.ends],
        f"{ENGLISH}conjoined": roots[:, :, conjunctions].sum((1, 2))[pairs.ends],
    }
