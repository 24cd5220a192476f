"""What users have decided about pairs, which overrules the run."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.lexicon import english
from lexloom.lexicon.user_files import pairs_in, read_groups
from lexloom.pairs import decisions_file
from lexloom.pairs.relations import SAME, Pair, converse
from lexloom.search.analysis import Analyser
from lexloom.search.published import PublishedSearch
from lexloom.search.rules import (
    LONGEST,
    MARGIN,
    WEAK,
    WEIGHTS,
    Rule,
    by_query,
    in_order,
    phrases,
    weak_words,
)

if TYPE_CHECKING:
    from lexloom.search.candidates.word_forms import WordForms

_STRENGTHS = {**dict.fromkeys(SAME, 1.0), "narrower": 0.5}
_LEFT_TO_THE_RUN = ("related", "derived")


def corrected(
    run: PublishedSearch,
    decisions: Path | None,
    accept: Path | None = None,
    reject: Path | None = None,
    only: Collection[str] | None = None,
) -> list[Rule]:
    """A later file wins. No verdict rewrites a protected word. `only` are the queries wanted."""
    rules = run.rules if only is None else [x for x in run.rules if x.query in only]
    verdicts: dict[Pair, str] = {}
    typed, terms_of = partial(_typed, run.analyser), run.analyser.terms_of
    forms = partial(_forms, language=run.analyser.language)
    for pair, verdict in decisions_file.read(run.decisions_file(decisions)).verdicts.items():
        verdicts |= {typed(pair): verdict, typed(pair[::-1]): converse(verdict)}
    verdicts |= dict.fromkeys(map(typed, _listed(accept)), "synonym")
    for pair in map(typed, _listed(reject)):
        verdicts |= dict.fromkeys([pair, pair[::-1]], decisions_file.REJECTED)
    verdicts = {x: verdict for x, verdict in verdicts.items() if verdict not in _LEFT_TO_THE_RUN}
    if only is not None:
        wanted = {*only, *(rule.headword for rule in rules)}
        verdicts = {x: y for x, y in verdicts.items() if not wanted.isdisjoint(forms(x[0]))}
    overruled = {(x, *terms_of(y)) for pair in verdicts for x, y in product(*map(forms, pair))}
    words = {form for form, *_ in overruled}
    rejected = {pair for pair, verdict in verdicts.items() if verdict == decisions_file.REJECTED}

    def stays(rule: Rule) -> bool:
        if rule.kind == WEAK:
            return (rule.headword, rule.headword) not in rejected
        keys = rule.query, rule.headword
        return words.isdisjoint(keys) or overruled.isdisjoint(
            (key, *terms_of(rule.expansion)) for key in keys
        )

    kept = list(filter(stays, rules))
    weak, made = weak_words(kept), list[Rule]()
    for (word, other), kind in verdicts.items():
        if kind in _STRENGTHS and word.count(" ") < LONGEST and not run.protects(word):
            new = " ".join(x for x in other.split() if not set(terms_of(x)) & set(terms_of(word)))
            for form in forms(word):
                weight = _weight(form, new, _STRENGTHS[kind] * weak.get(form, 1), run)
                if weight and (word, new) not in rejected:
                    named = "spelling" if kind == "variant" else kind
                    made.append(Rule(form, new, weight, named, word, _STRENGTHS[kind]))
    return in_order(dict.fromkeys([*kept, *made]))


def fired_by(query: str, run: PublishedSearch, decisions: Path | None = None) -> list[Rule]:
    """In the order of the query's words."""
    keys = dict.fromkeys(phrases(query, run.analyser))
    grouped = by_query(corrected(run, decisions, only=keys))
    return [rule for key in keys for rule in grouped.get(key, ())]


def _typed(analyser: Analyser, pair: Pair) -> Pair:
    """An engine reads "c++" as "c", so such a word is left empty, and makes no rule."""
    one, other = ("" if re.search(r"\w[+#]+(?!\w)", x) else analyser.as_typed(x) for x in pair)
    return one, other


def _listed(file: Path | None) -> Iterable[Pair]:
    return (pair for group in (read_groups(file) if file else ()) for pair in pairs_in(group))


def _weight(query: str, expansion: str, strength: float, run: PublishedSearch) -> float:
    """0 for a rule that would do nothing. A word that no document has yet counts as the rarest."""
    typed, added = map(run.analyser.terms_of, (query, expansion))
    if not typed or set(added) <= set(typed):
        return 0
    own, its = (sum(run.idf.get(x) or run.highest_idf for x in terms) for terms in (typed, added))
    ceiling = strength * MARGIN * min(1, own / its)
    return next((weight for weight in WEIGHTS if weight <= ceiling), WEIGHTS[-1])


@cache
def _forms(phrase: str, language: str) -> set[str]:
    start, space, last = phrase.rpartition(" ")
    if language != "en":
        words = _word_forms(language)
        return {start + space + x for x in (last, *words.forms.get(words.headword(last), ()))}
    bases = [last] if last in _inflections() else [last, *english.bases(last)]
    return {start + space + x for base in bases for x in (base, *_inflections().get(base, ()))}


@cache
def _word_forms(language: str) -> "WordForms":
    from lexloom.search.candidates.word_forms import WordForms  # slow, and only verdicts need it

    return WordForms(language)


@cache
def _inflections() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for form in filter(str.isalpha, english.dictionary()):
        for base in english.bases(form):
            forms[base].append(form.lower())
    return forms
