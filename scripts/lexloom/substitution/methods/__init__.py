"""Ways to rank substitutes, one a file.

One on contextual models has `ranker(recipe)`: the models, and the options of `Ranker`. One on
trained vectors has a `RULE`, and `plan(steps, recipe)`. A `Section` is its settings.
"""

from typing import NamedTuple


class Rule(NamedTuple):
    """Which words take their vector with a dependency-word, and how those words combine."""

    pairs_target: bool
    pairs_candidate: bool
    averages: bool = False  # over the dependency-words; otherwise their best counts
    has_context: bool = True  # context2vec's vector of the sentence
