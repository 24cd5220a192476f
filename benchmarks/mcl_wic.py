"""Accuracy of the sense space on MCL-WiC (Martelli et al. 2021), beside its untrained base.

The threshold comes from the development part. Without --test, only that part is read.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lexloom import Encoder, SenseEncoder
from lexloom.sense_space.weights import read_base, shipped


def read(folder: Path, part: str, language: str) -> tuple[list[tuple[str, int, int]], np.ndarray]:
    pairs, tags = (
        json.loads((folder / f"{part}.{language}-{language}.{x}").read_bytes())
        for x in ("data", "gold")
    )
    same = {row["id"]: row["tag"] == "T" for row in tags}
    spans = [
        (x[f"sentence{n}"], int(x[f"start{n}"]), int(x[f"end{n}"])) for x in pairs for n in "12"
    ]
    return spans, np.array([same[pair["id"]] for pair in pairs])


def cosines(vectors: np.ndarray) -> np.ndarray:
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return (unit[::2] * unit[1::2]).sum(1)


def report(name: str, embed: Callable, parts: list, *, standardise: bool) -> None:
    vectors = [embed(spans) for spans, _ in parts]
    if standardise:
        vectors = [(x - vectors[0].mean(0)) / vectors[0].std(0) for x in vectors]
    found = list(map(cosines, vectors))
    threshold = max(found[0], key=lambda x: np.mean((found[0] > x) == parts[0][1]))
    scores = (
        100 * np.mean((x > threshold) == same) for x, (_, same) in zip(found, parts, strict=True)
    )
    print(name, f"{threshold:.3f}", *(f"{x:.1f}" for x in scores), sep="\t", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--weights", type=Path, help="default: those shipped for the language")
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--test", action="store_true")
    parser.add_argument("--base", action="store_true", help="score the untrained model too")
    options = parser.parse_args()
    names = ["dev", "test"][: 1 + options.test]
    parts = [read(options.folder, name, options.language) for name in names]
    weights = options.weights or shipped(options.language)
    print("vectors", "threshold", *names, sep="\t")
    print("always the same", "", *(f"{100 * same.mean():.1f}" for _, same in parts), sep="\t")
    space = SenseEncoder(weights=weights, precision=options.precision)
    report("sense space", space.embed, parts, standardise=False)
    if not options.base:
        return
    model, revision, layers = read_base(weights)
    base = Encoder(model, revision=revision, precision=options.precision)
    report(
        "base, standardised", lambda x: np.hstack(base.embed(x, layers)), parts, standardise=True
    )


if __name__ == "__main__":
    main()
