"""Write the files of resources/languages/, whose README is their card.

    python benchmarks/language_resources.py ENGINES WORDNET

ENGINES is a conda environment with the packages opensearch and apache-solr. WORDNET is the folder
of Princeton's WordNet 3.0, as Debian's copy has other offsets.
"""

import json
import re
import sys
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

from lexloom.lexicon.function_words import ANALYSERS
from lexloom.lexicon.synsets import OPPOSITE_SYNSETS
from lexloom.lexicon.wordnet_import import Reader

SNOWBALL = {
    "da": "danish", "de": "german", "es": "spanish", "fi": "finnish", "fr": "french",
    "ga": "irish", "hu": "hungarian", "it": "italian", "nl": "dutch", "no": "norwegian",
    "pt": "portuguese", "ru": "russian", "sv": "swedish",
}  # fmt: skip
OTHERS = "ar bg bn ca cz el et eu fa gl hi hy id lt lv ro tr"


def stop_words(jar: ZipFile, code: str) -> list[str]:
    name = f"snowball/{SNOWBALL[code]}_stop" if code in SNOWBALL else f"{code}/stopwords"
    text = jar.read(f"org/apache/lucene/analysis/{name}.txt").decode("utf-8-sig")
    return sorted(set(re.sub(r"[|#].*", "", text).split()))


def write_analysers(engines: Path) -> None:
    jar = ZipFile(next(engines.glob("libexec/opensearch/lib/lucene-analysis-common*.jar")))
    schema = etree.parse(next(engines.glob("libexec/apache-solr/**/_default/conf/managed-schema*")))
    found = {}
    for code in sorted([*SNOWBALL, *OTHERS.split()]):
        filters = schema.xpath(f"//fieldType[@name='text_{code}']/analyzer/filter")
        solr = {"name": f"text_{code}", "filters": [dict(x.attrib) for x in filters]}
        analyser = {"stop_words": stop_words(jar, code), "solr": solr if filters else None}
        found["cs" if code == "cz" else code] = analyser
    rows = (f'"{x}": {json.dumps(y, ensure_ascii=False)}' for x, y in found.items())
    ANALYSERS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


def write_opposites(wordnet: Path) -> None:
    pairs = {
        " ".join(sorted(f"{x.offset():08}-{letter}" for x in (synset, other.synset())))
        for letter in "nvar"
        for synset in Reader(wordnet).all_synsets(letter)
        for lemma in synset.lemmas()
        for other in lemma.antonyms()
    }
    OPPOSITE_SYNSETS.write_text("".join(f"{pair}\n" for pair in sorted(pairs)))


if __name__ == "__main__":
    write_analysers(Path(sys.argv[1]))
    write_opposites(Path(sys.argv[2]))
