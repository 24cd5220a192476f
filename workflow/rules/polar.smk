# The polar branch. Each rule runs the script of its name in scripts/polar.


# Pairs of opposite senses, with their uses.
use rule read as oracle with:
    output:
        cached("oracle"),


# The sentences to profile and the rated words.
use rule read as probes with:
    output:
        cached("probes"),


# A fine-tuned model's last layer on a task's examples.
use rule read as task_features with:
    output:
        cached("task_features"),


# That task's scores with and without the polar layer.
use rule read as parity with:
    output:
        cached("parity"),


# A method's axes and their transform, solved once.
use rule publish as polar_space with:
    input:
        job_inputs("polar_space"),
    output:
        out("polar/{job,[^/]+}/space.safetensors"),
        out("polar/{job,[^/]+}/axes.parquet"),
        out("polar/{job,[^/]+}/meta.json"),
    log:
        out("logs/polar_space/{job}.log"),
    resources:
        **job_resources("polar_space"),
    params:
        **job_params("polar_space"),


# Agreement with ratings, profiles, the survey, and the tasks' scores.
use rule publish as score_polar with:
    input:
        job_inputs("score_polar"),
    output:
        report(out("polar/scores.tsv"), category="Polar"),
        out("polar/scores.parquet"),
        out("polar/profiles.parquet"),
        out("polar/survey.tsv"),
        out("polar/survey-key.tsv"),
        out("polar/parity.tsv"),
        out("polar/meta.json"),
    log:
        out("logs/score_polar.log"),
    resources:
        **job_resources("score_polar"),
    params:
        **job_params("score_polar"),


FILES["polar"] = [
    *expand(rules.polar_space.output, job=plan.names("polar_space")),
    *rules.score_polar.output,
]
