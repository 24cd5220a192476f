"""Choosing the vocabulary from the counts."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from lexloom.lexicon.parts_of_speech import (
    CONTENT,
    FUNCTION,
    MINOR,
    NAME,
    SYMBOL,
    TERM,
    UNKNOWN,
    Word,
)
from lexloom.vocabulary.counting import Usage
from lexloom.vocabulary.table import Entry


@dataclass(frozen=True)
class Criteria:
    source: str  # wordnet, corpus or list
    pos: Collection[str] | None  # None: any content word
    min_sentences: int
    size: int | None
    listed: Collection[str]
    collocations: Collection[str]
    wordnet: Collection[Word]
    excluded: Collection[str] = ()  # in lower case
    exempt: Collection[str] = ()  # these enter and are sampled, however rare
    names: bool = True  # whether they may enter, if any part of speech may


LeftOut = tuple[str, int, str]  # word, frequency, reason


def choose(
    counts: Iterable[tuple[str, dict[str, Usage]]], criteria: Criteria
) -> tuple[list[Entry], list[LeftOut]]:
    """The vocabulary in alphabetical order, and the frequent words that it leaves out."""
    wanted = (*criteria.listed, *criteria.exempt)
    listed = {word: Entry(word, UNKNOWN, 0, 0, [], [], True) for word in wanted}
    found: list[Entry] = []
    left_out: list[LeftOut] = []
    for lemma, usages in counts:
        if lemma in listed:
            listed[lemma] = _entry(lemma, usages, list(usages), openers=True)
            continue
        names = criteria.source == "corpus" and criteria.names and not criteria.pos
        entry = _main_use(lemma, usages, names=names)
        reason = _why_not(entry, criteria)
        if entry.sentences >= criteria.min_sentences and not reason:
            found.append(entry)
        elif entry.pos not in (FUNCTION, SYMBOL):
            # A name that opens a sentence now and then has a few uses as a common word too.
            if not reason or entry.sentences < criteria.min_sentences:
                entry, reason = _main_use(lemma, usages, names=True), "mostly a name"
            if entry.sentences >= criteria.min_sentences:
                left_out.append((lemma, entry.frequency, reason))
    found.sort(key=lambda entry: (-entry.frequency, entry.word))
    size = len(found) if criteria.size is None else criteria.size
    left_out += [(entry.word, entry.frequency, "beyond vocabulary.size") for entry in found[size:]]
    listed |= {word: listed[word]._replace(exempt=True) for word in criteria.exempt}
    return sorted([*found[:size], *listed.values()]), left_out


def with_real_words(entries: list[Entry], is_word: Callable[[str], bool]) -> list[Entry]:
    """A guessed lemma that neither the corpus nor a dictionary has gives way to the usual form."""
    words, renamed = {entry.word.lower() for entry in entries}, []
    for entry in entries:
        is_guess = entry.uses == [UNKNOWN] and entry.word.lower() not in entry.forms
        if is_guess and entry.forms[0] not in words and not is_word(entry.word):
            words.add(form := entry.forms[0])
            word = form.capitalize() if entry.word.istitle() else form
            entry = entry._replace(word=word, lemma=entry.word)
        renamed.append(entry)
    return sorted(renamed)


def _main_use(lemma: str, usages: dict[str, Usage], *, names: bool) -> Entry:
    """The lemma in its commonest part of speech. Names compete only if they are wanted."""
    frequency = {pos: usage.forms.total() for pos, usage in sorted(usages.items())}
    eligible = [pos for pos in frequency if pos != MINOR and (names or pos != NAME)]
    pos = max(eligible or frequency, key=frequency.__getitem__)
    # If "John" outnumbers "john" inside sentences, then at their start and in headings it is the
    # name too. Those uses weigh half, so that a few names cannot outvote a corpus in capitals.
    as_word = frequency[pos] - usages[pos].doubtful_uses / 2
    openers = frequency.get(NAME, 0) <= as_word or pos == NAME
    return _entry(lemma, usages, [pos], openers=openers)


def _entry(lemma: str, usages: dict[str, Usage], uses: list[str], *, openers: bool) -> Entry:
    forms = sum((usages[pos].forms for pos in uses), Counter[str]())
    unsure = [] if openers else [usages[pos] for pos in uses]
    main = max(sorted(uses), key=lambda pos: (pos in CONTENT, usages[pos].sentences))
    return Entry(
        word=lemma,
        pos=main if main in (*CONTENT, TERM) or len(uses) == 1 else UNKNOWN,
        frequency=forms.total() - sum(x.doubtful_uses for x in unsure),
        sentences=sum(usages[pos].sentences for pos in uses)
        - sum(x.doubtful_sentences for x in unsure),
        forms=sorted(forms, key=lambda form: (-forms[form], form)),
        uses=sorted(uses),
        openers=openers,
    )


def _why_not(entry: Entry, criteria: Criteria) -> str | None:
    if entry.word.lower() in criteria.excluded:
        return "in vocabulary.exclude"
    if entry.word in criteria.collocations:
        return None
    if criteria.source == "list":
        return "not listed"
    if entry.pos in (FUNCTION, SYMBOL):
        return entry.pos
    reasons = {NAME: "mostly a name", MINOR: "mostly another part of speech"}
    if entry.pos == MINOR or (entry.pos == NAME and not criteria.names):
        return reasons[entry.pos]
    if criteria.pos and entry.pos not in criteria.pos:
        if entry.pos == UNKNOWN:
            return "not in WordNet" if criteria.source == "wordnet" else "no part of speech"
        return reasons.get(entry.pos, f"part of speech: {entry.pos}")
    if criteria.source == "wordnet" and Word(entry.word, entry.pos) not in criteria.wordnet:
        return "not in WordNet"
    return None
