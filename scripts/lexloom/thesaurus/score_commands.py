"""The commands that score thesauri and synonyms."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexloom.files.errors import LexloomError
from lexloom.terminal.layout import aligned, print_json
from lexloom.terminal.options import AddCommand, Options, add_results, positive, results_folder
from lexloom.thesaurus.export.defaults import PAIR_TOP

if TYPE_CHECKING:
    from lexloom.vectors.lists import NeighbourLists


def add_commands(add: AddCommand) -> None:
    parser = add("score thesaurus", _score_thesauri)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--gold", type=Path, metavar="FILE", help="instead of the run's gold")
    parser.add_argument("--gold-layout", choices=["groups", "headed"], default="groups")
    parser.add_argument("--json", action="store_true", help="print every score as JSON")
    add_results(parser, method=False)
    parser = add("score synonyms", _score_synonyms)
    parser.add_argument("--by", choices=["threshold", "confidence"], default="threshold")
    parser.add_argument("--top", type=positive, metavar="N")
    parser.add_argument("--tuned", action="store_true", help="on the words meant for tuning")
    add_results(parser)


def score_table(rows: Sequence[dict[str, str]], baseline: str | None = None) -> str:
    """The rows of a `scores.tsv`, for a terminal."""
    plain = ["method", "R-prec", "MAP", "P@1", "P@2", "P@5"]
    compared = any(row["untuned_MAP_gain"] for row in rows)
    table = [[*plain, "untuned MAP (95%)", *([f"vs {baseline}", "p"] if compared else [])]]
    for row in rows:
        interval = "{untuned_MAP} ({untuned_MAP_from} to {untuned_MAP_to})".format(**row)
        gain = row["untuned_MAP_gain"] and f"{float(row['untuned_MAP_gain']):+.2f}"
        untuned = interval if row["untuned_MAP_from"] else row["untuned_MAP"]
        test = [gain, row["untuned_MAP_p"]] if compared else []
        table.append([*(row[column] for column in plain), untuned, *test])
    return aligned(table)


def _score_thesauri(options: Options) -> None:
    """Score anyone's vectors or neighbour lists, on a finished run's vocabulary and gold."""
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
    top = run.meta["settings"]["thesaurus"]["neighbours"]["top"]
    scores: list[Row] = []
    comparisons: list[Row] = []
    measured, coverage = [], []
    for name in names:
        lists = _load(Path(name), list(frequency), top)
        measured.append(measure(lists, gold))
        scores += scorer.scores(name, measured[-1])
        if name != names[0]:
            comparisons += scorer.compare(name, names[0], measured[-1], measured[0])
        coverage.append(int((lists.neighbours[:, 0] >= 0).sum()))
    if options.json:
        print_json({"scores": scores, "comparisons": comparisons})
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

    return among(nearest(load_vectors(path, words), top, exact_up_to=len(words)), words)


def _score_synonyms(options: Options) -> None:
    """Show precision and coverage of the search exports, by threshold or by confidence."""
    from lexloom.files.artifacts import read_meta
    from lexloom.thesaurus.export import choice, synonyms
    from lexloom.thesaurus.published import Published

    run = Published(results_folder(options))
    method = run.choose_method(options.method)
    if not any(run.column("synonyms").values()):
        raise LexloomError(
            "Scoring needs a gold, and no word of this run has a gold synonym. "
            "Set thesaurus.gold to wordnet or to a file of synonyms, and run again."
        )
    if options.by == "threshold":
        pairs = synonyms.mutual_pairs(run, synonyms.links(run, method, options.top or PAIR_TOP))
    elif read_meta(run.folder / method).get("relations_lexicon") == "wordnet":
        raise LexloomError(
            "This run's confidence draws on WordNet, which would flatter its score. "
            "Set thesaurus.relations.lexicon to none, and run again."
        )
    else:
        pairs = choice.exported_pairs(run, method, 0, options.top)
    steps = sorted({int(score * 20) for score in pairs.values()})
    rows = [[options.by, "pairs", "precision", "coverage", "precision, all words"]]
    found = synonyms.yields(run, pairs, (step / 20 for step in steps), tuned=options.tuned)
    for threshold, count, *shares in found:
        figures = ("" if share is None else f"{share:.1f}" for share in shares)
        rows.append([f"{threshold:.2f}", f"{count:,}", *figures])
    print(aligned(rows))
