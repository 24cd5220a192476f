"""From a branch's setting `dictionary` to the dictionary."""

from pathlib import Path

from lexloom.dictionary.senses import Dictionary
from lexloom.files.errors import LexloomError
from lexloom.files.tree import ROOT
from lexloom.lexicon.wordnet_source import Database

WORDNET, NONE = "wordnet", "none"
SHIPPED, READ = "shipped", "read"  # where the vectors of its senses are from
VECTORS, COEFFICIENTS = (ROOT / "resources/senses" / x for x in ("wordnet.parquet", "linking.json"))


def dictionary_name(setting: str, language: str, branch: str = "senses") -> str:
    if setting.lower() == WORDNET and language != "en":
        raise LexloomError(f"WordNet is English only. Correct the setting {branch}.dictionary.")
    usual = WORDNET if language == "en" else NONE
    return {"auto": usual, WORDNET: WORDNET, NONE: NONE}.get(setting.lower(), setting)


def open_dictionary(name: str, database: Database | None) -> Dictionary:
    if name == NONE:
        return Dictionary()
    if name == WORDNET and database:
        from lexloom.dictionary.wordnet import WordNet  # NLTK is slow to import

        return WordNet(database)
    from lexloom.dictionary.user_file import read_dictionary

    return read_dictionary(Path(name).expanduser())
