"""Drawing each word's uses from the corpus.

Every sentence has one lot, and a word takes those of its sentences whose lots are lowest. So its
sample is fair, is the same whatever other words are asked for, and yet overlaps with theirs,
which spares much of the encoding.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexloom.dictionary.senses import Dictionary
from lexloom.files.hashes import scramble
from lexloom.senses.grammar.tagging import NAMES, OTHER
from lexloom.senses.sampling import collocations
from lexloom.senses.sampling.compounds import as_collocate, compounds_of
from lexloom.senses.sampling.counted_text import CountedText, Mask, Numbers
from lexloom.senses.sampling.lines import (
    LOT,
    NO_LINES,
    SENTENCE,
    SLOT,
    WORD,
    Sentences,
    lines_of,
    lowest,
    ranks,
)
from lexloom.senses.sampling.occurrences import NO_PHRASE, Occurrences, find, phrases_of
from lexloom.senses.sampling.sample import Phrase, Word
from lexloom.senses.sampling.source import Source
from lexloom.vocabulary.numbered import Part
from lexloom.vocabulary.table import Entry

_BACKGROUND_USES, _FEWEST_BACKGROUND_USES = 20, 2
# A word's lines fall into slots: its parts of speech, its defining sentences, and its phrases.
_DEFINING, _PHRASES = OTHER + 1, OTHER + 2
_MINOR_SHARE, _MINOR_USES = 0.03, 8  # a part of speech with this share gets so many uses at least
_MOST_PHRASES, _OTHER_USES = 15, 8  # the latter of each phrase, and of defining sentences
Counts = dict[int, Counter[str]]  # of a word's forms, by slot


class Drawing(NamedTuple):
    uses: int
    lengths: Sequence[int]  # sentences outside these are a last resort
    seed: int

    def lots(self, part: Part) -> Numbers:
        awkward = (part.lengths < self.lengths[0]) | (part.lengths > self.lengths[1])
        lots = scramble(part.ids, f"senses {self.seed}") >> np.uint64(2)
        return lots.astype(np.int64) + (awkward.astype(np.int64) << 62)


def draw(
    source: Source,
    described: Sequence[Entry],
    drawing: Drawing,
    others: Sequence[Entry] = (),
    background: int = 0,
) -> list[Word]:
    """`others` are taken where they occur in the drawn sentences, or in `background` more."""
    under = phrases_of(described, source.dictionary)
    drawn, counts, pairs = _survey(source, described, find(source, described, under), drawing)
    by_word = np.split(drawn, np.searchsorted(drawn[:, WORD], range(1, len(described))))
    samples = [_sample(*pair, drawing.uses) for pair in zip(by_word, counts, strict=True)]
    taken = np.concatenate([NO_LINES, *samples])[:, LOT]
    met = _in_passing(source.text, others, drawing, taken, background) if others else NO_LINES
    further = drawn[ranks(drawn[:, WORD] << 32 | drawn[:, SLOT]) < _OTHER_USES]
    nouns = compounds_of(described, [*described, *others], source.language)
    longer = sorted({x.word: x for found in nouns for x in found}.values())
    shown = _in_passing(source.text, longer, drawing) if longer else NO_LINES
    line_of = {longer[row[WORD]].word: row[None] for row in shown[::-1]}
    wanted = (x[:, SENTENCE] for x in (*samples, met, further, shown))
    sentences = Sentences(source.sentences, *wanted, *(x[:, collocations.LINE] for x in pairs))
    dictionary, phrases, words = source.dictionary, list(under), []
    for entry, rows, sample, tally, strongest, compounds in zip(
        described, by_word, samples, counts, pairs, nouns, strict=True
    ):
        company = list(collocations.as_collocates(strongest, source.text, sentences))
        usual = NAMES[max(range(OTHER + 1), key=lambda x: tally.get(x, Counter()).total())]
        for compound in (noun for noun in compounds if noun.word in line_of):
            company.append(as_collocate(compound, usual, *sentences.uses(line_of[compound.word])))
        sizes = Counter({slot: forms.total() for slot, forms in sorted(tally.items())})
        commonest = [slot for slot, _ in sizes.most_common() if slot >= _PHRASES][:_MOST_PHRASES]
        uses = {
            x: sentences.uses(rows[rows[:, SLOT] == x][:_OTHER_USES])
            for x in (_DEFINING, *commonest)
        }
        listed = ((phrases[slot - _PHRASES], sizes[slot], uses[slot]) for slot in commonest)
        word = Word(
            entry.word,
            entry.pos,
            sizes.total(),
            list(dict.fromkeys([*entry.forms, *_further_forms(tally, dictionary)])),
            True,
            sentences.uses(sample),
            {NAMES[slot]: dict(sorted(x.items())) for slot, x in tally.items() if slot <= OTHER},
            company,
            [
                Phrase(x.lemma, x.pos, size, lines, dictionary.senses(*x))
                for x, size, lines in listed
            ],
            uses[_DEFINING],
            dictionary.senses(entry.word),
            dictionary.has_words,
        )
        words += [word] if word.uses else []
    for rows in filter(len, np.split(met, np.flatnonzero(np.diff(met[:, WORD])) + 1)):
        entry = others[rows[0, WORD]]
        uses_met = [use._replace(pos=[entry.pos]) for use in sentences.uses(rows)]
        words.append(Word(entry.word, entry.pos, entry.frequency, [], False, uses_met))
    return words


def _further_forms(counts: Counts, dictionary: Dictionary) -> list[str]:
    """Without those that are words of their own: who asks for "casing" does not mean "case"."""
    return sorted(x for x in set().union(*counts.values()) if not dictionary.senses(x))


def _survey(
    source: Source, entries: Sequence[Entry], parts: Iterable[Occurrences], drawing: Drawing
) -> tuple[Numbers, list[Counts], list[Numbers]]:
    """The lines of the lowest lots, and each word's counts and collocations."""
    drawn, pairs = NO_LINES, collocations.Pairs()
    counts: list[Counts] = [defaultdict(Counter) for _ in entries]
    for found in parts:
        text, hits = found.text, found.hits
        pairs.add(found, lots := drawing.lots(text.part))
        slots = np.where(found.phrases == NO_PHRASE, found.pos, _PHRASES + found.phrases)
        defining = lines_of(found, np.full_like(slots, _DEFINING), lots)[_may_define(found)]
        drawn = lowest(
            max(drawing.uses, _OTHER_USES), drawn, lines_of(found, slots, lots), defining
        )
        shape = len(entries), slots.max() + 1, len(text.shard.table)
        keys = np.ravel_multi_index((hits.words, slots, text.part.readings[hits.first]), shape)
        keys, sizes = np.unique(keys, return_counts=True)
        words, slots, readings = np.unravel_index(keys, shape)
        forms = text.shard.lower["form"].take(readings).to_pylist()
        for word, slot, form, size in zip(
            words, slots.tolist(), forms, sizes.tolist(), strict=True
        ):
            counts[word][slot][form if entries[word].uses else entries[word].word.lower()] += size
    totals = [[x.get(slot, Counter()).total() for slot in range(OTHER + 1)] for x in counts]
    return drawn, counts, pairs.strongest(np.array(totals), source.text)


