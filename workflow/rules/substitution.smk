# The substitution branch. Each rule runs the script of its name in scripts/substitution.


# Targets in their sentences, with candidates and gold.
use rule read as instances with:
    output:
        cached("instances"),


# The corpus as word numbers.
use rule read as word_ids with:
    output:
        cached("word_ids"),


# Where words occur with their dependency-words.
use rule read as dependency_pairs with:
    output:
        cached("dependency_pairs"),


# The LSTMs and word vectors of context2vec.
use rule read as train_context2vec with:
    output:
        cached("train_context2vec"),


# Its vectors for pairs of a word and a dependency-word.
use rule read as contextualise with:
    output:
        cached("contextualise"),


# Plain vectors for DMSE.
use rule read as cbow with:
    output:
        cached("cbow"),


# Its vectors for those pairs.
use rule read as dmse with:
    output:
        cached("dmse"),


# Candidates' scores from any of those vectors.
use rule read as rank_trained with:
    output:
        cached("rank_trained"),


# Candidates' scores from contextual models.
use rule read as rank_slots with:
    output:
        cached("rank_slots"),


# Substitutes without a list of candidates.
use rule read as generate with:
    output:
        cached("generate"),


# A method's ranking at its public path.
use rule publish as publish_substitutes with:
    input:
        job_inputs("publish_substitutes"),
    output:
        out("substitution/{job,[^/]+}/ranking.parquet"),
        out("substitution/{job,[^/]+}/meta.json"),
    log:
        out("logs/publish_substitutes/{job}.log"),
    resources:
        **job_resources("publish_substitutes"),
    params:
        **job_params("publish_substitutes"),


# Scores, paired tests, and the instances.
use rule publish as score_substitutes with:
    input:
        job_inputs("score_substitutes"),
    output:
        report(out("substitution/scores.tsv"), category="Substitution"),
        out("substitution/scores.parquet"),
        out("substitution/comparisons.parquet"),
        out("substitution/instances.parquet"),
        out("substitution/meta.json"),
    log:
        out("logs/score_substitutes.log"),
    resources:
        **job_resources("score_substitutes"),
    params:
        **job_params("score_substitutes"),


localrules:
    publish_substitutes,


FILES["substitution"] = [
    *expand(rules.publish_substitutes.output, job=plan.names("publish_substitutes")),
    *rules.score_substitutes.output,
]
