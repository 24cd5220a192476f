# What comes after publishing.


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
