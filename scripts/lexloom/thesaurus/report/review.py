"""The pairs that the page asks about, and those that the next export holds."""

from functools import partial
from typing import Any

from lexloom.pairs import decisions_file
from lexloom.pairs.listing import Exported, Pairs
from lexloom.pairs.relations import RELATIONS, ordered
from lexloom.thesaurus.export import choice, minor_senses, search
from lexloom.thesaurus.published import Published
from lexloom.thesaurus.review.doubtful import doubtful_pairs


def review_data(run: Published) -> dict[str, Any]:
    """With the decided pairs too, as an answer can be taken back."""
    doubtful = doubtful_pairs(run, decisions_file.Decisions())
    return {
        "method": run.method,
        "notice": run.relations_notice,
        "looksUp": run.method_meta.get("relations_lexicon") == "wordnet",
        "relations": RELATIONS,
        "pairs": [[*row[:3], round(100 * row.confidence)] for row in doubtful],
    }


def pairs(run: Published) -> Pairs:
    exported = partial(_exported, run) if run.has_relations else None
    return Pairs(run.decisions_file(), run.frequency, "The thesaurus’s pairs", "Chance", exported)


def _exported(run: Published) -> list[Exported]:
    """As `lexloom export solr` chooses them. The pairs of the commonest words are first."""
    decided = decisions_file.read(run.decisions_file(), run.frequency)
    rules = choice.choose(run, choice.with_defaults(run, choice.Limits()), decided)
    held = minor_senses.held_back(rules, run, _quietly)
    rules = search.hold_back_signs(
        {x: rules[x] for x in rules if ordered(*x) not in held}, _quietly
    )
    found: dict[frozenset[str], Exported] = {}
    for word, other in sorted(rules, key=lambda pair: (-run.frequency.get(pair[0], 0), pair)):
        rule, is_mutual = rules[word, other], (other, word) in rules
        row = Exported(word, other, rule.relation, round(choice.certainty(rule), 2), is_mutual)
        found.setdefault(frozenset((word, other)), row)
    return list(found.values())


def _quietly(remark: str) -> None:
    """The export itself says what it holds back."""
