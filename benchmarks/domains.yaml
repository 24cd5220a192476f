# Words that mean other things in biomedical articles than in government reports.
corpus: [../shared/data/domains/biomedical, ../shared/data/domains/government]
output: results/domains
encoder: {precision: int8}
change: {methods: [best], sgns: {threads: 1}}
