"""Draw 40 words for labelling or, given a run on those, print their entries without any score.

They are common nouns, verbs and adjectives. Half have several senses in SemCor, and half have one.
"""

import argparse
import random
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from wordfreq import zipf_frequency

from lexloom.lexicon import english
from lexloom.lexicon.function_words import ENGLISH
from lexloom.sense_space.training.semcor import read_semcor
from lexloom.senses.drafting.edits import marked
from lexloom.senses.drafting.tables import heading
from lexloom.senses.lookups.published import PublishedSenses

WANTED = {"n": 10, "v": 5, "a": 5}  # in each half
COMMON = 4  # on the Zipf scale: ten in a million words


@cache
def draw(semcor: Path, seed: int) -> list[str]:
    tagged, lots, words = defaultdict(Counter), random.Random(seed), []
    for use in read_semcor(semcor, {}):
        tagged[use.lemma][use.synset] += 1
    common = [
        x
        for x in sorted(tagged)
        if len(x) > 2 and x not in ENGLISH and set(english.bases(x)) == {x}
    ]
    common = [
        x for x in common if zipf_frequency(x, "en") >= COMMON and not x.endswith(("ed", "ing"))
    ]
    seen = {word for earlier in range(1, seed) for word in draw(semcor, earlier)}
    for letter, count in WANTED.items():
        fitting = [x for x in common if tagged[x].most_common(1)[0][0][0] == letter]
        for several in (True, False):
            half = [x for x in fitting if (len(tagged[x]) > 1) == several and x not in seen]
            words += lots.sample(half, count)
    return sorted(words)


def show(run: PublishedSenses, word: str) -> None:
    print(f"\n# {word}")
    for sense in run.entry(word)["senses"]:
        print(f"\n## {word} {sense['sense']} ({sense['pos']}): {heading(sense)}")
        for group in sense["sketch"]:
            first = (x for x in group["collocates"] if x in sense["collocates"])
            print(
                *(f"* {x['word']} ({group['relation']}): {x['phrase']}\n" for x in first),
                sep="",
                end="",
            )
        for use in sorted(run.uses(word), key=lambda use: use["id"]):
            if use["sense"] == sense["sense"]:
                print("-", marked(use["text"], use["start"], use["end"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semcor", type=Path)
    parser.add_argument("results", nargs="?")
    parser.add_argument("--seed", type=int, default=3, help="the draws of 1 and 2 were tuned on")
    options = parser.parse_args()
    for word in draw(options.semcor, options.seed):
        show(PublishedSenses(options.results), word) if options.results else print(word)
