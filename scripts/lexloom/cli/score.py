"""Score results by a run's own protocol."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.cli.export import PAIR_TOP
from lexloom.cli.options import add_results, positive, results_folder
from lexloom.cli.summary import score_table
from lexloom.files.errors import LexloomError
from lexloom.terminal.layout import aligned

if TYPE_CHECKING:
    from lexloom.vectors.lists import NeighbourLists


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(required=True, metavar="WHAT")
    about = "anyone's vectors or neighbour lists, on a finished run's vocabulary and gold"
    thesaurus = kinds.add_parser("thesaurus", help=about, description=f"Score {about}.")
    thesaurus.set_defaults(score=_score_thesauri)
    thesaurus.add_argument("files", type=Path, nargs="+", metavar="FILE")
    thesaurus.add_argument("--gold", type=Path, metavar="FILE", help="instead of the run's gold")
    thesaurus.add_argument("--gold-layout", choices=["groups", "headed"], default="groups")
    thesaurus.add_argument("--json", action="store_true", help="print every score as JSON")
    add_results(thesaurus, method=False)
    about = "precision and coverage of the Solr and SKOS exports, by threshold"
    synonyms = kinds.add_parser("synonyms", help=about, description=f"Show {about}.")
    synonyms.set_defaults(score=_score_synonyms)
    synonyms.add_argument("--top", type=positive, default=PAIR_TOP, metavar="N")
    synonyms.add_argument("--tuned", action="store_true", help="on the words meant for tuning")
    add_results(synonyms)
    about = "predicted change against a gold: two files of word, tab, value"
    change = kinds.add_parser("change", help=about, description=f"Score {about}.")
    change.set_defaults(score=_score_change)
    change.add_argument("predicted", type=Path, metavar="PREDICTED")
    change.add_argument("gold", type=Path, metavar="GOLD")
    change.add_argument("--json", action="store_true", help="print JSON")
    about = "answers against SQuAD 1.1 or 2.0: a JSON object of answers by id, and the data set"
    squad = kinds.add_parser("squad", help=about, description=f"Score {about}.")
    squad.set_defaults(score=_score_squad)
    squad.add_argument("predicted", type=Path, metavar="PREDICTED")
    squad.add_argument("gold", type=Path, metavar="GOLD")
    about = "filled-in copies of the polar branch's survey.tsv"
    survey = kinds.add_parser("survey", help=about, description=f"Score {about}.")
    survey.set_defaults(score=_score_survey)
    survey.add_argument("files", type=Path, nargs="+", metavar="FILE")
    add_results(survey, method=False)


def execute(options: argparse.Namespace) -> None:
    options.score(options)


def _score_change(options: argparse.Namespace) -> None:
    from lexloom.change.scoring import correlation
    from lexloom.change.word_values import read_values

    predicted, gold = read_values(options.predicted), read_values(options.gold)
    value, low, high, used = correlation(predicted, gold)
    if value is None:
        fault = "too few" if used < 2 else "and one file gives them all the same value"
        raise LexloomError(f"There is no correlation: the files share {used} words, {fault}.")
    missing = sorted(gold.keys() - predicted.keys())
    if options.json:
        answer = {"spearman": value, "low": low, "high": high, "words": used, "missing": missing}
        print(json.dumps(answer, ensure_ascii=False, indent=1))
        return
    print(f"Spearman {value:.4f} (95%: {low:.2f} to {high:.2f}), on {used} of {len(gold)} words")
    if missing:
        print(f"Left out, as they have no prediction: {', '.join(missing)}")


def _score_squad(options: argparse.Namespace) -> None:
    from lexloom.polar.tasks.examples import read_examples, read_json
    from lexloom.polar.tasks.squad import score_answer

    predicted, questions = read_json(options.predicted), read_examples(options.gold)
    if not (isinstance(predicted, dict) and all(isinstance(x, str) for x in predicted.values())):
        raise LexloomError(f"{options.predicted} should map each question's id to an answer.")
    scores = [score_answer(predicted[x.id], x.answers) for x in questions if x.id in predicted]
    if not scores:
        raise LexloomError(f"{options.predicted} answers no question of {options.gold}.")
    figures = (f"{x} {100 * sum(y[x] for y in scores) / len(questions):.3f}" for x in scores[0])
    print(*figures, f"on {len(questions):,} questions", sep=", ")
    if missing := len(questions) - len(scores):
        print(f"Without an answer, and so scored zero: {missing:,}")


def _score_survey(options: argparse.Namespace) -> None:
    from lexloom.polar import survey
    from lexloom.polar.published import PublishedPolar

    key = PublishedPolar(results_folder(options)).folder / survey.KEY
    shares, answers = survey.score_answers(options.files, key)
    rows = {"answers": shares, "random": survey.by_chance()}
    header = ["top k all chosen", *map(str, range(1, len(shares) + 1))]
    print(aligned([header, *([name, *(f"{x:.3f}" for x in row)] for name, row in rows.items())]))
    print(f"\nAnswered items: {answers:,}")


def _score_thesauri(options: argparse.Namespace) -> None:
    from lexloom.lexicon.user_files import read_groups, related_words
    from lexloom.thesaurus.metrics import measure
    from lexloom.thesaurus.published import Published
    from lexloom.thesaurus.score_tables import headline
    from lexloom.thesaurus.scoring import Row, Scorer

    run = Published(results_folder(options))
    frequency = run.column("frequency")
    gold = {word: found for word, found in run.column("synonyms").items() if found}
    if options.gold:
        headed = options.gold_layout == "headed"
        gold = related_words(read_groups(options.gold), frequency, headed=headed)
    if not gold:
        raise LexloomError("No word of the vocabulary has a gold synonym. Give some with --gold.")
    scorer, names = Scorer(gold, frequency), list(map(str, options.files))
    scores: list[Row] = []
    comparisons: list[Row] = []
    measured, coverage = [], []
    for name in names:
        lists = _load(
            Path(name), list(frequency), run.meta["settings"]["thesaurus"]["neighbours"]["top"]
        )
        measured.append(measure(lists, gold))
        scores += scorer.scores(name, measured[-1])
        if name != names[0]:
            comparisons += scorer.compare(name, names[0], measured[-1], measured[0])
        coverage.append(int((lists.neighbours[:, 0] >= 0).sum()))
    if options.json:
        print(json.dumps({"scores": scores, "comparisons": comparisons}, indent=1))
        return
    header, *rows = headline(names, scores, comparisons, names[0])
    print(score_table([dict(zip(header, row, strict=True)) for row in rows], "first"))
    print(f"\n{len(gold):,} queries; one that a file lacks scores zero.")
    for name, covered in zip(names, coverage, strict=True):
        print(f"{name} covers {covered:,} of the {len(frequency):,} words.")


def _load(path: Path, words: list[str], top: int) -> "NeighbourLists":
    from lexloom.thesaurus import outside

    if not path.is_file():
        raise LexloomError(f"The file '{path}' does not exist.")
    if outside.holds_lists(path):
        return outside.load_lists(path, words, top)
    from lexloom.vectors.files import load_vectors
    from lexloom.vectors.lists import among
    from lexloom.vectors.neighbours import nearest

    return among(nearest(load_vectors(path, words), top), words)


def _score_synonyms(options: argparse.Namespace) -> None:
    from lexloom.thesaurus.export import synonyms
    from lexloom.thesaurus.published import Published

    run = Published(results_folder(options))
    method = run.choose_method(options.method)
    pairs = synonyms.mutual_pairs(run, synonyms.links(run, method, options.top))
    steps = sorted({int(score * 20) for score in pairs.values()})
    rows = [["threshold", "pairs", "precision", "coverage", "precision, all words"]]
    found = synonyms.yields(run, pairs, (step / 20 for step in steps), tuned=options.tuned)
    for threshold, count, *shares in found:
        figures = ("" if share is None else f"{share:.1f}" for share in shares)
        rows.append([f"{threshold:.2f}", f"{count:,}", *figures])
    print(aligned(rows))
