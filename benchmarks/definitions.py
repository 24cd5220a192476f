"""`lexloom define` on those uses of SemEval-2013 task 13 that people gave one sense.

The baseline is WordNet's first sense. Unlike `define`, it is told the lemma and part of speech.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from lexloom.dictionary.wordnet import WordNet
from lexloom.lexicon import wordnet_source
from lexloom.senses.drafting.edits import marked
from lexloom.senses.scoring.benchmarks import lemma, read_benchmark
from lexloom.statistics.means import estimate

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    rows = map(str.split, (data / "all.singlesense.key").read_text().splitlines())
    gold = {name: sense.partition("/")[0] for _, name, sense in rows}
    uses = [use for use in read_benchmark(data) if use.id in gold]
    with tempfile.NamedTemporaryFile("w") as file:
        print(*(marked(x.text, x.start, x.end) for x in uses), sep="\n", file=file, flush=True)
        command = [sys.executable, "-m", "lexloom", "define", "--json", "--file", file.name]
        answers = [json.loads(x)["senses"] for x in subprocess.check_output(command).splitlines()]
    wordnet = WordNet(wordnet_source.locate(None, wordnet_source.DOWNLOAD_TO))
    right = np.array([gold[use.id] for use in uses])
    first = right == [wordnet.senses(lemma(use.word), use.pos)[0].id for use in uses]
    ours = right == [senses[0]["id"] if senses else "" for senses in answers]
    print(f"{len(uses):,} uses: first sense {first.mean():.1%}, define {ours.mean():.1%}")
    print("The gain:", estimate(ours * 100.0 - first * 100.0))
    print(f"Its first answers' mean chance: {np.mean([x[0]['chance'] for x in answers if x]):.0%}")
