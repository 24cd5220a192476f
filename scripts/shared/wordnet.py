"""Find or download WordNet 3.0, and store it, with its senses, forms and antonyms as tables."""

from pathlib import Path

from lexloom.cache import stage
from lexloom.lexicon import wordnet_import
from lexloom.lexicon.wordnet_source import DOWNLOAD_TO, locate, store


def main(out: Path, *, folder: str | None = None) -> None:
    store(database := locate(folder, DOWNLOAD_TO), out)
    wordnet_import.write_tables(database, out)


if __name__ == "__main__":
    stage.run(main)
