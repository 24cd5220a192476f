"""English inflection, by LemmInflect's dictionary and rules. Tags are the Penn Treebank's."""

import re
from functools import cache
from typing import NamedTuple

import lemminflect

from lexloom.lexicon.parts_of_speech import CONTENT, FROM_UNIVERSAL

_UNIVERSAL = {pos: tag for tag, pos in FROM_UNIVERSAL.items() if pos in CONTENT}
_TAGS = {
    "noun": ("NN", "NNS"),
    "verb": ("VB", "VBZ", "VBG", "VBD", "VBN", "VBP"),
    "adjective": ("JJ", "JJR", "JJS"),
    "adverb": ("RB", "RBR", "RBS"),
}
_GRADES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_AUXILIARY = r"ha(?:ve|s|d|ving)|be(?:en|ing)?|am|is|are|was|were|g[eo]ts?|['’](?:ve|re|m|s|d)"
_AFTER_AUXILIARY = re.compile(
    rf"\b(?:{_AUXILIARY})(?:\s*n['’]t)?"
    r"(?:\s+(?:\w+ly|not|never|always|often|also|just|already|all))*\s+$",
    re.IGNORECASE,
)
_AFTER_ARTICLE = re.compile(r"\b(?:an?|the)\s+$", re.IGNORECASE)
_AFTER_SUBJECT = re.compile(r"\b(?:I|you|s?he|it|we|they|who|that|which)\s+$", re.IGNORECASE)


class Reading(NamedTuple):
    lemma: str
    pos: str


@cache
def readings(form: str) -> tuple[Reading, ...]:
    """What the dictionary takes a form for, the likeliest first; nothing if it does not know it."""
    found = lemminflect.getAllLemmas(form.lower())
    return tuple(Reading(x, pos) for pos, tag in _UNIVERSAL.items() for x in found.get(tag, ()))


def guess_lemma(form: str, pos: str) -> str:
    lemmas = lemminflect.getLemma(form.lower(), _UNIVERSAL[pos])
    return str(lemmas[0]) if lemmas else form.lower()


@cache
def _spellings(word: str, tag: str) -> tuple[str, ...]:
    # Rules would make "intelligenter".
    found = lemminflect.getInflection(word, tag, tag not in _GRADES) if word.isalpha() else ()
    return tuple(x for x in found if x != word or tag not in _GRADES)


def tag_of(form: str, lemma: str, pos: str, before: str = "", after: str = "") -> str:
    """The text on each side tells a regular participle from the past tense."""
    form, (base, *others) = form.lower(), _TAGS[pos]
    tags = [tag for tag in others if form in _spellings(lemma.lower(), tag)]
    before = before[-60:]
    is_passive = re.match(r"\s+by\b", after) and not _AFTER_SUBJECT.search(before)
    is_modifier = form != lemma.lower() and (is_passive or _AFTER_ARTICLE.search(before))
    if "VBN" in tags and (is_modifier or _AFTER_AUXILIARY.search(before)):
        return "VBN"
    return base if form == lemma.lower() or not tags else tags[0]


def inflect(lemma: str, tag: str) -> str:
    """A phrase is inflected at its head: "gave up", "points of view", "rubbish bins"."""
    if len(tag) == 2:
        return lemma
    words = re.split("([ -])", lemma)
    if tag in _GRADES:
        is_graded = words[0] in _GRADES.values() or any(
            x.lemma != lemma and x.pos in ("adjective", "adverb") for x in readings(lemma)
        )
        return lemma if is_graded else (*_spellings(lemma, tag), f"{_GRADES[tag]} {lemma}")[0]
    head = -1
    if tag.startswith("V") and " " in words:
        head = words.index(" ") - 1
    elif "of" in words[2:]:
        head = words.index("of", 2) - 2
    words[head] = (*_spellings(words[head], tag), words[head])[0]
    return "".join(words)


@cache
def forms(lemma: str, pos: str) -> tuple[str, ...]:
    """The lemma and all its inflections."""
    found = [lemma]
    for tag in _TAGS[pos]:
        found += (
            _spellings(lemma, tag) if lemma.isalpha() or tag in _GRADES else [inflect(lemma, tag)]
        )
    return tuple(dict.fromkeys(found))


def match_case(word: str, model: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
