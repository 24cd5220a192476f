"""Where a form stands corrects the dictionary and the lists. That takes many common words."""

import simplemma
from wordfreq import top_n_list

from lexloom.lexicon.parts_of_speech import FUNCTION
from lexloom.vocabulary.forms import Forms
from lexloom.vocabulary.lemma_choice import choose_lemmas


def words_of(texts, language):
    forms = Forms()
    for _ in range(12):
        forms.add(texts, language)
    return {form: word for form, is_free, word in choose_lemmas(forms, language) if not is_free}


def with_ending(ending, count):
    """French words that take it, as the dictionary knows."""
    inflected = (x for x in top_n_list("fr", 8000) if len(x) > 5 and x.endswith(ending))
    return [x[:-1] for x in inflected if simplemma.lemmatize(x, "fr") == x[:-1]][:count]


def test_a_plural_that_the_dictionary_takes_for_a_verb_goes_to_its_noun():
    def lemma(nouns):
        texts = [f"Voici les {x}s de la {x}." for x in [*nouns, "veine"]]
        return words_of(texts, "fr")["veines"].lemma

    assert lemma(with_ending("s", 70)) == "veine" != lemma([])


def test_a_feminine_that_the_dictionary_has_as_a_lemma_goes_to_its_adjective():
    def lemma(adjectives):
        texts = [f"Il est {x}, et elle est si {x}e." for x in [*adjectives, "lent"]]
        return words_of(texts, "fr")["lente"].lemma

    assert lemma(with_ending("e", 70)) == "lent" != lemma([])


def test_an_unlisted_word_that_stands_where_function_words_do_is_one():
    content = [x for x in top_n_list("de", 3000)[1500:] if x.isalpha()]
    conjunctions = ["weil", "dass", "wenn", "ob", "als", "während", "damit", "indem", "da", "bis"]
    texts = [f"Das ist {x} so." for x in [*content, "sofort"]]
    texts += [f"Sie geht, {x} er kommt." for x in [*conjunctions, "obwohl"]]
    found, few = words_of(texts, "de"), words_of(texts[-100:], "de")
    assert found["obwohl"].pos == FUNCTION != found["sofort"].pos
    assert few["obwohl"].pos != FUNCTION
