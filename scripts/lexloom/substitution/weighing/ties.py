"""What WordNet and spelling say that a candidate is to the target, in the thesaurus's relations."""

import re
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from nltk.stem.snowball import EnglishStemmer
from rapidfuzz.distance import Prefix

from lexloom.lexicon import function_words, inflection
from lexloom.lexicon.inflection import Reading
from lexloom.lexicon.parts_of_speech import LETTERS
from lexloom.lexicon.variants import plain_spelling
from lexloom.lexicon.wordnet import spelling
from lexloom.lexicon.wordnet_import import Reader
from lexloom.lexicon.wordnet_source import Database

_NEGATIONS = ("un", "non", "dis", "in", "im", "il", "ir", "anti", "mis")
_OPPOSED_PARTS = (
    *(("over", "under"), ("up", "down"), ("in", "out"), ("on", "off"), ("pre", "post")),
    *(("hyper", "hypo"), ("inter", "intra"), ("endo", "exo"), ("micro", "macro"), ("ful", "less")),
)
_TIMES = (  # past, present and future, which WordNet hardly opposes
    {"yesterday", "ago", "last", "earlier", "previously", "formerly"},
    {"today", "tonight"},
    {"tomorrow", "next", "later", "afterwards", "afterward", "subsequently"},
)
_REMOTE = 0.2  # a tie between two rare senses
_TRANSITIVE = {5, 8, 9, 10, 11, *range(14, 22), 24, 25, 30, 31}  # WordNet's verb frames
_WITH_CLAUSE = {26, 28, 29, 32, 33, 34}
_stem = lru_cache(50_000)(EnglishStemmer().stem)
Shares = dict[Any, float]  # by synset


class Entry(NamedTuple):
    """A word's senses, and those that they point to, each with its share of the word's uses."""

    senses: Shares
    similar: Shares
    parents: Shares
    opposed: Shares
    antonyms: frozenset[str]
    derived: frozenset[str]
    uses: int  # in WordNet's tagged texts


class Tie(NamedTuple):
    """From 0 to 1: how usual the senses are in which each relation holds."""

    synonym: float
    similar: float
    broader_or_narrower: float
    sibling: float
    opposite: float

    @property
    def closeness(self) -> float:
        return max(self.synonym, self.similar, self.broader_or_narrower)


