"""Fit resources/change/chance.json, and score it. DATA holds the sets, and WORK keeps vectors.

Each sense space's numbers are fitted without its own language's DWUG, and those of `counts` on
planted changes alone. Only `PRIOR` is taken from all three scored sets.
"""

import argparse
import json
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mode
from typing import NamedTuple

import numpy as np
import planted_contexts
import planted_senses
from scipy.optimize import minimize
from scipy.special import log_expit

from lexloom import SenseEncoder
from lexloom.change.contextual import evidence
from lexloom.change.contextual.glosses import by_part_of_speech
from lexloom.change.contextual.sense_shift import Sample, measure
from lexloom.change.contextual.uses import read_uses
from lexloom.change.methods.senses import Senses
from lexloom.change.published import PublishedChange
from lexloom.change.ranking.chance import WEIGHTS_FILE
from lexloom.contexts.table import read_words
from lexloom.corpus.usage_graphs import read_table
from lexloom.dictionary.defining import sense_chances
from lexloom.dictionary.linking import Linker
from lexloom.dictionary.opening import SHIPPED
from lexloom.dictionary.senses import Dictionary
from lexloom.dictionary.wordnet import WordNet
from lexloom.encoder.store import TokenReader
from lexloom.files.artifacts import read_meta
from lexloom.lexicon.wordnet_source import DOWNLOAD_TO, locate
from lexloom.sense_space.weights import LAYER, for_senses
from lexloom.vectors.table import unit

PRIOR = 0.38  # the share of changed words in both DWUGs and Latin together
PLANTS = 20  # in each word
HOMONYMS = 0.1  # the share of those that add a few uses of another word, as an unrelated sense
Cases = tuple[dict[str, np.ndarray], np.ndarray]  # evidence, and whether each word has changed


class Word(NamedTuple):
    word: str
    vectors: np.ndarray
    senses: np.ndarray  # people's
    later: np.ndarray | None  # None where the periods are to be dealt
    uses: list | None = None
    changed: bool | None = None  # as people found


def dwug_words(results: Path, source: Path) -> Iterator[Word]:
    cache = results / "cache"

    def inputs(folder: Path, name: str) -> list[Path]:
        return [cache / x for x in read_meta(folder)["origin"]["inputs"][name]]

    (step,) = inputs(cache / read_meta(results / "change/best")["parts"][0], "measures")
    (sample,) = inputs(step, "uses")
    rows = (row for x in source.glob("clusters/opt/*") for _, row in read_table(x, ["cluster"]))
    clusters = {unicodedata.normalize("NFC", x["identifier"]): x["cluster"] for x in rows}
    (words, bounds), uses = read_words(sample), read_uses(sample)
    gold = PublishedChange(results).column("binary")
    with TokenReader(inputs(step, "tokens"), [LAYER]) as reader:
        for word, (first, last) in zip(words, pairwise(bounds), strict=True):
            senses = np.array([clusters.get(x.document, "-1") for x in uses[first:last]])
            later, kept = np.array([x.period == 2 for x in uses[first:last]]), senses != "-1"
            vectors = unit(reader.read(first, last))[kept]
            yield Word(word, vectors, senses[kept], later[kept], changed=bool(gold[word]))


def semcor_words(semcor: Path, work: Path) -> Iterator[Word]:
    words = planted_senses.read_words(semcor)
    vectors = planted_senses.encoded(words, work / "semcor.npy")
    for ((lemma, _), uses), found in zip(words.items(), vectors, strict=True):
        yield Word(lemma, found, np.array([x.sense for x in uses]), None, uses)


def plants(words: list[Word]) -> Iterator[Word]:
    lots, strangers = np.random.default_rng(0), None
    for word in words:
        for _ in range(PLANTS):
            later = planted_senses.by_genre(word.uses, lots) if word.uses else word.later
            if not (plant := planted_senses.plant(word.senses, later, lots)):
                continue
            vectors, later, changed = word.vectors[plant.rows], later[plant.rows], plant.changed
            if strangers is not None and lots.random() < HOMONYMS:
                new = lots.permutation(strangers)[: lots.integers(4, 10)]
                vectors, later = np.vstack([vectors, new]), np.append(later, [True] * len(new))
                changed = True
            yield word._replace(vectors=vectors, later=later, changed=changed)
        strangers = word.vectors[word.senses == mode(word.senses)]


