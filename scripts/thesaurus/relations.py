"""Say what each neighbour is to its word, and how likely the two are to mean the same."""

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from lexloom.cache import stage
from lexloom.encoder.record import model_files
from lexloom.files.tree import ROOT
from lexloom.lexicon.wordnet_source import stored
from lexloom.pairs.relations import WEIGHTS
from lexloom.terminal.progress import notice
from lexloom.thesaurus.relations.checks import lexicon, odds, shapes
from lexloom.thesaurus.relations.checks.entailment import remembered_odds
from lexloom.thesaurus.relations.checks.known import known_pairs
from lexloom.thesaurus.relations.features.sources import Sources
from lexloom.thesaurus.relations.model.projection import read_alone
from lexloom.thesaurus.relations.model.weights import read_weights
from lexloom.thesaurus.relations.ranking import ranking_scores
from lexloom.thesaurus.relations.verdicts import Verdicts
from lexloom.vectors.lists import NONE, write_lists
from lexloom.vocabulary.abbreviations import read_abbreviations

_ROUGH = "so they are rough, and so is their confidence. Review the pairs before you use them."


def main(
    out: Path,
    vocabulary: Path,
    counts: list[Path],
    neighbours: Path,
    uses: Path,
    alone: list[Path] | None = None,
    abbreviations: Path | None = None,
    wordnet: Path | None = None,
    trained: Path | None = None,
    model: Path | None = None,  # of entailment
    *,
    checks: str,
    weights: str = "",
    shipped: bool = False,
    knows_encoder: bool = False,  # whether the weights do
    language: str = "en",
    top: int = 100,
    reusable: Sequence[Path] = (),
) -> stage.Facts:
    sources = Sources(vocabulary, counts, neighbours, uses)
    file = ROOT / weights if shipped else Path(weights)
    learnt = read_weights(trained / WEIGHTS if trained else file)
    spaces = learnt.projection.spaces(read_alone(alone)) if alone and learnt.projection else {}
    defined = read_abbreviations(abbreviations) if abbreviations else []
    known = known_pairs(sources.words, language, defined)
    pairs = sources.candidates(spaces, [row[:2] for row in known])
    evidence = sources.gather(pairs, spaces, language, english=knows_encoder)
    chances = learnt.choose(evidence).chances(pairs, evidence)
    del evidence  # to make room for the model of entailment
    chances = shapes.correct(chances, pairs, sources.entries, language)
    # For another encoder, the shipped weights rank worse than its own vectors.
    scores = sources.closeness(pairs) if shipped and not knows_encoder else chances[:, 0].copy()
    listed, shared = np.full(len(pairs), NONE), np.zeros(len(pairs), np.float32)
    if wordnet:
        listed = lexicon.look_up(pairs, sources.entries, database := stored(wordnet))
        shared = lexicon.shared_senses(pairs, sources.entries, listed, database)
    rows = np.flatnonzero((chances[:, 0] > odds.WORTH_CHECKING) | (shared > 0))
    checked = [[sources.words[n] for n in ends] for ends in pairs.ends[:, rows].T]
    kind, ways = odds.WITHOUT, np.zeros((len(rows), 2), np.float32)
    if model:
        kind = odds.ENGLISH if language == "en" else odds.MULTILINGUAL
        is_read = (kind == odds.ENGLISH) | (chances[rows, 0] > odds.WORTH_THE_MULTILINGUAL)
        read = list(compress(checked, is_read))
        ways[is_read] = remembered_odds(model_files(model)[0], read, reusable, out)
    entailment = np.zeros(len(pairs), np.float32)
    # Not for pairs that only WordNet puts forward, which must change no list.
    entailment[rows] = ways.mean(1) * (chances[rows, 0] > odds.WORTH_CHECKING)
    if knows_encoder:
        frequencies = np.array([x.frequency for x in sources.entries], np.float32)[pairs.ends]
        scores = ranking_scores(scores, sources.closeness(pairs), entailment, frequencies)
    found = odds.check(checked, chances[rows, 0], shared[rows], ways)
    same = odds.weigh(found, listed[rows] != NONE, odds.read_weights(ROOT / checks, kind))
    chances[rows] = odds.revise(chances[rows], same, found, checked)
    verdicts = Verdicts(pairs, scores, lexicon.favour(chances, listed), listed)
    verdicts.settle(known, sources.numbered([row[:2] for row in known]))
    write_lists(lists := verdicts.lists(sources.words, top), out)
    verdicts.write(lists, out)
    facts: stage.Facts = {"relations_lexicon": "wordnet" if wordnet else "none"}
    if trained:
        facts["relations_notice"] = "These relations were trained on this run's own words."
    elif shipped and not knows_encoder:
        facts["relations_notice"] = f"The relations were trained with another encoder, {_ROUGH}"
    if "relations_notice" in facts:
        notice(facts["relations_notice"])
    return {"published": facts}


if __name__ == "__main__":
    stage.run(main)
