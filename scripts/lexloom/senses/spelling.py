"""From a word as someone types it to the word as a run spells it."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from lexloom.files.text import plain_letters


def tidied(typed: str) -> str:
    return " ".join(plain_letters(unicodedata.normalize("NFC", typed)).split())


class Spellings:
    def __init__(self, words: Iterable[tuple[str, Iterable[str]]]) -> None:
        """Each word with its forms. Case counts only to tell two words apart."""
        listed = list(words)
        self._words = {form: word for word, forms in listed for form in forms}
        self._words |= {word.lower(): word for word, _ in listed} | {x: x for x, _ in listed}

    def find(self, typed: str) -> str | None:
        word = tidied(typed)
        return self._words.get(word) or self._words.get(word.lower())

    def hint(self, typed: str) -> str:
        close = get_close_matches(tidied(typed), self._words, 1, 0.8)
        return f" Did you mean '{self._words[close[0]]}'?" if close else ""
