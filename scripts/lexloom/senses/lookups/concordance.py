"""Every use of a word in the corpus, each with the sense that it is nearest to."""

import numpy as np

from lexloom.senses.drafting.entries import place
from lexloom.senses.drafting.senses import WordSenses
from lexloom.senses.drafting.tables import Row
from lexloom.senses.lookups.lookup import OpenCorpus
from lexloom.senses.sampling.lines import NO_LINES, SENTENCE, SLOT, Sentences, lines_of
from lexloom.senses.sampling.occurrences import NO_PHRASE, find, phrases_of
from lexloom.terminal.progress import in_batches

_AT_ONCE = 500


def whole(corpus: OpenCorpus, sampled: WordSenses, beside: str | None) -> list[Row]:
    """With `beside`, only those with that collocate, or in that phrase.

    A use in a phrase has no sense. Nor has one of a dropped sense, or of a rare part of speech.
    """
    source, entry, parts = corpus.source, corpus.entry(sampled.word.word), [NO_LINES]
    under = phrases_of([entry], source.dictionary)
    phrases = [x.lemma for x in under]
    wanted = (beside or "").lower()
    collocates = [n for n, x in enumerate(source.text.lemmas) if x.lower() == wanted]
    for found in find(source, [entry], under):
        text, (hits, others, *_) = found.text, found.collocations()
        is_wanted = np.array([wanted in ("", x, *x.split()) for x in (*phrases, "")])[found.phrases]
        is_wanted[hits[np.isin(text.shard.lemmas[text.part.readings[others]], collocates)]] = True
        parts.append(lines_of(found, found.phrases, text.part.ids)[is_wanted])
    rows = np.concatenate(parts)
    uses, inside = Sentences(source.sentences, rows[:, SENTENCE]).uses(rows), rows[:, SLOT].tolist()
    free = [use for use, phrase in zip(uses, inside, strict=True) if phrase == NO_PHRASE]
    senses: dict[str, int] = {}
    for batch in in_batches("Reading the uses", free, _AT_ONCE, "uses"):
        senses |= zip((use.id for use in batch), sampled.of_uses(batch), strict=True)
    return [
        {"word": entry.word, "id": use.id, "sense": senses.get(use.id) or None}
        | {"phrase": None if phrase == NO_PHRASE else phrases[phrase], **place(use, corpus.files)}
        for use, phrase in zip(uses, inside, strict=True)
    ]
