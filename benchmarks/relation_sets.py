"""Score a run's relations on public sets of word pairs, beside the cosine alone.

The sets have their own classes and shares. So a logistic regression, fitted to each set's training
part, maps our seven chances (or the cosine) onto them. Needs scikit-learn.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import classification_report
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer

from lexloom.files.artifacts import read_meta
from lexloom.files.tree import ROOT
from lexloom.pairs.relations import CONVERSE
from lexloom.thesaurus.relations.features.sources import Sources
from lexloom.thesaurus.relations.model.weights import read_weights

PARTS = {
    **{f"AntSynNET {x}s": f"antsynnet/{x}-pairs.{{}}" for x in ("noun", "verb", "adjective")},
    **{name: f"lexnet/{name}/{{}}.tsv" for name in ("EVALution", "BLESS")},
}
LEAST_PAIRS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="of a run with best, and its cache")
    parser.add_argument("sets", type=Path, help="the folder with antsynnet/ and lexnet/")
    options = parser.parse_args()
    cache = options.results / "cache"
    job = read_meta(cache / read_meta(options.results / "thesaurus" / "best")["parts"][0])
    inputs = {name: [cache / x for x in paths] for name, paths in job["origin"]["inputs"].items()}
    counts = inputs["counts"]
    sources = Sources(inputs["vocabulary"][0], counts, inputs["neighbours"][0], inputs["uses"][0])
    weights, known = read_weights(ROOT / job["settings"]["weights"]), set(sources.words)
    rows = {}
    for name, pattern in PARTS.items():
        for part in ("train", "test"):
            lines = (options.sets / pattern.format(part)).read_text().splitlines()
            cells = (line.split("\t") for line in lines)
            rows[name, part] = [x for x in cells if known.issuperset(x[:2]) and x[0] != x[1]]
    pairs = sources.candidates({}, [row[:2] for part in rows.values() for row in part])
    evidence = sources.gather(pairs, {}, "en", english=True)
    logs = np.log(weights.choose(evidence).chances(pairs, evidence).clip(1e-9))

    def features(part: list[list[str]]) -> dict[str, np.ndarray]:
        one, other = sources.numbered(part)
        found = pairs.find(one, other)
        facing = np.where((one < other)[:, None], logs[found], logs[found][:, CONVERSE])
        return {"cosine": evidence["vectors cosine"][found, None], "relations": facing}

    for name in PARTS:
        train, test = rows[name, "train"], rows[name, "test"]
        for kind in ("cosine", "relations") if len(test) >= LEAST_PAIRS else ():
            regression = LogisticRegression(class_weight="balanced", max_iter=2000)
            model = make_pipeline(SplineTransformer(), regression)
            model.fit(features(train)[kind], [row[2] for row in train])
            guesses, truth = model.predict(features(test)[kind]), [row[2] for row in test]
            report = classification_report(truth, guesses, output_dict=True, zero_division=0)
            scores = (f"{x} {100 * report[x]['f1-score']:.0f}" for x in sorted(set(truth)))
            print(f"{name}, {len(test):,} pairs, {kind}: F1 {', '.join(scores)}")


if __name__ == "__main__":
    main()
