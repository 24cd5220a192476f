"""The forms by which a reader may look for a run's words, though its examples lack them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from lexloom.lexicon.lemmas import has_dictionary


def inflections(
    lemmas: Collection[str], settings: Mapping[str, Any], most: int | None = None
) -> dict[str, list[str]]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    found = defaultdict(set)
    if settings["vocabulary"]["lemmas"] and has_dictionary(language := settings["language"]):
        for form, lemma in DefaultDictionaryFactory().get_dictionary(language).items():
            if lemma in lemmas and form.lower() != lemma.lower():
                found[lemma].add(form.lower())
    return {lemma: sorted(x, key=lambda y: (len(y), y))[:most] for lemma, x in found.items()}
