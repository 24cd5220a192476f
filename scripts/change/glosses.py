"""Look the sampled words up, and list the definitions and examples that the model must read."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.change.contextual.glosses import write_glosses
from lexloom.contexts.table import read_words
from lexloom.dictionary.linking import Linker
from lexloom.dictionary.opening import open_dictionary
from lexloom.lexicon.wordnet_source import stored


def main(
    out: Path,
    uses: Path,
    wordnet: Path | None = None,
    *,
    dictionary: str,
    language: str,
    fitted: str,
) -> stage.Facts:
    opened = open_dictionary(dictionary, stored(wordnet) if wordnet else None)
    words = read_words(uses)[0]
    return {"occurrences": write_glosses(words, opened, Linker(language, fitted), out)}


if __name__ == "__main__":
    stage.run(main)
