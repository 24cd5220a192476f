# The change branch. Each rule runs the script of its name in scripts/change.


# A benchmark's zip file, unpacked.
use rule read as unpack with:
    output:
        cached("unpack"),


# One period of a SemEval or DWUG benchmark.
use rule read as benchmark_period with:
    output:
        cached("benchmark_period"),


# One period of any other corpus.
use rule read as period with:
    output:
        cached("period"),


# One half of a corpus, with changes planted in it.
use rule read as plant with:
    output:
        cached("plant"),


# One of two periods that are dealt at random from the real ones.
use rule read as shuffle with:
    output:
        cached("shuffle"),


# The listed words.
use rule read as targets with:
    output:
        cached("targets"),


# Their known change.
use rule read as change_gold with:
    output:
        cached("change_gold"),


# The words to rank.
use rule read as candidates with:
    output:
        cached("candidates"),


# Skip-gram vectors.
use rule read as sgns with:
    output:
        cached("sgns"),


# Both periods' vectors in one space.
use rule read as align with:
    output:
        cached("align"),


# Those vectors after SOT, PCR or centring.
use rule read as postprocess with:
    output:
        cached("postprocess"),


# Each word's cosine distance.
use rule read as distance with:
    output:
        cached("distance"),


# That distance beside the shuffled periods', and a decision.
use rule read as control with:
    output:
        cached("control"),


# A sample of each word's uses.
use rule read as uses with:
    output:
        cached("uses"),


# APD or PRT of their token vectors.
use rule read as usage_distance with:
    output:
        cached("usage_distance"),


# Several rankings as one.
use rule read as ensemble with:
    output:
        cached("ensemble"),


# A method's ranking and decisions at their public paths.
use rule publish as publish_ranking with:
    input:
        job_inputs("publish_ranking"),
    output:
        out("change/{job,[^/]+}/ranking.tsv"),
        out("change/{job,[^/]+}/changed.tsv"),
        out("change/{job,[^/]+}/measures.parquet"),
        out("change/{job,[^/]+}/meta.json"),
    log:
        out("logs/publish_ranking/{job}.log"),
    resources:
        **job_resources("publish_ranking"),
    params:
        **job_params("publish_ranking"),


# What look-ups show of each word.
use rule publish as describe with:
    input:
        job_inputs("describe"),
    output:
        out("change/words.parquet"),
        out("change/meta.json"),
    log:
        out("logs/describe.log"),
    resources:
        **job_resources("describe"),
    params:
        **job_params("describe"),


# Scores, and the sweeps' table and plots.
use rule publish as score_change with:
    input:
        job_inputs("score_change"),
    output:
        report(out("change/scores.tsv"), category="Change"),
        out("change/scores.parquet"),
        out("change/sweeps.tsv"),
        directory(out("change/figures")),
    log:
        out("logs/score_change.log"),
    resources:
        **job_resources("score_change"),
    params:
        **job_params("score_change"),


# Over in seconds: not worth a place in a cluster's queue.
localrules:
    targets,
    change_gold,
    ensemble,
    publish_ranking,


FILES["change"] = [
    *expand(rules.publish_ranking.output, job=plan.names("publish_ranking")),
    *rules.describe.output,
    *rules.score_change.output,
]
