# What comes after publishing.

REPORT = plan.report()
REPORT_STAMP = out(f".report_page-{plan.keys.of(REPORT.step).key}")


def renewed(file, stamps, *more):
    """Snakemake takes any file that exists for fresh, so one whose stamp is missing is forced."""
    if not all(Path(stamp).exists() for stamp in (*stamps, *more)):
        workflow.dag.forcefiles.add(file)
    return stamps


def shown_branches(wildcards):
    asked = plan.asked or BRANCHES[:1]
    others = (plan.output / branch for branch in BRANCHES if branch not in asked)
    stamps = (str(file) for folder in others for file in folder.glob(".publish-*"))
    stamps = [*map(published, asked), *map(ancient, stamps)]
    return renewed(out("report.html"), stamps, REPORT_STAMP)


def its_branch(wildcards):
    return renewed(out(wildcards.file), [published(wildcards.file.partition("/")[0])])


rule report_page:
    """The report, with a section for each branch that has been run."""
    input:
        shown_branches,
    output:
        page=report(out("report.html"), category="Report"),
        stamp=REPORT_STAMP,
    log:
        out("logs/report_page.log"),
    conda:
        ENV
    resources:
        mem_mb=lambda wildcards, attempt: plan.report(sized=True).mem_mb(attempt),
        runtime=lambda wildcards, attempt: REPORT.minutes(attempt),
        gpu=0,
    params:
        python=PARAMS["python"],
        scripts=PARAMS["scripts"],
        settings=lambda wildcards, output: job_settings(REPORT),
    shell:
        "{params.python} {params.scripts}/report/report_page.py "
        "--out {output.stamp:q} {params.settings} 2> {log:q}"


def one_of(patterns):
    return "|".join(re.escape(x).replace(r"\*", "[^/]+") for x in patterns)


rule published_file:
    """A published file that is asked for by name. It comes with its whole folder."""
    input:
        its_branch,
    output:
        update(out("{file}")),
    log:
        out("logs/published_file/{file}.log"),
    wildcard_constraints:
        file=one_of(f"{x}/{file}" for x in BRANCHES for file in PUBLISHED[x]),
    localrule: True
    conda:
        ENV
    shell:
        "test -e {output:q} || "
        "(echo 'These settings publish no such file.' | tee {log:q}; false)"


onsuccess:
    announce(plan)
