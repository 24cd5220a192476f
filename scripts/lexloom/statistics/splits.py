"""The fixed part of the words that settings may be tuned on."""

from lexloom.files.hashes import text_id


def is_for_tuning(word: str) -> bool:
    """True for a fifth of all words, the same in every corpus and run."""
    return text_id(word) % 5 == 0
