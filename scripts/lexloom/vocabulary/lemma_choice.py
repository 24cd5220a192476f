"""Each form's lemma, outside English: a dictionary's guess, checked against the corpus.

The dictionary gives one lemma for a form, whatever the text, and often in an old spelling. The
corpus shows which reading it means, and how it spells that.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial

import simplemma
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from lexloom.lexicon import casing, function_words, lemmas
from lexloom.lexicon.casing import without_accents
from lexloom.lexicon.parts_of_speech import FUNCTION, NAME, UNKNOWN, Word
from lexloom.vocabulary.analogy import votes_by_analogy, votes_for_function
from lexloom.vocabulary.forms import Forms

_MOSTLY, _ALL_FORMS = 0.6, 0.98
_RIVAL = 0.25  # a form that is a lemma too stays one, with so many uses for each of the other's
_ENDINGS = 8  # the commonest are taken for regular
_OWN_WORD, _LEMMA_IN_USE = 0.75, 0.05  # shares of a lemma's uses
_FORMS_OF_A_VERB, _FORMS_OF_AN_ADJECTIVE = 30, 6  # in the dictionary, at least
_MANY_USES = 50
_OUTVOTING, _OUTVOTED, _INFLECTING = 10, 2, 5  # votes of twenty
_IF_LISTED, _IF_UNINFLECTED = 3, 7  # votes of ten; with fewer, many adverbs would go
_PARADIGM = 3  # so many forms bear out a lemma that is not among them
_RARER = 15  # than its form in the language at large; a lemma that is rarer still is another word
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ĳ": "ij", "-": ""})

Groups = dict[str, Counter[str]]  # each lemma's forms


def choose_lemmas(forms: Forms, language: str) -> Iterator[tuple[str, bool, Word]]:
    """Each form, whether its capitals are free, and its word."""
    spelling = _Spelling(forms, language)
    usual = {(x, False): spelling.inside(x) for x in forms.meant}
    usual |= {(x, True): spelling.at_start(x) for x in forms.free}
    counts = Counter[str]()
    for (form, is_free), plain in usual.items():
        counts[plain] += (forms.free if is_free else forms.meant)[form]
    fixed = {x: word for x in counts if (word := spelling.fixed_word(x))}
    guesses = {x: _guess(x, counts, language) for x in counts if x not in fixed}
    votes = votes_by_analogy(guesses, forms) if function_words.of(language) else {}
    guesses |= dict(_outvoted(guesses, votes))
    groups = _grouped(guesses.__getitem__, Counter({x: counts[x] for x in guesses}))
    groups, regular = _with_rivals(groups), _regular_endings(groups)
    groups = _with_own_words(_with_unknown_forms(groups, regular, language), regular)
    groups = _as_spelt(_without_inflections(groups, votes), language)
    for lemma, members in groups.items():
        kind = FUNCTION if _is_function_word(lemma, members, language) else UNKNOWN
        fixed |= dict.fromkeys(members, Word(lemma, kind))
    listed = {form for form, word in fixed.items() if word.pos == FUNCTION}
    for lemma in _like_function_words(groups, listed, forms, language):
        for form in groups[lemma]:  # not all: "biens" is a noun, unlike "bien"
            lower = casing.lower(form, language)
            if lower == lemma or lower in function_words.wider(language):
                fixed[form] = Word(lemma, FUNCTION)
    return ((*key, fixed[plain]) for key, plain in usual.items())


def _spelling_key(word: str) -> str:
    """The same for "Straße" and "Strasse", and for "cœur" and "coeur"."""
    return word[:1] + word[1:].casefold().translate(_LIGATURES)


class _Spelling:
    """From a form as it stands to the form that the corpus usually has for it."""

    def __init__(self, forms: Forms, language: str) -> None:
        self._forms, self._meant, self._language = forms, forms.meant, language
        self._lower = partial(casing.lower, language=language)
        self._stop_words = function_words.of(language)
        self._accented: dict[str, str] = {}
        for form, _ in self._meant.most_common():
            self._accented.setdefault(without_accents(form), form)

    def inside(self, form: str) -> str:
        form = self._with_accents(self._without_clitics(form))
        lower, count = self._lower(form), self._meant[form]
        if lower == form or not form[1:].islower():
            return form
        if self._language in lemmas.CAPITALISED_NOUNS:  # before a noun, it is part of a name
            is_adjective = self._forms.attributive[form] > _MOSTLY * count
            is_quoted = self._forms.opening[form] > _MOSTLY * count
            is_lower = self._meant[lower] * (20 if is_adjective else is_quoted) > count
            return lower if is_lower else form
        return max(self._with_accents(lower), form, key=self._meant.__getitem__)

    def at_start(self, form: str) -> str:
        lower = self._lower(form := self._without_clitics(form))
        ways = (lower, form[0] + lower[1:], form)
        usual = max(map(self._with_accents, ways), key=self._meant.__getitem__)
        if self._meant[usual]:
            return self.inside(usual)
        guess = simplemma.lemmatize(ways[1], self._language)
        is_common = lemmas.is_known(lower, self._language) and guess[:1].islower()
        return lower if is_common else ways[1]

    def _with_accents(self, form: str) -> str:
        """Capitals often lack theirs. Elsewhere, only an unknown form can have lost one."""
        usual = self._accented.get(without_accents(form), form)
        is_lost = form[0].isupper() and form[1:] == usual[1:]
        return usual if usual == form or is_lost or not self._is_known(form) else form

    def _without_clitics(self, form: str) -> str:
        """As in "dit-il". Unlike that, "rendez-vous" is far commoner than its start."""
        first, *rest = form.split("-")
        if not (first and rest):
            return form
        are_clitics = all(x.islower() and (len(x) == 1 or x in self._stop_words) for x in rest)
        is_letter = len(first) == len(rest) == 1  # "x-y", unlike "a-t-on"
        is_word = not is_letter and 2 * self._meant[self._lower(first)] >= self._meant[form]
        return first if are_clitics and is_word and not self._is_known(form) else form

    def _is_known(self, form: str) -> bool:
        return lemmas.is_known(form, self._language)

    def fixed_word(self, form: str) -> Word | None:
        """For the forms that need no dictionary."""
        word = lemmas.non_content(form, self._language)
        if word and (word.pos != FUNCTION or function_words.narrow(self._language)):
            return word
        elided = self._forms.elided[form]
        if form.islower() and elided > _MOSTLY * self._meant[form] > 0:  # "jusqu'", "Ankara'nın"
            return Word(form, FUNCTION)
        if form != self._lower(form) and not form[1:].islower():  # "SPD"
            return Word(form, UNKNOWN) if "-" not in form else None
        if form[0].isupper() and self._language not in lemmas.CAPITALISED_NOUNS:
            lemma = simplemma.lemmatize(form, self._language)
            lemma = lemma[0].upper() + lemma[1:]
            return Word(lemma if self._meant[lemma] and form.startswith(lemma) else form, NAME)
        return None


def _guess(form: str, counts: Counter[str], language: str) -> str:
    """The dictionary's lemma, with the form's capital or lack of one."""
    lemma = simplemma.lemmatize(form, language)
    if form[0].isupper():
        noun, lower = lemma[0].upper() + lemma[1:], casing.lower(lemma, language)
        if lemma != noun:  # an adjective that serves as a noun, or a name
            return lemma if counts[lemma] or counts[casing.lower(form, language)] else noun
        is_cut_short = form.startswith(noun) and counts[lower] and not counts[noun]
        return form[: len(noun) + 1] if is_cut_short else noun
    if lemma[0].isupper():
        lemma = simplemma.lemmatize(casing.lower(lemma, language), language)
    return casing.lower(lemma, language) if form.islower() else form


def _outvoted(guesses: dict[str, str], votes: Groups) -> Iterator[tuple[str, str]]:
    """The dictionary takes "veines" for a form of "veiner". The corpus uses it as a plural."""
    for form, voted in votes.items():
        for lemma, count in voted.most_common(1):
            is_rival = form not in (lemma, guesses[form]) and guesses[lemma] == lemma
            if is_rival and count >= _OUTVOTING and voted[guesses[form]] <= _OUTVOTED:
                yield form, lemma


def _without_inflections(groups: Groups, votes: Groups) -> Groups:
    """The dictionary has "lente" and "saisi" as lemmas. In the corpus they are mere forms."""
    found, moved = {lemma: members.copy() for lemma, members in groups.items()}, dict[str, str]()
    for form in sorted(groups.keys() & votes.keys(), key=lambda x: (len(x), x)):
        voted = (moved.get(x, x) for x, count in votes[form].most_common() if count >= _INFLECTING)
        base, members = next((x for x in voted if x != form and x in found), None), groups[form]
        # With a paradigm of its own, it must be much the rarer: "entscheidend" is an adjective.
        least = members.total() * (2 if len(members) >= _PARADIGM else 0.5)
        if base and found[base].total() >= least and 2 * members[form] > members.total():
            found[base].update(found.pop(form))
            moved[form] = base
    return found


def _grouped(lemma_of: Callable[[str], str], counts: Counter[str]) -> Groups:
    groups: Groups = defaultdict(Counter)
    for form, count in counts.items():
        groups[lemma_of(form)][form] = count
    return dict(groups)


def _with_rivals(groups: Groups) -> Groups:
    """A form that is also a lemma stays one, if that lemma's other forms are common."""
    moved: Groups = defaultdict(Counter)
    for lemma, members in groups.items():
        for form, count in members.items():
            is_own = form in groups and groups[form].total() >= _RIVAL * (members.total() - count)
            moved[form if is_own else lemma][form] = count
    return dict(moved)


