# The change branch: from two periods to a ranking of the words that changed.
#
# period (→ plant), or benchmark_period; with targets → candidates; then one of
#   sgns → align → distance; for the control, shuffle → sgns → align too
#   uses → encode → usage_distance
#   uses → encode → sense_change
#   context_shift
# (→ ensemble) → ranking → describe, score_change → publish


rule change:
    """The words that changed most between two periods."""
    input:
        target("change"),
    localrule: True


use rule stage as benchmark_period with:
    """One period of a SemEval or DWUG benchmark."""
    output:
        cached("benchmark_period"),


use rule stage as period with:
    """One period of a corpus."""
    output:
        cached("period"),


use rule stage as plant with:
    """One half of a corpus, with changes planted in it."""
    output:
        cached("plant"),


use rule stage as shuffle with:
    """Control periods, dealt at random from the real ones."""
    output:
        cached("shuffle"),


use rule stage as targets with:
    """The listed words."""
    output:
        cached("targets"),
    localrule: True


use rule stage as change_gold with:
    """The known change of each word."""
    output:
        cached("change_gold"),
    localrule: True


use rule stage as candidates with:
    """The words to rank."""
    output:
        cached("candidates"),


use rule stage as sgns with:
    """Skip-gram vectors."""
    output:
        cached("sgns"),


use rule stage as align with:
    """Both periods' vectors in one space."""
    output:
        cached("align"),


use rule stage as distance with:
    """Each word's cosine distance, after any post-processing and beside any control."""
    output:
        cached("distance"),


use rule stage as uses with:
    """A sample of each word's uses in both periods."""
    output:
        cached("uses"),


use rule stage as usage_distance with:
    """The distance between the periods' token vectors."""
    output:
        cached("usage_distance"),


use rule stage as context_shift with:
    """How far each word's mean context moved."""
    output:
        cached("context_shift"),


use rule stage as glosses with:
    """The dictionary's senses of the sampled words."""
    output:
        cached("glosses"),


use rule stage as sense_change with:
    """Each word's senses, and their shares in each period."""
    output:
        cached("sense_change"),


use rule stage as ensemble with:
    """Several rankings as one."""
    output:
        cached("ensemble"),
    localrule: True


use rule stage as ranking with:
    """A method's ranking and decisions."""
    output:
        cached("ranking"),
    localrule: True


use rule stage as describe with:
    """Each word's neighbours and examples in both periods."""
    output:
        cached("describe"),


use rule stage as score_change with:
    """The rankings' scores, and the sweeps' table and plots."""
    output:
        report(
            cached("score_change"), patterns=["{name,scores}.tsv"], category="Change"
        ),


use rule stage as publish_change with:
    """The folder change/, whole or not at all."""
    output:
        stamp("change"),
    localrule: True


PUBLISHED["change"] = [
    "*/ranking.tsv",
    "*/changed.tsv",
    "*/measures.parquet",
    "*/senses.parquet",
    "*/sense-labels.parquet",
    "*/meta.json",
    "figures/*.svg",
    "words.parquet",
    "scores.tsv",
    "scores.parquet",
    "sweeps.tsv",
    "meta.json",
]
