"""From a form in the text to its lemma, where no tagger has said."""

from functools import cache
from pathlib import Path
from typing import Protocol

from lexloom.files.errors import LexloomError
from lexloom.lexicon import casing, english, function_words, wordnet
from lexloom.lexicon.parts_of_speech import FUNCTION, MINOR, NAME, SYMBOL, UNKNOWN, Word
from lexloom.lexicon.segmenting import UNSPACED

CAPITALISED_NOUNS = ("de", "lb")


class Lemmatiser(Protocol):
    def __call__(self, form: str, fitting: Word | None = None, /) -> Word:
        """`fitting` is the word that the sentence calls for, where the form has several."""


def spell(lemma: str, language: str, pos: str = UNKNOWN) -> str:
    """Lemmas are in lower case, except in languages where case tells nouns from verbs."""
    if language not in CAPITALISED_NOUNS or pos in ("verb", "adjective", "adverb"):
        return casing.lower(lemma, language)
    return lemma[:1].upper() + lemma[1:] if pos == "noun" else lemma


def non_content(form: str, language: str) -> Word | None:
    lower = casing.lower(form, language)
    if (len(form) < 2 and language not in UNSPACED) or not any(map(str.isalpha, form)):
        return Word(lower, SYMBOL)
    is_listed = function_words.as_listed(form, language) in function_words.of(language)
    if is_listed and language in CAPITALISED_NOUNS and form != lower:
        is_listed = not _is_noun(form, language)  # "Würde", unlike "Sie"
    if is_listed or (language == "en" and lower.endswith(("'t", "’t"))):
        return Word(lower, FUNCTION)
    return None


def _is_noun(form: str, language: str) -> bool:
    import simplemma

    return simplemma.lemmatize(form, language)[0].isupper()


def by_wordnet(folder: Path) -> Lemmatiser:
    """English lemmas with a part of speech. A capital makes a name: "Bush" is no "bush"."""
    forms = wordnet.forms(folder)

    def lemmatise(form: str, fitting: Word | None = None) -> Word:
        if word := non_content(form, "en"):
            return word
        if not form.islower():
            return Word(form.lower(), NAME)
        usual = forms.get(form) or Word(form, UNKNOWN)
        # Within one part of speech, a sentence tells only verbs apart: "he found", "to found".
        if not fitting or fitting.lemma not in forms or usual.pos == fitting.pos != "verb":
            return usual
        bare = forms[fitting.lemma]
        is_minor = bare.lemma == fitting.lemma and bare.pos != fitting.pos
        return Word(fitting.lemma, MINOR) if is_minor else fitting

    return lemmatise


def by_dictionary(language: str) -> Lemmatiser:
    """Lemmas without a part of speech, in simplemma's languages. Unknown forms stay as they are."""
    import simplemma

    need_dictionary(language)

    def lemmatise(form: str, fitting: Word | None = None) -> Word:
        if word := non_content(form, language):
            return word
        if language == "en":
            lemma = english.lemma(form)
            may_be_name = lemma == form.lower() != form  # "Rose" is no past of "rise"
            return Word(fitting.lemma if fitting and not may_be_name else lemma, UNKNOWN)
        lower = casing.lower(form, language)  # simplemma lower-cases as in English
        lemma = simplemma.lemmatize(form if lower == form.lower() else lower, language)
        return Word(spell(lemma, language), UNKNOWN)

    return lemmatise


def need_dictionary(language: str) -> None:
    if not has_dictionary(language):
        raise LexloomError(
            f"There is no lemma dictionary for the language '{language}'. Set vocabulary.lemmas "
            "to false, or name a spaCy pipeline in vocabulary.tagger."
        )


@cache
def has_dictionary(language: str) -> bool:
    import simplemma

    try:
        simplemma.lemmatize("test", language)
    except ValueError:
        return False
    return True


def is_word(form: str, language: str) -> bool:
    """Whether a dictionary has it. For English, that is the smaller one, without jargon."""
    return english.is_word(form) if language == "en" else is_known(form, language)


def is_known(form: str, language: str) -> bool:
    """The same by simplemma's dictionaries, which are large."""
    import simplemma

    return has_dictionary(language) and simplemma.is_known(form, language)


def unchanged(language: str) -> Lemmatiser:
    return lambda form, _=None: (
        non_content(form, language) or Word(casing.lower(form, language), UNKNOWN)
    )
