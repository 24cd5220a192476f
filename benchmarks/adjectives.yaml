# `best`, unchanged, on the 400 commonest adjectives.
corpus: [../shared/data/wikipedia]
output: results/adjectives
vocabulary: {pos: [adjective], size: 400}
contexts: {min: 20, max: 10}
thesaurus: {methods: [avg, best]}
