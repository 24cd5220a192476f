"""Pairs of synonyms to learn from, each word alone or in a use of their shared sense."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from wordfreq import zipf_frequency

from lexloom.contexts.marking import Marked
from lexloom.files.errors import LexloomError
from lexloom.sense_space.training.semcor import TaggedUse

_RAREST = 1.5  # Zipf frequency; of rarer words a model knows only the spelling
_IN_CONTEXT = 0.6
_BESIDE_A_SIBLING = 0.5


class Example(NamedTuple):
    word: str
    text: Marked


class Synonyms:
    def __init__(
        self,
        synsets: Mapping[str, Any],
        words: Collection[str],
        uses: Iterable[TaggedUse],
        side: int,
        excluded: Collection[str] = (),
    ) -> None:
        """Only `words` are learnt from, the commoner the more often, in no `excluded` form."""
        weights = {word: zipf_frequency(word, "en") - _RAREST for word in words}
        groups = {
            name: [x for x in synset.lemma_names() if weights.get(x, 0) > 0]
            for name, synset in synsets.items()
        }
        self._weights, self._groups = weights, {x: y for x, y in groups.items() if len(y) > 1}
        if not self._groups:
            raise LexloomError("No synonyms are left to learn from. Shorten vocabulary.exclude.")
        self.of_word: dict[str, set[str]] = defaultdict(set)
        self._siblings: dict[str, list[str]] = defaultdict(list)
        below = defaultdict(list)
        for name, group in self._groups.items():
            for word in group:
                self.of_word[word].update(group)
            for broader in synsets[name].hypernyms():
                below[broader].append(name)
        for names in below.values():
            for name in names:
                self._siblings[name] += [other for other in names if other != name]
        self._uses = defaultdict(list)
        for use in uses:
            form = use.text[use.start : use.end].lower()
            if use.lemma in self._groups.get(use.synset, ()) and form not in excluded:
                self._uses[use.synset, use.lemma].append(Marked(*use[:3]).near(side))

    def draw(self, pairs: int, seed: int) -> Iterator[Example]:
        """The two of a pair in turn. Some pairs follow one of a sibling sense, for contrast."""
        lots, names, previous = random.Random(seed), list(self._groups), ""
        sums = list(accumulate(sum(map(self._weights.__getitem__, self._groups[x])) for x in names))
        for number in range(pairs):
            if number % 2 and self._siblings[previous] and lots.random() < _BESIDE_A_SIBLING:
                name = lots.choice(self._siblings[previous])
            else:
                (name,) = lots.choices(names, cum_weights=sums)
            group, previous = list(self._groups[name]), name
            for _ in range(2):
                group.remove(word := lots.choices(group, [self._weights[x] for x in group])[0])
                uses = self._uses[name, word] if lots.random() < _IN_CONTEXT else []
                yield Example(word, lots.choice(uses) if uses else Marked.alone(word))
