# Lexloom: from a corpus to lexical resources. The settings are in config.yaml.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/shared.smk"
include: "workflow/rules/thesaurus.smk"
include: "workflow/rules/change.smk"
include: "workflow/rules/substitution.smk"
include: "workflow/rules/polar.smk"
include: "workflow/rules/report.smk"


rule thesaurus:
    default_target: True
    input:
        branch_files("thesaurus"),
    localrule: True


rule change:
    input:
        branch_files("change"),
    localrule: True


rule substitution:
    input:
        branch_files("substitution"),
    localrule: True


rule polar:
    input:
        branch_files("polar"),
    localrule: True
