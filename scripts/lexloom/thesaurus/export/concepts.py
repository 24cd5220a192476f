"""Words grouped into concepts, for thesauri and termbases."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from lexloom.lexicon.variants import INFLECTION
from lexloom.pairs.relations import SAME, Related
from lexloom.thesaurus.export.choice import Rules, certainty


@dataclass
class Concept:
    """Other concepts are named by their preferred words."""

    others: dict[str, str] = field(default_factory=dict)  # each with its kind, one of SAME
    broader: set[str] = field(default_factory=set)
    narrower: set[str] = field(default_factory=set)
    related: set[str] = field(default_factory=set)


Concepts = dict[str, Concept]  # by preferred word


def one_for_each_word(words: Iterable[str], rules: Rules) -> Concepts:
    """For a method that cannot tell a synonym from a word that is merely close."""
    concepts = {word: Concept() for word in sorted({*words, *(x for pair in rules for x in pair)})}
    for word, other in rules:
        concepts[word].related.add(other)
        concepts[other].related.add(word)
    return concepts


def grouped(frequency: Mapping[str, int], rules: Rules) -> Concepts:
    """Each word is in one concept. Synonyms that cannot share one are `related`."""
    words = sorted({*frequency, *(word for pair in rules for word in pair)})
    ranked = sorted(rules.values(), key=lambda rule: (-certainty(rule), rule[:2]))
    same = [x for x in ranked if x.relation in SAME and (x.neighbour, x.word) in rules]
    base = _base_forms(words, [rule for rule in same if rule.source == INFLECTION])
    pairs = [x[:2] for x in same]
    short = {min(x[:2], key=len) for x in same if x.relation == "abbreviation"}
    head: dict[str, str] = {}
    # Only base forms are grouped: 'arms' are 'weapons', but an 'arm' is no 'weapon'.
    for group in _cliques(set(base.values()), pairs):
        preferred = min(group, key=lambda x: (x in short, -frequency.get(x, 0), x))
        head |= dict.fromkeys(group, preferred)
    head = {word: head[base[word]] for word in words}
    concepts = {word: Concept() for word in words if head[word] == word}
    for word in words:
        if word not in concepts:
            rule = rules.get((head[word], word))
            is_variant = base[word] != word or (rule and rule.relation == "variant")
            kind = "abbreviation" if word in short else "variant" if is_variant else "synonym"
            concepts[head[word]].others[word] = kind
    for rule in ranked:  # the least certain link of a cycle is the one that is left out
        upper, lower = head[rule.word], head[rule.neighbour]
        if rule.relation == "narrower" and not _is_within(concepts, upper, lower):
            concepts[upper].narrower.add(lower)
            concepts[lower].broader.add(upper)
    for one, other in ((head[x], head[y]) for x, y in pairs):
        # SKOS forbids `related` along a line of `broader`.
        if not (_is_within(concepts, one, other) or _is_within(concepts, other, one)):
            concepts[one].related.add(other)
    return concepts


def _base_forms(words: Iterable[str], inflections: Iterable[Related]) -> dict[str, str]:
    """For each word, the shortest of its forms."""
    forms = defaultdict(list)
    for rule in inflections:
        forms[rule.word].append(rule.neighbour)
    base: dict[str, str] = {}
    for word in sorted(words, key=len):
        base[word] = next((base[x] for x in forms[word] if x in base), word)
    return base


def _cliques(words: Iterable[str], pairs: list[tuple[str, str]]) -> set[frozenset[str]]:
    """Joins two groups, in the order of `pairs`, only if each word is paired with every other."""
    group, known = {word: frozenset([word]) for word in words}, set(pairs)
    for one, other in pairs:
        are_words = one in group and other in group
        if are_words and all((x, y) in known for x in group[one] for y in group[other]):
            joined = group[one] | group[other]
            group |= dict.fromkeys(joined, joined)
    return set(group.values())


def _is_within(concepts: Concepts, lower: str, upper: str) -> bool:
    """Whether the two are one, or a line of `broader` leads from `lower` to `upper`."""
    seen, level = set(), {lower}
    while level:
        seen |= level
        level = {above for word in level for above in concepts[word].broader} - seen
    return upper in seen
