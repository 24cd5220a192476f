"""Which of a run's pairs an export holds. A wrong synonym damages search, so few pass."""

from collections.abc import Iterator
from typing import NamedTuple

import pyarrow.compute as pc

from lexloom.files import artifacts
from lexloom.files.errors import LexloomError
from lexloom.lexicon.variants import INFLECTION
from lexloom.thesaurus.decisions import Decisions
from lexloom.thesaurus.decisions_file import ordered
from lexloom.thesaurus.export import synonyms
from lexloom.thesaurus.export.defaults import BEST_THRESHOLD, PAIR_TOP
from lexloom.thesaurus.export.synonyms import Pair
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.relations.table import CONFIDENT, DEFINITION, SAME, Related, converse

# By word and neighbour: a search for the word should find the neighbour. Both ways are two rules.
Rules = dict[tuple[str, str], Related]


class Limits(NamedTuple):
    confidence: float | None = None
    threshold: float | None = None
    top: int | None = None
    hide_variants: bool = False
    narrower: bool = False
    inflections: bool = False


def with_defaults(run: Published, method: str, limits: Limits) -> Limits:
    if limits.threshold is None and not run.has_relations(method):
        if artifacts.read_meta(run.folder / method)["settings"]["method"] != "whitened":
            raise LexloomError(
                f"The scores of '{method}' have their own scale: give --threshold. "
                f"'lexloom score synonyms --method {method}' shows what each value yields."
            )
        limits = limits._replace(threshold=BEST_THRESHOLD)
    if limits.threshold is not None:
        return limits._replace(top=limits.top or PAIR_TOP)
    return limits if limits.confidence is not None else limits._replace(confidence=CONFIDENT)


def need_relations(run: Published, method: str, flag: str) -> None:
    if not run.has_relations(method):
        others = ", ".join(filter(run.has_relations, run.methods))
        mend = f"Choose one with --method: {others}." if others else "Run the method 'best'."
        raise LexloomError(f"{flag} needs a method with relations, and '{method}' has none. {mend}")


def exported_pairs(
    run: Published, method: str, confidence: float = CONFIDENT, top: int | None = None
) -> dict[Pair, float]:
    """The pairs of a search export with their confidence, before users' decisions and files."""
    need_relations(run, method, "--confidence")
    rules = choose(run, method, Limits(confidence, top=top))
    return {ordered(*pair): certainty(rule) for pair, rule in rules.items()}


def certainty(rule: Related) -> float:
    """The chance that a rule is right. Rounded, as 0.9 in 32 bits is less than 0.9."""
    return round(rule.confidence if rule.relation in SAME else rule.relation_confidence, 6)


def choose(
    run: Published, method: str, limits: Limits, decisions: Decisions | None = None
) -> Rules:
    """The run's rules within `limits`, and those that users decided on, whatever the limits."""
    close = _close(run, method, limits.top, limits) if limits.top else set()
    if run.has_relations(method):
        found = [
            x for x in _typed(run, method, limits) if not limits.top or ordered(*x[:2]) in close
        ]
    else:
        found = [Related(*pair, "synonym", 1.0, 1.0, "model") for pair in close]
    rows = {way[:2]: way for row in found for way in (row, _turned(row))}
    rows |= {row[:2]: row for row in decisions.rows()} if decisions else {}
    return {pair: row for pair, row in rows.items() if _is_rule(row, limits)}


def _close(run: Published, method: str, top: int, limits: Limits) -> set[Pair]:
    links = synonyms.links(run, method, top, hide_variants=limits.hide_variants)
    scores = synonyms.mutual_pairs(run, links)
    return {x for x in scores if limits.threshold is None or scores[x] >= limits.threshold}


def _typed(run: Published, method: str, limits: Limits) -> Iterator[Related]:
    antonyms = run.column("antonyms")
    variants = run.column("variants") if limits.hide_variants else {}
    wanted = [*SAME, "broader", "narrower"] if limits.narrower else SAME
    for row in run.relations(method, pc.field("relation").isin(wanted)):
        is_variant = row.relation == "variant" or row.neighbour in dict(variants.get(row.word, ()))
        if (
            certainty(row) >= (limits.confidence or 0)
            and row.neighbour not in antonyms[row.word]
            and not (is_variant and limits.hide_variants)
        ):
            yield row


def _turned(row: Related) -> Related:
    return Related(row.neighbour, row.word, converse(row.relation), *row[3:])


def _is_rule(row: Related, limits: Limits) -> bool:
    if row.source == INFLECTION:
        return limits.inflections
    if row.source == DEFINITION and certainty(row) < CONFIDENT:
        # An ambiguous short form may find its long forms. They would find its other meanings.
        return len(row.word) < len(row.neighbour)
    return row.relation in SAME or (row.relation == "narrower" and limits.narrower)
