"""The command `score synonyms`: how many of the pairs that an export would hold are gold."""

from collections.abc import Collection, Mapping

from lexloom.files.errors import LexloomError
from lexloom.pairs.relations import Pair, ordered
from lexloom.statistics.splits import is_for_tuning
from lexloom.terminal.layout import aligned
from lexloom.terminal.options import Options, results_folder
from lexloom.thesaurus.export import choice
from lexloom.thesaurus.export.defaults import PAIR_TOP
from lexloom.thesaurus.published import Published


def score_synonyms(options: Options) -> None:
    run = Published(results_folder(options), options.method)
    synonyms = run.column("synonyms")
    if not any(synonyms.values()):
        raise LexloomError(
            "Scoring needs a gold, and no word of this run has a gold synonym. "
            "Set thesaurus.gold to wordnet or to a file of synonyms, and run again."
        )
    if options.by == "threshold":
        pairs = choice.mutual_pairs(run, choice.Limits(top=options.top or PAIR_TOP))
    else:
        pairs = confidences(run, options.top)
    gold = {word: found for word, found in synonyms.items() if is_for_tuning(word) == options.tuned}
    rows = [[options.by, "pairs", "precision", "coverage", "precision, all words"]]
    for step in sorted({int(score * 20) for score in pairs.values()}):
        kept = [pair for pair, score in pairs.items() if score >= step / 20]
        figures = ("" if share is None else f"{share:.1f}" for share in gold_shares(kept, gold))
        rows.append([f"{step / 20:.2f}", f"{len(kept):,}", *figures])
    print(aligned(rows))


def confidences(run: Published, top: int | None = None) -> dict[Pair, float]:
    """The pairs that a search export chooses from, before users' decisions and files."""
    run.need_relations("--by confidence")
    if run.method_meta.get("relations_lexicon") == "wordnet":
        raise LexloomError(
            "This run's confidence draws on WordNet, which would flatter its score. "
            "Set thesaurus.relations.lexicon to none, and run again."
        )
    rules = choice.choose(run, choice.Limits(top=top))
    return {ordered(*pair): choice.certainty(rule) for pair, rule in rules.items()}


def gold_shares(pairs: Collection[Pair], gold: Mapping[str, list[str]]) -> list[float | None]:
    """In per cent: precision on the words with gold, their coverage, and precision on all words."""
    given = [(a, b) for pair in pairs for a, b in (pair, pair[::-1]) if a in gold]
    to_queries = [word for word, _ in given if gold[word]]
    right = 100 * sum(other in gold[word] for word, other in given)
    return [
        right / len(to_queries) if to_queries else None,
        100 * len(set(to_queries)) / max(sum(map(bool, gold.values())), 1),
        right / len(given) if given else None,
    ]
