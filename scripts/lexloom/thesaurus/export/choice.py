"""Which of a run's pairs an export holds. A wrong synonym damages search, so few pass."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyarrow.compute as pc

from lexloom.files.errors import LexloomError
from lexloom.lexicon.variants import INFLECTION
from lexloom.pairs.decisions_file import Decisions
from lexloom.pairs.relations import CONFIDENT, DEFINITION, SAME, Pair, Related, ordered
from lexloom.thesaurus.export.defaults import PAIR_TOP, WHITENED_THRESHOLD
from lexloom.thesaurus.published import Published

# By word and neighbour: a search for the word should find the neighbour. Both ways are two rules.
Rules = dict[Pair, Related]


class Limits(NamedTuple):
    confidence: float | None = None
    threshold: float | None = None
    top: int | None = None
    hide_variants: bool = False
    narrower: bool = False
    inflections: bool = False

    def cuts(self) -> dict[str, float]:
        """The lowest confidence and score, where they are set."""
        lowest = {"confidence": self.confidence, "threshold": self.threshold}
        return {name: value for name, value in lowest.items() if value is not None}


def with_defaults(run: Published, limits: Limits) -> Limits:
    if limits.threshold is None and not run.has_relations:
        if run.method_meta["settings"]["method"] != "whitened":
            raise LexloomError(
                f"The scores of '{run.method}' have their own scale: give --threshold. "
                f"'lexloom score synonyms --method {run.method}' shows what each value yields."
            )
        limits = limits._replace(threshold=WHITENED_THRESHOLD)
    if limits.threshold is not None:
        return limits._replace(top=limits.top or PAIR_TOP)
    return limits if limits.confidence is not None else limits._replace(confidence=CONFIDENT)


def certainty(rule: Related) -> float:
    """The chance that a rule is right. Rounded, as 0.9 in 32 bits is less than 0.9."""
    return round(rule.confidence if rule.relation in SAME else rule.relation_confidence, 6)


def choose(run: Published, limits: Limits, decisions: Decisions | None = None) -> Rules:
    """The run's rules within `limits`, and those that users decided on, whatever the limits."""
    close = mutual_pairs(run, limits) if limits.top else {}
    if run.has_relations:
        found = [x for x in _typed(run, limits) if not limits.top or ordered(*x[:2]) in close]
    else:
        found = [Related(*pair, "synonym", 1.0, 1.0, "model") for pair in close]
    rows = {way[:2]: way for row in found for way in (row, row.turned())}
    rows |= decisions.rows() if decisions else {}
    return {pair: row for pair, row in rows.items() if _is_rule(row, limits)}


def first_neighbours(run: Published, limits: Limits) -> Iterator[dict[str, Any]]:
    """The rows within `top` and `threshold`, ranked anew without those that are hidden."""
    variants = run.column("variants") if limits.hide_variants else {}
    top, ranks = limits.top or 10, Counter[str]()
    deepest = top + max(map(len, variants.values()), default=0)
    lowest = -math.inf if limits.threshold is None else limits.threshold
    for row in run.neighbours().filter(pc.field("rank") <= deepest).to_pylist():
        if row["neighbour"] not in dict(variants.get(word := row["word"], ())):
            ranks[word] += 1
            if ranks[word] <= top and row["score"] >= lowest:
                yield row | {"rank": ranks[word]}


def mutual_pairs(run: Published, limits: Limits) -> dict[Pair, float]:
    """Words in each other's lists that are not known antonyms, with the lower of their scores."""
    scores = {(x["word"], x["neighbour"]): x["score"] for x in first_neighbours(run, limits)}
    antonyms = run.column("antonyms")
    return {
        (word, other): min(score, scores[other, word])
        for (word, other), score in scores.items()
        if word < other and (other, word) in scores and other not in antonyms[word]
    }


def _typed(run: Published, limits: Limits) -> Iterator[Related]:
    antonyms = run.column("antonyms")
    variants = run.column("variants") if limits.hide_variants else {}
    wanted = [*SAME, "broader", "narrower"] if limits.narrower else SAME
    for row in run.relations(pc.field("relation").isin(wanted)):
        is_variant = row.relation == "variant" or row.neighbour in dict(variants.get(row.word, ()))
        if (
            certainty(row) >= (limits.confidence or 0)
            and row.neighbour not in antonyms[row.word]
            and not (is_variant and limits.hide_variants)
        ):
            yield row


def _is_rule(row: Related, limits: Limits) -> bool:
    if row.source == INFLECTION:
        return limits.inflections
    if row.source == DEFINITION and certainty(row) < CONFIDENT:
        # An ambiguous short form may find its long forms. They would find its other meanings.
        return len(row.word) < len(row.neighbour)
    return row.relation in SAME or (row.relation == "narrower" and limits.narrower)