class Ties:
    def __init__(self, database: Database) -> None:
        self._reader = Reader(database)
        self.entry = lru_cache(20_000)(self._entry)

    def _lemmas(self, word: Reading) -> list[Any]:
        found = self._reader.lemmas(word.lemma.replace(" ", "_"), LETTERS[word.pos])
        return [x for x in found if spelling(x) == word.lemma]  # no "Turkey" for "turkey"

    def _entry(self, word: Reading) -> Entry:
        lemmas = self._lemmas(word)
        uses = list(map(self._reader.uses, lemmas))
        shares: list[Any] = [Counter[Any]() for _ in range(4)]  # in the order of `Entry`
        for lemma, count in zip(lemmas, uses, strict=True):
            share: Any = (count + 1) / (sum(uses) + len(uses))
            # "Quickly" has the ties of "quick".
            adjectives = lemma.pertainyms() if word.pos == "adverb" else []
            senses = [x.synset() for x in (lemma, *adjectives)]
            heads = [y for x in senses for y in (x.similar_tos() if x.pos() == "s" else [x])]
            near = [y for x in senses for y in (*x.similar_tos(), *x.also_sees(), *x.verb_groups())]
            above = [
                y for x in senses for y in (x.similar_tos() if x.pos() == "s" else x.hypernyms())
            ]
            # "Raise" is a way to increase, and so opposed to "decrease" and its kinds.
            poles = [*heads, *(above if word.pos == "verb" else ())]
            against = [z.synset() for x in poles for y in x.lemmas() for z in y.antonyms()]
            against += [y for x in against for y in x.also_sees()]  # "cool" beside "cold"
            for total, synsets in zip(shares, (senses, near, above, against), strict=True):
                total.update(dict.fromkeys(synsets, share))
        derived = (y for x in lemmas for y in (*x.derivationally_related_forms(), *x.pertainyms()))
        in_any_use = self._reader.lemmas(word.lemma.replace(" ", "_"))
        antonyms = frozenset(spelling(y) for x in in_any_use for y in x.antonyms())
        return Entry._make([*shares, antonyms, frozenset(map(spelling, derived)), sum(uses)])

    def is_listed(self, word: Reading) -> bool:
        return bool(self.entry(word).senses)

    def between(self, target: Reading, candidate: str) -> Tie:
        one, other = self.entry(target), self.entry(Reading(candidate, target.pos))
        is_antonym = candidate in one.antonyms or target.lemma in other.antonyms
        is_antonym |= sum(not x.isdisjoint((target.lemma, candidate)) for x in _TIMES) > 1
        synonym = _overlap(one.senses, other.senses)
        is_antonym |= not synonym and _looks_opposed(target.lemma, candidate)
        sides = ((one, other), (other, one))
        opposed = (_overlap(a.opposed, x) for a, b in sides for x in (b.senses, b.parents))
        return Tie(
            synonym,
            max(_overlap(a.similar, b.senses) for a, b in sides),
            max(_overlap(a.parents, b.senses) for a, b in sides),
            0 if synonym else _overlap(one.parents, other.parents),
            max(float(is_antonym), *opposed),
        )

    def takes_object(self, verb: str) -> bool:
        """Unless WordNet's frames show none for it, as for "watch out"."""
        return not (frames := self._frames(verb)) or not frames.isdisjoint(_TRANSITIVE)

    def needs_object(self, verb: str) -> bool:
        """Or a clause, as "request" does."""
        return bool(frames := self._frames(verb)) and frames <= _TRANSITIVE | _WITH_CLAUSE

    def _frames(self, verb: str) -> set[int]:
        return {x for lemma in self._lemmas(Reading(verb, "verb")) for x in lemma.frame_ids()}

    def bars(self, target: Reading, candidate: str) -> bool:
        tie = self.between(target, candidate)
        short, long = sorted((x.replace("-", "") for x in (target.lemma, candidate)), key=len)
        is_opposite = tie.opposite > max(tie.synonym, tie.similar, _REMOTE)
        if is_opposite or (long == f"re{short}" and not tie.synonym):
            return True
        other = Reading(candidate, target.pos)
        is_opposed = self._is_like_antonym(target, other) or self._is_like_antonym(other, target)
        return (is_opposed and not tie.closeness) or self.shares_stem(target, candidate)

    def _is_like_antonym(self, word: Reading, other: Reading) -> bool:
        """As "profit" is like "gain", the antonym of "loss", though in another of its senses."""
        antonyms = (self.entry(Reading(x, word.pos)) for x in self.entry(word).antonyms)
        return any(_overlap(x.senses, self.entry(other).senses) > _REMOTE for x in antonyms)

    def shares_stem(self, target: Reading, candidate: str) -> bool:
        """As "librarian" and "library" do, "colour" and "color", or "close down" and "close"."""
        words, others = (
            [x for x in re.split("[ -]", word.lower()) if x not in function_words.ENGLISH] or [word]
            for word in (target.lemma, candidate)
        )
        if len(words) > 1:  # "bus station" may stand for "bus stop"
            return plain_spelling(target.lemma, "en") == plain_spelling(candidate, "en")
        derived = self.entry(target).derived
        return any(x in derived or _have_one_stem(words[0], x) for x in ["".join(others), *others])

    def near(self, target: Reading) -> dict[str, float]:
        """Its synonyms, similar and broader words, each with how closely it is tied."""
        entry, found = self.entry(target), Counter[str]()
        for shares, weight in ((entry.senses, 1), (entry.similar, 0.4), (entry.parents, 0.4)):
            for synset, share in shares.items():
                for lemma in synset.lemmas():
                    word = spelling(lemma)
                    if target.pos == "adverb" and synset.pos() != "r":
                        word = _as_adverb(word)
                    if word.islower() and self._lemmas(Reading(word, target.pos)):
                        found[word] += weight * share**0.5 * (self._reader.uses(lemma) + 1) ** 0.5
        return dict(found)


def _as_adverb(adjective: str) -> str:
    word = re.sub("le$", "l", re.sub("y$", "i", adjective)).removesuffix("ll") + "ly"
    return word.replace("lly", "ly") if adjective.endswith("le") else word


def _overlap(one: Shares, other: Shares) -> float:
    shared = sorted(one[x] * other[x] for x in one.keys() & other.keys())
    return float(min(sum(shared), 1) ** 0.25)


def _looks_opposed(one: str, other: str) -> bool:
    short, long = sorted((re.sub("[- ]", "", x) for x in (one, other)), key=len)
    if len(short) > 3 and long.endswith(short) and long.removesuffix(short) in _NEGATIONS:
        return True
    return any(
        a.replace(x, y, 1) == b != a
        for x, y in _OPPOSED_PARTS
        for a, b in ((short, long), (long, short))
        if len(a) > len(x) + 2 and (a.startswith(x) or a.endswith(x))
    )


def _have_one_stem(one: str, other: str) -> bool:
    lemmas = [{word, *(x.lemma for x in inflection.readings(word))} for word in (one, other)]
    one, other = plain_spelling(one, "en"), plain_spelling(other, "en")
    start = Prefix.similarity(one, other)
    is_long_start = start >= 5 and start >= min(len(one), len(other)) - 1
    return bool(lemmas[0] & lemmas[1]) or _stem(one) == _stem(other) or is_long_start
