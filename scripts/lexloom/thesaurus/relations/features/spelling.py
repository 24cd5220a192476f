"""Evidence from spelling: shared stems and endings, negating prefixes, one word inside another."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from rapidfuzz.process import cpdist

from lexloom.lexicon.antonyms import NEGATIONS
from lexloom.thesaurus.relations.pairs import ENGLISH, Evidence, Pairs

_NEGATIONS = ("un", "non", "dis", "in", "im", "il", "ir", "anti", "a", "de", "mis", "counter")
# Endings that make the same kind of word: two of one kind may be synonyms, two kinds hardly.
_ENDINGS = {
    "person": ("er", "or", "ist", "ian", "ant", "ent", "ee", "man", "ess"),
    "quality": ("ness", "ity", "cy", "nce", "ty", "th", "tude"),
    "act": ("ion", "ment", "ing", "ure", "age"),
    "doctrine": ("ism", "ology", "ics", "graphy", "ry", "ship", "hood", "dom"),
    "adjective": ("ic", "al", "ous", "ive", "ful", "able", "ible", "ary", "ish"),
    "participle": ("ed",),
    "manner": ("ly",),
}


def from_spelling(pairs: Pairs, words: Sequence[str], language: str) -> Evidence:
    plain = np.array([word.lower().replace("-", "") for word in words], object)
    one, other = plain[pairs.ends]
    lengths = np.array(list(map(len, plain)), np.float32).clip(1)[pairs.ends]
    scorers = Prefix.similarity, Postfix.similarity, Levenshtein.distance
    start, end, edits = (cpdist(one, other, scorer=x).astype(np.float32) for x in scorers)
    number = {word: n for n, word in enumerate(plain)}
    negated = np.zeros(len(pairs), bool)
    for prefix in _NEGATIONS if language == "en" else NEGATIONS.get(language, ()):
        stems = [number.get(x[len(prefix) :], -1) if x.startswith(prefix) else -1 for x in plain]
        negated |= (np.array(stems)[pairs.ends] == pairs.ends[::-1]).any(0)
    kinds = np.array([[x.endswith(endings) for endings in _ENDINGS.values()] for x in plain])
    kind = np.where(kinds.any(1), kinds.argmax(1), -1)[pairs.ends]
    is_negative = np.array([x.startswith(_NEGATIONS[:7]) or x.endswith("less") for x in plain])
    has_stem = (start >= 4) & (start >= 0.6 * lengths.min(0))
    evidence = {
        "length": np.log(lengths.clip(max=14)),
        "same start": start.clip(max=8),
        "same end": end.clip(max=8),
        "share of same start": start / lengths,
        "share of same end": end / lengths,
        "share edited": edits / lengths.max(0),
        "one edit": edits <= 1,
        "starts the other": start == lengths,
        "ends the other": end == lengths,
        "same stem": has_stem,
        f"{ENGLISH}negated": negated,
        f"{ENGLISH}one is negative": is_negative[pairs.ends].sum(0) == 1,
        f"{ENGLISH}same kind of ending": (kind[0] == kind[1]) & (kind[0] >= 0),
        f"{ENGLISH}other kind of ending": (kind[0] != kind[1]) & (kind.min(0) >= 0),
        f"{ENGLISH}stem with other ending": has_stem & (kind[0] != kind[1]),
    }
    return {name: values.astype(np.float32) for name, values in evidence.items()}
