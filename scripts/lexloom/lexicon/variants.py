"""Words that are really the same word: inflections and spelling variants."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from lexloom.lexicon import capitals, english
from lexloom.lexicon.lemmas import CAPITALISED_NOUNS, has_dictionary

INFLECTION, SPELLING = "inflection", "spelling"

# From British to American spelling. The lengths keep "tour" from "tor" and "poet" from "pet".
_ENGLISH_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w\w)(?<!^sc|^fl)our(?=$|s$|ed|ing|ful|less|hood|it|ab|al|er|ist)", "or"),
        (r"(?<=\w{3}[iy])s(?=e$|e[rds]|ing|ation|able)", "z"),
        (r"(?<=\w\w[tb])(?<!timb)re$", "er"),
        (r"(?<=\w{3})ogue$", "og"),
        (r"^(def|off|lic|pret)ence", r"\1ense"),
        (r"(?<=gram)me$", ""),
        (r"(?<=\w{3}[ae]l)l(?=er$|or$|ing$|ed$|ous$)", ""),
        (r"(?<!^p)[ao]e(?=[b-df-hj-np-tv-z]\w\w)", "e"),
        (r"(?<=dg)e(?=ment)", ""),
        (r"^(sul)ph", r"\1f"),
        (r"^(m)ou(?=l[dt]|stach)", r"\1o"),
    )
]
_ENGLISH_WORDS = {
    "grey": "gray",
    "tyre": "tire",
    "cheque": "check",
    "plough": "plow",
    "aluminium": "aluminum",
    "aeroplane": "airplane",
    "artefact": "artifact",
    "jewellery": "jewelry",
    "sceptic": "skeptic",
    "scepticism": "skepticism",
    "manoeuvre": "maneuver",
    "draught": "draft",
    "disc": "disk",
    "ageing": "aging",
    "enquiry": "inquiry",
    "whisky": "whiskey",
}


def find_variants(words: Sequence[str], language: str) -> dict[str, dict[str, str]]:
    """For each word, the others that are one of its inflections or spellings, and which."""
    variants: dict[str, dict[str, str]] = defaultdict(dict)
    for kind, key in ((INFLECTION, _lemma), (SPELLING, plain_spelling)):
        groups = defaultdict(list)
        for word in words:
            groups[key(word, language), _abbreviations(word, language)].append(word)
        for group in groups.values():
            for word, other in permutations(group, 2):
                variants[word][other] = kind
    return variants


def _abbreviations(word: str, language: str) -> tuple[str, ...]:
    """Their capitals are no matter of spelling: "MEN" is not "men", nor "CM" "cm"."""
    is_short_form = word.isupper() and word.isalpha()
    return tuple(x for x in word.split() if is_short_form or capitals.kept_apart(x, language))


def plain_spelling(word: str, language: str) -> str:
    plain = word.casefold()
    if language != "en":  # elsewhere accents tell words apart
        is_noun = language in CAPITALISED_NOUNS and word[:1].isupper()  # and so may capitals
        return re.sub(r"[-\s_]", "", plain.capitalize() if is_noun else plain)
    plain = re.sub(r"[-\s_\u0300-\u036f]", "", unicodedata.normalize("NFD", plain))
    plain = _ENGLISH_WORDS.get(plain, plain)
    for pattern, replacement in _ENGLISH_SPELLINGS:
        plain = pattern.sub(replacement, plain)
    return plain


def _lemma(word: str, language: str) -> str:
    import simplemma

    start, space, last = word.rpartition(" ")
    if language == "en":
        return start + space + english.lemma(last)
    lemma = simplemma.lemmatize(last, language) if has_dictionary(language) else last
    return start + space + (lemma if lemma[:1].isupper() == last[:1].isupper() else last)
