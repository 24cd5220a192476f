"""Going through the corpus for some words: their uses, their phrases and their collocations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexloom.corpus import store
from lexloom.dictionary.senses import Dictionary
from lexloom.files.parquet import read_range
from lexloom.lexicon.parts_of_speech import CONTENT, MINOR, NAME, TERM, UNKNOWN, Word
from lexloom.senses.grammar import parses, patterns, relations
from lexloom.senses.grammar.phrases import PhraseFinder, as_meant
from lexloom.senses.grammar.relations import Links
from lexloom.senses.grammar.tagging import CLOSED, OTHER, VERB, Tagged, Tagger
from lexloom.senses.sampling.counted_text import Hits, Numbers
from lexloom.senses.sampling.source import Source
from lexloom.vocabulary.table import Entry

NO_PHRASE = -1


class Occurrences(NamedTuple):
    """Those in one part of the corpus. The arrays have a value for each hit."""

    text: Tagged
    hits: Hits
    pos: Numbers
    phrases: Numbers  # the number of the one that it stands in
    spans: Numbers  # the start and the end of the word, or of that phrase
    links: Links

    def collocations(self) -> tuple[Numbers, Numbers, Numbers, Numbers]:
        """Of the hits outside phrases: a hit, the other token, the relation and its marker."""
        text, hits = self.text, self.hits
        tokens, others, relation, markers = self.links.both_ways()
        order = np.flatnonzero(
            (text.pos[others] != CLOSED) & ~(text.is_name | text.is_own_word)[others]
        )
        order = order[np.argsort(tokens[order], kind="stable")]
        heads = np.where(text.pos[hits.first] == VERB, hits.first, hits.last)
        first, last = (np.searchsorted(tokens[order], heads, side) for side in ("left", "right"))
        sizes = (last - first) * (self.phrases == NO_PHRASE)
        hit = np.repeat(np.arange(len(heads)), sizes)
        link = order[np.arange(len(hit)) + (first - np.cumsum(sizes) + sizes)[hit]]
        is_outside = (others[link] < hits.first[hit]) | (others[link] > hits.last[hit])
        return hit[is_outside], *(x[link[is_outside]] for x in (others, relation, markers))


def phrases_of(entries: Sequence[Entry], dictionary: Dictionary) -> dict[Word, list[int]]:
    """Each with the entries that it stands under. `Occurrences.phrases` count them in order."""
    found = defaultdict(list)
    for number, entry in enumerate(entries):
        for phrase in dictionary.phrases(entry.word):
            found[phrase].append(number)
    return dict(sorted(found.items()))


def find(
    source: Source, entries: Sequence[Entry], listed: dict[Word, list[int]]
) -> Iterator[Occurrences]:
    """A term is also found word by word, as the run counts it only with its end inflected."""
    phrases, is_english = list(listed), source.language == "en"
    under = np.array([x << 32 | n for n, words in enumerate(listed.values()) for x in words], int)
    terms = np.flatnonzero([not x.uses or (x.pos == TERM and " " in x.word) for x in entries])
    is_term = np.array([entry.pos == TERM for entry in entries])
    for shard, sentences in zip(source.text.shards, source.sentences, strict=True):
        number_of = shard.text.entry_numbers(list(map(_in_any_part_of_speech, entries)))
        term_finder = PhraseFinder(shard, [Word(entries[n].word, TERM) for n in terms.tolist()])
        tagger, phrase_finder = Tagger(shard, source.counts), PhraseFinder(shard, phrases)
        is_parsed = store.analysed_share(sentences, "heads") > 0
        for whole in shard.text.parts():
            firsts = np.flatnonzero(number_of[whole.readings] >= 0)
            if len(terms):
                firsts = np.append(firsts, term_finder.find(whole).first)
            if not len(firsts):
                continue
            part = whole.only(whole.sentence[firsts])
            text, links = _linked(tagger.tag(part), sentences if is_parsed else None, is_english)
            firsts = np.flatnonzero((number_of[part.readings] >= 0) & ~text.is_own_word)
            hits = Hits(number_of[part.readings[firsts]], firsts, firsts)
            if len(terms):
                found = term_finder.find(part)
                hits = Hits(*map(np.append, hits, found._replace(words=terms[found.words])))
            if not len(hits.words):
                continue
            inside = _inside(hits, as_meant(text, phrase_finder.find(part), phrases), under)
            pos = np.where(is_term[hits.words], OTHER, text.pos[hits.first].clip(0, OTHER))
            spans = np.column_stack([part.starts[inside.first], text.ends[inside.last]])
            yield Occurrences(text, hits, pos, inside.words, spans, links)


def _linked(text: Tagged, parsed: Path | None, is_english: bool) -> tuple[Tagged, Links]:
    """A sentence's links are from its parse, if it has one."""
    guess, ids = patterns.links if is_english else relations.by_nearness, text.part.ids
    if not parsed:
        return text, guess(text)
    table = read_range([parsed / store.FILE], "id", ids[0], ids[-1] + 1, ["id", "tags", "heads"])
    table = table.filter(np.isin(table["id"].to_numpy(), ids)).drop_null()
    text, links = parses.with_parses(text, table, is_english)
    if (is_plain := ~np.isin(ids, table["id"].to_numpy())).any():
        is_kept = is_plain[text.part.sentence[(guessed := guess(text)).heads]]
        links = Links.joined([links, Links(*(column[is_kept] for column in guessed))])
    return text, links


def _in_any_part_of_speech(entry: Entry) -> Entry:
    is_common = entry.uses and entry.uses != [NAME]
    return entry._replace(uses=[*entry.uses, *CONTENT, MINOR, UNKNOWN]) if is_common else entry


def _inside(hits: Hits, phrases: Hits, under: Numbers) -> Hits:
    """For each hit, the longest of its word's phrases that holds it."""
    found = Hits(np.full(len(hits.words), NO_PHRASE), hits.first.copy(), hits.last.copy())
    order, lengths = np.argsort(hits.first, kind="stable"), phrases.last - phrases.first + 1
    for length in np.unique(lengths):
        words, first, last = (column[lengths == length] for column in phrases)
        for step in range(length):
            hit = order[np.searchsorted(hits.first[order], first + step).clip(0, len(order) - 1)]
            fits = (hits.first[hit] == first + step) & np.isin(hits.words[hit] << 32 | words, under)
            for column, values in zip(found, (words, first, last), strict=True):
                column[hit[fits]] = values[fits]
    return found
