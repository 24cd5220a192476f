"""A slot: a target in its sentence, and the candidates as they would stand there."""

from collections.abc import Sequence
from typing import NamedTuple

from lexloom.contexts.marking import Marked
from lexloom.lexicon import inflection


class Slot(NamedTuple):
    marked: Marked
    forms: list[str]


def make_slot(marked: Marked, lemma: str, pos: str, candidates: Sequence[str]) -> Slot:
    """The candidates take the target's inflection and case."""
    text, start, end = marked
    tag = inflection.tag_of(marked.word, lemma, pos, text[:start], text[end:])
    forms = (inflection.inflect(candidate.strip(), tag) for candidate in candidates)
    return Slot(marked, [inflection.match_case(form, marked.word) for form in forms])
