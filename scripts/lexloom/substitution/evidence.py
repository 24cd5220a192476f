"""What the models and WordNet say of each candidate for a place."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from lexloom.contexts.marking import Marked
from lexloom.encoder import hub
from lexloom.encoder.engine import Engine
from lexloom.encoder.precision import resolve_precision
from lexloom.lexicon.inflection import Reading
from lexloom.sense_space.engine import SenseEngine
from lexloom.sense_space.weights import LAYER, shipped
from lexloom.substitution.instances import Instance
from lexloom.substitution.masked import MaskedModel, NotMasked
from lexloom.substitution.places import Place, Put, without_possessive
from lexloom.substitution.ranker import SlotRanker
from lexloom.substitution.slots import Slot
from lexloom.substitution.targets import read_place, with_particle
from lexloom.substitution.ties import Ties
from lexloom.terminal.progress import warn

_GUESSES, _PLAIN_GUESSES = 200, 100
_NEARER = 0.1  # in cosine, to an antonym than to the target
_MOST_REMEMBERED = 20_000  # words' vectors
Columns = dict[str, NDArray[np.float64]]  # each kind of evidence, for a place's candidates


class Target(NamedTuple):
    place: Place
    guesses: list[str]  # the masked model's, the likeliest first
    hinted: torch.Tensor | None  # every piece's log-probability at a mask, once it knows the target
    plain: torch.Tensor | None  # and without that hint


def _after_space(marked: Marked) -> Marked:
    """RoBERTa's piece for a word includes the space before it, which a text's first word lacks."""
    left = marked.text[: marked.start].rstrip('"“‘(')
    left = left if left.strip() else "Yes. "
    return Marked(left + marked.text[marked.start :], len(left), len(left) + len(marked.word))


class Evidence:
    def __init__(
        self,
        models: Sequence[Path],
        senses: Path | None,
        device: torch.device,
        precision: str,
        ties: Ties,
        *,
        layers: Sequence[Sequence[int] | None],
        weights: Sequence[float],
        side: int,
        one_pass: bool,
    ) -> None:
        """The masked model is the sense space's base, `senses`, or else the first of `models`."""
        self.ties, self._weights, self._senses = ties, weights, None
        engines = [Engine(x, device, resolve_precision(precision, device.type, x)) for x in models]
        self._engine, fast = engines[0], None
        self._rankers = [
            SlotRanker(*own, side, one_pass=one_pass) for own in zip(engines, layers, strict=True)
        ]
        if senses:
            engine = SenseEngine(shipped("en"), senses, device, self._engine.precision)
            fast = Engine(senses, device, self._engine.precision)
            self._senses = SlotRanker(engine, [LAYER], side, one_pass=one_pass)
        self._vectors: dict[str, NDArray[np.float32]] = {}
        self.masked: MaskedModel | None = None
        try:
            self.masked = MaskedModel(senses or models[0], device, side, fast)
        except NotMasked:
            warn(f"{models[0]} is no masked language model, so it has no guesses of its own.")

    def read_instances(self, batch: Sequence[Instance], *, as_marked: bool = False) -> list[Target]:
        known = [Reading(x.lemma.lower(), x.pos) for x in batch]
        return self.read([x.marked for x in batch], known, as_marked=as_marked)

    def read(
        self, texts: Sequence[Marked], known: Sequence[Reading] = (), *, as_marked: bool = False
    ) -> list[Target]:
        """`as_marked` is for ranking a benchmark. Otherwise a verb's particle is part of the target
        even if it is not marked, and the masked model sees a space before the target."""
        targets, cores = [], list(map(without_possessive, texts))
        expected = self._expect(cores if as_marked else list(map(_after_space, cores)))
        for number, (text, rows) in enumerate(zip(texts, expected, strict=True)):
            likely = self._words(rows[0], _GUESSES), self._words(rows[1], _PLAIN_GUESSES)
            place = read_place(text, known[number] if known else None, *likely)
            if not as_marked:
                place = with_particle(place, lambda x: bool(self.ties.entry(x).own))
            if place.slot != cores[number]:
                (rows,) = self._expect([place.slot if as_marked else _after_space(place.slot)])
            targets.append(Target(place, list(self._words(rows[0], _GUESSES)), *rows))
        return targets

    def put(self, target: Target, lemma: str) -> Put:
        def likeliest(forms: list[str]) -> str:
            return forms[int(self._chances(target.plain, forms).argmax())]

        return target.place.put(lemma, likeliest)

    def with_particle(self, target: Target, lemma: str) -> str:
        """For "[turn] it off", a user's "switch" is "switch off", and "disable" stands alone."""
        phrase = " ".join([lemma, *target.place.reading.lemma.split()[1:]])
        is_listed = target.place.particle and self.ties.entry(Reading(phrase, "verb")).own
        return phrase if is_listed else lemma

    def lifts(self, target: Target, forms: Sequence[str]) -> NDArray[np.float32]:
        if self.masked is None or target.plain is None:
            return np.full(len(forms), np.nan, np.float32)
        return self.masked.lifts(target.plain, forms)

    def about(self, targets: Sequence[Target], pools: Sequence[Mapping[str, Put]]) -> list[Columns]:
        """For each target, of the lemmas in its pool."""
        slots = [
            Slot(target.place.slot, [put.in_slot for put in pool.values()])
            for target, pool in zip(targets, pools, strict=True)
        ]
        by_model = (ranker.scores(slots) for ranker in self._rankers)
        cosines = [np.dot(self._weights, own) for own in zip(*by_model, strict=True)]
        senses = self._senses.scores(slots) if self._senses else cosines
        words = {x.strip().lower() for pool in pools for x in pool}
        found, alone = [], self._alone(words | {x.place.reading.lemma for x in targets})
        for target, pool, slot, *own in zip(targets, pools, slots, cosines, senses, strict=True):
            reading, lemmas = target.place.reading, [x.strip().lower() for x in pool]
            is_split = np.array([not self._is_whole(x) for x in slot.forms], bool)
            listed = [self._listed(reading, x) for x in lemmas]
            columns: dict[str, Any] = {
                "cosine": own[0],
                "sense": own[1],
                "alone": [alone[x] @ alone[reading.lemma] for x in lemmas],
                "expected": self._chances(target.plain, slot.forms),
                "hinted": self._chances(target.hinted, slot.forms),
                "split": is_split,
                **{name: [x[name] for x in listed] for name in (listed[0] if listed else ())},
            }
            found.append({name: np.array(x, np.float64) for name, x in columns.items()})
        return found

    def sides_with_antonym(self, target: Reading, lemma: str) -> bool:
        """As "freezing" does with "cold", though WordNet does not oppose it to "hot".

        Only for adjectives: other words' antonyms too often belong to another sense.
        """
        antonyms, lemma = self.ties.entry(target).antonyms, lemma.lower()
        if target.pos != "adjective" or not antonyms or self.ties.between(target, lemma).closeness:
            return False
        alone = self._alone({target.lemma, lemma, *antonyms})
        nearest = max(alone[x] @ alone[lemma] for x in antonyms)
        return bool(nearest > alone[target.lemma] @ alone[lemma] + _NEARER)

    def _listed(self, target: Reading, lemma: str) -> dict[str, float]:
        tie, entry = self.ties.between(target, lemma), self.ties.entry(Reading(lemma, target.pos))
        return {
            "synonym": tie.synonym,
            "tied": tie.closeness,
            "sibling": tie.sibling * (target.pos != "noun"),  # of verbs and adjectives only
            "opposite": tie.opposite,
            "same stem": self.ties.shares_stem(target, lemma),
            "same start": lemma[:3] == target.lemma[:3],
            "senses": np.log1p(len(entry.own)),
            "uses": np.log1p(entry.uses),
            "phrase": " " in lemma,
        }

    def _is_whole(self, form: str) -> bool:
        return not self.masked or self.masked.knows(form)

    def _alone(self, words: set[str]) -> dict[str, NDArray[np.float32]]:
        """Words that are alike out of any context are often only of one topic or spelling."""
        if len(self._vectors) > _MOST_REMEMBERED:
            self._vectors.clear()
        if new := sorted(words - self._vectors.keys()):
            windows = self._engine.windows(list(map(Marked.alone, new)), [])
            (rows,) = self._engine.run(windows, len(new), [hub.depth(self._engine.config) // 2])
            self._vectors.update(zip(new, functional.normalize(rows).cpu().numpy(), strict=True))
        return self._vectors

    def _expect(self, texts: Sequence[Marked]) -> Sequence[tuple[torch.Tensor | None, ...]]:
        if not (self.masked and texts):
            return [(None, None)] * len(texts)
        return list(zip(*(self.masked.expect(texts, hint=x) for x in (True, False)), strict=True))

    def _words(self, expected: torch.Tensor | None, count: int) -> dict[str, float]:
        return self.masked.words(expected, count) if self.masked and expected is not None else {}

    def _chances(self, expected: torch.Tensor | None, forms: Sequence[str]) -> NDArray[np.float32]:
        if self.masked is None or expected is None or not forms:
            return np.zeros(len(forms), np.float32)
        return self.masked.of(expected, forms)
