"""List WordNet's groups of synonyms, and make each member a sentence of its own."""

import json
from pathlib import Path

from lexloom.cache import stage
from lexloom.contexts.table import write_words_alone
from lexloom.files import artifacts
from lexloom.lexicon.parts_of_speech import UNKNOWN
from lexloom.lexicon.wordnet import synonym_groups
from lexloom.pairs.relations import GROUPS
from lexloom.thesaurus.training.words import learnable_words
from lexloom.vocabulary.scanning import excluded_words


def main(out: Path, wordnet: Path, *, exclude: str | None = None) -> None:
    plain = learnable_words(wordnet, excluded_words(exclude))
    groups = [x for x in synonym_groups(wordnet, dict.fromkeys(plain, UNKNOWN)) if len(x) > 1]
    words = sorted({word for group in groups for word in group})
    write_words_alone(words, [UNKNOWN] * len(words), out)
    artifacts.write_text(out / GROUPS, json.dumps(groups))


if __name__ == "__main__":
    stage.run(main)
