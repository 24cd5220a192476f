"""Reading a target: its lemma, part of speech and form, and the particle that belongs to it.

"Cut" or "sheep" alone do not tell. The other words that a masked model expects in their place do.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from lexloom.contexts.marking import Marked
from lexloom.lexicon import function_words, inflection
from lexloom.lexicon.inflection import TAGS, Reading
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.substitution.grammar.places import (
    OR_PREPOSITIONS,
    PARTICLES,
    Place,
    without_possessive,
)

_ALL_TAGS = [tag for tags in TAGS.values() for tag in tags]
_ROUNDS = 6
_MASS_PLURAL = 0.3  # "fish" and "staff" can be plural, but "water" should seldom pass for it
_LONGEST_OBJECT = 4  # words between a verb and its particle
_IN_OBJECTS = {
    *("a", "an", "the", "this", "that", "these", "those", "some", "all", "both", "one", "own"),
    *("me", "you", "him", "her", "it", "us", "them", "my", "your", "his", "its", "our", "their"),
    *("myself", "yourself", "himself", "herself", "itself", "ourselves", "themselves"),
    *("something", "everything", "anything", "someone", "everyone", "two", "three"),
}
_AFTER_MODAL = re.compile(
    r"(?:\b(?:to|can|cannot|could|may|might|must|shall|should|will|would|do|does|did|please)"
    r"|['’]ll|(?:\b(?:ca|wo|do|does|did|could|should|would))\s*n['’]t)"
    r"(?:\s+(?:not|never|also|\w+ly))*\s+$",
    re.IGNORECASE,
)
_PLURAL = re.compile(
    r"\b(?:these|those|many|several|few|both|two|three|four|five|six|seven|eight|nine|ten)\s+$",
    re.IGNORECASE,
)
Likely = Mapping[str, float]


def read_place(marked: Marked, known: Reading | None, hinted: Likely, plain: Likely) -> Place:
    """`hinted` words keep to the target's meaning, and `plain` ones only to the sentence."""
    text, start, end = core = without_possessive(marked)
    word, particle = " ".join(core.word.lower().split()), None
    first, *others = word.split()
    if len(others) > 1 and others[-1] in PARTICLES | OR_PREPOSITIONS and _is_object(others[:-1]):
        word, end = f"{first} {others[-1]}", start + len(first)  # "[gave it up]"
        particle = (len(text[: core.end - len(others[-1])].rstrip()), core.end)
    options = [
        (reading, tag)
        for reading in ([known] if known else _readings(word, bool(particle)))
        for tag in inflection.tags_of(word, *reading) or TAGS[reading.pos][:1]
    ]
    by_meaning, by_sentence = _shares(hinted, word), _shares(plain, word)
    before = text[max(0, start - 60) : start]
    if _follows_determiner(before):
        options = [x for x in options if x[1] not in ("VB", "VBP", "VBZ", "VBD")] or options
    # A verb's base form has two tags, which must not count twice against a noun's one.
    votes = {x.pos: sum(by_meaning[y] for y in TAGS[x.pos] if y != "VBP") for x, _ in options}
    pos = max(votes, key=votes.__getitem__)

    def support(option: tuple[Reading, str]) -> tuple[bool, float]:
        (lemma, _), tag = option
        share = by_meaning[tag] + by_sentence[tag]
        if tag in ("VB", "VBP"):  # the same in all verbs but one
            share = sum(x[y] for x in (by_meaning, by_sentence) for y in ("VB", "VBP"))
        if tag == "NNS" and inflection.inflect(lemma, tag) != word:
            share *= _MASS_PLURAL
        return _is_demanded(tag, before, share), share

    reading, tag = max((x for x in options if x[0].pos == pos), key=support)
    if tag == "VB" and re.search(r"\b(?:I|you|we|they)\s+$", before, re.IGNORECASE):
        tag = "VBP" if plain.get("be", 0) <= plain.get("are", 0) + plain.get("am", 0) else tag
    return Place(marked, reading, tag, start, end, particle)


def _follows_determiner(before: str) -> bool:
    """With only adjectives between, so that no verb can start here: "the significant [drop]"."""
    for word in reversed(before.lower().split()):
        if word in ("a", "an", "the", "my", "your", "its", "our", "their"):
            return True
        if {x.pos for x in inflection.readings(word)} != {"adjective"}:
            break
    return False


