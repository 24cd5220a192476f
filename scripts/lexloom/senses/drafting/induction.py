"""From a word's uses to clusters: first by part of speech, and then by meaning."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from lexloom.dictionary.linking import Embed, Linker, Listed
from lexloom.dictionary.senses import Sense, senses_as
from lexloom.lexicon.parts_of_speech import CONTENT
from lexloom.sense_space.clustering import Clusterer, Labels, by_size
from lexloom.senses.sampling.sample import Use, Word
from lexloom.vectors.table import Matrix, unit

LEFT_OUT = -1
_TAGGER_ODDS = 1.5  # the log-odds by which the tagger's choice leads, before the model has read
_DERIVED = "derived"  # another word, though spelt like a form of the verb: "banking", "striking"
_MODIFIER = 0.92  # an "adjective" this near to a sense of the noun is that noun: "a stone house"
_FEWEST = 3  # uses of a second part of speech


def parts_of_speech(
    word: Word, uses: Sequence[Use], vectors: Matrix, linker: Linker, embed: Embed
) -> list[str]:
    """Each use's. The model reads the whole sentence, so it may overrule the tagger."""
    odds = dict(zip(CONTENT, linker.parts_of_speech(vectors).T, strict=True))
    is_nominal = np.maximum(odds["noun"], odds["adjective"]) > odds["verb"] + _TAGGER_ODDS
    rivals = sorted({pos for use in (*word.uses, *uses) for pos in use.pos if len(use.pos) > 1})
    listed = {pos: x for pos in rivals if (x := listed_as(word.listed, pos, linker, embed))}
    if len(listed) == len(rivals):
        odds |= {pos: odds[pos] + linker.fit(x, vectors) for pos, x in listed.items()}
    found = []
    for n, use in enumerate(uses):
        scores = [odds[x][n] if x in odds else 0 for x in use.pos]
        scores[0] += _TAGGER_ODDS
        pos, form = use.pos[int(np.argmax(scores))], use.form.lower()
        is_participle = pos == "verb" and form != word.word and form.endswith(("ing", "ed"))
        found.append(_DERIVED if word.parts and is_participle and is_nominal[n] else pos)
    return found


def listed_as(listed: Sequence[Sense], pos: str, linker: Linker, embed: Embed) -> Listed | None:
    return linker.listed(senses, embed) if (senses := senses_as(listed, pos)) else None


def induce(word: Word, vectors: Matrix, linker: Linker, embed: Embed, cluster: Clusterer) -> Labels:
    found = np.array(parts_of_speech(word, word.uses, vectors, linker, embed))
    labels, counts = np.full(len(vectors), LEFT_OUT), Counter(found[found != _DERIVED].tolist())
    for place, (pos, count) in enumerate(counts.most_common() or [(_DERIVED, 0)]):
        if count >= _FEWEST or not place:
            rows = np.flatnonzero(found == pos)
            listed = listed_as(word.listed, pos, linker, embed)
            chances = linker.chances(listed, vectors[rows]) if listed else None
            forms = [word.uses[row].form for row in rows]
            labels[rows] = cluster(vectors[rows], forms, chances) + labels.max() + 1
    in_lower_case = labels[[use.form.islower() for use in word.uses]]
    if word.parts and word.word.islower() and np.sum(in_lower_case != LEFT_OUT) >= _FEWEST:
        labels[~np.isin(labels, in_lower_case)] = LEFT_OUT  # a name, as in "Banks played on"
    nouns = np.unique(labels[(found == "noun") & (labels != LEFT_OUT)])
    if len(nouns) and counts["noun"] > counts["adjective"]:  # "white" stays an adjective
        meanings = np.array([unit(vectors[labels == n].sum(0)) for n in nouns])
        may_be_noun = ["noun" in use.pos for use in word.uses]
        for label in set(labels[(found == "adjective") & may_be_noun]) - {LEFT_OUT}:
            if (likeness := meanings @ unit(vectors[labels == label].sum(0))).max() >= _MODIFIER:
                labels[labels == label] = nouns[likeness.argmax()]
    labels[labels != LEFT_OUT] = by_size(labels[labels != LEFT_OUT])
    return labels
