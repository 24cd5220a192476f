"""Lower case by the rules of a language, and letters without their accents."""

import re
import unicodedata

_DOTLESS = ("tr", "az", "crh", "gag")


def lower(text: str, language: str) -> str:
    """In Turkish, I and İ are the capitals of ı and i."""
    return (text.replace("İ", "i").replace("I", "ı") if language in _DOTLESS else text).lower()


def without_accents(text: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare)


def lower_forms(typed: str) -> list[str]:
    """What a user may mean, whatever the language."""
    return list(dict.fromkeys([typed.lower(), lower(typed, "tr")]))
