"""What the benchmarks share: sentences of tokens, with the target given by its index."""

from collections.abc import Sequence

from lexloom.contexts.marking import Marked
from lexloom.lexicon import inflection
from lexloom.lexicon.parts_of_speech import BY_LETTER

POS = BY_LETTER | {"j": "adjective"}
_BRACKETS = dict(zip(["-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-"], "()[]{}", strict=True))


def join(tokens: Sequence[str], index: int) -> Marked:
    words = [_BRACKETS.get(token.lower(), token) for token in tokens]
    start = sum(len(word) + 1 for word in words[:index])
    return Marked(" ".join(words), start, start + len(words[index]))


def mend_index(tokens: Sequence[str], index: int, lemma: str, pos: str) -> int:
    """An index that points at punctuation moves to the nearest form of the lemma."""
    if any(map(str.isalnum, tokens[index])):
        return index
    forms = inflection.forms(lemma.lower(), pos)
    places = [n for n, token in enumerate(tokens) if token.lower() in forms]
    return min(places, key=lambda n: abs(n - index), default=index)
