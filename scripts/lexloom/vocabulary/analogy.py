"""What a form is, by analogy with the forms that stand in like places."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np
from rapidfuzz.distance import Prefix

from lexloom.vocabulary.forms import Forms

_FEWEST_USES, _MOST_MODELS = 10, 3000
_VOTERS, _VOTERS_ON_FUNCTION = 20, 10
_FEWEST_MODELS = 1000  # among fewer common forms, so many are function words that they win any vote


def votes_by_analogy(lemmas: Mapping[str, str], forms: Forms) -> dict[str, Counter[str]]:
    """For each common form, the lemmas that it would have if it changed as those that end alike."""
    common = dict.fromkeys(x for x in _common(forms) if x in lemmas)
    alike, votes = defaultdict(list), {}
    for form in common:
        alike[form[0].isupper(), form[-1]].append(form)
    for group in (x for x in alike.values() if len(x) > 3 * _VOTERS):
        for form, voters in _nearest(group, group[:_MOST_MODELS], _VOTERS, forms):
            rules = (_endings(x, lemmas[x]) for x in voters)
            made = (form.removesuffix(old) + new for old, new in rules if form.endswith(old))
            votes[form] = Counter(sorted(x for x in made if x in common))
    return votes


def votes_for_function(
    asked: Collection[str], listed: Collection[str], forms: Forms
) -> dict[str, int]:
    """How many of each one's ten nearest forms are `listed` as function words."""
    common = [x for x in _common(forms) if x.islower() and len(x) > 1]
    if len(models := common[:_MOST_MODELS]) < _FEWEST_MODELS:
        return {}
    nearest = _nearest([x for x in common if x in asked], models, _VOTERS_ON_FUNCTION, forms)
    return {form: sum(x in listed for x in voters) for form, voters in nearest}


def _common(forms: Forms) -> list[str]:
    common = [form for form, count in forms.meant.items() if count >= _FEWEST_USES]
    return sorted(common, key=lambda form: (-forms.meant[form], form))


def _nearest(
    asked: Sequence[str], models: Sequence[str], count: int, forms: Forms
) -> Iterator[tuple[str, list[str]]]:
    known = forms.company(models).T
    for start in range(0, len(asked), _MOST_MODELS):
        cosines = forms.company(block := asked[start : start + _MOST_MODELS]) @ known
        nearest = np.argpartition(-cosines, range(count + 1))[:, : count + 1].tolist()
        for form, rows in zip(block, nearest, strict=True):
            yield form, list(islice((models[n] for n in rows if models[n] != form), count))


def _endings(form: str, lemma: str) -> tuple[str, str]:
    stem = Prefix.similarity(form, lemma)
    return form[stem:], lemma[stem:]