def _may_define(found: Occurrences) -> Mask:
    """As in "A quasar is a ...", and "In physics, work is the ..."."""
    text = found.text
    is_first = ~text.is_joined
    opens = is_first | np.roll(is_first & text.is_among("a an"), 1)
    opens |= np.roll(text.is_among("term"), 1)
    is_complement = text.is_among("a an the any to defined")
    goes_on = text.is_among("is are refers means") & np.roll(is_complement, -1)
    fits = opens[found.hits.first] & np.roll(goes_on, -1)[found.hits.last]
    return np.asarray(fits & (found.phrases == NO_PHRASE))


def _sample(rows: Numbers, counts: Counts, uses: int) -> Numbers:
    """So many uses of the word's commonest part of speech, and the others in proportion."""
    sizes = {slot: forms.total() for slot, forms in sorted(counts.items()) if slot <= OTHER}
    if not sizes:  # it occurs only in phrases
        return rows[np.argsort(rows[:, LOT], kind="stable")[:uses]]
    by_slot = {slot: rows[rows[:, SLOT] == slot][:uses] for slot in sizes}
    main = by_slot[max(sizes, key=sizes.__getitem__)]
    last, chosen = main[-1, LOT] if len(main) == uses else rows[:, LOT].max(), []
    for slot, lines in by_slot.items():
        least = _MINOR_USES * (sizes[slot] >= _MINOR_SHARE * sum(sizes.values()))
        chosen.append(lines[: max(least, np.count_nonzero(lines[:, LOT] <= last))])
    return np.concatenate(chosen)


def _in_passing(
    text: CountedText,
    others: Sequence[Entry],
    drawing: Drawing,
    taken: Numbers | None = None,
    background: int = 0,
) -> Numbers:
    """Their lines in the sentences of the `taken` lots and of `background` more, or else in all."""
    first, met = np.empty(0, np.int64), NO_LINES
    for part in (part for shard in text.shards if background for part in shard.text.parts()):
        first = np.sort(np.append(first, drawing.lots(part)))[:background]
    for shard in text.shards:
        number_of = shard.text.entry_numbers(others)
        for part in shard.text.parts():
            lots = drawing.lots(part)
            is_taken = np.isin(lots, lots if taken is None else np.append(taken, first))
            hits = np.flatnonzero(is_taken[part.sentence] & (number_of[part.readings] >= 0))
            sentence, readings, starts = (
                x[hits] for x in (part.sentence, part.readings, part.starts)
            )
            place = lots[sentence], part.ids[sentence], starts, starts + shard.sizes[readings]
            rows = np.column_stack(np.broadcast_arrays(number_of[readings], 0, *place, OTHER, 0))
            met = lowest(_BACKGROUND_USES, met, rows)
    return met[np.bincount(met[:, WORD])[met[:, WORD]] >= _FEWEST_BACKGROUND_USES]