def _regular_endings(groups: Groups) -> set[str]:
    endings = Counter(
        x[len(lemma) :] for lemma, forms in groups.items() for x in forms if x.startswith(lemma)
    )
    return {"", *(x for x, count in endings.most_common(_ENDINGS + 1) if count > 1)}


def _with_unknown_forms(groups: Groups, regular: set[str], language: str) -> Groups:
    """One that the dictionary lacks goes with the word that it adds a regular ending to."""
    found: Groups = defaultdict(Counter)
    for lemma, members in groups.items():
        bases = (x for x in map(lemma.removesuffix, regular) if x in groups and len(x) > 3)
        base = min(bases, key=len, default=lemma)
        found[lemma if base == lemma or lemmas.is_known(lemma, language) else base].update(members)
    return dict(found)


def _with_own_words(groups: Groups, regular: set[str]) -> Groups:
    """A participle that is inflected in turn, and outweighs its verb, is an adjective."""
    found: Groups = defaultdict(Counter)
    for lemma, members in groups.items():
        total, stem = members.total(), without_accents(lemma)
        is_unused = len(members) >= _PARADIGM and members[lemma] < _LEMMA_IN_USE * total
        for base in sorted(members, key=len) if is_unused else ():
            family = [x for x in members if x.startswith(base) and x[len(base) :] in regular]
            is_regular = without_accents(base).removeprefix(stem) in regular
            share = sum(map(members.__getitem__, family)) / total
            if len(family) >= _PARADIGM and share >= _OWN_WORD and not is_regular:
                found[base].update({x: members.pop(x) for x in family})
                break
        found[lemma].update(members)
    return {lemma: members for lemma, members in found.items() if members}


