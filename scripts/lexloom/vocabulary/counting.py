"""Counting the words of a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from lexloom.vocabulary import tally
from lexloom.vocabulary.finder import Found

FILE = "counts.parquet"
# Beside the real forms of a word, its rows hold two counts of sentences under these names.
_SENTENCES = " sentences"
_ONLY_OPENER = " only as a doubtful opener"
_SENTENCES_AT_ONCE = 200_000


@dataclass
class Usage:
    """How one lemma is used in one part of speech."""

    forms: Counter[str] = field(default_factory=Counter)
    sentences: int = 0
    only_opener: int = 0


def write_counts(sentences: Iterator[Found], path: Path) -> int:
    """Count forms and sentences for each word. Returns the number of tokens."""
    tokens = 0
    sentences = (found for found in sentences if found.words)
    with tally.TallyWriter(path, ["lemma", "pos", "form"]) as writer:
        while counts := _count(islice(sentences, _SENTENCES_AT_ONCE)):
            tokens += sum(n for (_, _, form), n in counts.items() if not form.startswith(" "))
            writer.add(counts)
    return tokens


def _count(sentences: Iterable[Found]) -> Counter[tuple[str, ...]]:
    forms: Counter[tuple[tuple[str, str], str]] = Counter()
    present: Counter[tuple[str, str]] = Counter()
    for found in sentences:
        forms.update(zip(found.words, found.forms, strict=True))
        present.update(set(found.words))
        if found.doubtful_opener and found.words.count(found.words[0]) == 1:
            forms[found.words[0], _ONLY_OPENER] += 1
    counts: Counter[tuple[str, ...]] = Counter(
        {(*word, _SENTENCES): n for word, n in present.items()}
    )
    for (word, form), n in forms.items():
        counts[(*word, form.lower())] += n
    return counts


def read_counts(
    paths: Sequence[Path], at_least: int, always: Sequence[str]
) -> Iterator[tuple[str, dict[str, Usage]]]:
    """Each lemma's usage by part of speech, but for those surely rarer than `at_least`."""
    for table in tally.totals(paths):
        sums = table.group_by("lemma").aggregate([("count", "sum")])
        common = sums.filter(pc.field("count_sum") >= at_least)["lemma"].to_pylist()
        wanted = table.filter(pc.is_in(table["lemma"], pa.array([*common, *always], pa.string())))
        lemmas: dict[str, dict[str, Usage]] = defaultdict(lambda: defaultdict(Usage))
        for lemma, pos, form, n in zip(*(column.to_pylist() for column in wanted), strict=True):
            usage = lemmas[lemma][pos]
            if form == _SENTENCES:
                usage.sentences = n
            elif form == _ONLY_OPENER:
                usage.only_opener = n
            else:
                usage.forms[form] = n
        yield from lemmas.items()
