# `best`, unchanged, on the 1,000 commonest adjectives.
corpus: [../shared/data/wikipedia]
output: results/adjectives
vocabulary: {pos: [adjective], size: 1000}
contexts: {min: 20, max: 10}
thesaurus: {methods: [avg, best]}
