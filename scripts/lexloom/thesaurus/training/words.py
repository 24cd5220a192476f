"""The words of WordNet that may be learnt from."""

import re
from pathlib import Path

from lexloom.lexicon.variants import find_variants
from lexloom.lexicon.wordnet import lemmas


def learnable_words(wordnet: Path, excluded: set[str]) -> set[str]:
    """Single words, but for the `excluded`, and their other spellings and forms."""
    plain = {word.lemma for word in lemmas(wordnet) if re.fullmatch("[a-z]{3,}", word.lemma)}
    variants = find_variants(sorted(plain | excluded), "en")
    return plain - excluded.union(*(variants.get(word, ()) for word in excluded))
