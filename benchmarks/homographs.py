"""Train the weights that tell homographs apart, and score lemmas on SemCor's held-out documents."""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import optimize, sparse, special

from lexloom.files.text import read_lines
from lexloom.lexicon import english, function_words
from lexloom.vocabulary import homographs, tokens
from lexloom.vocabulary.finder import WordFinder
from lexloom.vocabulary.homographs import ROLES, SCALE, WINDOW, role

_KINDS = dict(zip("nvar", english.KINDS, strict=True))
_FEWEST = 20  # uses of a word as a feature
_PENALTY = 1.0
_HIDDEN = 0.3  # the weight of an example whose word is hidden

Use = tuple[str, int, str, str, str]  # text, start, form, lemma, LemmInflect's part of speech


def read_uses(semcor: Path) -> list[list[Use]]:
    """By document. Those that tag only verbs would teach that all is a verb."""
    documents = defaultdict(list)
    for row in map(json.loads, read_lines(semcor, composed=False)):
        for use in row["uses"]:
            form = row["text"][use["start"] : use["end"]].lower()
            if english.readings(form) and form not in function_words.ENGLISH:
                tag = use["lemma"].lower(), _KINDS[use["pos"]]
                documents[row["document"]].append((row["text"], use["start"], form, *tag))
    return [x for _, x in sorted(documents.items()) if any(use[4] == "noun" for use in x)]


def is_homograph(form: str) -> bool:
    return len({x for lemmas in english.readings(form).values() for x in lemmas}) > 1


def lemmas_by_role(form: str, seen: Counter[tuple[str, ...]]) -> list[str | None]:
    """Of two lemmas in one role, as "base" and "basis", SemCor's commoner."""
    by_role, usual = defaultdict(list), english.lemma(form)
    pairs = [(x, kind) for kind, lemmas in english.readings(form).items() for x in lemmas]
    for x, kind in pairs + [(form, "adj")] * (seen[form, form, "adj"] > 0):  # "following"
        number = role(form, x, kind)
        is_spelling = x != form and form in english.readings(x).get(kind, ())  # "gel", "jell"
        is_freak = ROLES[number] == "verb past" and x != usual and seen[x, kind] < 5  # "crew"
        if not is_spelling and not is_freak:
            by_role[number].append((x != form and seen[form, x, kind], x))
    found: list[str | None] = [None] * len(ROLES)
    for number, rivals in by_role.items():
        found[number] = max(rivals, key=lambda x: (x[1] == usual == form, x[0], x[1] == usual))[1]
    return found


def around(uses: list[Use]) -> list[list[str]]:
    split = tokens.split_all([use[0] for use in uses])
    wanted = np.repeat([use[1] for use in uses], split.lengths)
    places = split.firsts() + np.add.reduceat(split.starts <= wanted, split.firsts()) - 1
    forms = np.array([*split.forms, *homographs.GAPS], object)
    return list(forms[homographs.windows(split, places)].tolist())


def train(uses: list[Use]) -> pa.Table:
    """Logistic regression, among the roles that a form can have."""
    seen = Counter(x for use in uses for x in (use[2:], use[3:]))
    forms = (x for x in english.dictionary() if x.islower() and x not in function_words.ENGLISH)
    lemmas = {form: lemmas_by_role(form, seen) for form in forms}
    several = {form: x for form, x in lemmas.items() if is_homograph(form)}
    uses = [x for x in uses if lemmas[x[2]][role(*x[2:])]]
    found = [[y for x in window for y in homographs.features(x)] for window in around(uses)]
    counts = Counter(x for row in found for x in row)
    names = ["", *sorted({*several, *(x for x, n in counts.items() if n >= _FEWEST)})]
    number = {name: n for n, name in enumerate(names)}
    rows = np.array([[number.get(x, 0) for x in row] for row in found])
    possible = np.array([lemmas[x[2]] for x in uses], object).astype(bool)
    right = np.eye(len(ROLES))[[role(*x[2:]) for x in uses]]
    # Every use also teaches with its word hidden, so that a rare role is known by its place.
    hidden, is_open = np.where(WINDOW.repeat(2), rows, 0), possible.sum(1) > 1
    rows, right = np.vstack([rows[is_open], hidden]), np.vstack([right[is_open], right])
    barred = np.vstack([np.where(possible[is_open], 0, -1e9), np.zeros(possible.shape)])
    shares = np.repeat([1, _HIDDEN], [is_open.sum(), len(hidden)])[:, None]
    columns = rows * len(WINDOW) + np.arange(len(WINDOW)).repeat(2)
    examples = np.arange(len(rows)).repeat(rows.shape[1])
    shape = (len(rows), len(names) * len(WINDOW))
    inputs = sparse.csr_array((np.ones(rows.size), (examples, columns.ravel())), shape)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = special.log_softmax(inputs @ flat.reshape(-1, len(ROLES)) + barred, axis=1)
        slope = (inputs.T @ (shares * (np.exp(logs) - right))).ravel() + _PENALTY * flat
        return _PENALTY * flat @ flat / 2 - (shares * logs * right).sum(), slope

    start = np.zeros(shape[1] * len(ROLES))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    weights = (best.x * SCALE).round().astype(np.int16).reshape(len(names), -1)
    listed = [several.get(name, [None] * len(ROLES)) for name in names]
    return pa.table({"feature": names, "weights": list(weights), "lemmas": listed})


def accuracy(uses: list[Use], wordnet: Path | None) -> float:
    finder = WordFinder("en", lemmatise=True, wordnet=wordnet)
    found = finder.find_all([use[0] for use in uses], [None] * len(uses))
    wanted = np.repeat([use[1] for use in uses], found.lengths)
    lemmas = np.array([x.word.lemma for x in finder.readings])[found.readings]
    is_right = lemmas == np.repeat([use[3] for use in uses], found.lengths)
    return float((is_right & (found.starts == wanted)).sum() / len(uses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("semcor", type=Path, help="as JSON lines")
    parser.add_argument("wordnet", type=Path, help="a run's folder in results/cache/wordnet/")
    parser.add_argument("--train", action="store_true", help="write new weights first")
    options = parser.parse_args()
    documents = read_uses(options.semcor)
    if options.train:
        table = train([use for n, uses in enumerate(documents) if n % 5 for use in uses])
        pq.write_table(table, homographs.WEIGHTS, compression="zstd")
    held = [use for uses in documents[::5] for use in uses if is_homograph(use[2])]
    print(f"{len(held):,} uses in {len(documents[::5])} documents")
    for source, wordnet in {"corpus": None, "wordnet": options.wordnet}.items():
        print(f"{source}\t{accuracy(held, wordnet):.1%}")


if __name__ == "__main__":
    main()
