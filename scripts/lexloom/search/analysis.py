"""A language's stock analyser in Lucene, so that rules are made for the terms that an engine has.

A *word* is a token in lower case, as a rule spells it. A *term* is its stem, as an index holds it.
"""

from collections.abc import Callable
from functools import cache, cached_property, partial

import regex

from lexloom.lexicon import casing, function_words
from lexloom.search.stock import STANDARD, STOCK

_ENGLISH_STOP_WORDS = frozenset({
    "a", "an", "and", "are", "as", "at", "be", "but", "by", "for", "if", "in", "into", "is", "it",
    "no", "not", "of", "on", "or", "such", "that", "the", "their", "then", "there", "these", "they",
    "this", "to", "was", "will", "with",
})  # fmt: skip
# Unicode's word boundaries: "u.s", "o'clock" and "1,000.5" are one token, and "cast-iron" two.
_TOKEN = regex.compile(
    r"[\p{Han}\p{Hiragana}]|(?<!_)_*+(?=[\p{L}\d])"
    r"(?:[[\p{L}\p{M}\d_]--[\p{Han}\p{Hiragana}]]++|(?<=\p{L})[.:'’](?=\p{L})|(?<=\d)[.,;'’](?=\d))++",
    regex.VERSION1,
)
_CLITICS = {"en": "['’]s$", "tr": "['’].*"}


class Analyser:
    def __init__(self, language: str) -> None:
        self.language, self.stock = language, STOCK.get(language, STANDARD)
        listed = function_words.stock_analyser(language if language in STOCK else "")
        self.stop_words = frozenset(
            _ENGLISH_STOP_WORDS if language == "en" else listed.get("stop_words", ())
        )
        elided = "|".join(self.stock.articles.split()) or "(?!)"
        self._clitic = regex.compile(_CLITICS.get(language, f"^(?:{elided})['’]"))

    def words_of(self, text: str) -> list[str]:
        found = _TOKEN.findall(casing.lower(text, self.language))
        return [x if x.isalnum() else self._clitic.sub("", x) for x in found]

    def as_typed(self, text: str) -> str:
        """As a rule spells it: "Cast-Iron" is "cast iron"."""
        return " ".join(self.words_of(text))

    def terms_of(self, text: str) -> list[str]:
        return [self.stem(word) for word in self.words_of(text) if word not in self.stop_words]

    @cached_property
    def stem(self) -> Callable[[str], str]:
        if self.stock is STANDARD:
            return str
        if self.language == "en":
            from nltk.stem.porter import PorterStemmer  # slow to import

            return cache(PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem)  # Lucene's version
        if self.stock.endings:
            return cache(partial(_light_stem, regex.compile(f"(?<=...)(?:{self.stock.endings})$")))
        import Stemmer

        name = self.stock.name
        return cache(Stemmer.Stemmer("dutch_porter" if name == "dutch" else name).stemWord)


def _light_stem(endings: regex.Pattern[str], word: str) -> str:
    return str(endings.sub("", casing.without_accents(word.casefold()), count=1))


analyser = cache(Analyser)
