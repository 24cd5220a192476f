"""Relations from dependency parses: in the style of Universal Dependencies, or of spaCy's English.

A stored parse has heads and no labels, so the parts of speech and the order tell the relation.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexloom.lexicon.parts_of_speech import FROM_UNIVERSAL
from lexloom.senses.grammar import relations
from lexloom.senses.grammar.relations import NO_MARKER, Links
from lexloom.senses.grammar.tagging import ADJECTIVE, ADVERB, NAMES, NOUN, VERB, Tagged
from lexloom.senses.sampling.counted_text import Mask, Numbers


def with_parses(text: Tagged, parses: pa.Table, is_english: bool) -> tuple[Tagged, Links]:
    """`parses` has some sentences' ids, tags and heads. Their tags replace the text's."""
    tags = parses["tags"].combine_chunks()
    lengths, flat = tags.value_lengths().to_numpy(), tags.flatten()
    heads = parses["heads"].combine_chunks().flatten().to_numpy()
    numbers = np.arange(len(heads))
    heads = np.where(heads < 0, numbers, heads + np.repeat(np.cumsum(lengths) - lengths, lengths))
    sentence = np.repeat(np.searchsorted(text.part.ids, parses["id"].to_numpy()), lengths)
    places = text.part.sentence << 32 | text.part.starts
    wanted = sentence << 32 | flat.field("start").to_numpy()
    token = np.searchsorted(places, wanted).clip(0, len(places) - 1)
    token = np.where(places[token] == wanted, token, NO_MARKER)

    def is_a(*names: str) -> Mask:
        return np.array(pc.is_in(flat.field("pos"), pa.array(names)))

    def child(is_wanted: Mask) -> Numbers:
        """Each word's dependent of this kind, or -1."""
        found = np.full(len(heads), -1)
        found[heads[is_wanted & (heads != numbers)]] = numbers[is_wanted & (heads != numbers)]
        return found

    pos = np.full(len(heads), -1)
    for tag, name in FROM_UNIVERSAL.items():
        pos[is_a(tag)] = NAMES.index(name) if name in NAMES[: ADVERB + 1] else -1
    is_preposition, is_be = is_a("ADP"), np.array(pc.equal(flat.field("lemma"), "be"))
    marker = np.where(is_preposition[heads], heads, child(is_preposition & (numbers < heads)))
    governor = np.where(is_preposition[heads], heads[heads], heads)
    over, conjunction, is_before = pos[governor], child(is_a("CCONJ")), numbers < governor
    is_between = (governor < conjunction[governor]) & (conjunction[governor] < numbers)
    is_argument = (pos == NOUN) & (over == VERB)
    is_passive = (child(is_be)[governor] >= 0) & ~text.is_gerund[token[governor]]
    tests = {
        relations.PREPOSITION: (pos == NOUN) & (marker >= 0),
        relations.CONJUNCT: (pos == over) & ~is_before & ((conjunction >= 0) | is_between),
        relations.ARGUMENT: is_argument & (not is_english),
        relations.SUBJECT: is_argument & is_before & ~is_passive,
        relations.OBJECT: is_argument,
        relations.MODIFIER: (over == NOUN) & ((pos == ADJECTIVE) | (pos == NOUN) & is_before)
        | (over != NOUN) & (pos == ADVERB),
    }
    kinds = np.select(list(tests.values()), list(tests), -1)
    markers = np.where(kinds == relations.PREPOSITION, token[marker], NO_MARKER)
    is_word = (pos >= 0) & (token >= 0)
    is_kept = (kinds >= 0) & is_word & is_word[governor] & (governor != numbers)
    is_kept &= (kinds != relations.PREPOSITION) | (markers >= 0)
    retagged, possible = text.pos.copy(), text.possible.copy()
    retagged[token[is_word]], possible[token[is_word]] = pos[is_word], 1 << pos[is_word]
    links = Links(*(x[is_kept] for x in (token[governor], token, kinds, markers)))
    return text._replace(pos=retagged, possible=possible), links