def cases(words: Iterable[Word], dictionary: Dictionary) -> Cases:
    linker, embed = Linker("en", SHIPPED), SenseEncoder(precision="int8").embed
    found, changed, listed_as = [], [], {}
    for word, vectors, _, later, _, has_changed in words:
        if word not in listed_as:
            listed_as[word] = [linker.listed(x, embed) for x in by_part_of_speech(word, dictionary)]
        listed = sense_chances(vectors, listed_as[word], linker) if listed_as[word] else None
        sample = Sample(vectors, [""] * len(later), later.astype(int), np.zeros(len(later)), listed)
        found.append(measure(sample, Senses().likeness).evidence)
        changed.append(has_changed)
    print(f"{len(changed):,} cases, {np.mean(changed):.0%} changed")
    return evidence.as_weighed(found), np.array(changed)


def fit(*sets: Cases) -> dict[str, float]:
    """A logistic regression in which each set weighs the same, and has `PRIOR` changed."""
    names, changed = list(sets[0][0]), np.concatenate([y for _, y in sets])
    rows = np.vstack([np.column_stack([*x.values(), np.ones(len(y))]) for x, y in sets])
    weights = np.concatenate(
        [np.where(y, PRIOR / y.sum(), (1 - PRIOR) / (~y).sum()) for _, y in sets]
    )
    signs = np.where(changed, 1, -1)
    best = minimize(lambda x: -weights @ log_expit(signs * (rows @ x)), np.zeros(len(names) + 1))
    return dict(zip([*names, "bias"], best.x.round(2).tolist(), strict=True))


def write(options: argparse.Namespace) -> None:
    data, wordnet = options.data, WordNet(locate(None, DOWNLOAD_TO))
    english, german = (
        list(dwug_words(options.results / f"dwug-{x}", next(data.glob(f"change/dwug_{x}*"))))
        for x in ("en", "de")
    )
    tagged = list(semcor_words(data / "senses/semcor.jsonl.gz", options.work))
    semcor = cases(plants(tagged), wordnet)
    pairs = enumerate(planted_contexts.period_pairs(data))
    fitted = {
        for_senses("en"): fit(semcor, *(cases(x, Dictionary()) for x in (plants(german), german))),
        for_senses("de"): fit(semcor, *(cases(x, wordnet) for x in (plants(english), english))),
        "counts": fit(*(planted_contexts.planted(periods, seed) for seed, periods in pairs)),
    }
    WEIGHTS_FILE.write_text(json.dumps(fitted, indent=2) + "\n")


def score(results: Path) -> None:
    """All three sets together."""
    rows = []
    for name in ("dwug-en", "dwug-de", "latin"):
        gold = (run := PublishedChange(results / name)).column("binary")
        ranking = run.ranking(run.choose_method(None))
        rows += [(x["chance"], gold[x["word"]], x["verdict"]) for x in ranking]
    chances, changed = np.array([x[:2] for x in rows]).T
    draws = np.random.default_rng(0).integers(len(rows), size=(2000, len(rows)))
    said, true = (x[np.vstack([np.arange(len(rows)), draws])] for x in (chances > 0.5, changed))
    f1 = 2 * (said * true).sum(1) / (said + true).sum(1)
    for name, values in (("F1", f1), ("accuracy", (said == true).mean(1))):
        print(name, values[0].round(2), np.quantile(values[1:], [0.025, 0.975]).round(2))
    share = changed.mean()
    print(f"all changed: F1 {2 * share / (1 + share):.2f}, accuracy {share:.2f}")
    for low, high in pairwise((0, 0.3, 0.5, 0.7, 0.9, 1.01)):
        band = changed[(low <= chances) & (chances < high)]
        print(f"chance from {low}: {band.sum():.0f} of {len(band)} have changed")
    for verdict in ("changed", "unsure", "stable"):
        band = changed[[x[2] == verdict for x in rows]]
        print(f"{verdict}: {band.sum():.0f} of {len(band)} have changed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="it holds the runs dwug-en, dwug-de and latin")
    parser.add_argument("--fit", nargs=2, type=Path, metavar=("DATA", "WORK"))
    options = parser.parse_args()
    if options.fit:
        options.data, options.work = options.fit
        write(options)
    else:
        score(options.results)
