"""WordNet's antonym senses as axes, with their examples and related words as the poles' uses."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from lexloom.contexts.marking import Marked
from lexloom.lexicon.mentions import find_mention
from lexloom.lexicon.parts_of_speech import BY_LETTER
from lexloom.lexicon.wordnet import definition, spelling
from lexloom.lexicon.wordnet_import import Reader
from lexloom.polar.oracle.axes import Axis, Oracle, Pole, Use
from lexloom.polar.oracle.everyday import Listed

_OPENING_WORDS = 8  # of a definition; later ones qualify rather than describe
_NEGATIONS = {"not", "no", "without", "lacking"}

# By word: the senses whose definitions open with it, with its place among their words.
_Described = dict[str, list[tuple[int, Any, list[str]]]]


def from_wordnet(reader: Reader, listed: Listed, *, related: int = 0, instances: int = 0) -> Oracle:
    """Each pole needs an example with its own word in it, unless both are `listed`."""
    synsets = [synset for letter in BY_LETTER for synset in reader.all_synsets(letter)]
    senses = {_key(reader, x): x for synset in synsets for x in synset.lemmas() if x.antonyms()}
    poles = {key: Pole(key, spelling(x), definition(x.synset())) for key, x in senses.items()}
    examples = {key: list(_examples(x.synset(), [x])) for key, x in senses.items()}
    pairs = {tuple(sorted([x, _key(reader, y)])) for x in senses for y in senses[x].antonyms()}
    oracle, opposites = Oracle([], [], []), dict[str, str]()
    for left, right in sorted(pair for pair in pairs if senses.keys() >= set(pair)):
        axis = Axis(f"{left}:{right}", poles[left], poles[right])
        lacking = [key for key in (left, right) if not examples[key]]
        if lacking and not (left in listed and right in listed):
            oracle.left_out.append((axis, f"WordNet has no example of {' or '.join(lacking)}"))
        else:
            oracle.axes.append(axis)
            opposites |= {left: right, right: left}
    described = _described(synsets)
    cases = {key: _instances(reader, senses[key], described)[:instances] for key in opposites}
    for key, opposite in sorted(opposites.items()):
        uses = {
            "example": examples[key],
            "related": _related(reader, senses[key], related) if related else (),
            # They count only against the other pole's.
            "instance": map(Marked.alone, cases[key] if cases[opposite] else ()),
            **{kind: map(Marked.alone, words) for kind, words in listed.get(key, {}).items()},
        }
        oracle.uses.extend(Use(key, marked, kind) for kind in uses for marked in uses[kind])
    return oracle


def _letter(synset: Any) -> str:
    return str(synset.pos()).replace("s", "a")  # a satellite is an adjective


def _number(reader: Reader, lemma: Any) -> int:
    return int(reader.synsets(lemma.name(), _letter(lemma.synset())).index(lemma.synset())) + 1


def _key(reader: Reader, lemma: Any) -> str:
    """By the word's own sense number, so that two senses of a word stay apart: `kern.v.02`."""
    return f"{lemma.name().lower()}.{_letter(lemma.synset())}.{_number(reader, lemma):02}"


def _examples(synset: Any, lemmas: list[Any]) -> Iterator[Marked]:
    for text in synset.examples():
        found = (find_mention(spelling(x), BY_LETTER[_letter(synset)], text) for x in lemmas)
        yield from islice(filter(None, found), 1)


def _related(reader: Reader, lemma: Any, count: int) -> Iterator[Marked]:
    """The word before its definition, and then similar senses, the commonest first."""
    synset = lemma.synset()
    yield Marked.alone(spelling(lemma), f": {synset.definition()}".partition(";")[0]).near(8)
    similar = sorted({*synset.similar_tos(), *synset.also_sees(), *synset.verb_groups()})
    for other in sorted(similar, key=lambda x: -sum(map(reader.uses, x.lemmas())))[:count]:
        yield Marked.alone(spelling(other.lemmas()[0]))
        yield from islice(_examples(other, other.lemmas()), 1)


def _described(synsets: Iterable[Any]) -> _Described:
    described = defaultdict(list)
    for synset in synsets:
        words = re.findall(r"[\w-]+", re.sub(r"\(.*?\)", "", synset.definition()))
        for place, word in enumerate(words[:_OPENING_WORDS]):
            if word in _NEGATIONS:
                break
            described[word].append((place, synset, words))
    return described


def _instances(reader: Reader, lemma: Any, described: _Described) -> list[str]:
    """Words whose first sense is a case of this one: "river" is defined as a large stream."""
    cases = [(0, synset) for synset in lemma.synset().hyponyms()]
    # Definitions do not say which sense they use, so only a first sense takes them.
    if _letter(lemma.synset()) in "ar" and _number(reader, lemma) == 1:
        opposites = {other.name() for other in lemma.antonyms()}
        cases += [(n, x) for n, x, words in described[lemma.name()] if opposites.isdisjoint(words)]
    found = []
    for place, synset in cases:
        plain = (x for x in synset.lemmas() if x.name().isalpha() and x.name().islower())
        if first_senses := [
            x for x in plain if x.name() != lemma.name() and _number(reader, x) == 1
        ]:
            usual = max(first_senses, key=reader.uses)
            found.append((-reader.uses(usual), place, len(usual.name()), usual.name()))
    return list(dict.fromkeys(word for *_, word in sorted(found)))
