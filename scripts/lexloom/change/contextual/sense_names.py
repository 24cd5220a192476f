"""What a sense is called: its definition, and the phrase in which the corpus mostly has it."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from lexloom.change.contextual.uses import Use
from lexloom.change.periods.store import forms_in
from lexloom.change.ranking.candidates import is_content_word
from lexloom.change.ranking.neighbours import typical_words
from lexloom.dictionary.senses import Sense

_WORDS, _PHRASES, _EXCESS, _LONGEST_DEFINITION = 3, 2, 3, 90
_REACH = 3  # words on one side
_EVERYDAY, _FEWEST_EVERYDAY = 0.0003, 30
_NAME = r"(?:\b[A-ZÀ-Þ][\w.-]* ){0,2}"


class Namer:
    def __init__(self, forms: Sequence[Counter[str]]) -> None:
        """`forms` are the counts of the two halves."""
        self._counts = forms[0] + forms[1]
        self._total = self._counts.total()
        # Function words, in any language: a field's words are frequent in one period only.
        least = [max(_EVERYDAY * counts.total(), _FEWEST_EVERYDAY) for counts in forms]
        self._everyday = {
            x for x in forms[0] if forms[0][x] >= least[0] and forms[1][x] >= least[1]
        }

    def around(self, sample: Sequence[Use], taken: set[str]) -> list[str]:
        """The words that are typical around it, those of the word's other senses last."""
        skipped = self._everyday | {use.marked.word.lower() for use in sample}
        typical = typical_words(sample, self._counts, _EXCESS, skipped)
        if taken.issuperset(typical):  # few uses seldom share a word
            around = {x for use in sample for x in forms_in(use.text) if is_content_word(x)}
            typical = sorted(around - skipped, key=lambda x: (self._counts[x], x))
        return sorted(typical, key=taken.__contains__)[:_WORDS]

    def phrases(self, sample: Sequence[Use]) -> list[str]:
        """Those that recur and lead to a telling word, by local PMI."""
        seen = Counter(x for use in {x.text: x for x in sample}.values() for x in _reaches(use))
        weights = {
            phrase: n * math.log(n / len(sample) * self._total / max(self._counts[word], n))
            for (word, phrase), n in seen.items()
            if n > 1 and is_content_word(word) and word not in self._everyday
        }
        best = list[str]()
        for phrase in sorted(weights, key=lambda x: (-weights[x], x)):
            if not any(x in phrase or phrase in x for x in best):
                best.append(phrase)
        return best[:_PHRASES]


def _reaches(use: Use) -> Iterator[tuple[str, str]]:
    """Each near word in the clause, with the text from there to the use."""
    before, word, after = use.text[: use.start], use.marked.word, use.text[use.end :]
    for length in range(1, _REACH + 1):
        if left := re.search(rf"(?<![\w'’-])(?:\w[\w'’-]* ){{{length}}}$", before):
            yield left[0].split()[0].lower(), left[0] + word
        if right := re.match(rf"(?: \w[\w'’-]*){{{length}}}", after):
            yield right[0].split()[-1].lower(), word + right[0]


def sense_name(listed: Sense | None, phrases: Sequence[str], around: Sequence[str]) -> str:
    """The words `around` it tell a sense that has no phrase."""
    quoted = [f"“{x}”" for x in phrases]
    if not listed:
        return f"as in {' or '.join(quoted)}" if quoted else ", ".join(around)
    short = shorten(listed.definition.split("; ")[0], _LONGEST_DEFINITION, placeholder="…")
    if quoted:
        return f"{short}, as in {quoted[0]}"
    return f"{short} [{', '.join(around)}]" if around else short


def commonest_name(sample: Sequence[Use]) -> str:
    """The word with the capitalised ones beside it."""
    names = Counter(
        "".join(re.findall(f"(?<=. ){_NAME}$", text[:start])[:1])
        + text[start:end]
        + "".join(re.findall(r"^(?: [A-ZÀ-Þ][\w-]+){1,2}", text[end:]))
        for _, _, text, start, end, *_ in sample
    )
    return names.most_common(1)[0][0]
