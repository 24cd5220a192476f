"""Train the weights for relations on a run's neighbours, as WordNet labels them."""

import json
from pathlib import Path

import numpy as np
import torch

from lexloom.cache import stage
from lexloom.files.errors import LexloomError
from lexloom.files.tables import read_named, read_rows
from lexloom.lexicon.wordnet_source import stored
from lexloom.pairs.relations import CLASSES, GROUPS, WEIGHTS
from lexloom.statistics.splits import is_for_tuning
from lexloom.thesaurus.relations.checks.lexicon import look_up
from lexloom.thesaurus.relations.features.sources import Sources
from lexloom.thesaurus.relations.model import training
from lexloom.thesaurus.relations.model.projection import read_alone
from lexloom.thesaurus.relations.model.stocks import (
    ANY_STOCK,
    ENGLISH_STOCK,
    FOREIGN_STOCK,
    FULL_STOCK,
)
from lexloom.thesaurus.relations.model.weights import Weights, write_weights
from lexloom.thesaurus.relations.pairs import CARRIED_OVER, ENGLISH, SECOND
from lexloom.vectors.lists import NONE
from lexloom.vectors.table import read_vectors

_LEAST_SYNONYMS = 20
_SAME = {"yes": 1, "near": 0.6, "no": 0}
# Each classifier, and the evidence that it must do without. With no trained encoder or second
# opinion to hold it in check, English evidence misleads in small corpora.
_STOCKS = {
    FULL_STOCK: (),
    ENGLISH_STOCK: (SECOND,),
    FOREIGN_STOCK: (SECOND, ENGLISH),
    ANY_STOCK: (SECOND, ENGLISH),
}


def main(
    out: Path,
    vocabulary: Path,
    counts: list[Path],
    neighbours: Path,
    uses: Path,
    wordnet: Path,
    alone: list[Path] | None = None,
    groups: Path | None = None,
    members: list[Path] | None = None,
    *,
    judged: str,
    leave_out: list[str],
    trained_encoder: bool = False,
    seed: int = 0,
) -> stage.Facts:
    torch.manual_seed(seed)
    sources, projection, spaces = Sources(vocabulary, counts, neighbours, uses), None, {}
    hidden = [row.words()[:2] for file in leave_out for row in read_rows(Path(file))]
    hidden = [pair for pair in hidden if len(pair) == 2]
    if alone and groups and members:
        synonyms = training.Synonyms(
            read_vectors(members[0]).words,
            read_alone(members),
            json.loads((groups / GROUPS).read_bytes()),
            set(map(frozenset, hidden)),
        )
        projection = training.fit_projection(synonyms)
        spaces = training.blind_spaces(synonyms, sources.entries, read_alone(alone))
    pairs = sources.candidates(spaces, [])
    labels = look_up(pairs, sources.entries, stored(wordnet))
    columns = dict.fromkeys(("word", "neighbour", "same"), ())
    rows = [row for _, row in read_named(Path(__file__).parents[2] / judged, columns)]
    sample = pairs.find(*sources.numbered([(row["word"], row["neighbour"]) for row in rows]))
    unused = np.concatenate([sample, pairs.find(*sources.numbered(hidden))])
    labels[unused[unused != NONE]] = NONE
    if trained_encoder:  # it has learnt the other pairs, and would be trusted too far
        is_new = np.array(list(map(is_for_tuning, sources.words)))[pairs.ends].any(0)
        labels[~is_new], sample[~is_new[sample]] = NONE, NONE
    is_same = np.array([_SAME[row["same"]] for row in rows])[sample != NONE]
    seen = dict(zip(CLASSES, np.bincount(labels + 1, minlength=8)[1:].tolist(), strict=True))
    if seen["synonym"] < _LEAST_SYNONYMS:
        raise LexloomError(
            f"WordNet has only {seen['synonym']} synonyms among this run's neighbours: too few "
            "to train on. Use a larger corpus, or unset thesaurus.relations.weights."
        )
    evidence, classifiers = sources.gather(pairs, spaces, "en", english=True), {}
    for stock, lacking in _STOCKS.items():
        if {FULL_STOCK: spaces, ANY_STOCK: True}.get(stock, trained_encoder):
            kept = CARRIED_OVER if stock == FOREIGN_STOCK else ()
            names = [name for name in evidence if name in kept or not name.startswith(lacking)]
            classifiers[stock] = classifier = training.fit(evidence, names, labels)
            chances = classifier.chances(pairs, evidence)[sample[sample != NONE]]
            training.calibrate(classifier, chances, is_same)
    write_weights(Weights(projection, classifiers), out / WEIGHTS)
    return {"published": {"trained_on": seen}}


if __name__ == "__main__":
    stage.run(main)
