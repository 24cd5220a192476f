# One page over whatever has been run.


rule report_page:
    """The page, with a section for each branch."""
    input:
        [FILES[branch] for branch in plan.asked],
    output:
        report(out("report.html"), category="Report"),
    log:
        out("logs/report_page.log"),
    conda:
        ENV
    resources:
        **job_resources("report_page"),
    params:
        **job_params("report_page"),
    shell:
        RUN


onsuccess:
    announce(plan.settings.output, *plan.asked)
