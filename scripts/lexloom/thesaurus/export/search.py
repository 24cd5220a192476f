"""Writers for search engines. Each word has its own rule, so a ~ b and b ~ c never make a ~ c."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from lexloom.lexicon.solr_syntax import write_mapping, write_set
from lexloom.pairs.relations import DECISION
from lexloom.terminal.progress import warn
from lexloom.thesaurus.export.choice import Rules, certainty

_NARROWER_WEIGHT = 0.5  # a narrower word answers only part of the query
# Querqy has no escape for a field's colon, a placeholder, a property or the end of an input.
_QUERQY_SYNTAX = re.compile(r":|\$\d|^@|=>$")
_SIGNS = re.compile(r"(?<=\w)[+#±⁺⁻−–-]+(?!\w)|\([+−–-]\)|^\.")
_AT_AN_END = re.compile(rf"(?:{_SIGNS.pattern})$|^\.")


def _by_word(rules: Rules) -> dict[str, list[str]]:
    found = defaultdict(list)
    for word, other in sorted(rules):
        found[word].append(other)
    return found


def hold_back_signs(rules: Rules, say: Callable[[str], None]) -> Rules:
    """Lucene's standard tokenizer drops signs, so a rule for "hiv+" would fire on "hiv" too."""
    bare = {word: _SIGNS.sub("", word) for pair in rules for word in pair}
    alike = Counter(bare.values())
    signed = {x for x in bare if x != bare[x] and (alike[bare[x]] > 1 or _AT_AN_END.search(x))}
    kept = {x: rule for x, rule in rules.items() if rule.source == DECISION or signed.isdisjoint(x)}
    if held := signed & {word for pair in rules.keys() - kept.keys() for word in pair}:
        say(
            f"held back the pairs of {', '.join(sorted(held))}: Lucene's standard tokenizer drops "
            "their signs. If your analyser keeps them, accept these pairs."
        )
    return kept


def solr(rules: Rules) -> str:
    return "".join(f"{write_mapping(*entry)}\n" for entry in _by_word(rules).items())


def elasticsearch_api(rules: Rules) -> str:
    return write_set(_by_word(rules))


def querqy(rules: Rules) -> str:
    """For the Common Rules Rewriter."""

    def escape(word: str) -> str:
        return re.sub(r'[\\"*#]', r"\\\g<0>", word)

    unfit = {word for pair in rules for word in pair if _QUERQY_SYNTAX.search(word)}
    if unfit:
        warn(f"left out what Querqy would read as its own syntax: {', '.join(sorted(unfit))}")
    blocks = []
    for word, others in _by_word({x: y for x, y in rules.items() if unfit.isdisjoint(x)}).items():
        lines = [f"{escape(word)} =>\n"]
        for rule in (rules[word, other] for other in others):
            weight = certainty(rule) * (_NARROWER_WEIGHT if rule.relation == "narrower" else 1)
            lines.append(f"  SYNONYM({max(weight, 0.01):.2f}): {escape(rule.neighbour)}\n")
        blocks.append("".join(lines))
    return "\n".join(blocks)
