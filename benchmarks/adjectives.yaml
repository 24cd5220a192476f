# `best`, unchanged, on the 800 commonest adjectives.
corpus: [../shared/data/wikipedia]
output: results/adjectives
vocabulary: {pos: [adjective], size: 800}
contexts: {min: 20, max: 10}
thesaurus: {methods: [avg, best]}
