"""Writers for TSV, Solr's synonym syntax and SKOS."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote

from lexloom.files.tables import as_tsv
from lexloom.thesaurus.export.synonyms import Link, Pair
from lexloom.thesaurus.published import Published


def tsv(run: Published, found: Iterable[Link]) -> str:
    frequency, variants = run.column("frequency"), run.column("variants")
    header = ["word", "rank", "neighbour", "score", "frequency", "variant"]
    rows = (
        [word, rank, other, round(score, 4), frequency[other], dict(variants[word]).get(other, "")]
        for word, rank, other, score in found
    )
    return as_tsv([header, *rows])


def _by_word(pairs: Iterable[Pair]) -> dict[str, list[str]]:
    related = defaultdict(list)
    for word, other in pairs:
        related[word].append(other)
        related[other].append(word)
    return {word: sorted(related[word]) for word in sorted(related)}


def solr(pairs: Iterable[Pair]) -> str:
    """One explicit mapping a word, so that a ~ b and b ~ c never makes a ~ c."""

    def escape(word: str) -> str:
        return re.sub(r"[\\,=]|^#", r"\\\g<0>", word)

    return "".join(
        f"{escape(word)} => {', '.join(map(escape, [word, *others]))}\n"
        for word, others in _by_word(pairs).items()
    )


def skos(words: Iterable[str], pairs: Iterable[Pair], base: str, language: str) -> str:
    """Turtle: a concept for each word, with `skos:related` both ways for each pair."""

    def iri(word: str) -> str:
        return f"<{base}{quote(word, safe='')}>"

    related = _by_word(pairs)
    blocks = [
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n",
        f"<{base}> a skos:ConceptScheme .\n",
    ]
    for word in sorted({*words, *related}):
        # Every JSON string is a Turtle string.
        label = f"{json.dumps(word, ensure_ascii=False)}@{language}"
        facts = [
            f"{iri(word)} a skos:Concept",
            f"skos:inScheme <{base}>",
            f"skos:prefLabel {label}",
        ]
        if word in related:
            facts.append(f"skos:related {', '.join(map(iri, related[word]))}")
        blocks.append(" ;\n    ".join(facts) + " .\n")
    return "\n".join(blocks)
