"""List WordNet's groups of synonyms, and make each member a sentence of its own."""

import json
import re
from pathlib import Path

from lexloom.cache import stage
from lexloom.contexts.table import write_words_alone
from lexloom.files import artifacts
from lexloom.lexicon.parts_of_speech import UNKNOWN
from lexloom.lexicon.variants import find_variants
from lexloom.lexicon.wordnet import lemmas, synonym_groups
from lexloom.pairs.relations import GROUPS
from lexloom.vocabulary.scanning import excluded_words


def main(out: Path, wordnet: Path, *, exclude: str | None = None) -> None:
    plain = {word.lemma for word in lemmas(wordnet) if re.fullmatch("[a-z]{3,}", word.lemma)}
    excluded = excluded_words(exclude)
    variants = find_variants(sorted(plain | excluded), "en")
    plain -= excluded.union(*(variants.get(word, ()) for word in excluded))
    groups = [x for x in synonym_groups(wordnet, dict.fromkeys(plain, UNKNOWN)) if len(x) > 1]
    words = sorted({word for group in groups for word in group})
    write_words_alone(words, [UNKNOWN] * len(words), out)
    artifacts.write_text(out / GROUPS, json.dumps(groups))


if __name__ == "__main__":
    stage.run(main)
