"""A model takes "Thier" for another word than "Tier", so it is given the later spelling."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from lexloom.change.contextual.uses import Use
from lexloom.contexts.marking import Marked
from lexloom.lexicon.lemmas import has_dictionary, is_known

_LETTERS_PER_EDIT, _MOST_EDITS = 4, 3


def respelt(uses: Sequence[Use], language: str) -> Iterator[Marked]:
    """Each use as the model should read it. A form of the dictionary is no old spelling."""
    later = defaultdict[str, Counter[str]](Counter)
    for use in uses:
        if use.period == 2 and use.marked.word.isalpha():
            later[use.word][use.marked.word] += 1
    for use in uses:
        form, most = use.marked.word, 0
        if form.isalpha() and has_dictionary(language) and not is_known(form, language):
            most = min(len(form) // _LETTERS_PER_EDIT, _MOST_EDITS)
        yield use.marked.replaced(_nearest(form, later[use.word], most))


def _nearest(form: str, forms: Counter[str], most_edits: int) -> str:
    """Case folding makes "Fuss" and "Fuß" one at no edits."""
    if any(form.lower() == x.lower() for x in forms):
        return form
    edits = {x: Levenshtein.distance(form.casefold(), x.casefold()) for x in forms}
    near = [x for x in forms if edits[x] <= most_edits]
    return min(near, key=lambda x: (edits[x], -forms[x], x), default=form)