def _frequencies(language: str) -> Callable[[str], float] | None:
    import wordfreq

    known = language in wordfreq.available_languages()
    return partial(wordfreq.word_frequency, lang=language) if known else None


def _as_spelt(groups: Groups, language: str) -> Groups:
    """Spellings of one lemma are joined, under the commonest that the corpus has."""
    joined: Groups = defaultdict(Counter)
    spellings: Groups = defaultdict(Counter)
    frequency, sizes = _frequencies(language), _paradigm_sizes(language)
    for lemma, members in groups.items():
        key, shortest = _spelling_key(lemma), min(members, key=lambda x: (len(x), x))
        enough = _PARADIGM - (sizes[lemma] >= _FORMS_OF_AN_ADJECTIVE)
        is_unseen = len(members) < enough and key not in map(_spelling_key, members)
        if is_unseen and frequency and frequency(lemma) * _RARER < frequency(shortest):
            key = _spelling_key(lemma := shortest)
        joined[key].update(members)
        spellings[key][lemma] += 0
        spellings[key].update({x: n for x, n in members.items() if _spelling_key(x) == key})
    return {max(x, key=lambda y: (x[y], y)): joined[key] for key, x in spellings.items()}


def _is_function_word(lemma: str, forms: Counter[str], language: str) -> bool:
    """The wider list has common nouns and verbs too. But it lacks some of their forms."""
    narrow = function_words.narrow(language)
    if lemma in narrow:
        return True
    wider = function_words.wider(language)
    if lemma in wider and any(simplemma.lemmatize(x, language) == lemma for x in narrow):
        return True
    # Where a noun has only two forms and no capital, the list may well have both.
    if narrow and language not in lemmas.CAPITALISED_NOUNS:
        return lemma in wider and len(forms) == 1 and _paradigm_sizes(language)[lemma] <= 1
    listed = sum(count for form, count in forms.items() if casing.lower(form, language) in wider)
    # A small corpus may show only those forms of a verb or adjective that the list has.
    most = _FORMS_OF_A_VERB if forms.total() >= _MANY_USES else 2 * _FORMS_OF_AN_ADJECTIVE
    is_listed = lemma == casing.lower(lemma, language) and listed > _ALL_FORMS * forms.total()
    return is_listed and _paradigm_sizes(language)[lemma] < most


def _like_function_words(groups: Groups, listed: set[str], forms: Forms, language: str) -> set[str]:
    """Those that stand where function words do: "lequel", and "obwohl", which no list has."""
    needed, sizes = {}, _paradigm_sizes(language)
    for lemma, members in groups.items():
        if lemma in function_words.wider(language) and sizes[lemma] < _FORMS_OF_AN_ADJECTIVE:
            needed[lemma] = _IF_LISTED
        elif sizes[lemma] < _PARADIGM and {casing.lower(x, language) for x in members} == {lemma}:
            needed[lemma] = _IF_UNINFLECTED
    return {
        x for x, votes in votes_for_function(needed, listed, forms).items() if votes >= needed[x]
    }


@cache
def _paradigm_sizes(language: str) -> Counter[str]:
    return Counter(DefaultDictionaryFactory().get_dictionary(language).values())
