"""English relations without a parser, by patterns over parts of speech."""

from collections.abc import Iterator

import numpy as np

from lexloom.senses.grammar import relations
from lexloom.senses.grammar.relations import Links
from lexloom.senses.grammar.tagging import ADJECTIVE, ADVERB, NOUN, VERB, Tagged
from lexloom.senses.sampling.counted_text import Mask, Numbers

DETERMINERS = (
    "a an the this these those each every some any no all both few many much more most less "
    "several such other another own same my your his her its our their one two three four five "
    "six seven eight nine ten very"
)
PARTICLES = "up out off down away back over around apart forward together aside about along"
_PREPOSITIONS = (
    "about across against among at between by for from in into of on onto over through to "
    "toward towards under upon with within without"
)
_BE = "am is are was were be been being"
_AUXILIARIES = "have has had do does did can cannot could may might must shall should will would"
_LONGEST_GAP = 3  # auxiliaries and adverbs between a subject and its verb


class Clause:
    """A run of text without punctuation, token by token."""

    def __init__(self, text: Tagged) -> None:
        self.text = text
        self.is_noun, self.is_adjective = text.pos == NOUN, text.pos == ADJECTIVE
        self.is_adverb, is_verb = text.pos == ADVERB, text.pos == VERB
        self.is_determiner = text.is_among(DETERMINERS)
        # "The melting point" and "the emitted light" have no verb.
        is_participle = is_verb & self.follows(self.is_determiner | self.is_adjective)
        self.is_verb = is_verb & ~is_participle
        is_inner = self.is_noun | self.is_adjective | is_participle
        is_inner |= self.is_adverb & self.precedes(self.is_adjective)
        self.is_nominal = is_inner | self.is_determiner
        goes_on = self.is_nominal & self.follows(self.is_nominal)
        goes_on &= ~self.follows(self.is_noun) | self.is_noun
        goes_on &= ~self.is_determiner | self.follows(self.is_determiner)
        starts = np.flatnonzero(~goes_on)
        lasts = np.append(starts[1:], len(goes_on)) - 1
        is_possessor = np.roll(text.is_among("s"), -1)
        is_phrase = self.is_noun[lasts] & ~is_possessor[lasts]
        self.starts, self.heads = starts[is_phrase], lasts[is_phrase]  # of the noun phrases

    def follows(self, tokens: Mask) -> Mask:
        return np.roll(tokens, 1) & self.text.is_joined

    def precedes(self, tokens: Mask) -> Mask:
        return np.roll(tokens & self.text.is_joined, -1)

    def phrases_after(self, tokens: Mask) -> tuple[Numbers, Numbers]:
        """Those of the tokens that a noun phrase follows, and its head."""
        is_after = self.follows(tokens)[self.starts]
        return self.starts[is_after] - 1, self.heads[is_after]

    @property
    def is_head(self) -> Mask:
        return np.bincount(self.heads, minlength=len(self.is_noun)) > 0


def links(text: Tagged) -> Links:
    clause = Clause(text)
    finders = (_modifiers, _arguments, _prepositions, _conjuncts)
    return Links.joined(found for find in finders for found in find(clause))


def _modifiers(clause: Clause) -> Iterator[Links]:
    before_head = clause.precedes(clause.is_head)
    is_graded = clause.is_adjective | clause.is_verb
    for step, is_modifier in (
        (1, (clause.is_adjective | clause.is_noun) & before_head),
        (2, clause.is_adjective & clause.precedes(clause.is_adjective & before_head)),
        (1, clause.is_adverb & clause.precedes(is_graded)),
        (-1, clause.is_adverb & clause.follows(clause.is_verb) & ~clause.precedes(is_graded)),
    ):
        found = np.flatnonzero(is_modifier)
        yield Links.of(relations.MODIFIER, found + step, found)


def _arguments(clause: Clause) -> Iterator[Links]:
    text = clause.text
    yield Links.of(relations.OBJECT, *clause.phrases_after(clause.is_verb))
    is_gerund, is_past = text.is_gerund, text.is_past
    is_be, is_preposition = text.is_among(_BE), text.is_among(_PREPOSITIONS)
    is_between = is_be | clause.is_adverb | text.is_among(f"{_AUXILIARIES} not also")
    # In "the cause of the fire was found", no fire was found.
    is_free = ~clause.follows(is_preposition | clause.is_verb)[clause.starts]
    reached = np.bincount(clause.heads[is_free], minlength=len(is_be)) > 0
    after_be = np.zeros(len(is_be), bool)
    for step in range(1, _LONGEST_GAP + 2):
        reached, after_be = clause.follows(reached), clause.follows(after_be)
        is_verb = reached & clause.is_verb
        is_passive = is_past & after_be
        is_participle = ~after_be & (is_gerund | is_past & clause.precedes(is_preposition))
        for kind, fits in (
            (relations.OBJECT, is_passive),
            (relations.SUBJECT, ~is_passive & ~is_participle),
        ):
            verbs = np.flatnonzero(is_verb & fits)
            yield Links.of(kind, verbs, verbs - step)
        reached, after_be = reached & is_between, after_be | is_be


def _prepositions(clause: Clause) -> Iterator[Links]:
    may_govern = clause.is_head | clause.is_verb | clause.is_adjective
    is_marker = clause.text.is_among(_PREPOSITIONS) & clause.follows(may_govern)
    markers, heads = clause.phrases_after(is_marker)
    yield Links.of(relations.PREPOSITION, markers - 1, heads, markers)


def _conjuncts(clause: Clause) -> Iterator[Links]:
    is_and = clause.text.is_among("and or")
    markers, heads = clause.phrases_after(is_and & clause.follows(clause.is_head))
    is_bare = heads - markers <= 1 + clause.is_determiner[markers + 1]
    yield Links.of(relations.CONJUNCT, markers[is_bare] - 1, heads[is_bare])
    for is_alike in (clause.is_adjective, clause.is_verb, clause.is_adverb):
        markers = np.flatnonzero(is_and & clause.follows(is_alike) & clause.precedes(is_alike))
        yield Links.of(relations.CONJUNCT, markers - 1, markers + 1)