def _is_demanded(tag: str, before: str, share: float) -> bool:
    if tag == "VBN":
        return inflection.follows_auxiliary(before)
    if tag == "NNS":  # but "two [fish] dishes"
        return bool(_PLURAL.search(before)) and share > 0.1
    return tag == "VB" and bool(_AFTER_MODAL.search(before))


def _readings(phrase: str, is_verb: bool) -> list[Reading]:
    if found := [*inflection.readings(phrase)]:
        # "Better" is listed as a lemma too, but its substitutes must be comparatives.
        return [x for x in found if not _is_graded(phrase, x, found)]
    _, head, after = inflection.at_head(phrase, "noun")
    heads = inflection.readings(head)
    is_plural = after and heads and all(x.pos == "noun" and x.lemma != head for x in heads)
    degree, _, rest = phrase.partition(" ")
    for pos in ["verb"] if is_verb else ["noun"] if is_plural else CONTENT:
        before, head, after = inflection.at_head(phrase, pos)
        if pos in ("adjective", "adverb"):
            found.append(Reading(rest if degree in ("more", "most") and rest else phrase, pos))
        elif known := inflection.readings(head):
            found += [Reading(before + x.lemma + after, pos) for x in known if x.pos == pos]
        elif head.isalpha():
            found.append(Reading(before + inflection.guess_lemma(head, pos) + after, pos))
    return found or [Reading(phrase, "verb")]


def _is_graded(form: str, reading: Reading, readings: list[Reading]) -> bool:
    is_gradable = reading.pos in ("adjective", "adverb") and reading.lemma == form
    return is_gradable and any(x.pos == reading.pos and x.lemma != form for x in readings)


@cache
def _tags(word: str) -> tuple[bool, ...]:
    found: set[str] = set()
    for reading in inflection.readings(word):
        tags = set(inflection.tags_of(word, *reading))
        if "NN" in tags and word != inflection.inflect(reading.lemma, "NNS"):
            tags.discard("NNS")  # the dictionary gives "water" as a plural too
        found |= tags
    return tuple(tag in found for tag in _ALL_TAGS)


def _shares(likely: Likely, word: str) -> dict[str, float]:
    """The mixture of tags that explains the words best, so that "went" tells what "walked" is."""
    others = [x for x in sorted(likely) if x.lower() != word and any(_tags(x.lower()))]
    shares = np.full(len(_ALL_TAGS), 1 / len(_ALL_TAGS))
    if others:
        able = np.array([_tags(x.lower()) for x in others])
        weights = np.sqrt([likely[x] for x in others]) + 1e-12
        for _ in range(_ROUNDS):
            shares = shares * (weights / (able @ shares) @ able) / weights.sum()
    return dict(zip(_ALL_TAGS, shares.tolist(), strict=True))


def with_particle(place: Place, is_listed: Callable[[Reading], bool]) -> Place:
    """If only the verb of a phrasal verb is marked, the whole of it: "[gave] it up"."""
    text, lemma = place.marked.text, place.reading.lemma
    if place.reading.pos != "verb" or " " in lemma:
        return place
    run = re.match(r"(?:\s+[\w'’-]+)*", text[place.end : place.end + 100])
    spans = list(re.finditer(r"\s+(\S+)", run[0] if run else ""))
    words = [x[1].lower() for x in spans]
    for number, word in enumerate(words[: _LONGEST_OBJECT + 1]):
        after = words[number + 1 : number + 2]
        has_object = bool(after) and (
            after[0] in _IN_OBJECTS or after[0] not in function_words.ENGLISH
        )
        is_particle = word in PARTICLES and (
            not has_object
            or not number
            or word not in ("up", "down", "off")
            or (words[0] in _IN_OBJECTS and number == 1)
        )
        is_particle |= word in OR_PREPOSITIONS and not after
        reading = Reading(f"{lemma} {word}", "verb")
        if is_particle and after != ["of"] and _is_object(words[:number]) and is_listed(reading):
            first, last = spans[number].span()
            return place._replace(reading=reading, particle=(place.end + first, place.end + last))
    return place


def _is_object(words: list[str]) -> bool:
    def may_stand(word: str) -> bool:
        if word in function_words.ENGLISH:
            return word in _IN_OBJECTS
        kinds = {x.pos for x in inflection.readings(word)}
        return not kinds or not kinds.isdisjoint({"noun", "adjective"})

    return len(words) <= _LONGEST_OBJECT and all(map(may_stand, words))
